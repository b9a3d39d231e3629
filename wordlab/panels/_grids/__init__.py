"""The panels for grids of letters."""
