"""Knowing: folds of events into state, and geometry. Nothing here rolls a die or refuses an event."""
