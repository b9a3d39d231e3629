"""A grid of letters: reading one, drawing one at random, and its lines."""
