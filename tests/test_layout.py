import ast
import subprocess
import sys

import pytest

# A layer may import only those of a lower rank.
RANKS = {"": -1, "_files": -1, "words": 0, "ladders": 1, "grids": 1, "racks": 1, "plots": 2, "panels": 3, "cli": 3}


def test_imports_run_one_way(root):
    for layer, rank in RANKS.items():
        forbidden = {f"wordlab.{other}" for other in RANKS if other != layer and RANKS[other] >= max(rank, 0)}
        forbidden.add("matplotlib.pyplot")
        forbidden |= {"ipywidgets", "anywidget"} if layer != "panels" else set()
        for path in (root / "wordlab" / layer).glob("*.py" if layer else "_[!_]*.py"):
            names = set()
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                    names |= {prefix + alias.name for alias in node.names}
            assert not [name for name in names if name.startswith(tuple(forbidden))], path


def test_every_folder_has_a_rank(root):
    assert {path.parent.name for path in root.glob("wordlab/*/__init__.py")} == RANKS.keys() - {""}


@pytest.mark.parametrize(
    "modules, absent",
    [
        ("wordlab, wordlab.cli", "numba numpy pandas"),
        ("wordlab.ladders, wordlab.grids, wordlab.racks", "spacy matplotlib ipywidgets wordfreq networkx dask"),
    ],
)
def test_importing_stays_light(modules, absent):
    loaded = subprocess.check_output([sys.executable, "-c", f"import sys, {modules}; print(*sys.modules)"], text=True)
    assert set(absent.split()).isdisjoint(loaded.split())
