"""Install wordlab into a new virtual environment outside the checkout, and use it as a stranger would.

python .ci/check_install.py [wheel|git]     with the Python to try, 3.11 or later
"""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
USE = """
import sys
from pathlib import Path
from wordlab import Lexicon, WordlabError, ladders, panels

assert Path(ladders.__file__).is_relative_to(sys.prefix)
year = ladders.Calendar.load("year.csv")
assert len(year) == 365 and min(day.relatedness for day in year) >= 0.6
solver = panels.LadderSolver(None, "ought", "speak")
assert solver.wait().routes == 4893
assert "application/vnd.jupyter.widget-view+json" in solver._repr_mimebundle_()
assert "route" in solver.message
ladders.save_game(solver.graph, year, "game.html")
assert len(ladders.schedule(solver.graph, "2027-01-04", 7, theme="food")) == 7
try:
    ladders.schedule(solver.graph, "2027-01-04", 7, theme="philosophy")
except WordlabError as error:
    assert "spacy download en_core_web_lg" in str(error)
else:
    raise AssertionError("A theme that is no topic needs the model, which pip does not install.")
"""


def files(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.rglob("*.*") if "__pycache__" not in path.parts}


def main(source: str = "wheel") -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        programs = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        env = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"} | {"WORDLAB_CACHE": name}

        def run(*command: object) -> None:
            subprocess.run([str(part) for part in command], cwd=folder, env=env, check=True)

        run(sys.executable, "-m", "venv", "venv")
        pip = programs / "python", "-m", "pip", "--quiet", "--disable-pip-version-check"
        if source == "wheel":
            run(*pip, "wheel", "--no-deps", ROOT)
        run(
            *pip, "install", "--no-compile", next(folder.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
        )
        installed = next(folder.glob("venv/**/site-packages/wordlab"))
        if missing := files(ROOT / "wordlab") - files(installed):
            sys.exit(f"The install lacks {sorted(map(str, missing))}")
        run(programs / "wordlab", "calendar", "--start", "2027-01-04", "--days", "365", "--output", "year.csv")
        run(programs / "python", "-c", USE)
        run(programs / "wordlab", "lab", "mine", "--no-open")
        if len(list(folder.glob("mine/*.ipynb"))) != len(list(ROOT.glob("notebooks/[0-9][0-9]-*.ipynb"))):
            sys.exit("wordlab lab did not copy every notebook.")
    print(f"The install from {source} works on Python {sys.version.split()[0]}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
