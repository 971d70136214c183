"""What games on an open table share: points in orders, and the table in a scenario."""
