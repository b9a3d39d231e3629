"""The panel that prints books, of any family."""
