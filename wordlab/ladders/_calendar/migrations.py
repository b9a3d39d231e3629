"""Bring the head of an older calendar file up to date, so that it asks for what it always did."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from wordlab.ladders._difficulty.catalogue import MEASURES
from wordlab.ladders._difficulty.player import saved_player


def upgraded(saved: dict[str, Any], version: int) -> dict[str, Any]:
    if version < 2:
        saved = saved | {"pins": [], "vetoes": [], "frozen_until": None}
    if version < 3:
        saved = saved | {"approved": [], "settings": upgraded_settings(saved["settings"], saved["rules"])}
    if version < 4:
        saved = saved | {"word_edits": {}, "past": []}
    return saved


def upgraded_step(step: dict[str, Any], saved: dict[str, Any], version: int) -> dict[str, Any]:
    """The part of the head that one step of the history holds."""
    head = upgraded(saved | step, version)
    return {name: head[name] for name in step}


def upgraded_settings(saved: dict[str, Any] | None, rules: dict[str, Any] | None) -> dict[str, Any]:
    """Version 3 brought new defaults, so the earlier ones are spelled out."""
    settings = dict(saved or {})
    if "own_pairs" in settings:  # it was made by `schedule` or `countdown`
        settings = {"audience": "any", "maximise": "similarity"} | settings
    if "own_pairs" in settings or "by" in settings:
        settings["labels"] = 0
    if settings.get("par", ()) is None and rules and rules["max_steps"] not in (None, rules["length"]):
        settings["par"] = [rules["max_steps"]]
    if settings.get("player") or (settings.get("by") in MEASURES and MEASURES[settings["by"]].is_estimate):
        settings["player"] = asdict(saved_player(settings.get("player")))
    return settings
