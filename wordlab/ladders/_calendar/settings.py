"""A calendar's settings: the options of `schedule`, checked and made plain enough to save."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from wordlab import _checks
from wordlab._checks import counted, listed
from wordlab._errors import WordlabError, warn
from wordlab._files.dates import as_date
from wordlab.ladders._bands import MAX_BANDS
from wordlab.ladders._graph import Graph, index_of
from wordlab.ladders._scheduling.eligible import Filters
from wordlab.ladders._scheduling.spacing import ANY_BAND
from wordlab.words import Lexicon
from wordlab.words._text import letters

OPTIONS = ("seed", "weekday_bands", "cooldown", "avoid", "theme", *Filters._fields)
PAIR_FILTERS = tuple(name for name in Filters._fields if name != "allow_blocked")  # what pairs= replaces
_ABSENT = {"avoid": "there is nothing to avoid", "words": "in no pair"}


def first_settings(graph: Graph, options: dict[str, Any], filters: Filters, own_pairs: bool) -> dict[str, Any]:
    """The settings of a new calendar."""
    settings = given_options(graph, options | filters._asdict()) | {"own_pairs": own_pairs}
    if not own_pairs:
        return settings
    if any(settings[name] != Filters._field_defaults[name] for name in PAIR_FILTERS):
        raise filters_beside_pairs()
    return {name: value for name, value in settings.items() if name not in (*PAIR_FILTERS, "own_words")}


def filters_beside_pairs() -> WordlabError:
    return WordlabError("pairs= replaces the filters on pairs. Give those to ladders.eligible_pairs() instead.")


def given_options(graph: Graph, options: Mapping[str, Any]) -> dict[str, Any]:
    """Options from a call, as settings."""
    for name in options:
        if name not in OPTIONS:
            hint = _checks.did_you_mean(name, OPTIONS) or f" The options are {', '.join(OPTIONS)}."
            raise WordlabError(f"{name!r} is no option here.{hint}")
    settings = {name: _checked(graph, name, value) for name, value in options.items()}
    for name, outcome in _ABSENT.items():
        absent = [word for word in settings.get(name) or () if word not in graph.lexicon]
        if absent and not (name == "words" and isinstance(options[name], Lexicon)):
            warn(f"Not in {graph.lexicon.name}, so {outcome}: {listed(absent)}.")
    if "words" in settings:
        settings["own_words"] = settings["words"] is not None
        if settings["own_words"]:
            settings["words"] = [word for word in settings["words"] if len(letters(word)) == graph.rules.length]
    return settings


def saved_settings(graph: Graph, settings: Mapping[str, Any]) -> dict[str, Any]:
    """A calendar's settings, which someone may have changed by hand."""
    try:
        return {name: _checked(graph, name, value) for name, value in settings.items()}
    except WordlabError as error:
        raise WordlabError(f"The calendar's settings are damaged: {error}") from None


def filters_of(graph: Graph, settings: Mapping[str, Any]) -> Filters:
    filters = Filters(**{name: settings[name] for name in Filters._fields if name in settings})
    return filters if filters.words is None else filters._replace(words=[w for w in filters.words if w in graph])


def fit_week(settings: dict[str, Any], bands: int, by: str) -> None:
    """Spread the weekdays' bands over those that a measure makes, where it makes too few."""
    weekly = settings.get("weekday_bands") or []
    if (most := max(filter(None, weekly), default=0)) > bands:
        settings["weekday_bands"] = weekly = [band and 1 + (band - 1) * bands // most for band in weekly]
        warn(f"{by} makes only {counted(bands, 'band')} here, so the week has the bands {weekly}.")


def weekly_bands(weekday_bands: Any, bands: int) -> list[int]:
    name = f"With {counted(bands - 1, 'edge')}, each band in weekday_bands"
    return [ANY_BAND if band is None else _checks.whole_number(name, band, 1, bands) for band in weekday_bands]


def _checked(graph: Graph, name: str, value: Any) -> Any:
    if name == "seed":
        return _checks.seed(value)
    if name == "weekday_bands":
        weekly = [None] * 7 if value is None else _checks.several(name, value)
        if len(weekly) != 7:
            raise WordlabError(f"weekday_bands needs 7 bands, Monday to Sunday, not {len(weekly)}.")
        each = "Each band in weekday_bands"
        return [None if band is None else _checks.whole_number(each, band, 1, MAX_BANDS) for band in weekly]
    if name in ("familiar_only", "allow_inflected", "allow_blocked", "need_familiar_route"):
        return _checks.flag(name, value)
    if name == "avoid" or (name == "words" and value is not None):
        return sorted({index_of(graph).fold(word) for word in _checks.word_list(name, value)})
    if name == "countdown":
        parts = _checks.instance(name, value, dict, "{'start': '2027-12-01', 'routes': 24}")
        routes = _checks.whole_number("A countdown's days", parts.get("routes"), 1, MAX_BANDS)
        return {"start": as_date("A countdown's start", parts.get("start")).isoformat(), "routes": routes}
    if value is None:
        return None
    if name in ("cooldown", "max_shared_letters"):
        return _checks.whole_number(name, value)
    if name == "par":
        return [_checks.whole_number(name, one, 1) for one in _checks.several(name, value)]
    return _checks.several(name, value) if name == "theme" and not isinstance(value, str) else value
