"""From a download to each learner's saved repairs. Nothing is written or run here."""
