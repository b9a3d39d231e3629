"""Bring the head of an older calendar file up to date. No other module knows of earlier formats."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from wordlab import _checks
from wordlab.ladders._calendar.settings import ELSEWHERE, Settings
from wordlab.ladders._difficulty.catalogue import MEASURES
from wordlab.ladders._difficulty.player import Player
from wordlab.ladders._difficulty.seeing import HURDLES

# Calendars of formats 1 to 3 named one of two models, and saved only the player's first four numbers.
_ONLY_MOVED = dict.fromkeys(HURDLES, 0.0) | {"moved": 1.0, "rearranging": 0.4, "patience": 60.0}
_WEIGHTS = ("one_away", "two_away", "vowel", "same_place", "first_place")
_OLD_MODELS: dict[int, dict[str, Any]] = {
    1: {"vocabulary": 1.0, "pull": 2.5, "spots_the_end": 0.9, "stuck": 0.2, "stuck_turns": 1.0, "keeps_to_cap": True}
    | dict.fromkeys(_WEIGHTS, 1.0),
    2: {"vocabulary": 1.46, "pull": 3.1, "spots_the_end": 0.98, "stuck": 0.63, "stuck_turns": 30.0}
    | dict(zip(_WEIGHTS, (6.6, 1.4, 1.5, 0.31, 0.63), strict=True), keeps_to_cap=False),
}


def upgraded(saved: dict[str, Any], version: int) -> dict[str, Any]:
    if version < 2:
        saved = saved | {"pins": [], "vetoes": [], "frozen_until": None}
    if version < 3:
        saved = saved | {"approved": []}
    if version < 4:
        settings = _settings(dict(saved["settings"] or {}), saved["rules"], version)
        saved = saved | {"word_edits": {}, "past": [], "settings": settings}
    return saved


def upgraded_step(step: dict[str, Any], saved: dict[str, Any], version: int) -> dict[str, Any]:
    """The part of the head that one step of the history holds."""
    head = upgraded(saved | step, version)
    return {name: head[name] for name in step}


def _settings(old: dict[str, Any], rules: dict[str, Any] | None, version: int) -> dict[str, Any]:
    """Up to format 3 the settings held only the options that bound the days."""
    was_scheduled, by = "own_pairs" in old, old.get("by", "routes")
    if version < 3 and was_scheduled:
        old = {"audience": "any", "maximise": "similarity"} | old
    if version < 3 and old.get("par", ()) is None and rules and rules["max_steps"] not in (None, rules["length"]):
        old["par"] = [rules["max_steps"]]

    waived = {name for name in ELSEWHERE.waived if name not in old}
    if was_scheduled and not old["own_pairs"]:
        waived.discard("words")
    if old.pop("own_words", False) and old.get("words") is None:  # format 1 did not save them
        old["words"], waived = [], waived | {"words"}
    # The labels of familiar words were corrected after format 2. No day moves for that.
    if old.pop("labels", version > 2) == 0 and (was_scheduled or "by" in old):
        waived |= {"familiar_only", "allow_inflected", "need_familiar_route", "audience"}
        waived |= {"words"} if old.get("words") is None else set()
    if by in ("familiar_routes", "vocabulary", "solve_chance", "expected_moves"):  # they follow every correction
        waived.add("by")

    if (player := old.pop("player", None)) or (by in MEASURES and MEASURES[by].is_estimate):
        old["player"] = upgraded_player(player, version)
    if countdown := old.get("countdown"):
        old["countdown"], waived = [countdown["start"], countdown["routes"]], waived - {"weekday_bands"}
    if was_scheduled:
        old["by"] = by
    known = {name: value for name, value in old.items() if name in Settings.__dataclass_fields__}
    return Settings.from_record(known | {"waived": sorted(waived)}).to_record()


def upgraded_player(saved: Mapping[str, Any] | None, version: int) -> dict[str, Any]:
    """The record of the player of a calendar of format 1 to 3, or of that format's default if it saved none."""
    numbers = dict(saved or {})
    model = numbers.pop("model", 2 if version == 3 and not saved else 1)
    return Player.from_record(
        _ONLY_MOVED | _OLD_MODELS[_checks.whole_number("The saved player's model", model, 1, 2)] | numbers
    ).to_record()
