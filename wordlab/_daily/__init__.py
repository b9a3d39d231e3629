"""What every calendar of daily puzzles has, whatever the game."""
