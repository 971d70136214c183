"""Imported VASL logs. Their rolls name no target, so there are no rules to apply: only evidence to report."""
