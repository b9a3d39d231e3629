"""The records in which the kernels get a rack and its rules, and do their work."""

from __future__ import annotations

from typing import Any

import numpy as np

from wordlab.racks._rules.alphabet import MAX_ALPHABET
from wordlab.racks._rules.modifiers import MAX_MODIFIERS
from wordlab.racks._rules.tiles import MAX_TILES, MIN_TILES, TYPES

# A play is a string of codes: the alphabet's letters from 0, and + and !, which spell themselves.
PLUS_CODE, BANG_CODE, NO_LETTER = MAX_ALPHABET, MAX_ALPHABET + 1, MAX_ALPHABET + 2
CODES, CODE_BITS = 64, 6
ALL_LETTERS = (1 << MAX_ALPHABET) - 1
MAX_LETTERS = 3 * MAX_TILES  # in a word
MAX_RULES = MAX_MODIFIERS + 5  # with a pair that is being compared, and three filters
LETTERED, MIRRORING, WILD, SWAPPED = range(4)  # the roles of tiles, in order of preference
_RULE_BYTES = -(-MAX_RULES // 8) * 8  # keeps records aligned
_PLACES = 2 * MAX_LETTERS + MAX_TILES + 2


def record(fields: type) -> Any:
    """Turn a class into a NumPy record type. A field is a 64-bit integer unless it is given another type."""
    return np.dtype([(name, getattr(fields, name, np.int64)) for name in fields.__annotations__])


def new(kind: Any) -> Any:
    """One record of zeros, which a kernel can change in place."""
    return np.zeros(1, kind)[0]


@record
class TileRecord:
    """A tile of the rack, or one that a swap could bring."""

    role: int
    width: int  # letters
    spells: int  # a mask of codes, or for a wide tile the code of each letter
    points: int
    luck: int  # an emerald's multiplier, or else 1, times `RulesRecord.unit`
    type: int  # its place in TYPES, or -1
    vowel: int
    locked: int
    must: int  # 1 if it must be played, and 2 if it must come first
    rank: int  # of equally good tiles, the lowest is played
    position: int  # this and the rest are set by `lay_out`
    bit: int  # for masks of tiles; a swap's has none
    equals: int  # a mask of the equal tiles before it, which are played first


@record
class _Symbol:
    """What the rack has for one code."""

    singles: int  # lettered tiles of one letter
    supply: int  # those, and the letters of wide tiles
    goldens: int
    dot: int
    lead: int  # the points by which the best of them beats the next
    peak: int  # the points of the best tile of one letter that can spell it
    swap: int  # the points of the tile that a swap can bring


@record
class RackRecord:
    """Points here count an emerald's luck."""

    tiles: Any = (TileRecord, MAX_TILES + MAX_ALPHABET)  # those that can be played, by rank, so the wide come first
    symbols: Any = (_Symbol, CODES)
    points_of: Any = (np.int64, (CODES, MAX_TILES))  # [code, n]: of its nth best single tile
    of_type: Any = (np.int64, len(TYPES))  # this and the next four are masks of tiles, locked ones too
    typed: int
    unlocked: int
    musts: int
    firsts: int
    choices: int  # this and the next five are numbers of tiles
    size: int
    playable: int
    wide: int
    wildcards: int  # a swap counts as one
    mirrors: int
    goldens: int
    mirror_letters: int
    mirror_added: int
    mirror_luck: int
    bang_luck: int
    loose_points: int  # these three are of the tiles that have no letter of their own
    loose_goldens: int
    loose_dot: int
    points: int
    peak: int  # the most that one tile can bring
    opening: int  # a mask of the letters that may come first
    needed: int  # a mask of the codes that every play has
    lacks: int  # the bits of a signature that the lettered tiles cannot meet
    singles: int  # a mask of the codes that have a tile of their own
    seed: int  # decides which words a simulated player sees


@record
class _Rule:
    """A modifier, or a filter, which is `required` and has no effect. The fields follow `Condition` and `Effect`."""

    form: int
    least: int
    most: int
    counted: int  # a mask of the letters that count 1
    others: int  # what the other letters count
    partners: Any = (np.int64, CODES)  # by letter: a mask of the letters with which it passes the test
    text: Any = (np.uint8, CODES)
    text_length: int
    required: int
    least_tiles: int
    most_tiles: int
    count: int  # the place in COUNTS of what it counts of the tiles, or -1
    at_least: int
    bonus: int
    bonus_each: int
    numerator: int  # the final multiplier is (numerator + each × the count) / denominator
    each: int
    denominator: int
    length_times: int
    tile_times: int
    front: int  # masks of slots, from each end
    back: int
    vowels_only: int


@record
class _Length:
    """For plays of so many tiles."""

    bonus: int
    extra: int  # what the slots' multipliers add up to at most, over 1 each
    vowel_extra: int  # and for vowel tiles, over that
    tail_extra: int  # both of those, for the slots after the head


@record
class RulesRecord:
    rules: Any = (_Rule, MAX_RULES)
    lengths: Any = (_Length, MAX_TILES + 1)
    head: Any = (np.int64, (MIN_TILES, 2))  # [slot, is a vowel]: its greatest multiplier in a play of two words
    alike: Any = (np.int64, CODES)  # the code that stands for all that spell each other
    growth: Any = (np.float64, 3)  # see `lay_out`
    size: int  # the number of rules
    least_tiles: int
    most_tiles: int
    cap: int  # the greatest score allowed
    vowel_slot: int  # or -1
    vowels: int
    twin_times: int
    dot_times: int
    unit: int  # the kernels count in parts of a point, where an emerald's mean is a fraction


@record
class WordRecord:
    """The most that a word can bring. In a tree, the most that any word of a branch can."""

    length: int
    minus_length: int  # whose greatest tells the shortest word
    saved: int  # letters less tiles
    points: int
    peak: int
    vowel_peak: int
    twin_points: int
    head: int  # what multipliers add in the first four slots, if it is the first of two words
    goldens: int
    dot: int
    mirrored: int  # letters that mirrors can supply
    number: int
    signature: int
    lacks: int  # as the rack's, once this word is laid
    jokers: int  # the letters that tiles without their own can then supply
    starts: int  # this and the next three are masks of the letters that some word starts with, ends with, or has,
    ends: int  # and that every one has
    some: int
    every: int
    lowest: Any = (np.int8, _RULE_BYTES)  # by rule: what its condition counts in a word alone
    highest: Any = (np.int8, _RULE_BYTES)


@record
class _Place:
    """A letter of the play."""

    points: int  # this and goldens are for the rest of the play, from here on
    goldens: int
    peak: int
    twin: int
    twin_points: int


@record
class Frame:
    """A play so far, before a slot is filled."""

    choice: int  # the last tile tried in the slot
    used: int  # a mask of tiles
    at: int  # in the text
    total: int
    bare: int  # the total without the slots' multipliers
    swapped: int
    word_start: int
    missing: int  # letters that the lettered tiles lack
    jokers: int  # letters that the other tiles can still supply
    lowest_consonant: int  # or -1
    last_width: int
    last_points: int
    last_score: int
    last_twinned: int


@record
class Workspace:
    text: Any = (np.int64, _PLACES)
    places: Any = (_Place, _PLACES)
    lacking: Any = (np.int64, CODES)  # how many more the rest of the play needs than the lettered tiles give
    word: Any = WordRecord  # of the text
    weights: Any = (np.int64, (MAX_TILES, 2))  # [slot, is a vowel]: its multiplier
    extras: Any = (np.int64, MAX_TILES + 1)  # by slot: the most that the multipliers from there on can add
    counting: Any = (np.int64, MAX_RULES)  # the rules that count tiles, of those that the letters meet
    counters: int  # how many those are
    frames: Any = (Frame, MAX_TILES + 1)
    steps: int
    budget: int  # of steps for one play
