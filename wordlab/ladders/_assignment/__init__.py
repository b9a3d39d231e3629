"""The optimiser that gives each day a pair. It knows only numbers."""
