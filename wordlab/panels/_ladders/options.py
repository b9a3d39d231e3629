"""The controls for a calendar's options, and the way from their values to `Settings` and back."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Callable
from typing import Any, NamedTuple

import ipywidgets as widgets

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab._files.dates import DateLike, as_date
from wordlab.ladders import MEASURES, Calendar, Settings
from wordlab.panels._base.controls import Entry, Fold, checkbox, menu, put, row, sized
from wordlab.panels._base.document import Document
from wordlab.words import AUDIENCES

BANDABLE = {one.label: name for name, one in MEASURES.items() if one.higher_is_harder is not None}
_COOLDOWNS = {
    "automatic": "auto",
    "no word twice": "",
    **{f"{n} days": n for n in (365, 180, 90, 60, 30, 14, 7)},
    "none": 0,
}
_FAIRNESS = {"wherever possible": "", "every day": True, "not needed": False}
_THEMES = "2027-10-31: halloween; 2027-12-20 to 2027-12-26: christmas"


def _as_shown(setting: Any) -> Any:
    if isinstance(setting, tuple | list):
        return ", ".join(map(str, setting))
    return "" if setting is None else setting


class _Option(NamedTuple):
    control: widgets.Widget
    read: Callable[[Any], Any] = lambda value: None if value == "" else value  # from the control's value
    write: Callable[[Any], Any] = _as_shown  # and back
    name: str = ""  # in Settings, where that is not the control's


class CalendarOptions(widgets.Box):
    """`controls` has each under its name in the document. A new option of `Settings` needs only a line here."""

    FIXED = ("start", "days", "by", "verdicts")  # once a calendar has been edited

    def __init__(self, start: DateLike | None, days: int) -> None:
        today = dt.date.today()
        first = today + dt.timedelta(7 - today.weekday()) if start is None else as_date("start", start)
        self._options = {
            "theme": _Option(Entry("Theme", "such as food, then Enter", "240px")),
            "audience": _Option(menu("Audience", AUDIENCES, "160px")),
            "spelling": _Option(menu("Spelling", {"American": "american", "British": "british"}, "160px")),
            "seed": _Option(widgets.IntText(description="Seed", **sized("110px"))),
            "cooldown": _Option(menu("Cooldown", _COOLDOWNS, "190px")),
            "avoid": _Option(Entry("Avoid", "words to keep out", "220px")),
            "target": _Option(Entry("One target", "for every day", "190px")),
            "themes": _Option(Entry("Themed dates", _THEMES, "520px"), _read_themes, _write_themes),
            "by": _Option(menu("Bands by", {"whatever suits the rules": ""} | BANDABLE, "280px")),
            "par": _Option(Entry("Par", "automatic", "120px"), _read_pars),
            "maximise": _Option(menu("Best by", ("relatedness", "similarity"), "165px")),
            "need_familiar_route": _Option(menu("Familiar routes", _FAIRNESS, "260px")),
            "graded": _Option(
                checkbox("Harder through the week", True), lambda on: range(1, 8) if on else None, any, "weekday_bands"
            ),
            "familiar_only": _Option(checkbox("Familiar words only", True)),
            "allow_inflected": _Option(checkbox("Inflected forms", False)),
            "allow_blocked": _Option(checkbox("Blocked words", False)),
            "share_letters": _Option(
                checkbox("Any shared letters", False),
                lambda on: None if on else "auto",
                lambda most: most is None,
                "max_shared_letters",
            ),
        }
        self.controls = {
            "start": widgets.DatePicker(value=first, description="First day", **sized("200px")),
            "days": widgets.IntText(_checks.whole_number("days", days, 1), description="Days", **sized("110px")),
            "verdicts": Entry("Verdicts from", "last year's calendar.json", "300px"),
        } | {name: option.control for name, option in self._options.items()}
        self.named = {option.name: option.control for option in self._options.values() if option.name}
        self._defaults = self._shown(Settings()) | {"by": ""}
        for name, value in self._defaults.items():
            put(self.controls[name], value)
        lines = [
            "start days theme audience",
            "seed cooldown avoid target spelling",
            "themes verdicts",
            "by par maximise need_familiar_route",
            "graded familiar_only allow_inflected allow_blocked share_letters",
        ]
        usual, *others = ([self.controls[name] for name in line.split()] for line in lines)
        super().__init__([*usual, Fold("More options", *(row(*line) for line in others))])
        self.add_class("wordlab-row")

    def argument(self, name: str, value: Any) -> dict[str, Any]:
        option = self._options[name]
        return {option.name or name: option.read(value.strip() if isinstance(value, str) else value)}

    def arguments(self, document: Document) -> dict[str, Any]:
        """Those for `ladders.schedule`. A control that is as it began leaves its option to the default."""
        arguments = document.pick("start days")
        for name, default in self._defaults.items():
            arguments |= {} if getattr(document, name) == default else self.argument(name, getattr(document, name))
        return arguments

    def values(self, calendar: Calendar) -> dict[str, Any]:
        """What the controls show for this calendar."""
        return {"start": calendar.days[0].date, "days": len(calendar), "verdicts": ""} | self._shown(calendar.settings)

    def _shown(self, settings: Settings) -> dict[str, Any]:
        return {name: one.write(getattr(settings, one.name or name)) for name, one in self._options.items()}


def _read_pars(text: str) -> list | None:
    return [int(par[:9]) if par.isdecimal() else par for par in _checks.word_list("par", text)] or None


def _read_themes(text: str) -> dict[tuple[str, str], str]:
    themes = {}
    for part in filter(str.strip, text.split(";")):
        dates, _, theme = part.partition(":")
        if not theme.strip():
            raise WordlabError(f"`themes` takes dates, a colon and a theme, as in {_THEMES}.")
        ends = re.split(r" to |\.\.", dates, maxsplit=1)
        themes[ends[0].strip(), ends[-1].strip()] = theme.strip()
    return themes


def _write_themes(themes: Any) -> str:
    return "; ".join(f"{first}{f' to {last}' * (last != first)}: {_as_shown(theme)}" for first, last, theme in themes)
