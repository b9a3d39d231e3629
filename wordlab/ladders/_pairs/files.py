"""The files in a folder of pairs: one manifest, and Parquet parts that each hold the pairs of a run of start words."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from wordlab import _checks
from wordlab._errors import WordlabError
from wordlab._files.write import check_version, damaged, write_text
from wordlab._runtime.cache import digest
from wordlab._runtime.extras import optional_module
from wordlab._tuning.bands import as_edges
from wordlab.ladders._network.sweep import Block
from wordlab.ladders._rules import Rules, counted_rules

if TYPE_CHECKING:
    import pyarrow as pa

FORMAT, FORMAT_VERSION = "wordlab-pairs", 1
MANIFEST = "_manifest.json"  # Parquet readers pass over names that start with _ or a full stop
_STAMP = b"wordlab"
_BATCH_ROWS = 1 << 18
_MEND = "Run the same stream_pairs call again to mend it."


def need_pyarrow() -> None:
    optional_module("pyarrow.parquet", "A folder of pairs", "parquet")


@dataclass(frozen=True)
class FolderSpec:
    """All that decides the rows of each part."""

    rules: Rules
    graph: str  # a digest of every word that a route may use
    pars: tuple[int, ...] | None  # None for all
    max_shared_letters: int | None
    starts_a_part: int
    words: tuple[str, ...]  # those that may start or end a pair

    @property
    def parts(self) -> range:
        return range(max(1, -(-len(self.words) // self.starts_a_part)))

    def starts(self, part: int) -> tuple[int, int]:
        return part * self.starts_a_part, min(len(self.words), (part + 1) * self.starts_a_part)

    def name(self, part: int) -> str:
        return f"part-{part:0{max(5, len(str(len(self.parts))))}}.parquet"

    def stamp(self, part: int) -> bytes:
        return f"{self._digest}/{part}".encode()

    @cached_property
    def _digest(self) -> str:
        return digest(json.dumps(self.fields(), sort_keys=True))

    def fields(self) -> dict[str, Any]:
        names = ("graph", "pars", "max_shared_letters", "starts_a_part", "words")
        return {"rules": counted_rules(self.rules)} | {name: getattr(self, name) for name in names}


class Summary(NamedTuple):
    """What is known once every part is written."""

    edges: tuple[int, ...]
    counts: list[list[int]]  # rows of par, band, pairs
    histogram: list[list[int]]  # rows of low, high, band, pairs


class Manifest(NamedTuple):
    spec: FolderSpec
    word_list: str
    language: str
    summary: Summary | None

    def save(self, folder: Path) -> None:
        about = {"format": FORMAT, "format_version": FORMAT_VERSION, "word_list": self.word_list}
        summary = None if self.summary is None else self.summary._asdict()
        content = about | {"language": self.language, "summary": summary} | self.spec.fields()
        lines = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in content.items())
        write_text(folder / MANIFEST, "{\n" + ",\n".join(lines) + "\n}\n")


def load_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        saved = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        raise WordlabError(f"{folder} is no folder of pairs. Give one that graph.stream_pairs made.") from None
    except OSError as error:
        raise WordlabError(f"Cannot read {path}: {error.strerror}. Give a folder that you can open.") from None
    except (ValueError, RecursionError):
        saved = None
    if not isinstance(saved, dict) or saved.get("format") != FORMAT:
        raise WordlabError(f"{path} is damaged, or is not wordlab's. Restore a copy, or use another folder.")
    check_version(str(path), saved.get("format_version"), FORMAT_VERSION)
    try:
        pars, shared, summary = saved["pars"], saved["max_shared_letters"], saved["summary"]
        spec = FolderSpec(
            Rules.from_record(saved["rules"]),
            str(saved["graph"]),
            None if pars is None else tuple(_checks.whole_number("Each par", par) for par in pars),
            None if shared is None else _checks.whole_number("max_shared_letters", shared),
            _checks.whole_number("starts_a_part", saved["starts_a_part"], 1),
            tuple(_checks.instance("Each word", word, str, "'otter'") for word in saved["words"]),
        )
        if list(spec.words) != sorted(set(spec.words)):
            raise WordlabError("its words are out of order.")
        if summary is not None:
            edges = tuple(map(int, as_edges(summary["edges"])))
            summary = Summary(edges, _rows(summary["counts"], 3), _rows(summary["histogram"], 4))
        return Manifest(spec, str(saved["word_list"]), str(saved["language"]), summary)
    except (KeyError, TypeError, ValueError) as error:
        raise damaged(str(path), error) from None


def _rows(rows: list, width: int) -> list[list[int]]:
    if any(len(row) != width for row in rows):
        raise ValueError
    return [[_checks.whole_number("Each figure", number) for number in row] for row in rows]


def encode_part(spec: FolderSpec, part: int, block: Block) -> bytes:
    import pyarrow as pa
    import pyarrow.parquet as pq

    def spelled(positions: np.ndarray) -> pa.Array:
        used = np.zeros(len(spec.words), bool)
        used[positions] = True
        words = pa.array([spec.words[at] for at in np.flatnonzero(used).tolist()], pa.string())
        return pa.DictionaryArray.from_arrays((np.cumsum(used, dtype=np.int32) - 1)[positions], words, safe=False)

    columns = {
        "start": spelled(block.starts),
        "target": spelled(block.targets),
        "par": pa.array(block.pars, pa.int32()),
    }
    if block.routes.dtype == object:
        big = block.routes >= 2**63
        columns["routes"] = pa.array(np.where(big, 0, block.routes).astype(np.int64), mask=big)
        digits = (str(count) if is_big else None for count, is_big in zip(block.routes, big, strict=True))
        columns["big_routes"] = pa.array(digits, pa.string(), size=len(big))
    else:
        columns["routes"] = pa.array(block.routes.astype(np.int64, copy=False))
    out = pa.BufferOutputStream()
    table = pa.table(columns, metadata={_STAMP: spec.stamp(part)})
    pq.write_table(table, out, compression="zstd", write_page_checksum=True, dictionary_pagesize_limit=1 << 23)
    return out.getvalue().to_pybytes()


class BrokenPartError(WordlabError):
    """A part is absent or damaged, and can be written again."""


def read_part(folder: Path, spec: FolderSpec, part: int, columns: list[str]) -> Iterator[pa.RecordBatch]:
    """Some columns of a part, a batch at a time, checked against their checksums."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    path = folder / spec.name(part)
    try:
        with path.open("rb") as stream:
            file = pq.ParquetFile(stream, page_checksum_verification=True, pre_buffer=False)
            if (file.metadata.metadata or {}).get(_STAMP) != spec.stamp(part):
                raise WordlabError(f"{path} is not a part of these pairs. Move it out of the folder, and run it again.")
            big = ["big_routes"] if "routes" in columns and "big_routes" in file.schema_arrow.names else []
            rows = 0
            for batch in file.iter_batches(_BATCH_ROWS, columns=columns + big, use_threads=False):
                rows += len(batch)
                yield batch.select(columns + big)
            if rows != file.metadata.num_rows:
                raise BrokenPartError(f"{path} is damaged. {_MEND}")
    except WordlabError:
        raise
    except FileNotFoundError:
        raise BrokenPartError(f"{path} is missing. {_MEND}") from None
    except (PermissionError, IsADirectoryError) as error:
        raise WordlabError(f"Cannot read {path}: {error.strerror}. Make it a file that you can open.") from None
    except (OSError, ValueError, KeyError, pa.ArrowException):
        raise BrokenPartError(f"{path} is damaged. {_MEND}") from None


def routes_of(batch: pa.RecordBatch) -> np.ndarray:
    """64-bit integers where they hold every count, and else Python's."""
    if not batch["routes"].null_count:
        return batch["routes"].to_numpy()
    routes = batch["routes"].fill_null(0).to_numpy().astype(object)
    big = batch["big_routes"].drop_null().to_pylist()
    routes[batch["routes"].is_null().to_numpy(zero_copy_only=False)] = np.array([int(text) for text in big], object)
    return routes
