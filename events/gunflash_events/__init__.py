"""Remembering: typed events, their encoding and the log file. Nothing here knows a rule."""
