"""The game, the logs of its plays, and the player fitted to them."""
