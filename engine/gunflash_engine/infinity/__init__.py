"""Infinity, third edition: smoke, and the orders, shots and rolls that it bears on."""
