import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parent.parent / "wordlab"
# Within a package, a part imports only those before it. Parts joined by | do not import each other.
ORDER = {
    "wordlab": "_version _errors _checks _runtime _files words _figures _tuning _daily "
    "ladders|grids|racks plots panels|cli __main__",
    "wordlab.ladders": "_moves _rules _network _pairs _solution _around _graph _difficulty _impact _calendar "
    "_candidates _assignment _scheduling _comparison _game _playtest",
    "wordlab.grids": "_board _solve _wordsearch _daily",
    "wordlab.racks": "_rules _search",
}
PUBLIC = tuple(f"wordlab.{name}" for name in ("words", "ladders", "grids", "racks", "plots"))
FILES = {".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path for path in PACKAGE.rglob("*.py")}


def imports(module):
    """The module that each imported name comes from, and the name. Imports in functions and for types count too."""
    for node in ast.walk(ast.parse(FILES[module].read_text(encoding="utf-8"))):
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            package = getattr(node, "module", None)
            whole = f"{package}.{alias.name}" if package else alias.name
            source = next((name for name in (whole, f"{whole}.__init__", package) if name in FILES), None)
            yield source or (f"{package}.__init__" if f"{package}.__init__" in FILES else whole), alias.name


def own_imports(module):
    return {source for source, _ in imports(module) if source in FILES}


@pytest.mark.parametrize("package", ORDER)
def test_each_part_imports_only_those_before_it(package):
    ranks = {f"{package}.{part}": at for at, group in enumerate(ORDER[package].split()) for part in group.split("|")}
    part_of = {module: part for module in FILES for part in ranks if f"{module}.".startswith(f"{part}.")}
    folders = {f"{package}.{path.parent.name}" for path in FILES[f"{package}.__init__"].parent.glob("*/__init__.py")}
    assert folders <= ranks.keys()
    for module, part in part_of.items():
        for source in own_imports(module):
            inside = source.startswith(f"{package}.") and source != "wordlab.__init__"
            assert not inside or part_of.get(source) == part or ranks.get(part_of.get(source), 99) < ranks[part], module


def test_there_are_no_circles():
    # wordlab/__init__.py names the subpackages only for type checkers.
    graph = {module: own_imports(module) for module in FILES if module != "wordlab.__init__"}
    assert len(list(TopologicalSorter(graph).static_order())) == len(FILES)


def test_no_module_imports_from_a_package_that_it_is_in():
    for module in FILES:
        for source, name in imports(module):
            is_own = source.endswith(".__init__") and module.startswith(source.removesuffix("__init__"))
            is_view = source == "wordlab.__init__" and module.startswith(("wordlab.panels", "wordlab.cli"))
            assert is_view or not is_own, f"{module} imports {name}"


def test_panels_and_commands_use_the_public_api():
    views = [module for module in FILES if module.startswith(("wordlab.panels", "wordlab.cli"))]
    private = [
        f"{module} imports {name} from {source}"
        for module in views
        for source, name in imports(module)
        if source.startswith(PUBLIC) and source.removesuffix(".__init__") not in PUBLIC
    ]
    assert not private


def test_only_panels_import_widgets_and_nothing_imports_pyplot():
    for module in FILES:
        banned = ("matplotlib.pyplot", *(() if module.startswith("wordlab.panels") else ("ipywidgets", "anywidget")))
        assert not [source for source, _ in imports(module) if source.startswith(banned)], module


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
