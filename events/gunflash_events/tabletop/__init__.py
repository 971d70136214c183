"""The values that games on an open table share."""
