"""Find the words in a grid, and say how rich it is."""
