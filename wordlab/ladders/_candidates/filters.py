"""The filters of a calendar's settings. Each is one record, which both chooses pairs and says why it refuses one."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from wordlab._checks import counted
from wordlab.ladders._calendar.settings import Settings
from wordlab.ladders._candidates.pair_labels import clash, clashing
from wordlab.ladders._candidates.reach import has_route
from wordlab.ladders._network.index import WordIndex
from wordlab.ladders._network.sweep import Block
from wordlab.ladders._rules import Rules


class Filter(NamedTuple):
    setting: str  # the one that asks for it
    kind: str  # of the finding, in an audit
    name: str  # for the message that it left no pair
    passes: Callable  # whether each word passes, by their numbers; or each pair of a Block
    complaint: Callable[..., str]  # takes the word, or the start and the target
    is_required: bool = True  # else it is only reported


def word_filters(index: WordIndex, settings: Settings) -> Iterator[Filter]:
    """On starts and targets. The one target of all days is the editor's choice, and need only not be blocked."""
    lexicon, audience, chosen = index.lexicon, settings.audience, mask_of(index, [settings.target or ""])

    def rule(setting: str, kept: np.ndarray, complaint: Callable[[str], str], kind: str = "filtered") -> Filter:
        name = "`words=`" if setting == "words" else f"`{setting}={getattr(settings, setting)!r}`"
        return Filter(setting, kind, name, (kept | chosen).take, complaint)

    if settings.words is not None:
        yield rule("words", mask_of(index, settings.words), "{!r} is not among the calendar's own words.".format)
    if settings.familiar_only:
        yield rule("familiar_only", index.familiar, "{!r} is not familiar.".format)
    if not settings.allow_inflected:
        yield rule("allow_inflected", ~index.inflected, "{!r} is inflected.".format)
    blocks = rule("allow_blocked", chosen, "{!r} is blocked.".format, "blocked-word")
    yield blocks._replace(passes=(~index.blocked).take, is_required=not settings.allow_blocked)
    if audience != "any":
        yield rule(
            "audience",
            index.suits(audience) | index.blocked,
            lambda word: f"{word!r} is unfit for a {audience} audience ({lexicon.objection(word, audience)}).",
            "unsuitable",
        )
    if settings.words is None:
        kinds = rule("words", index.ordinary, lambda word: f"{word!r} is a {lexicon.kind(word)}.")
        yield kinds._replace(name="leaving out names and function words")
        if not (spelled := well_spelled(index, settings)).all():
            yield rule("spelling", spelled, f"{{!r}} is not the {settings.spelling.title()} spelling.".format)


def pair_filters(index: WordIndex, settings: Settings) -> Iterator[Filter]:
    pars, most, target = wanted_pars(index.rules, settings), most_shared(index.rules, settings), settings.target
    wanted = f"par {' or '.join(map(str, pars))}"
    yield Filter(
        "par",
        "filtered",
        f"`par={list(pars)}`",
        lambda pairs: np.isin(pairs.pars, pars),
        lambda *ends: "{!r} to {!r} has par {}, and should have {}.".format(
            *ends, index.par(*index.find_all(ends)), wanted
        ),
    )
    if most is not None:
        yield Filter(
            "max_shared_letters",
            "filtered",
            f"`max_shared_letters={most}`",
            lambda pairs: index.shared_letters(pairs.starts, pairs.targets) <= most,
            ("{!r} and {!r} may share " + (f"only {counted(most, 'letter')}." if most else "no letter.")).format,
        )
    if target is not None:
        yield Filter(
            "target",
            "filtered",
            f"`target={target!r}`",
            lambda pairs: pairs.targets == index.positions.get(target, -1),
            lambda *ends: "{!r} to {!r} should end in {!r}.".format(*ends, target),
        )
    if settings.audience != "any":
        yield Filter(
            "audience",
            "unsuitable",
            f"`audience={settings.audience!r}`",
            lambda pairs: ~clashing(index.lexicon, *coded(index, pairs)),
            lambda *ends: clash(index.lexicon, *ends) or "",
        )


def route_filters(index: WordIndex, settings: Settings) -> Iterator[Filter]:
    """Each asks more than the one before."""
    fine, audience, need = suitable(index, settings), settings.audience, bool(settings.need_familiar_route)
    for setting, kind, usable, fault, is_required in [
        ("allow_blocked", "blocked-word", ~index.blocked, "uses a blocked word", not settings.allow_blocked),
        ("audience", "unsuitable", fine, f"uses a word unfit for a {audience} audience", True),
        ("need_familiar_route", "no-familiar-route", fine & index.familiar, "needs an unfamiliar word", need),
    ]:
        name = f"`{setting}={getattr(settings, setting)!r}`"
        complaint = f"Every counted route from {{!r}} to {{!r}} {fault}.".format
        yield Filter(setting, kind, name, partial(has_route, index, usable=usable), complaint, is_required)


def wanted_pars(rules: Rules, settings: Settings) -> Sequence[int]:
    pars = settings.par or rules.usual_pars
    if settings.par or settings.target is None or rules.max_steps:
        return pars
    return range(max(1, pars[0] - 1), pars[-1] + 3)  # one target has few starts


def most_shared(rules: Rules, settings: Settings) -> int | None:
    """By default as few as the par allows, since a move brings one new letter. Long classic ladders need more."""
    if not isinstance(settings.max_shared_letters, str):
        return settings.max_shared_letters
    if settings.target is not None:
        return None
    if "add-drop" in rules.moves:  # few related words of unlike length share fewer; with more come MUD and MUDDY
        return min(2, rules.lengths[0] - 1)
    length, changed = rules.lengths[0], max(wanted_pars(rules, settings))
    return max(0, length - (changed if rules.rearranges else min(changed, 4 if length <= 4 else 3)))


def suitable(index: WordIndex, settings: Settings) -> np.ndarray:
    """By word: whether wordlab may pick it, for a pair or for an example."""
    return np.where(index.blocked, settings.allow_blocked, index.suits(settings.audience))


def well_known(index: WordIndex) -> np.ndarray:
    """By word: whether it is familiar, and not as a name or from another language."""
    others = np.flatnonzero(index.familiar & ~index.ordinary)
    known = index.familiar.copy()
    known[others] = [index.lexicon.kind(word) == "function word" for word in index.spell(others)]
    return known


def well_spelled(index: WordIndex, settings: Settings) -> np.ndarray:
    return ~mask_of(index, index.lexicon._other_spellings(settings.spelling))


def mask_of(index: WordIndex, words: Sequence[str] | frozenset[str]) -> np.ndarray:
    """By word: whether it is one of these, which need not be in play."""
    mask = np.zeros(len(index), bool)
    mask[[index.positions[word] for word in words if word in index.positions]] = True
    return mask


def coded(index: WordIndex, pairs: Block) -> tuple[tuple[str, ...], np.ndarray, np.ndarray]:
    """The words that the pairs use, and each start and target as a position among them."""
    used = np.zeros(len(index), bool)
    used[pairs.starts] = used[pairs.targets] = True
    places = np.cumsum(used, dtype=np.int32) - 1
    return index.spell(np.flatnonzero(used)), places[pairs.starts], places[pairs.targets]


def take(pairs: Block, rows: np.ndarray) -> Block:
    return Block(*(column[rows] for column in pairs))


def turned(pairs: Block, which: np.ndarray) -> Block:
    starts, targets = pairs[:2]
    return pairs._replace(starts=np.where(which, targets, starts), targets=np.where(which, starts, targets))


def keys_of(index: WordIndex, starts: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """A number for each pair, the same in either direction."""
    return np.minimum(starts, targets).astype(np.int64) * len(index) + np.maximum(starts, targets)
