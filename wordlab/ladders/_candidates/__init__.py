"""Which pairs can be puzzles, and how related they are. Nothing here knows a date."""
