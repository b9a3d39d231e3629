"""The built-in measures of difficulty."""

LABELS = {
    "par": "Par",
    "routes": "Routes",
    "familiar_par": "Par in familiar words",
    "familiar_routes": "Routes in familiar words",
    "vocabulary": "Words to know for par",
    "narrowest": "Words at the narrowest step",
    "narrowest_step": "That step",
    "trap_rate": "Trap rate",
    "rearranging": "Letters to move for par",
    "solve_chance": "Chance to solve (model estimate)",
    "expected_moves": "Moves to solve (model estimate)",
}
ESTIMATES = ("solve_chance", "expected_moves")  # those of the simulated player
# Those that bands can be drawn over
HIGHER_IS_HARDER: dict[str, bool] = {
    "routes": False,
    "familiar_routes": False,
    "vocabulary": True,
    "narrowest": False,
    "trap_rate": True,
    "rearranging": True,
    "solve_chance": False,
    "expected_moves": True,
}
