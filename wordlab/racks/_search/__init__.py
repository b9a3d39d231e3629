"""The exact search for a rack's best plays."""
