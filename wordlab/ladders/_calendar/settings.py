"""The Settings: what a calendar was asked to be. Each option has its default and its check here."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict, is_dataclass
from typing import Any, NoReturn

from wordlab import _checks
from wordlab._daily.week import as_week
from wordlab._errors import WordlabError
from wordlab._files.dates import as_date
from wordlab._tuning.bands import MAX_BANDS
from wordlab.ladders._difficulty.banding import direction
from wordlab.ladders._difficulty.player import Player, as_player, saved_player
from wordlab.words._labels.audience import AUDIENCES

LABELS = 1  # the edition of the bundled labels: which words are familiar, and which suit whom
Check = Callable[[str, Any], Any]


class FrozenError(WordlabError, TypeError):
    pass


def _refuse(*_: object, **__: object) -> NoReturn:
    raise FrozenError("Settings cannot be changed in place. Name the new one in a call, as in refill(cooldown=30).")


# A list and a dict still, so that they compare and go to JSON as those do.
class _FrozenList(list):
    append = extend = insert = remove = pop = clear = sort = reverse = _refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse

    def __reduce__(self) -> tuple:
        return type(self), (list(self),)


class _FrozenDict(dict):
    update = setdefault = pop = popitem = clear = _refuse
    __setitem__ = __delitem__ = __ior__ = __setattr__ = _refuse

    def __reduce__(self) -> tuple:
        return type(self), (dict(self),)


def _frozen(value: Any) -> Any:
    if isinstance(value, list):
        return _FrozenList(map(_frozen, value))
    return _FrozenDict({name: _frozen(one) for name, one in value.items()}) if isinstance(value, dict) else value


def _plain(value: Any) -> Any:
    return asdict(value) if is_dataclass(value) and not isinstance(value, type) else value.tolist()


class _Option:
    """As an attribute, the checked value or else the default. `is_filter` marks those that `eligible_pairs` takes."""

    def __init__(self, default: object, check: Check, is_filter: bool = False) -> None:
        self.default, self.check, self.is_filter = _frozen(default), check, is_filter

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, settings: Settings | None, owner: type) -> Any:
        if settings is None:
            return self
        if self.name not in settings:
            return self.default
        try:
            value = vars(settings)[self.name] = _frozen(self.check(self.name, settings[self.name]))
        except WordlabError as error:
            raise WordlabError(f"The calendar's settings are damaged: {error}") from None
        return value


def _optional(check: Check) -> Check:
    return lambda name, value: None if value is None else check(name, value)


def _text(name: str, value: object) -> str:
    return _checks.instance(name, value, str, "'routes'")


def _words(name: str, value: object) -> list[str]:
    return [_checks.instance("A word", word, str, "'otter'") for word in _checks.word_list(name, value)]


def _theme(name: str, value: object) -> str | list[str]:
    return value if isinstance(value, str) else _words(name, value)


def _themes(name: str, value: object) -> list[list]:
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
        rows.append([first.isoformat(), last.isoformat(), _theme("A theme", row[2])])
    return rows


def _shared(name: str, value: object) -> int | str:
    return value if isinstance(value, str) and value == "auto" else _checks.whole_number(name, value)


def _pars(name: str, value: object) -> list[int]:
    return [_checks.whole_number(name, one, 1) for one in _checks.several(name, value)]


def _countdown(name: str, value: object) -> dict[str, Any]:
    parts = _checks.instance(name, value, dict, "{'start': '2027-12-01', 'routes': 24}")
    routes = _checks.whole_number("A countdown's days", parts.get("routes"), 1, MAX_BANDS)
    return {"start": as_date("A countdown's start", parts.get("start")).isoformat(), "routes": routes}


def _player(name: str, value: object) -> Player:
    try:
        return saved_player(value) if isinstance(value, Mapping) else as_player(value)
    except TypeError:
        raise WordlabError(f"{name} has other fields than a Player. Restore a copy.") from None


class Settings(_FrozenDict):
    """What a calendar was asked to be: the options of `schedule`, which its later edits keep to.

    It is a dict that cannot be changed, and holds the options that were set. Only those bind the days that a calendar
    has. Each option is an attribute too, which gives the default where the option is not set.

    Parameters
    ----------
    saved : mapping, optional
        Settings to start from.
    **options
        Options of `schedule` to set.

    Raises
    ------
    WordlabError
        If an option is unknown, or cannot take its value.

    Examples
    --------
    >>> settings = Settings(cooldown=90)
    >>> settings, settings.cooldown, settings.familiar_only
    ({'cooldown': 90}, 90, True)
    """

    seed = _Option(0, lambda _, value: _checks.seed(value))
    weekday_bands = _Option([1, 2, 3, 4, 5, 6, 7], lambda _, value: as_week(value, MAX_BANDS))
    cooldown = _Option(None, _optional(_checks.whole_number))
    avoid = _Option([], _words)
    theme = _Option(None, _optional(_theme))
    themes = _Option([], _themes)
    maximise = _Option("relatedness", _text)
    par = _Option(None, _optional(_pars), is_filter=True)
    words = _Option(None, _optional(_words), is_filter=True)
    familiar_only = _Option(True, _checks.flag, is_filter=True)
    allow_inflected = _Option(False, _checks.flag, is_filter=True)
    allow_blocked = _Option(False, _checks.flag, is_filter=True)
    max_shared_letters = _Option("auto", _optional(_shared), is_filter=True)
    need_familiar_route = _Option(None, _optional(_checks.flag), is_filter=True)
    audience = _Option("family", lambda name, value: _checks.one_of(name, value, AUDIENCES), is_filter=True)
    target = _Option(None, _optional(lambda name, value: _checks.instance(name, value, str, "'cake'")), is_filter=True)
    by = _Option("routes", _text)
    player = _Option(Player(), _player)
    # What wordlab records beside the options
    own_words = _Option(False, _checks.flag)
    own_pairs = _Option(False, _checks.flag)
    vectors = _Option(None, _optional(_text))
    countdown = _Option(None, _countdown)
    labels = _Option(LABELS, _checks.whole_number)

    def __init__(self, saved: Mapping[str, Any] | None = None, **options: Any) -> None:
        for name in options.keys() - OPTIONS.keys():
            raise no_option(name, OPTIONS)
        checked = {name: OPTIONS[name].check(name, value) for name, value in options.items()}
        try:
            plain = json.loads(json.dumps(dict(saved or {}) | checked, default=_plain))
        except (AttributeError, TypeError, ValueError):
            raise WordlabError(
                "settings must be a dict of text, numbers and lists. Convert its other values."
            ) from None
        super().__init__(_frozen(plain))

    def to_record(self) -> dict[str, Any]:
        return dict(self)

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Settings:
        return cls(record)

    @property
    def higher_is_harder(self) -> bool:
        """Which way the measure runs that the bands follow."""
        return direction(self.by, self.get("higher_is_harder"))

    @property
    def filters(self) -> dict[str, Any]:
        """The options that are set and say which pairs are eligible, as arguments for `eligible_pairs`."""
        return {name: getattr(self, name) for name in FILTERS if name in self}


OPTIONS = {name: option for name, option in vars(Settings).items() if isinstance(option, _Option)}
FILTERS = tuple(name for name, option in OPTIONS.items() if option.is_filter)
# Those that pairs= replaces
PAIR_FILTERS = tuple(name for name in FILTERS if name not in ("allow_blocked", "audience", "target"))
# Those that `refill` and `extend` take
EDITABLE = ("seed", "weekday_bands", "cooldown", "avoid", "theme", "themes", "maximise", *FILTERS)


ELSEWHERE = Settings()


def as_settings(settings: Any) -> Settings:
    return Settings(settings)


def no_option(name: str, options: Collection[str]) -> WordlabError:
    hint = _checks.did_you_mean(name, options) or f" The options are {', '.join(options)}."
    return WordlabError(f"{name!r} is no option here.{hint}")


def without(settings: Settings, *names: str) -> Settings:
    return Settings({name: value for name, value in settings.items() if name not in names})
