"""Old names of the measures' fields."""

from wordlab.ladders._difficulty.catalogue import BANDABLE, MEASURES

LABELS = {name: one.label for name, one in MEASURES.items()}
ESTIMATES = tuple(name for name, one in MEASURES.items() if one.is_estimate)
HIGHER_IS_HARDER = {name: bool(MEASURES[name].higher_is_harder) for name in BANDABLE}
