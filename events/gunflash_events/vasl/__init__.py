"""A game played in VASL, as its log files tell it. Every event is a declared fact."""
