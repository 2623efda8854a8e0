"""What every other package shares: errors, files, plain values, Python source and the back end."""
