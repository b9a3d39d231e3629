"""Count the vector instructions in the kernels whose inner loops run over lanes. For x86-64.

python run.py python benchmarks/vectorised.py
"""

from __future__ import annotations

import re

from numba import int64, njit

from wordlab import Lexicon, grids, ladders
from wordlab._errors import collect_warnings
from wordlab.grids._wordsearch.packing import jostling, kernels
from wordlab.ladders._difficulty import lanes
from wordlab.ladders._network import sweep

if __name__ == "__main__":
    graph = ladders.Graph(Lexicon.default())
    graph.pairs()
    ladders.measure(graph, [("ought", "speak")])
    with collect_warnings():  # a word is left out, so every way of packing is tried
        grids.generate(["cat", "dog"], 1, 4, attempts=4)
    job, layout, memory, *_ = jostling.jostle.signatures[0]
    for kernel, signature in [
        (sweep._count_shortest, sweep._count_shortest.signatures[0]),
        (lanes.look_ahead, lanes.look_ahead.signatures[0]),
        (kernels._cost_everywhere, (job, layout, int64, int64)),
        (jostling._cost_of_pushing, (job, layout, memory, int64)),
    ]:
        fresh = njit(signature)(kernel.py_func)  # a cached kernel has no assembly to show
        wide = re.findall(r"\t(vp?(?:add|mul|max)\w+)\t.*%[yz]mm", fresh.inspect_asm(signature))
        print(f"{kernel.__name__}: {len(wide)} wide additions and products ({', '.join(sorted(set(wide)))})")
