"""Rate every pair of words, in memory or streamed to a folder."""
