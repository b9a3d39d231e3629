"""The pictures that results show of themselves, drawn from tables. No result is imported here."""
