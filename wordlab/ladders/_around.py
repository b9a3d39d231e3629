"""The part of a graph round a word or a puzzle, laid out for a picture."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from wordlab.ladders._network.index import WordIndex
from wordlab.ladders._solution import Solution

if TYPE_CHECKING:
    import networkx as nx


def around_word(index: WordIndex, word: int, steps: int, most: int) -> nx.Graph:
    """Rings, in which the words of one family, such as those that differ in their first letter, sit together."""
    import networkx as nx

    rings = _grow(index, [word], steps, most)
    picture = _picture(index, rings, word, None)
    nx.set_node_attributes(picture, {index.words[word]: {"x": 0.5, "y": 0.5}})
    turns: dict[str, float] = {}
    for radius, ring in enumerate(rings[1:], 1):
        words = list(index.spell(ring))
        if turns:
            inner = {one: min(turns[other] for other in picture[one] if other in turns) for one in words}
            words.sort(key=inner.__getitem__)
        else:
            families = nx.Graph()
            families.add_nodes_from(words)
            families.add_edges_from(picture.subgraph(words).edges)
            words = list(nx.dfs_preorder_nodes(families, sort_neighbors=sorted))
        turns = {one: place / len(words) for place, one in enumerate(words)}
        for one, turn in turns.items():
            point = np.exp(2j * np.pi * turn) * radius / (len(rings) - 1) / 2
            picture.nodes[one].update(x=float(0.5 + point.real), y=float(0.5 + point.imag))
    return picture


def around_puzzle(index: WordIndex, solution: Solution, steps: int, most: int) -> nx.Graph:
    """Columns from the start to the target, with the shortest routes along the middle."""
    import networkx as nx

    start, target = index.find_all([solution.start, solution.target])
    # The routes get two thirds of the room, and the wrong turns the rest.
    layers = solution.layers(max(1, 2 * most // 3 // max(1, len(solution.route or ()) - 2)))
    on_route = list(dict.fromkeys([start, target, *index.find_all(layers["word"])]))
    picture = _picture(index, _grow(index, on_route, steps, most), start, target)

    words = pd.DataFrame.from_dict(dict(picture.nodes), orient="index")
    step, to_target = (words[name].astype(float) for name in ("step", "to_target"))
    if solution.par:
        x = 0.5 + (step - to_target) / (2 * solution.par)
    else:  # two islands
        x = (step / (2 * steps + 1)).fillna(1 - to_target / (2 * steps + 1))
    place = x.groupby(x).cumcount()  # 0 is the middle, and the others go to each side in turn
    place = (place + 1) // 2 * (-1) ** place
    y = 0.5 + place / max(1, 2 * place.abs().max())
    nx.set_node_attributes(picture, pd.DataFrame({"x": x, "y": y}).to_dict("index"))
    return picture


def _grow(index: WordIndex, core: list[int], steps: int, most: int) -> list[np.ndarray]:
    """The core, and then ring after ring of its best-known neighbours, as far as there is room."""
    rings, is_open = [np.array(core)], ~index.blocked
    for step in range(steps):
        is_open[rings[-1]] = False
        others = np.unique(np.concatenate([index.word_links.of(word) for word in rings[-1]]))
        others = others[is_open[others]]
        is_open[others] = False
        room = max(0, most - sum(map(len, rings)))
        room = room if step == steps - 1 else -(-room // (steps - step + 1))  # outer rings are longer
        best = others[np.lexsort((-index.scores[others], ~index.for_hints("family")[others]))][:room]
        if not len(best):
            break
        rings.append(np.sort(best))
    return rings


def _picture(index: WordIndex, rings: list[np.ndarray], start: int, target: int | None) -> nx.Graph:
    import networkx as nx

    picture, words = nx.Graph(), np.concatenate(rings)
    from_start = index.steps(start)
    to_target = np.full(len(index), -1) if target is None else index.steps(target)
    for word in words:
        step, left = (int(steps[word]) if steps[word] >= 0 else None for steps in (from_start, to_target))
        picture.add_node(
            index.words[word],
            step=step,
            to_target=left,
            on_route=bool(step is not None and left is not None and step + left == to_target[start]),
            degree=int(index.degrees[word]),
            familiarity=float(index.familiarity[word]),
            familiar=bool(index.familiar[word]),
        )
    for word in words:
        others = np.intersect1d(index.word_links.of(word), words)
        picture.add_edges_from((index.words[word], other) for other in index.spell(others))
    return picture
