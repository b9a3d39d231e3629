"""One turn of the player's walk, for `LANES` targets side by side.

A row of lanes is one LLVM vector, so that a word's sum stays in registers. A plain loop over the lanes would load and
store it again at every link, which takes over twice as long.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import extending, types

from wordlab._runtime.compiled import leaf

LANES = 32
intrinsic: Any = extending.intrinsic


class States(NamedTuple):
    """Where a player can stand: at a word, and perhaps with the place that it has just changed.

    Links are in the order of their word and then their place. A state owns the links that change its place again.
    """

    first: np.ndarray  # word w has the states first[w] : first[w + 1]; an attempt starts in the first
    word: np.ndarray  # by state
    link_start: np.ndarray  # state s owns the links link_start[s] : link_start[s + 1]
    enters: np.ndarray  # by link: the state that it leads to

    def links(self, state: int) -> np.ndarray:
        """Every link that leaves the state's word."""
        word = self.word[state]
        return np.arange(self.link_start[self.first[word]], self.link_start[self.first[word + 1]])


class Moves(NamedTuple):
    states: States
    eases: np.ndarray  # by link: a move's weight, whatever the target
    same_place: np.floating  # it multiplies the ease of a state's own links


@leaf
def look_ahead(
    moves: Moves, words: np.ndarray, base: np.ndarray, gain: np.ndarray, before: np.ndarray, after: np.ndarray
) -> None:
    """For each state of the words: after = base + gain * the sum, over its moves, of their ease times `before` there.

    The last four are [state, lane], in C's order.
    """
    states, eases, same_place = moves
    zero, one = eases.dtype.type(0), eases.dtype.type(1)
    for word in words:
        total = _spread(zero)
        for state in range(states.first[word], states.first[word + 1]):
            own = _spread(zero)
            for link in range(np.uint64(states.link_start[state]), np.uint64(states.link_start[state + 1])):
                own = _plus(own, _spread(eases[link]), _load(before, states.enters[link]))
            total = _plus(total, _spread(one), own)
            _store(after, state, own)
        for state in range(states.first[word], states.first[word + 1]):
            reached = _plus(total, _spread(same_place - one), _load(after, state))
            _store(after, state, _plus(_load(base, state), _load(gain, state), reached))


class _Row(types.Type):
    def __init__(self, number: types.Float) -> None:
        self.number = number
        super().__init__(f"{LANES} lanes of {number}")


@extending.register_model(_Row)
class _RowModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, row: _Row) -> None:
        super().__init__(manager, row, ir.VectorType(manager.lookup(row.number).get_value_type(), LANES))


def _address(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Of the row that the second argument picks from the first."""
    table, number = signature.args[:2]
    data = context.make_array(table)(context, builder, arguments[0]).data
    first = builder.mul(
        context.cast(builder, arguments[1], number, types.intp), context.get_constant(types.intp, LANES)
    )
    return builder.bitcast(builder.gep(data, [first]), context.get_value_type(_Row(table.dtype)).as_pointer())


@intrinsic
def _load(_: Any, table: Any, number: Any) -> Any:
    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, arguments), align=4)

    return (_Row(table.dtype)(table, number), code) if table.layout == "C" else None


@intrinsic
def _store(_: Any, table: Any, number: Any, row: Any) -> Any:
    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, arguments), align=4)

    return (types.void(table, number, row), code) if table.layout == "C" else None


@intrinsic
def _spread(_: Any, number: Any) -> Any:
    """The same number in every lane."""

    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        empty, index = ir.Constant(context.get_value_type(signature.return_type), ir.Undefined), ir.IntType(32)
        first = builder.insert_element(empty, arguments[0], index(0))
        return builder.shuffle_vector(first, empty, ir.Constant(ir.VectorType(index, LANES), [0] * LANES))

    return _Row(number)(number), code


@intrinsic
def _plus(_: Any, row: Any, one: Any, other: Any) -> Any:
    """row + one * other. It is rounded twice, so that every CPU gives the same."""
    return row(row, row, row), lambda context, builder, signature, rows: builder.fadd(rows[0], builder.fmul(*rows[1:]))
