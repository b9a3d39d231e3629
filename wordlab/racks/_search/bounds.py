"""Which conditions a play meets, and the most that it can score."""

from __future__ import annotations

from typing import Any, NamedTuple

from wordlab._runtime.compiled import inner
from wordlab.racks._rules.catalogue import COUNTS
from wordlab.racks._rules.conditions import Form
from wordlab.racks._rules.tiles import MAX_TILES
from wordlab.racks._search.encoding import ROOM, WHOLE
from wordlab.racks._search.index import bit_count
from wordlab.racks._search.records import ALL_LETTERS, BANG_CODE, RackRecord, RulesRecord, WordRecord, Workspace
from wordlab.racks._search.supply import DOT

# A verdict is 0 where a condition fails, and its count plus 1 where it holds. Below 0 is "perhaps, up to that".
PERHAPS = -1
_SPECIALS, _TYPES, _SPARES, _LOWEST_CONSONANT, _LAST_TILE = range(len(COUNTS) - 5, len(COUNTS))
_FEW = 4
_SLACK = 1 + 1e-12  # keeps a bound a bound when floats round


@inner
def count_letters(rule: Any, work: Workspace, length: int, mask: int) -> int:
    """What the rule's condition counts in the text, whose letters are those of the mask."""
    text, form, count = work.text, rule.form, 0
    if form == Form.DIFFERENT:
        return bit_count(mask & rule.counted)
    if form == Form.REPEATS:
        return length - bit_count(mask)
    if form == Form.ENDS:
        return rule.partners[text[0]] >> text[length - 1] & 1
    if form == Form.LETTERS:
        for at in range(length):
            count += rule.counted >> text[at] & 1
        return count + (length - count) * rule.others
    if form == Form.NEIGHBOURS:
        for at in range(1, length):
            count += rule.partners[text[at - 1]] >> text[at] & 1
        return count
    size = rule.text_length
    if not size:
        return 1
    first = 0 if form == Form.PREFIX else length - size if form == Form.SUFFIX else 1 - size
    for start in range(first, length if form == Form.SUBSTRING else first + 1):
        at, end = max(start, 0), min(start + size, length)
        while at < end and text[at] == rule.text[at - start]:
            at += 1
        if at == end:
            count = max(count, WHOLE if start >= 0 and start + size <= length else 1)
    return count


@inner
def judge(rack: RackRecord, scoring: RulesRecord, work: Workspace, length: int, mask: int, verdicts: Any) -> bool:
    """Set the verdicts on the letters in the text. Return whether they pass the filters."""
    for number in range(scoring.size):
        rule = scoring.rules[number]
        count = count_letters(rule, work, length, mask)
        verdicts[number] = PERHAPS if rule.form == Form.OWN else (count + 1) * (rule.least <= count <= rule.most)
        if rule.required and not verdicts[number]:
            return False
    return rack.opening >> work.text[0] & 1 == 1 and not rack.needed & ~mask & ALL_LETTERS


@inner
def count_tiles(rule: Any, rack: RackRecord, used: int, slots_left: int, lowest: int, last: int, lost: int) -> int:
    """The most that a rule can count of the tiles. That is the true count once no slot is left."""
    more = min(slots_left, bit_count(rack.typed & rack.unlocked & ~used))
    if rule.count == _LAST_TILE:
        return rack.peak + rack.size * (rack.bang_luck > 0) if slots_left else last
    if rule.count == _LOWEST_CONSONANT:
        return lowest if lowest >= 0 else rack.peak if slots_left else 0
    if rule.count == _SPARES:
        return bit_count(rack.typed & ~used) - lost
    if rule.count == _SPECIALS:
        return bit_count(rack.typed & used) + more
    if rule.count == _TYPES:
        played = held = 0
        for tiles in rack.of_type:
            played, held = played + (tiles & used > 0), held + (tiles > 0)
        return min(played + more, held)
    return min(bit_count(rack.of_type[rule.count] & used) + more, bit_count(rack.of_type[rule.count]))


class Boost(NamedTuple):
    """The most that the rules can do for some plays."""

    bonus: int
    length_times: int
    highest: float  # the final multiplier, over `RulesRecord.unit`
    lowest: float
    ceiling: int  # the highest score within the cap that the multipliers can give
    to_ceiling: float  # the highest multiplier that can give just that


@inner
def assume_the_best(rack: RackRecord, word: WordRecord, longest: int, shortest: int) -> None:
    """Set the most that any word of such a length can bring."""
    word.length, word.minus_length, word.saved = longest, -shortest, 2 * (rack.wide + rack.mirror_letters // 3)
    word.points = word.twin_points = longest * rack.peak
    word.peak = word.vowel_peak = rack.peak
    word.head, word.goldens, word.dot = ROOM, rack.goldens, rack.of_type[DOT] > 0


@inner
def boost_of(rack: RackRecord, scoring: RulesRecord, most: WordRecord, verdicts: Any) -> Boost:
    fewest, tiles = -most.minus_length - most.saved, most.length + rack.symbols[BANG_CODE].singles
    bonus, length_times, numerator, denominator, highest, lowest = 0, 1, 1, scoring.unit, 1.0, 1.0
    unsure = 0  # a mask of rules, or -1 if a count is unsure too
    for number in range(scoring.size):
        rule, verdict = scoring.rules[number], verdicts[number]
        if not verdict or rule.least_tiles > tiles or rule.most_tiles < fewest:
            continue
        count = abs(verdict) - 1 if rule.count < 0 else count_tiles(rule, rack, 0, tiles, -1, 0, 0)
        if rule.count >= 0 and count < rule.at_least:
            continue
        bonus, length_times = bonus + rule.bonus + rule.bonus_each * count, length_times * rule.length_times
        always = rule.least_tiles <= max(fewest, 0) and rule.most_tiles >= min(tiles, MAX_TILES)
        if verdict > 0 and rule.count < 0 and always:
            numerator, denominator = numerator * (rule.numerator + rule.each * count), denominator * rule.denominator
        elif rule.each or rule.numerator != rule.denominator:
            unsure |= -1 if rule.each else 1 << number
            highest *= max((rule.numerator + rule.each * count) / rule.denominator, 1.0)
            lowest *= min(rule.numerator / rule.denominator, 1.0)
    highest, lowest = highest * numerator / denominator * _SLACK, lowest * numerator / denominator / _SLACK
    if scoring.cap == ROOM or bit_count(unsure) > _FEW:
        return Boost(bonus, length_times, highest, lowest, scoring.cap, highest)
    top, chosen = (0, 0.0), unsure
    for _ in range(1 << bit_count(unsure)):  # each choice of the unsure multipliers
        over, under = numerator, denominator
        for number in range(scoring.size):
            if chosen >> number & 1:
                over, under = over * scoring.rules[number].numerator, under * scoring.rules[number].denominator
        option, chosen = (greatest_within(scoring.cap, over, under), over / under * _SLACK), chosen - 1 & unsure
        top = option if option > top else top
    return Boost(bonus, length_times, highest, lowest, top[0], top[1])


@inner
def upper_bound(rack: RackRecord, scoring: RulesRecord, most: WordRecord, boost: Boost) -> int:
    """No play of such words scores more than this within the cap; -1 if there is no such play."""
    bang, total = rack.symbols[BANG_CODE], -1
    for bangs in range(bang.singles + 1):
        fewest = max(bangs - most.minus_length - most.saved, scoring.least_tiles)
        for tiles in range(fewest, min(most.length + bangs, scoring.most_tiles, rack.playable) + 1):
            length = scoring.lengths[tiles]
            if length.bonus * scoring.unit * boost.lowest > scoring.cap + 1:
                break
            points, peak, goldens, dot = min(most.points, rack.points), most.peak, most.goldens, most.dot
            if bangs:
                each = bang.peak + (rack.size - tiles) * rack.bang_luck
                points, peak, goldens, dot = points + bangs * each, max(peak, each), goldens + bang.goldens, bang.dot
            extra = peak * length.extra + most.vowel_peak * length.vowel_extra
            extra = min(extra, most.head + peak * length.tail_extra)
            twins = most.twin_points + min(extra, most.twin_points * (length.extra + length.vowel_extra))
            points += extra + (scoring.twin_times - 1) * twins
            word_score = points * max(min(goldens, rack.goldens), 1) * (scoring.dot_times if dot else 1)
            total = max(total, word_score + (boost.bonus + length.bonus * boost.length_times) * scoring.unit)
    ceiling = boost.ceiling - (total * boost.to_ceiling < boost.ceiling)
    return -1 if total < 0 else min(int(min(total * boost.highest, float(ROOM))), ceiling)


@inner
def greatest_within(cap: int, numerator: int, denominator: int) -> int:
    """The highest score within the cap that this multiplier gives to a whole number."""
    if not numerator or (cap + 1.0) * denominator >= ROOM:
        return cap
    return ((cap + 1) * denominator - 1) // numerator * numerator // denominator
