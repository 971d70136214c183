"""Infinity's events, by topic. Distances are in inches."""
