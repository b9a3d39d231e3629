"""The panels for word ladders."""
