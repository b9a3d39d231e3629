"""Trees of candidate words, so that whole branches can be ruled out in joining two."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wordlab.racks._rules.conditions import Form
from wordlab.racks._search.candidates import Candidates
from wordlab.racks._search.rule_arrays import RuleArrays

LEAF = 32
_MOST = ("length", "saved", "points", "peak", "vowel_peak", "twin_points", "goldens", "dot")
# The greatest of each among a node's words. A "less" is the greatest of the negative, and so tells the least.
NODE = np.dtype([(name, np.int64) for name in (*_MOST, "less_length", "less_number")])
LETTER_SETS = np.dtype([(name, np.int64) for name in ("ends", "some_have", "some_lack")])
_NOTHING = -(1 << 40)


class Tree(NamedTuple):
    """A binary tree in which words that score alike lie together. Node n has the children 2n and 2n + 1."""

    order: np.ndarray  # positions among the pool, LEAF to a leaf
    signatures: np.ndarray  # in that order
    nodes: np.ndarray
    sets: np.ndarray
    counts: np.ndarray  # [node, the greatest or the negative of the least, rule]


def tree(pool: Candidates, scoring: RuleArrays, end: str) -> Tree:
    """For words that come first in a play, whose outer `end` is "first", or for those that come "last"."""
    rules = scoring.rules
    strength = np.where(rules["required"] | rules["times_count"], np.inf, rules["numerator"] / rules["denominator"])
    keys = [pool.words["peak"]] + [pool.words[end]] * bool((rules["form"] == Form.ENDS).any())
    for rule in np.argsort(strength, kind="stable"):
        is_graded = rules["form"][rule] in (Form.LETTERS, Form.SUBSTRING) and rules["most"][rule] > 0
        keys.append(pool.counts[:, rule] if is_graded else pool.counts[:, rule] > 0)
    order = np.lexsort([*keys, pool.words["goldens"], pool.words["length"]])

    words, counts = pool.words[order], pool.counts[order]
    most = [*(words[name] for name in _MOST), -words["length"], -words["number"]]
    sets = [1 << words[end].astype(np.int64), words["mask"], ~words["mask"]]
    return Tree(
        order,
        pool.signatures[order],
        _gather(np.maximum, np.stack(most, axis=1), _NOTHING).view(NODE)[:, 0],
        _gather(np.bitwise_or, np.stack(sets, axis=1), 0).view(LETTER_SETS)[:, 0],
        _gather(np.maximum, np.stack([counts, -counts], axis=1), _NOTHING),
    )


def _gather(merge: np.ufunc, values: np.ndarray, neutral: int) -> np.ndarray:
    leaves = merge.reduceat(values, np.arange(0, len(values), LEAF))
    width = 1 << (len(leaves) - 1).bit_length()
    nodes = np.full((2 * width, *values.shape[1:]), neutral, np.int64)
    nodes[width : width + len(leaves)] = leaves
    while width > 1:
        nodes[width // 2 : width] = merge(nodes[width : 2 * width : 2], nodes[width + 1 : 2 * width : 2])
        width //= 2
    return nodes
