"""Lay words in a mask and fill the rest. It knows cells and letters, and nothing of lists, levels or files."""
