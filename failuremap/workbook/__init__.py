"""Building notebooks, and creating and updating a learner's folder."""
