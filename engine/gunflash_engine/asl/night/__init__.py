"""Night (E1)."""
