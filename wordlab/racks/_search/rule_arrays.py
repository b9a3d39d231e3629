"""A request's modifiers and filters as the kernels see them."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from wordlab._errors import WordlabError
from wordlab.racks._rules.catalogue import Effect
from wordlab.racks._rules.conditions import Condition, Form
from wordlab.racks._rules.request import LENGTH_BONUS, Request
from wordlab.racks._rules.tiles import MAX_TILES
from wordlab.racks._search.index import MAX_LETTERS
from wordlab.racks._search.rack_arrays import mask_of, records

NO_CAP = -1
_ROOM = 2**62


class _Rule(NamedTuple):
    """A modifier, or a filter, which is `required` and has no effect. The fields follow `Condition` and `Effect`."""

    form: int
    least: int
    most: int
    counted: int  # a mask of letters
    text_length: int
    required: bool
    least_tiles: int
    most_tiles: int
    bonus: int
    numerator: int
    denominator: int
    times_count: bool
    length_times: int
    tile_times: int
    front: int  # masks of slots, from each end
    back: int
    vowels_only: bool


class _Limits(NamedTuple):
    least_tiles: int
    most_tiles: int
    cap: int
    vowel_slot: int  # or -1
    vowels: int
    spare_times: int
    twin_times: int


class _Length(NamedTuple):
    bonus: int
    extra: int  # what the slots' multipliers add up to, over 1 each
    vowel_extra: int  # and for vowel tiles, over that


class RuleArrays(NamedTuple):
    rules: np.ndarray
    tables: np.ndarray  # [rule, letter, letter]: its test
    partners: np.ndarray  # [rule, letter]: a row of that table as a mask
    texts: np.ndarray  # [rule, position]
    limits: np.ndarray  # one record
    lengths: np.ndarray  # by number of tiles


class EncodedRules(NamedTuple):
    scoring: RuleArrays
    own: list[tuple[int, Condition]]  # the rules that only Python can judge
    growth: tuple[int, int]  # no product in a kernel is over the first × the best tile × the goldens + the second


@lru_cache(1024)
def encode_rules(request: Request) -> EncodedRules:
    effects = [modifier._effect for modifier in request.modifiers]
    filters = [(Form.PREFIX, request.prefix), (Form.SUFFIX, request.suffix), (Form.SUBSTRING, request.contains)]
    required = [Effect(Condition(form, text=text)) for form, text in filters if text]
    everything = required + effects

    lengths = []
    for tiles, bonus in enumerate(LENGTH_BONUS):
        acting = [effect for effect in effects if tiles in effect.tiles]
        plain, vowel = _weight([e for e in acting if not e.vowels_only], tiles), _weight(acting, tiles)
        lengths.append((bonus, plain - tiles, vowel - plain))
    twins, spares = math.prod(e.twin_times for e in effects), math.prod(e.spare_times for e in effects)
    bonuses = LENGTH_BONUS[-1] * math.prod(e.length_times for e in effects) + sum(e.bonus for e in effects)
    weight = (MAX_TILES + max(plain + vowel for _, plain, vowel in lengths)) * (MAX_LETTERS * twins if twins > 1 else 1)
    final = spares * math.prod(max(e.times.numerator, e.times.denominator, MAX_TILES * e.times_count) for e in effects)
    growth = 4 * weight * final, (bonuses + 1) * final
    check_room(sum(growth))

    texts = np.zeros((len(everything), MAX_LETTERS), np.uint8)
    for row, effect in zip(texts, everything, strict=True):
        if effect.when.form != Form.OWN:
            row[: len(effect.when.text)] = [ord(letter) - 97 for letter in effect.when.text]
    tables = np.array([_table(effect.when, request.vowels) for effect in everything], np.int8).reshape(-1, 26, 26)
    rules = [_rule(effect, at < len(required), request.vowels) for at, effect in enumerate(everything)]
    slot, vowels = request.vowel_slot or 0, mask_of(request.vowels)
    limits = max(request.min_length, slot), request.max_length, _cap(request, effects), slot - 1, vowels, spares, twins
    arrays = records(_Rule, rules), tables, (tables > 0) @ (1 << np.arange(26)), texts
    scoring = RuleArrays(*arrays, records(_Limits, [limits]), records(_Length, lengths))
    return EncodedRules(scoring, [(at, e.when) for at, e in enumerate(everything) if e.when.form == Form.OWN], growth)


def _weight(effects: list[Effect], tiles: int) -> int:
    """The sum of the slots' multipliers."""
    chosen = [effect for effect in effects if effect.tile_times > 1]
    return sum(
        math.prod(e.tile_times for e in chosen if at + 1 in e.slots or at - tiles in e.slots) for at in range(tiles)
    )


def check_room(greatest: int) -> None:
    if greatest >= _ROOM:
        raise WordlabError(
            "With these multipliers the score cannot be counted exactly in 64 bits. "
            "Use fewer or smaller ones, or fewer decimals."
        )


def _rule(effect: Effect, required: bool, vowels: str) -> tuple[int, ...]:
    when = effect.when
    letters = ascii_lowercase if when.form in (Form.LETTERS, Form.DIFFERENT) else ""
    counted = mask_of("".join(c for c in letters if when.test(c, vowels)))
    front = sum({1 << slot - 1 for slot in effect.slots if slot > 0})
    back = sum({1 << -slot - 1 for slot in effect.slots if slot < 0})
    condition = when.form, when.least, when.most, counted, len(when.text), required
    final = effect.times.numerator, effect.times.denominator, effect.times_count
    slots = effect.tile_times, front, back, effect.vowels_only
    return *condition, effect.tiles.start, effect.tiles.stop - 1, effect.bonus, *final, effect.length_times, *slots


@lru_cache(256)
def _table(when: Condition, vowels: str) -> np.ndarray:
    table = np.zeros((26, 26), np.int8)
    if when.form == Form.LETTERS:
        table[0] = [when.test(letter, vowels) for letter in ascii_lowercase]
    elif when.form in (Form.NEIGHBOURS, Form.ENDS):
        table[:] = [[when.test(a, b, vowels) for b in ascii_lowercase] for a in ascii_lowercase]
    return table


def _cap(request: Request, effects: list[Effect]) -> int:
    """The highest score within max_score that the multipliers can give. If all is doubled, it is even."""
    if request.max_score is None:
        return NO_CAP
    limit, products = min(request.max_score, _ROOM), {Fraction(1)}
    for effect in effects:
        is_sure = (effect.when, effect.tiles) == Effect()[:2]
        products = {product * effect.times for product in products} | (set() if is_sure else products)
        if len(products) > 1000:
            return limit
    return max(math.floor((math.ceil((limit + 1) / p) - 1) * p) if p else 0 for p in products)
