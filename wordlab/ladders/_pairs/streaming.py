"""Write every pair to a folder, or finish one that was begun."""

from __future__ import annotations

import os
import re
import secrets
import sys
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from wordlab._checks import listed
from wordlab._errors import WordlabError
from wordlab._files.source import as_path
from wordlab._files.write import replacing
from wordlab._runtime.cache import digest
from wordlab._runtime.cluster import check_client
from wordlab._runtime.work import in_bulk, in_threads, thread_count
from wordlab._tuning.bands import as_edges
from wordlab.ladders._network.counting import EXACT_BELOW
from wordlab.ladders._network.index import WordIndex
from wordlab.ladders._network.sweep import LANES
from wordlab.ladders._pairs.counter import PairCounter
from wordlab.ladders._pairs.files import (
    MANIFEST,
    BrokenPartError,
    FolderSpec,
    Manifest,
    encode_part,
    load_manifest,
    need_pyarrow,
    read_part,
)
from wordlab.ladders._pairs.folder import PairFolder
from wordlab.ladders._pairs.forecast import warn_if_slow
from wordlab.ladders._pairs.summary import summarise

if TYPE_CHECKING:
    from distributed import Client

CELLS_A_PART = 1 << 20  # start words times all words, which bounds both a part's rows and its sweep's arrays
_CELLS_AT_ONCE = 4 << 20  # over all threads; a cell takes up to about 100 bytes
_MOST_THREADS = 16
_DRAFT = re.compile(r"\.(wordlab-\d+-|(part-\d+\.parquet|_manifest\.json|beacon)\.)[0-9a-f]+\.tmp")
_CLUTTER = {".DS_Store", ".ipynb_checkpoints", "Thumbs.db", "desktop.ini"}  # left by merely looking at a folder
_big_numbers = threading.Lock()  # Python's integers take much memory, and gain nothing from threads


def stream_pairs(
    index: WordIndex, counter: PairCounter, folder: object, edges: object, threads: int | None, client: Client | None
) -> PairFolder:
    need_pyarrow()
    path = as_path(folder).absolute()
    limits = None if edges is None else tuple(map(int, as_edges(edges)))
    threads = min(thread_count(threads), _MOST_THREADS)
    if client is not None:
        check_client(client)
    asked = Manifest(_spec(index, counter), index.lexicon.name, index.lexicon.language, None)

    with _claimed(path):
        manifest = _begun(path, asked)
        spec = manifest.spec
        threads = min(threads, max(1, _CELLS_AT_ONCE // (spec.starts_a_part * len(index))))
        if missing := _missing_parts(path, spec, threads):
            warn_if_slow(counter)
            manifest.save(path)
            _write_parts(path, spec, counter, missing, threads, client)
        _remove_drafts(path)
        manifest._replace(summary=summarise(path, spec, limits)).save(path)
    return PairFolder(path)


def _spec(index: WordIndex, counter: PairCounter) -> FolderSpec:
    wanted = counter.ends.wanted
    every_par = not counter.cap and len(wanted) > len(counter.network.weight) and wanted[1:].all()
    pars = None if every_par else tuple(np.flatnonzero(wanted).tolist())
    starts = min(LANES, max(1, CELLS_A_PART // len(index)))
    starts = 1 << starts.bit_length() - 1  # whole vectors of lanes
    # The rules hold only the name of a user's move, so its links tell whether its function has changed.
    links = [str(index.network.members.tolist())] if index.rules._own_moves else []
    graph = digest("\n".join([*index.words, *links]))
    return FolderSpec(index.rules, graph, pars, counter.max_shared, starts, index.spell(counter.chosen))


@contextmanager
def _claimed(folder: Path) -> Iterator[None]:
    """Make the folder, and keep a second run out of it. The lock ends with the process, however that ends."""
    try:
        folder.mkdir(exist_ok=True)
        os.listdir(folder)  # noqa: PTH208 - Path.iterdir is lazy
    except FileExistsError:
        raise WordlabError(f"{folder} is a file. Pairs go into a folder: give a new name.") from None
    except FileNotFoundError:
        raise WordlabError(f"There is no folder {folder.parent}. Create it, or write elsewhere.") from None
    except OSError as error:
        raise WordlabError(f"Cannot write to {folder}: {error.strerror}. Choose another folder.") from None
    if sys.platform == "win32":
        yield
        return
    import fcntl

    handle = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise WordlabError(f"Another run is writing to {folder}. Wait for it, or use another folder.") from None
        except OSError:
            pass  # some network drives have no locks
        yield
    finally:
        os.close(handle)


def _begun(folder: Path, asked: Manifest) -> Manifest:
    """The manifest to go on with, without its summary. A folder that holds anything else is refused."""
    names = {path.name for path in folder.iterdir() if not _DRAFT.fullmatch(path.name)} - _CLUTTER
    if MANIFEST in names:
        found = load_manifest(folder)
        spec = replace(asked.spec, starts_a_part=found.spec.starts_a_part)
        if spec != found.spec:
            raise WordlabError(
                f"{folder} holds pairs {_difference(found, spec)}. Use another folder, or delete that one first."
            )
        asked = asked._replace(spec=spec)
        names -= {MANIFEST, *map(spec.name, spec.parts)}
    if names:
        raise WordlabError(
            f"{folder} holds files that this call did not write: {listed(sorted(names), 3)}. "
            "Use a new or empty folder, or move them out."
        )
    return asked


def _difference(found: Manifest, asked: FolderSpec) -> str:
    old = found.spec
    if old.rules != asked.rules:
        return f"under other rules ({old.rules.describe()[:-1]})"
    if old.graph != asked.graph:
        return f"of other words{' or moves' * bool(old.rules._own_moves)}, from {found.word_list} as it was then"
    if old.words != asked.words:
        return f"among another choice of words ({len(old.words):,} then, {len(asked.words):,} now)"
    if old.pars != asked.pars:
        return f"of another par ({'any' if old.pars is None else listed(old.pars)})"
    limit = "none" if old.max_shared_letters is None else old.max_shared_letters
    return f"with another limit on shared letters ({limit})"


def _missing_parts(folder: Path, spec: FolderSpec, threads: int) -> list[int]:
    def is_whole(part: int) -> bool:
        try:
            for _ in read_part(folder, spec, part, ["start", "target", "par", "routes"]):
                pass
        except BrokenPartError:
            return False
        return True

    checks = list(in_threads(is_whole, spec.parts, "Checking parts", threads))
    return [part for part in spec.parts if not checks[part]]


def _write_parts(
    folder: Path, spec: FolderSpec, counter: PairCounter, parts: list[int], threads: int, client: Client | None
) -> None:
    # A worker that can see this file shares the folder, and writes its parts itself.
    marker = folder / f".beacon.{secrets.token_hex(16)}.tmp"
    try:
        marker.touch()
        job = partial(_make_part, counter, spec, str(marker))
        with closing(in_bulk(job, parts, "Writing pairs", threads, client)) as results:
            for content, part in zip(results, parts, strict=True):
                if content is not None:
                    _save(folder / spec.name(part), content)
    finally:
        marker.unlink(missing_ok=True)


def _make_part(counter: PairCounter, spec: FolderSpec, marker: str, part: int) -> bytes | None:
    """Write the part, or return it where the folder is out of reach."""
    block = counter.shortest_from(*spec.starts(part))
    with nullcontext() if block.routes.max(initial=0) < EXACT_BELOW else _big_numbers:
        content = encode_part(spec, part, counter.exact(block))
    with suppress(WordlabError, OSError):  # the caller tries again, and reports what fails
        if Path(marker).exists():
            _save(Path(marker).with_name(spec.name(part)), content)
            return None
    return content


def _save(path: Path, content: bytes) -> None:
    with replacing(path) as stream:
        stream.write(content)


def _remove_drafts(folder: Path) -> None:
    """What a killed run or worker left half written."""
    for path in folder.iterdir():
        if _DRAFT.fullmatch(path.name):
            with suppress(OSError):
                path.unlink()
