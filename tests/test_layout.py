import ast
import subprocess
import sys

import pytest

# A layer may import those before it.
LAYERS = ["words", "ladders", "plots", "panels", "cli"]


def test_imports_run_one_way(root):
    for rank, layer in enumerate(LAYERS):
        forbidden = {f"wordlab.{later}" for later in LAYERS[rank + 1 :]} | {"matplotlib.pyplot"}
        forbidden |= {"ipywidgets", "anywidget"} if layer != "panels" else set()
        for path in (root / "wordlab" / layer).glob("*.py"):
            names = set()
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                    names |= {prefix + alias.name for alias in node.names}
            assert not [name for name in names if name.startswith(tuple(forbidden))], path


@pytest.mark.parametrize(
    "module, absent",
    [("wordlab.cli", "numba numpy pandas"), ("wordlab.ladders", "spacy matplotlib ipywidgets wordfreq networkx")],
)
def test_importing_stays_light(module, absent):
    loaded = subprocess.check_output([sys.executable, "-c", f"import sys, {module}; print(*sys.modules)"], text=True)
    assert set(absent.split()).isdisjoint(loaded.split())
