"""The two versions that every line of a log records."""

PROGRAM = "0.1.0"
FORMAT = 1
