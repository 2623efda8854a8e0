"""What a learner has done, kept in their own folder and sent nowhere."""
