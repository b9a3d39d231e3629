"""How hard a ladder is: the measures, the simulated player, and explanations."""
