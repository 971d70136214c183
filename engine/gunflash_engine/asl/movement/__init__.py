"""Moving, on foot and by vehicle."""
