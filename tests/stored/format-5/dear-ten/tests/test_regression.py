"""Your regression tests go here. The other files in this folder show how."""
