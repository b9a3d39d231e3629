"""Turn the moves into nodes and buckets.

The kernels count a route twice if two nodes share two buckets. So a bucket is kept whole only where all of its nodes
are one swap, or one pure anagram, apart. Every other link is a bucket of two, made once. A dropped letter cannot join
the bucket of its gap: SEEN would meet SEN in SE_N and again in S_EN.
"""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from wordlab._errors import WordlabError
from wordlab._runtime.work import Meter
from wordlab.ladders._moves import Edit, Move, reached
from wordlab.ladders._network.compact import Network, network_of, word_links
from wordlab.ladders._network.spelling import NO_LETTER
from wordlab.ladders._rules import Rules

Rows = tuple[np.ndarray, np.ndarray]  # (bucket, node), or the two ends of each link


def build_network(positions: Mapping[str, int], spelled: np.ndarray, rules: Rules, language: str) -> Network:
    own = rules._own_moves
    in_any_order = rules.rearranges and not own and not any(edit.in_order for edit in rules._edits)
    touch = rules.pure_anagrams and in_any_order
    word_keys = np.sort(spelled, axis=1) if in_any_order else spelled  # equal for words that have the same moves
    # A user's function may tell any two words apart, so then there are no twins.
    node_of = (np.arange(len(spelled)) if own else _groups(word_keys)).astype(np.uint32)
    keys = np.empty((int(node_of.max()) + 1, spelled.shape[1]), spelled.dtype)
    keys[node_of] = word_keys

    parts = [part for edit in rules._edits if any(edit.taken) or not touch for part in _buckets(edit, keys)]
    network = network_of(node_of, *_joined(parts), touch)
    if own:
        parts.append(_as_buckets(_own_links(own, positions, language, network)))
        network = network_of(node_of, *_joined(parts), touch)
    return network


def _buckets(edit: Edit, keys: np.ndarray) -> list[Rows]:
    """Nodes that leave the same letters once the edit has taken its share."""
    spellings = keys if edit.in_order else np.sort(keys, axis=1)
    nodes, rests = _rests(spellings, edit.taken[0], edit.keeps_place)
    if edit.taken[0] != edit.taken[1]:
        whole = _groups(np.concatenate([rests, spellings]))
        longer, shorter = _matches(whole[: len(rests)], whole[len(rests) :])
        return [_as_buckets((nodes[longer], shorter))]

    bucket, kin = _groups(rests), _groups(spellings if any(edit.taken) else keys)
    if kin.max() + 1 == len(keys):
        return [(bucket, nodes)]
    # Such as SOUTH and SHOUT, where another move tells them apart: they meet in every bucket, with no swap between.
    is_mixed = np.isin(bucket, bucket[np.bincount(kin)[kin[nodes]] > 1])
    one, two = (nodes[is_mixed][side] for side in _matches(bucket[is_mixed], bucket[is_mixed]))
    apart = kin[one] < kin[two]
    return [(bucket[~is_mixed], nodes[~is_mixed]), _as_buckets((one[apart], two[apart]))]


def _rests(spellings: np.ndarray, taken: int, keeps_place: bool) -> Rows:
    """Each different row that a node leaves when a letter is out, with the node."""
    if not taken:
        return np.arange(len(spellings)), spellings
    width = spellings.shape[1]
    can_go = spellings != NO_LETTER
    if not keeps_place:  # either E of SEEN leaves SEN
        can_go &= np.diff(spellings, axis=1, prepend=NO_LETTER) != 0
    nodes, places = np.nonzero(can_go)
    others = np.array([np.delete(np.arange(width), at) for at in range(width)])
    last = places if keeps_place else np.full(len(nodes), NO_LETTER)
    return nodes, np.column_stack([spellings[:, others][can_go], last])


def _own_links(moves: list[Move], positions: Mapping[str, int], language: str, built_in: Network) -> Rows:
    """The links that only the user's moves make, each once."""
    known, words = word_links(built_in), list(positions)
    found: dict[tuple[int, int], Move] = {}
    with Meter("Trying your moves", len(words), quiet=True) as meter:
        for at, word in enumerate(words):
            linked = set(known.of(at).tolist())
            for move in moves:
                others = {positions[other] for other in reached(move, word, language) if other in positions}
                found |= {(at, other): move for other in sorted(others - linked)}
            meter.advance()
    for (one, two), move in found.items():
        if (two, one) not in found:
            raise WordlabError(
                f"The move {move.name!r} leads from {words[one]!r} to {words[two]!r}, and no move leads back. "
                f"Ladders run both ways, so make its function give {words[one]!r} for {words[two]!r} too."
            )
    ends = np.array([link for link in found if link[0] < link[1]], np.int64).reshape(-1, 2)
    return ends[:, 0], ends[:, 1]


def _matches(these: np.ndarray, those: np.ndarray) -> Rows:
    """Every (i, j) with these[i] == those[j]."""
    order = np.argsort(those, kind="stable")
    first, end = np.searchsorted(those[order], these), np.searchsorted(those[order], these, "right")
    one = np.repeat(np.arange(len(these)), end - first)
    return one, order[np.arange(len(one)) + (end - np.cumsum(end - first))[one]]


def _as_buckets(links: Rows) -> Rows:
    return np.tile(np.arange(len(links[0])), 2), np.concatenate(links)


def _joined(parts: list[Rows]) -> Rows:
    buckets, nodes, used = [np.empty(0, np.int64)], [np.empty(0, np.int64)], 0
    for bucket, members in parts:
        buckets.append(bucket + used)
        nodes.append(members)
        used += int(bucket.max(initial=-1)) + 1
    return np.concatenate(buckets), np.concatenate(nodes)


def _groups(rows: np.ndarray) -> np.ndarray:
    """A number for each row, from 0, which equal rows share. They rise with the rows."""
    keys, base = np.zeros(len(rows), np.int64), int(rows.max(initial=0)) - NO_LETTER + 1
    for column in rows.T:
        if int(keys.max()) >= 2**62 // base:
            keys = np.unique(keys, return_inverse=True)[1]
        keys = keys * base + (column - NO_LETTER)
    return np.unique(keys, return_inverse=True)[1]
