# Stored folders are data: their notebooks and lessons are not tests.
collect_ignore_glob = ["format-*"]
