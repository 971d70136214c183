"""The table in a browser: a server for play, and the same page as one file to read."""
