"""Advanced Squad Leader's events, by topic. A Location is stored by its name: `E5`, or `F5h1` upstairs."""
