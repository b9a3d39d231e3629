"""The rules of Word Play: tiles, the bag, modifiers and the score."""
