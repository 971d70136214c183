"""What can be known from a VASL log."""
