"""Running long work: progress and cancelling, threads, clusters and compiled kernels."""
