"""Deciding: orders, dice, phase machines and the rules. Nothing here prints."""
