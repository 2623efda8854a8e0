"""The course as a map: the recommended path, the tracks, reviews and skills."""
