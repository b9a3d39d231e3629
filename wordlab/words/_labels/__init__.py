"""What is known about words: how familiar they are, their forms, and whom they suit."""
