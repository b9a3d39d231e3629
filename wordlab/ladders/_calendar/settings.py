"""The Settings: what a calendar was asked to be. Each option has its default and its check here."""

# ruff: noqa: RUF009 - _option makes a field
from __future__ import annotations

import datetime as dt
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from wordlab import _checks
from wordlab._daily.week import as_week
from wordlab._errors import WordlabError
from wordlab._files.dates import as_date
from wordlab._tuning.aims import as_aim, as_calibration
from wordlab._tuning.bands import MAX_BANDS
from wordlab._tuning.calibration import Calibration
from wordlab.ladders._difficulty.banding import Grading, direction
from wordlab.ladders._difficulty.player import Player, as_player
from wordlab.words._labels.audience import AUDIENCES
from wordlab.words._labels.bundled import SPELLINGS

Check = Callable[[str, Any], Any]
Theme = str | tuple[str, ...]

# The filters that a table of pairs replaces, and all that `eligible_pairs` takes
PAIR_FILTERS = (
    "par",
    "words",
    "familiar_only",
    "allow_inflected",
    "max_shared_letters",
    "need_familiar_route",
    "spelling",
)
FILTERS = (*PAIR_FILTERS, "allow_blocked", "audience", "target")
# Those that `refill` and `extend` take
EDITABLE = ("seed", "weekday_bands", "cooldown", "avoid", "theme", "themes", "maximise", "aim", "calibration", *FILTERS)


def _option(default: object, check: Check) -> Any:
    """None passes unchecked where it is the default."""
    return field(default=default, metadata={"check": _optional(check) if default is None else check})


def _optional(check: Check) -> Check:
    return lambda name, value: None if value is None else check(name, value)


def _choice(options: tuple[str, ...]) -> Check:
    return lambda name, value: _checks.one_of(name, value, options)


def _text(name: str, value: object) -> str:
    return _checks.instance(name, value, str, "'routes'")


def _words(name: str, value: object) -> tuple[str, ...]:
    return tuple(_checks.instance("A word", word, str, "'otter'") for word in _checks.word_list(name, value))


def _number_or_auto(name: str, value: object) -> int | str | None:
    if isinstance(value, str) and value != "auto":
        raise WordlabError(f"`{name}` must be a whole number, None or 'auto', not {_checks.brief(value)}.")
    return value if value is None or isinstance(value, str) else _checks.whole_number(name, value)


def _pars(name: str, value: object) -> tuple[int, ...]:
    return tuple(_checks.whole_number(name, one, 1) for one in _checks.several(name, value))


def _theme(name: str, value: object) -> Theme:
    return value if isinstance(value, str) else _words(name, value)


def _themes(name: str, value: object) -> tuple[tuple[dt.date, dt.date, Theme], ...]:
    """From a dict by date or by first and last date, to rows of the first date, the last and the theme."""
    if isinstance(value, Mapping):
        value = [[*(when if isinstance(when, tuple) else (when, when)), theme] for when, theme in value.items()]
    rows = []
    for row in [] if value is None else _checks.several(name, value):
        if not isinstance(row, list | tuple) or len(row) != 3:
            example = '{"2027-10-31": "halloween", ("2027-12-20", "2027-12-26"): "christmas"}'
            raise WordlabError(f"`{name}` must give a theme for each date or run of dates, as in {example}.")
        first, last = (as_date(f"Each date in {name}", date) for date in row[:2])
        if first > last:
            raise WordlabError(f"In `{name}`, {first} comes after {last}. Put the first date first.")
        rows.append((first, last, _theme("A theme", row[2])))
    return tuple(rows)


def _countdown(name: str, value: Any) -> tuple[dt.date, int]:
    first, routes = value
    return as_date("A countdown's start", first), _checks.whole_number("A countdown's days", routes, 1, MAX_BANDS)


@dataclass(frozen=True, kw_only=True, repr=False)
class Settings:
    """The options of `schedule` that a calendar was made with. Its later edits keep to them.

    Attributes
    ----------
    gap : int or None
        The days that lie between two uses of a word: the `cooldown`, or the one that "auto" took. None if no word
        comes twice.
    waived : tuple of str
        The options that hold for new days only, since the calendar's own were chosen without them. Naming one in
        `refill` holds every day to it.

    Examples
    --------
    >>> Settings(cooldown=90, par=4)
    Settings(cooldown=90, par=(4,), gap=90)
    """

    seed: int = _option(0, lambda _, value: _checks.seed(value))
    weekday_bands: tuple[int | None, ...] = _option(
        (1, 2, 3, 4, 5, 6, 7), lambda _, value: tuple(as_week(value, MAX_BANDS))
    )
    cooldown: int | str | None = _option("auto", _number_or_auto)
    avoid: tuple[str, ...] = _option((), _words)
    theme: Theme | None = _option(None, _theme)
    themes: tuple[tuple[dt.date, dt.date, Theme], ...] = _option((), _themes)
    maximise: str = _option("relatedness", _text)
    aim: tuple[float | None, ...] | None = _option(None, lambda _, value: as_aim(value))
    calibration: Calibration | None = _option(None, lambda _, value: as_calibration(value))
    par: tuple[int, ...] | None = _option(None, _pars)
    words: tuple[str, ...] | None = _option(None, _words)
    familiar_only: bool = _option(True, _checks.flag)
    allow_inflected: bool = _option(False, _checks.flag)
    allow_blocked: bool = _option(False, _checks.flag)
    max_shared_letters: int | str | None = _option("auto", _number_or_auto)
    need_familiar_route: bool | None = _option(None, _checks.flag)
    audience: str = _option("family", _choice(AUDIENCES))
    spelling: str = _option("american", _choice(SPELLINGS))
    target: str | None = _option(None, lambda name, value: _checks.instance(name, value, str, "'cake'"))
    by: str | None = _option(None, _text)
    higher_is_harder: bool | None = _option(None, _checks.flag)
    player: Player = _option(Player(), lambda _, value: as_player(value))
    # What wordlab records beside the options
    gap: int | None = _option(None, _checks.whole_number)
    waived: tuple[str, ...] = _option((), lambda name, value: tuple(sorted(set(_words(name, value)))))
    own_pairs: bool = _option(False, _checks.flag)
    vectors: str | None = _option(None, _text)
    countdown: tuple[dt.date, int] | None = _option(None, _countdown)  # its first date, and that day's routes

    def __post_init__(self) -> None:
        for one in fields(self):
            object.__setattr__(self, one.name, one.metadata["check"](one.name, getattr(self, one.name)))
        if self.cooldown != "auto":
            object.__setattr__(self, "gap", self.cooldown)
        if self.by is not None:
            object.__setattr__(self, "higher_is_harder", direction(self.by, self.higher_is_harder))

    @property
    def filters(self) -> dict[str, Any]:
        """The arguments for `eligible_pairs` that give the pairs which the calendar chooses from."""
        return {name: getattr(self, name) for name in FILTERS}

    @property
    def _grading(self) -> Grading:
        return Grading(self.by or "routes", bool(self.higher_is_harder), self.player)

    def repeats(self) -> str:
        """The rule on repeats in a phrase. It is empty where no word returns, or the days were not held to a rule."""
        if self.gap is None or "cooldown" in self.waived:
            return ""
        return f"a word may return after {_checks.counted(self.gap, 'day')}"

    def to_record(self) -> dict[str, Any]:
        """As JSON holds them."""
        return {one.name: _plain(getattr(self, one.name)) for one in fields(self)}

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Settings:
        """The reverse of `to_record`."""
        kinds: dict[str, Any] = {"player": Player, "calibration": Calibration}
        parts = {name: kind.from_record(record[name]) for name, kind in kinds.items() if record.get(name)}
        return cls(**{**record, **parts})

    def __repr__(self) -> str:
        changed = (one.name for one in fields(self) if getattr(self, one.name) != one.default)
        return f"Settings({', '.join(f'{name}={_checks.brief(getattr(self, name))}' for name in changed)})"


ELSEWHERE = Settings(waived=("weekday_bands", "cooldown", "audience", *PAIR_FILTERS))


def as_settings(settings: object) -> Settings:
    return _checks.instance("settings", settings, Settings, "ladders.Settings(cooldown=90)")


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return list(map(_plain, value))
    if isinstance(value, dt.date):
        return value.isoformat()
    return value.to_record() if isinstance(value, Player | Calibration) else value
