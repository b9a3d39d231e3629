"""Find the words, or the word vectors, in a user's file."""
