"""``wordlab lab``."""

from __future__ import annotations

import hashlib
import importlib.util
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click

from wordlab._checks import counted, listed
from wordlab._errors import WordlabError
from wordlab._files.source import as_path
from wordlab._files.write import replacing

FORMAT_VERSION = 1
RECORD = ".wordlab-copies.json"  # the digest of each file as it was copied, which tells whether it has been edited


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[FOLDER] [--LAB-OPTION=VALUE]...")
@click.option("--open/--no-open", "opens", default=True, help="Whether to start JupyterLab.")
def lab(arguments: tuple[str, ...], opens: bool) -> None:
    """Copy the notebooks and the manual to FOLDER, by default wordlab-notebooks, and open them in JupyterLab.

    A file that you have changed is never replaced. Delete it to get a fresh copy.
    """
    has_folder = bool(arguments) and not arguments[0].startswith("-")
    folder, options = as_path(arguments[0] if has_folder else "wordlab-notebooks"), arguments[has_folder:]
    copied, kept = copy_notebooks(folder)
    click.echo(f"Copied {counted(len(copied), 'file')} to {folder}." + f" Kept yours: {listed(kept)}." * bool(kept))
    if not opens:
        return
    if importlib.util.find_spec("jupyterlab") is None:
        raise WordlabError("JupyterLab is not installed. Get it with: pip install jupyterlab")
    # This compiles the solvers while the first page is being read, so that no first click stalls.
    subprocess.Popen([sys.executable, "-m", "wordlab.cli._warm"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    first = min(name for name, _ in _originals() if name.endswith(".ipynb"))
    start = [f"--ServerApp.root_dir={folder.resolve()}", f"--LabApp.default_url=/lab/tree/{first}"]
    command = [sys.executable, "-m", "jupyterlab", *start, *options]
    if os.name == "nt":  # exec there returns to the prompt while the program still runs
        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)


def copy_notebooks(folder: Path) -> tuple[list[str], list[str]]:
    """The names of the files that were copied, and of those that were kept because they are the user's."""
    before: dict[str, str] = {}
    with suppress(OSError, ValueError, KeyError, TypeError):  # without a record, every file counts as edited
        before = dict(json.loads((folder / RECORD).read_bytes())["files"])
    copied, kept, now = [], [], dict(before)
    try:
        for name, content in _originals():
            path = folder / name
            present = _digest(path.read_bytes()) if path.exists() else None
            if present not in (None, before.get(name), _digest(content)):
                kept.append(name)
                continue
            now[name] = _digest(content)
            if present != now[name]:
                path.parent.mkdir(parents=True, exist_ok=True)
                with replacing(path) as stream:
                    stream.write(content)
                copied.append(name)
    except OSError as error:
        raise WordlabError(f"Cannot copy the notebooks to {folder}: {error.strerror}. Name another folder.") from None
    if now != before:
        with replacing(folder / RECORD) as stream:
            stream.write(json.dumps({"format_version": FORMAT_VERSION, "files": now}, indent=1).encode())
    return copied, kept


def _originals() -> Iterator[tuple[str, bytes]]:
    """The manual goes into a folder below the notebooks, so the links between them change."""
    package = Path(__file__).resolve().parents[1]
    home = package if (package / "docs").is_dir() else package.parent  # a wheel, or a checkout
    notebooks, docs = home / "notebooks", home / "docs"
    for path in sorted(notebooks.glob("[0-9][0-9]-*.ipynb")):
        yield path.name, path.read_bytes().replace(b"](../docs/", b"](docs/")
    for path in sorted(notebooks.glob("images/*.png")):
        yield f"images/{path.name}", path.read_bytes()
    for path in sorted(docs.glob("*.md")):
        yield f"docs/{path.name}", path.read_bytes().replace(b"../notebooks/", b"../")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
