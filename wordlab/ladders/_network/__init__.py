"""The graph as arrays, and the kernels that count and list its routes."""
