"""The controls that describe a new calendar."""

from __future__ import annotations

import datetime as dt
import re
from typing import Any

import ipywidgets as widgets

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab._files.dates import DateLike, as_date
from wordlab.ladders import MEASURES, Settings
from wordlab.panels._controls import Entry, Fold, checkbox, row, sized
from wordlab.panels._panel import StillTypingError
from wordlab.words import AUDIENCES

_DEFAULTS = Settings()
_RETURNS = {"never": -1, **{f"after {n} days": n for n in (365, 180, 90, 60, 30, 14, 7)}, "at any time": 0}
_FAIRNESS = {"wherever possible": "auto", "every day": True, "not needed": False}
_MEASURES = {one.label: name for name, one in MEASURES.items() if one.higher_is_harder is not None}
_THEMES = "2027-10-31: halloween; 2027-12-20 to 2027-12-26: christmas"


class ScheduleOptions(widgets.Box):
    """`controls` has each under the name of its option in `Settings`, which gives the defaults.

    So a new option needs only a line here. `named` has the controls that stand for an option of another name.
    """

    def __init__(self, start: DateLike | None, days: int) -> None:
        today = dt.date.today()
        first = today + dt.timedelta(7 - today.weekday()) if start is None else as_date("start", start)
        usual = {
            "start": widgets.DatePicker(value=first, description="First day", **sized("200px")),
            "days": widgets.IntText(_checks.whole_number("days", days, 1), description="Days", **sized("110px")),
            "theme": Entry("Theme", "such as food, then Enter", "240px"),
            "audience": _menu("Audience", {name: name for name in AUDIENCES}, _DEFAULTS.audience, "160px"),
        }
        others: list[dict[str, widgets.Widget]] = [
            {
                "seed": widgets.IntText(_DEFAULTS.seed, description="Seed", **sized("110px")),
                "cooldown": _menu("A word may return", _RETURNS, -1, "250px"),
                "avoid": Entry("Avoid", "words to keep out", "250px"),
                "target": Entry("One target", "for every day", "190px"),
            },
            {
                "themes": Entry("Themed dates", _THEMES, "520px"),
                "verdicts": Entry("Verdicts from", "last year's calendar.json", "300px"),
            },
            {
                "by": _menu("Bands by", {"whatever suits the rules": ""} | _MEASURES, "", "280px"),
                "par": Entry("Par", "automatic", "120px"),
                "maximise": _menu("Best by", {n: n for n in ("relatedness", "similarity")}, "", "165px"),
                "need_familiar_route": _menu("A familiar route", _FAIRNESS, "auto", "260px"),
            },
            {
                "graded": checkbox("Harder through the week", True),
                "familiar_only": checkbox("Familiar words only", _DEFAULTS.familiar_only),
                "allow_inflected": checkbox("Inflected forms", _DEFAULTS.allow_inflected),
                "allow_blocked": checkbox("Blocked words", _DEFAULTS.allow_blocked),
                "share_letters": checkbox("Any shared letters", False),
            },
        ]
        self.controls = {name: control for line in [usual, *others] for name, control in line.items()}
        self.named = {"weekday_bands": self.controls["graded"], "max_shared_letters": self.controls["share_letters"]}
        self._untouched = {name: control.value for name, control in self.controls.items()}
        super().__init__([*usual.values(), Fold("More options", *(row(*line.values()) for line in others))])
        self.add_class("wordlab-row")

    def arguments(self) -> dict[str, Any]:
        """Those for `ladders.schedule`. A control that is as it began leaves its option to the default."""
        start, days = self.controls["start"].value, self.controls["days"].value
        if start is None:
            raise StillTypingError("Choose the first day.")
        options = {"start": start, "days": days}
        for name, control in self.controls.items():
            value = control.value.strip() if isinstance(control.value, str) else control.value
            if value != self._untouched[name]:
                options |= _READERS[name](value) if name in _READERS else {name: value}
        return options


def _menu(label: str, options: dict[str, Any], value: object, width: str) -> widgets.Dropdown:
    """It starts on the value, or else on the first option."""
    index = list(options.values()).index(value) if value in options.values() else 0
    return widgets.Dropdown(options=list(options.items()), index=index, description=label, **sized(width))


def _themes(text: str) -> dict[str, Any]:
    themes = {}
    for part in filter(str.strip, text.split(";")):
        dates, _, theme = part.partition(":")
        if not theme.strip():
            raise WordlabError(f"`themes` takes dates, a colon and a theme, as in {_THEMES}.")
        ends = re.split(r" to |\.\.", dates, maxsplit=1)
        themes[ends[0].strip(), ends[-1].strip()] = theme.strip()
    return {"themes": themes}


# For the controls whose value is not that of their option
_READERS: dict[str, Any] = {
    "graded": lambda _: {"weekday_bands": None},
    "share_letters": lambda _: {"max_shared_letters": None},
    "par": lambda text: {"par": [int(n[:9]) if n.isdecimal() else n for n in _checks.word_list("par", text)]},
    "themes": _themes,
}
