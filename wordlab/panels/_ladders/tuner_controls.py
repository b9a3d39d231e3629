"""The tuner's own widgets: the week of aims, the simulated player's sliders, and its tables."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Any

import ipywidgets as widgets
import pandas as pd

from wordlab import Calibration
from wordlab._tuning.aims import as_aim, describe
from wordlab.ladders import Player
from wordlab.panels._base.controls import Entry, Group, menu, offer, put
from wordlab.panels._base.table import Table, heading

_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_SLIDERS = {
    "vocabulary": ("Vocabulary", 0.2, 2, 0.02),
    "pull": ("Pull to the target", 0, 6, 0.05),
    "rearranging": ("Skill at rearranging", 0.05, 1, 0.05),
    "patience": ("Patience, in turns", 2, 200, 1),
}


class WeekOfAims(Group):
    """Seven texts. A bare number from 1 to 100 is in per cent, so a time needs its colon or its unit."""

    NONE, description = ("",) * 7, "Aim"

    def __init__(self) -> None:
        super().__init__([Entry(day, "%", "92px") for day in _WEEKDAYS], self.NONE)
        self.children = [widgets.Label(self.description), *self.parts]
        self.add_class("wordlab-tight")

    @classmethod
    def texts(cls, aim: tuple[float | None, ...] | None) -> tuple[str, ...]:
        def text(one: float) -> str:
            return f"{100 * one:.6g}%" if one <= 1 else describe(one) if one % 1 == 0 else f"{one:g} s"

        return cls.NONE if aim is None else tuple("" if one is None else text(one) for one in aim)

    @classmethod
    def aims(cls, texts: tuple[str, ...]) -> tuple[float | None, ...]:
        return as_aim([text or None for text in texts]) or (None,) * 7

    def _read(self, changed: widgets.Widget) -> tuple[str, ...]:
        texts, pasted = [part.value.strip() for part in self.parts], changed.value.replace(" %", "%").split()
        texts = [text.strip(",;") for text in pasted] if len(pasted) == len(texts) else texts  # a whole week
        return tuple(f"{text}%" if text.isdecimal() and 1 <= int(text[:9]) <= 100 else text for text in texts)

    def _write(self, value: tuple[str, ...]) -> None:
        for part, text in zip(self.parts, value, strict=True):
            part.value = text


class _Slider(widgets.FloatSlider):
    def set_state(self, sync_data: dict[str, Any]) -> None:
        # On being shown, the browser's slider sends back the value rounded to a step. That is no move.
        if abs((value := sync_data.get("value", math.inf)) - self.value) > self.step * 0.501:
            super().set_state(sync_data | ({"value": round(value, 6)} if "value" in sync_data else {}))


class PlayerSliders(Group):
    """Its `value` is a Player."""

    description = "Simulated player"

    def __init__(self) -> None:
        style = {"layout": {"width": "420px"}, "style": {"description_width": "130px"}}
        sliders = [
            _Slider(
                min=low, max=high, step=step, description=label, readout_format=".0f" if step >= 1 else ".2f", **style
            )
            for label, low, high, step in _SLIDERS.values()
        ]
        super().__init__(sliders, Player())

    def _read(self, changed: widgets.Widget) -> Player:
        return replace(self.value, **{list(_SLIDERS)[self.parts.index(changed)]: changed.value})

    def _write(self, value: Player) -> None:
        for name, slider in zip(_SLIDERS, self.parts, strict=True):
            put(slider, getattr(value, name))


class Tables(widgets.VBox):
    """One of several tables: the days that change, and what a calibration found. A day's key starts with its date."""

    def __init__(self) -> None:
        self.view, self.table = menu("Show", (), "330px"), Table(6)
        super().__init__([self.view, self.table])
        self._tables: dict[str, tuple[str, pd.DataFrame]] = {}
        self._language, self._calibration = "en", None
        self.view.observe(self._draw, "value")

    def update_findings(self, calibration: Calibration | None, language: str) -> None:
        if calibration is self._calibration:
            return
        self._calibration, self._language, self._tables = calibration, language, {}  # type: ignore[assignment]
        if calibration is not None and len(calibration.days):
            measures, days = calibration.measures, calibration.days[calibration.days["surprising"]]
            ranking = pd.DataFrame({"measure": measures["measure"].map(heading), "more is": measures["effect"]})
            ranking["error"] = measures["error"].map("{:.1%}".format)
            ranking["used"] = measures["used"]
            days = _described(days[["date", "start", "target", "solve_rate", "predicted"]])
            self._tables = {"measures": ("Measures, the best first", ranking.rename(index=str))}
            self._tables["surprising"] = ("Surprising days", days)
        self._offer("measures")

    def update_days(self, days: pd.DataFrame, is_aimed: bool, language: str) -> None:
        columns = ["aim", "predicted"] if is_aimed else ["was", "band"]
        days = _described(days.reindex(columns=["date", "start", "target", *columns]))
        self._tables["days"], self._language = (f"Days that change{' band' * (not is_aimed)}", days), language
        self._offer("days" if len(days) else self.view.value)

    def drop_days(self) -> None:
        self._tables.pop("days", None)
        self._offer(None)

    def _offer(self, first: str | None) -> None:
        offer(self.view, [(f"{label} ({len(rows):,})", name) for name, (label, rows) in self._tables.items()])
        if first in self._tables:
            self.view.value = first
        self._draw()

    def _draw(self, _: object = None) -> None:
        rows = self._tables[self.view.value][1] if self.view.value in self._tables else pd.DataFrame()
        self.table.put(rows, self._language, "None.")


def _described(days: pd.DataFrame) -> pd.DataFrame:
    figures = {
        name: days[name].map(describe, na_action="ignore")
        for name in ("solve_rate", "aim", "predicted")
        if name in days
    }
    return days.assign(**figures).set_axis(
        [f"{date.date()} {at}" for at, date in enumerate(pd.to_datetime(days["date"]))]
    )
