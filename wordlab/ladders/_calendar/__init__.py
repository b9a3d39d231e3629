"""A calendar's records and their files."""
