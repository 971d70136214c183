"""Attacks, and the weapons that make them."""
