"""Count the vector instructions in the kernels whose inner loops run over lanes. For x86-64.

python run.py python benchmarks/vectorised.py
"""

from __future__ import annotations

import re

from numba import njit

from wordlab import Lexicon, ladders
from wordlab.ladders import _player, _sweep

if __name__ == "__main__":
    graph = ladders.Graph(Lexicon.default())
    graph.pairs()
    ladders.measure(graph, [("ought", "speak")])
    for kernel, signature in [
        (_sweep._flood, _sweep._flood.signatures[0]),
        (_player._gather, _player._gather.signatures[0]),
    ]:
        fresh = njit(signature)(kernel.py_func)  # a cached kernel has no assembly to show
        wide = re.findall(r"\t(vp?(?:add|mul|max)\w+)\t.*%[yz]mm", fresh.inspect_asm(signature))
        print(f"{kernel.__name__}: {len(wide)} wide additions and products ({', '.join(sorted(set(wide)))})")
