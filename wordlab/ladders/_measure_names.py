"""The built-in measures of difficulty that bands can be drawn over."""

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
