"""Advanced Squad Leader. `sequence` is the place to start: it lists every order and step by phase."""
