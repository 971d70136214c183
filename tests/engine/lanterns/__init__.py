"""Lanterns: a game of the tests' own, with decisions and secrets, of which the core knows nothing."""
