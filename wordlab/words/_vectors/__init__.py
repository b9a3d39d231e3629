"""Word vectors, their sources, and relatedness."""
