"""The game, in Python and in a browser, and its exports."""
