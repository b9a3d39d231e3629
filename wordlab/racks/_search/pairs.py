"""Plays of two words: groups of first words, against a tree of second words whose branches can be ruled out."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from wordlab._runtime.compiled import inner, leaf
from wordlab.racks._rules.conditions import Form
from wordlab.racks._rules.tiles import MIN_TILES
from wordlab.racks._search.bounds import PERHAPS, assume_the_best, boost_of, count_letters, judge, upper_bound
from wordlab.racks._search.encoding import WHOLE
from wordlab.racks._search.heap import FIRST_SHIFT, SECOND_SHIFT, Best, score_needed
from wordlab.racks._search.index import CHUNK, USES, Index, bit_count, lowest_bit, pick_words, write_word
from wordlab.racks._search.records import MAX_LETTERS, PLUS_CODE, RackRecord, RulesRecord, WordRecord, Workspace
from wordlab.racks._search.supply import measure_play

GROUP, LEAF = 16, 64  # words; so many pairs fit into a queue that holds a CHUNK of plays already
_BAND = 40  # points, within which words count as scoring alike
_NODES_A_CALL = 50_000


class Tree(NamedTuple):
    """The rack's words, in two orders in which those that score alike lie together."""

    words: np.ndarray
    firsts: np.ndarray  # places among the words, GROUP to a group
    groups: np.ndarray
    bounds: np.ndarray  # by group: the most that it can score
    seconds: np.ndarray  # LEAF to a leaf
    signatures: np.ndarray  # of those
    nodes: np.ndarray  # node n has the children 2n and 2n + 1


def grow_tree(index: Index, rack: Any, scoring: Any, work: Any, best: Best, step: int) -> Tree:
    """Of one word in every `step`."""
    words = np.empty(len(index.numbers) // step + 1, WordRecord)
    words = words[: _measure_words(index, rack, scoring, work, best, step, words)]
    firsts, seconds = _orders(words, scoring["rules"][: scoring["size"]])
    groups = np.zeros(-(-len(words) // GROUP), WordRecord)
    nodes = np.zeros(2 << (len(words) // LEAF).bit_length(), WordRecord)
    tree = Tree(words, firsts, groups, np.empty(len(groups), np.int64), seconds, words["signature"][seconds], nodes)
    _fill_tree(tree, rack, scoring, work, best)
    return tree


def _orders(words: np.ndarray, rules: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of the words as firsts and as seconds: by the rules, the strongest first, and then by what else scores most."""
    firsts, seconds, letter_sets, codes = [], [], [], np.arange(PLUS_CODE)
    strength = np.where(rules["required"] | rules["each"], np.inf, rules["numerator"] / rules["denominator"])
    for number in np.argsort(-strength, kind="stable"):
        rule, count = rules[number], words["lowest"][:, number]
        if rule["form"] == Form.ENDS:  # letters that pass the test with the same others are alike
            passes = rule["partners"][:PLUS_CODE, None] >> codes & 1
            firsts.append((passes @ (1 << codes) % 251)[np.bitwise_count(words["starts"] - 1)])
            seconds.append((passes.T @ (1 << codes) % 251)[np.bitwise_count(words["ends"] - 1)])
        elif rule["form"] != Form.ALWAYS:
            firsts.append(count > 0 if rule["form"] in (Form.NEIGHBOURS, Form.REPEATS) else count.copy())
            seconds.append(firsts[-1])
            if rule["form"] == Form.DIFFERENT and rule["most"]:
                letter_sets.append((words["some"] & rule["counted"]) % 251)
    points, goldens, length = (words[name].copy() for name in ("points", "goldens", "length"))
    leading = points + words["head"]
    firsts += [np.minimum(leading // _BAND, 255), goldens, *letter_sets, length, leading % _BAND]
    seconds += [words["dot"], goldens, np.minimum(points // _BAND, 255), length, *letter_sets, points % _BAND]
    first, second = (np.lexsort([key.astype(np.uint8) for key in keys[::-1]]) for keys in (firsts, seconds))
    return first, second


@inner
def _vital_rules(rack: RackRecord, scoring: RulesRecord, work: Workspace, best: Best) -> int:
    """A mask of the rules that one word can break for good, and without which no pair is among the best plays."""
    verdicts, vital = best.state.loose.verdicts, 0
    assume_the_best(rack, work.word, MAX_LETTERS, 2 * MIN_TILES + 1)
    for broken in range(scoring.size):
        for number in range(scoring.size):
            verdicts[number] = 0 if number == broken else -1 - MAX_LETTERS
        bound = upper_bound(rack, scoring, work.word, boost_of(rack, scoring, work.word, verdicts))
        vital |= (scoring.rules[broken].most == 0 and bound < score_needed(best, 0)) << broken
    return vital


@leaf
def _measure_words(
    index: Index, rack: RackRecord, scoring: RulesRecord, work: Workspace, best: Best, step: int, words: np.ndarray
) -> int:
    """Write out the words that could be part of a pair among the best plays. Return how many."""
    word, size, vital = work.word, 0, _vital_rules(rack, scoring, work, best)
    for start in range(0, len(index.numbers), CHUNK):
        for at in range(pick_words(index, rack, start, best.state.picked)):
            place = best.state.picked[at]
            length, mask, rules = np.int64(index.lengths[place]), index.signatures[place] & index.all_letters, vital
            while rules:
                rule = scoring.rules[lowest_bit(rules)]
                if rule.form == Form.NEIGHBOURS:  # the others need only the mask
                    write_word(index, index.numbers[place], work.text, 0)
                if count_letters(rule, work, length, mask) > rule.most:
                    break
                rules &= rules - 1
            if rules or (step > 1 and place % step):
                continue
            write_word(index, index.numbers[place], work.text, 0)
            if measure_play(rack, scoring, work, length) < 0 or length - word.saved + 1 + MIN_TILES > rack.playable:
                continue
            for number in range(scoring.size):
                word.lowest[number] = word.highest[number] = count_letters(scoring.rules[number], work, length, mask)
            word.some = word.every = mask
            word.number, word.signature = index.numbers[place], index.signatures[place]
            word.starts, word.ends, word.head = 1 << work.text[0], 1 << work.text[length - 1], 0
            _leftovers(index, rack, scoring, work)
            for slot in range(MIN_TILES):
                most = 0
                for letter in range(slot, min(slot + word.saved + 1, length)):
                    weight = scoring.head[slot, scoring.vowels >> work.text[letter] & 1]
                    most = max(most, (weight - 1) * work.places[letter].peak)
                word.head += most
            words[size] = word
            size += 1
    return size


@inner
def _add_to_node(nodes: np.ndarray, at: int, word: WordRecord, rules: int) -> None:
    if not nodes[at].length:
        nodes[at] = word
    node = nodes[at]
    node.length, node.minus_length = max(node.length, word.length), max(node.minus_length, word.minus_length)
    node.saved, node.points = max(node.saved, word.saved), max(node.points, word.points)
    node.peak, node.vowel_peak = max(node.peak, word.peak), max(node.vowel_peak, word.vowel_peak)
    node.twin_points, node.goldens = max(node.twin_points, word.twin_points), max(node.goldens, word.goldens)
    node.head, node.number = max(node.head, word.head), min(node.number, word.number)
    node.dot, node.starts, node.ends = node.dot | word.dot, node.starts | word.starts, node.ends | word.ends
    node.some, node.every = node.some | word.some, node.every & word.every
    for number in range(rules):
        node.lowest[number] = min(node.lowest[number], word.lowest[number])
        node.highest[number] = max(node.highest[number], word.highest[number])


@leaf
def _fill_tree(tree: Tree, rack: RackRecord, scoring: RulesRecord, work: Workspace, best: Best) -> None:
    words, nodes = tree.words, tree.nodes
    for at in range(len(words)):
        _add_to_node(tree.groups, at // GROUP, words[tree.firsts[at]], scoring.size)
        _add_to_node(nodes, len(nodes) // 2 + at // LEAF, words[tree.seconds[at]], scoring.size)
    for at in range(len(nodes) - 1, 1, -1):
        if nodes[at].length:
            _add_to_node(nodes, at // 2, nodes[at], scoring.size)
    for at in range(len(tree.groups)):
        tree.bounds[at] = _bound_branch(rack, scoring, work, best.state.loose.verdicts, tree.groups[at], nodes[1])


@inner
def _join(rack: RackRecord, first: WordRecord, second: WordRecord, both: WordRecord) -> None:
    plus = rack.symbols[PLUS_CODE]
    both.length, both.minus_length = first.length + second.length + 1, first.minus_length + second.minus_length - 1
    both.saved, both.points = first.saved + second.saved, first.points + second.points + plus.peak
    both.peak, both.vowel_peak = max(first.peak, second.peak, plus.peak), max(first.vowel_peak, second.vowel_peak)
    both.twin_points, both.head = first.twin_points + second.twin_points, first.head
    both.goldens, both.dot = first.goldens + second.goldens + min(plus.goldens, 1), second.dot
    shared = first.every & second.every & rack.singles
    while shared:  # both words have counted this letter's best tile
        symbol = rack.symbols[lowest_bit(shared)]
        both.points, both.goldens = both.points - symbol.lead, both.goldens - (symbol.goldens == 1)
        shared &= shared - 1


@inner
def _bound_branch(
    rack: RackRecord, scoring: RulesRecord, work: Workspace, verdicts: Any, first: WordRecord, node: WordRecord
) -> int:
    """The most that a first word of one group can score with a second word of a node."""
    if not node.length or not rack.opening & first.starts:
        return -1
    _join(rack, first, node, work.word)
    if -work.word.minus_length - work.word.saved > rack.playable:
        return -1
    for number in range(scoring.size):
        rule, form = scoring.rules[number], scoring.rules[number].form
        lowest = np.int64(first.lowest[number]) + node.lowest[number]
        highest = np.int64(first.highest[number]) + node.highest[number]
        if form == Form.DIFFERENT:
            lowest = bit_count((first.every | node.every) & rule.counted)
            highest = bit_count((first.some | node.some) & rule.counted)
        elif form == Form.REPEATS:
            lowest, highest = lowest + bit_count(first.every & node.every), highest + bit_count(first.some & node.some)
        elif form == Form.ENDS:
            lowest, highest, starts = 1, 0, first.starts
            while starts:
                partners = rule.partners[lowest_bit(starts)]
                lowest, highest = lowest & (node.ends & ~partners == 0), highest | (node.ends & partners != 0)
                starts &= starts - 1
        elif form == Form.NEIGHBOURS:  # the joint may add one
            highest += 1
        elif form in (Form.PREFIX, Form.SUFFIX):
            end = first if form == Form.PREFIX else node
            lowest, highest = end.lowest[number], WHOLE * end.highest[number]
        elif form == Form.SUBSTRING:
            lowest = max(first.lowest[number], node.lowest[number])
        elif form == Form.LETTERS and rule.each and rule.counted:
            supply = rack.symbols[scoring.alike[lowest_bit(rule.counted)]].supply
            highest = min(highest, supply + rack.wildcards + rack.mirrors)
        possible = lowest <= rule.most and highest >= rule.least
        is_sure = rule.least <= lowest and highest <= rule.most and (lowest == highest or not rule.each)
        verdicts[number] = PERHAPS if form == Form.OWN else (highest + 1) * possible * (1 if is_sure else -1)
        if rule.required and not possible:
            return -1
    return upper_bound(rack, scoring, work.word, boost_of(rack, scoring, work.word, verdicts))


@inner
def _leftovers(index: Index, rack: RackRecord, scoring: RulesRecord, work: Workspace) -> None:
    """Set what the rack lacks once the word in the text is laid."""
    word = work.word
    word.lacks, word.jokers = rack.lacks, rack.wildcards + word.mirrored
    for at in range(word.length):
        work.lacking[work.text[at]] = -rack.symbols[scoring.alike[work.text[at]]].supply
    for at in range(word.length):
        code = work.text[at]
        work.lacking[code] += 1
        word.jokers -= work.lacking[code] > 0
        if -work.lacking[code] < USES:
            word.lacks |= index.bits[code, max(-work.lacking[code], 0)]


@inner
def _join_leaf(
    index: Index, tree: Tree, rack: RackRecord, scoring: RulesRecord, work: Workspace, best: Best, group: int
) -> None:
    """Queue the pairs of a group and the leaf that has just been bounded."""
    state, both, signatures = best.state, work.word, tree.signatures
    boost, start = boost_of(rack, scoring, both, state.loose.verdicts), (state.node - len(tree.nodes) // 2) * LEAF
    for at in range(group * GROUP, min((group + 1) * GROUP, len(signatures))):
        first = tree.words[tree.firsts[at]]
        need = score_needed(best, first.number << FIRST_SHIFT)
        lacks, jokers = first.lacks, first.jokers + rack.mirror_letters
        _join(rack, first, tree.nodes[state.node], both)
        if upper_bound(rack, scoring, both, boost) < need:
            continue
        fitting = 0
        for other in range(np.uint64(start), np.uint64(min(start + LEAF, len(signatures)))):
            state.picked[np.uint64(fitting)] = other
            fitting += bit_count(signatures[other] & lacks) <= jokers
        for pick in range(fitting):
            second, play = tree.words[tree.seconds[state.picked[pick]]], best.queue[state.queued]
            if second.number == first.number or bit_count(second.signature & lacks) > first.jokers + second.mirrored:
                continue
            _join(rack, first, second, both)
            if upper_bound(rack, scoring, both, boost) < need:
                continue
            length = write_word(index, second.number, work.text, write_word(index, first.number, work.text, 0))
            if judge(rack, scoring, work, length, first.some | second.some, play.verdicts):
                play.key = (first.number << FIRST_SHIFT) + (second.number + 1 << SECOND_SHIFT)
                play.bound = upper_bound(rack, scoring, both, boost_of(rack, scoring, both, play.verdicts))
                state.queued += play.bound >= score_needed(best, play.key)


@leaf
def propose_pairs(
    index: Index, tree: Tree, order: np.ndarray, rack: RackRecord, scoring: RulesRecord, work: Workspace, best: Best
) -> None:
    """Queue some more pairs whose bound could reach the best plays so far, taking the groups in this order."""
    state = best.state
    for _ in range(_NODES_A_CALL):
        if state.cursor == len(order) or state.queued > min(8 * state.cursor, CHUNK):
            return
        group, state.node = tree.groups[order[state.cursor]], max(state.node, 1)
        bound = _bound_branch(rack, scoring, work, state.loose.verdicts, group, tree.nodes[state.node])
        if bound >= score_needed(best, group.number << FIRST_SHIFT):
            if state.node < len(tree.nodes) // 2:
                state.node *= 2
                continue
            _join_leaf(index, tree, rack, scoring, work, best, order[state.cursor])
        while state.node & 1:  # up to the nearest branch that is not yet seen, or past the root
            state.node //= 2
        state.cursor += not state.node
        state.node += state.node > 0
