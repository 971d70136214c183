"""Morale: checks, casualties, rout and rally."""
