"""The geometry of an open table, and its drawings."""
