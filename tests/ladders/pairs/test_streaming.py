"""Graph.stream_pairs and PairFolder, against Graph.pairs."""

import json
import shutil
import signal
import subprocess
import sys
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from wordlab import CancelledError, Lexicon, WordlabError, progress
from wordlab.ladders import Graph, Rules, band_edges
from wordlab.ladders._pairs import quantiles
from wordlab.ladders._pairs.folder import PairFolder

pytest.importorskip("pyarrow.parquet")


@pytest.fixture(scope="module")
def fours():
    return Graph(Lexicon.default(10), Rules(length=4, max_steps=4))


@pytest.fixture(scope="module")
def whole(fours, tmp_path_factory):
    return fours.stream_pairs(tmp_path_factory.mktemp("whole"))


@pytest.fixture
def copy(whole, tmp_path):
    return shutil.copytree(whole.path, tmp_path / "copy")


def content(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    "rules, options",
    [
        (Rules(4), {}),
        (Rules(4, max_steps=None), {"threads": 3}),
        (Rules(4, "substitute", False, True, None), {"par": [2, 5], "edges": [1, 1, 10**30]}),
        (Rules(4, "anagram", False, True), {"par": range(1, 6), "max_shared_letters": 2, "allow_inflected": False}),
        (Rules(4), {"words": "time make give over", "par": [2, 3, 4, 5]}),
        (Rules(4), {"words": []}),
        (Rules(4, max_steps=40), {}),
    ],
)
def test_the_rows_and_figures_are_those_of_the_table(rules, options, tmp_path):
    graph = Graph(Lexicon.default(10), rules)
    table = graph.pairs(**options)
    graph.stream_pairs(tmp_path, **options)
    folder = PairFolder(tmp_path)
    assert_frame_equal(folder.read(), table)
    assert (len(folder), folder.edges, folder.rules) == (len(table), table.attrs["edges"], rules)
    assert folder.counts().to_numpy().tolist() == [[*k, n] for k, n in table.groupby(["par", "band"]).size().items()]
    assert folder.histogram()["pairs"].sum() == len(table)
    for low, high, band, pairs in folder.histogram().itertuples(index=False):
        assert table["band"][table["routes"].between(low, high)].tolist() == [band] * pairs
    assert pd.read_parquet(tmp_path).to_numpy().tolist() == table.iloc[:, :4].to_numpy().tolist()
    assert folder.plot().axes[0].get_title("left") == f"Routes of {len(table):,} pairs"


def test_reading_some_rows(fours, whole):
    table = fours.pairs()
    for tests, kept in [
        ({"band": [1, 7]}, table["band"].isin([1, 7])),
        ({"word": "TIME, make"}, table[["start", "target"]].isin(["time", "make"]).any(axis=1)),
        ({"min_routes": 5, "max_routes": 9, "par": 4}, table["routes"].between(5, 9)),
        ({"par": 3}, table["par"] == 3),
        ({"min_routes": 10**30}, table["routes"] < 0),
    ]:
        assert_frame_equal(whole.read(**tests), table[kept].reset_index(drop=True))
    assert_frame_equal(pd.concat(whole.blocks(), ignore_index=True), table)
    assert whole.band_edges(20) == band_edges(table["routes"], 20)
    for tests, message in [({"word": "tiem"}, "tiem"), ({"band": 8}, "1 to 7"), ({"par": []}, "empty")]:
        with pytest.raises(WordlabError, match=message):
            whole.blocks(**tests)


def test_reading_too_much_is_refused_unread(copy, monkeypatch):
    folder = PairFolder(copy)
    monkeypatch.setattr("wordlab.ladders._pairs.table.MAX_PAIRS", 100)
    assert 0 < len(folder.read(min_routes=folder.histogram()["high"].max())) <= 100
    with pytest.raises(WordlabError, match="blocks"):
        folder.read(word="time make give over")
    (copy / "part-00000.parquet").unlink()
    with pytest.raises(WordlabError, match="blocks"):
        folder.read(band=1)


def test_counts_past_64_bits(tmp_path, monkeypatch):
    monkeypatch.setattr(quantiles, "MOST_KEYS", 8)
    letters = [chr(0x4E00 + at) for at in range(50)]
    words = ["".join(word) for at in range(48) for word in permutations(letters[at : at + 3])]
    graph = Graph(Lexicon(words, "zh"), Rules(3, max_steps=None))
    folder, table = graph.stream_pairs(tmp_path), graph.pairs()
    assert table["routes"].max() == folder.histogram()["high"].max() == 6**46
    assert_frame_equal(folder.read(), table)
    assert folder.band_edges(30) == band_edges(table["routes"], 30)
    assert len(folder.read(min_routes=6**46)) == 36
    plain = pd.read_parquet(tmp_path)
    assert plain["routes"].isna().tolist() == (table["routes"] >= 2**63).tolist()
    assert list(map(int, plain["big_routes"].dropna())) == table["routes"][plain["routes"].isna()].tolist()
    assert folder.plot().axes[0].get_xlim()[1] > 35


counts = st.one_of(st.integers(1, 6), st.integers(1, 3000), st.integers(2**63 - 3, 2**63 + 3), st.integers(1, 2**90))


@given(
    st.lists(st.lists(counts, max_size=30), min_size=1, max_size=5), st.integers(1, 12), st.sampled_from([2, 9, 999])
)
def test_edges_in_passes_are_those_of_the_whole(blocks, bands, room):
    arrays = [np.array(block, np.int64 if max(block, default=0) < 2**63 else object) for block in blocks]
    every = [count for block in blocks for count in block]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(quantiles, "MOST_KEYS", room)
        spread = quantiles.Quantiles(lambda: arrays)
        assert len(spread._whole.keys) <= room
        assert spread.edges(bands) == (band_edges(every, bands) if every else ())


@pytest.mark.parametrize("stage", ["Writing pairs", "Finding band edges", "Counting bands"])
def test_a_cancelled_run_resumes(fours, whole, tmp_path, stage):
    def cancel(label, done, total):
        if label == stage and done == 2:
            raise CancelledError("Stop.")

    with progress(cancel), pytest.raises(CancelledError):
        fours.stream_pairs(tmp_path, threads=1)
    with pytest.raises(WordlabError, match="unfinished"):
        PairFolder(tmp_path)
    written = {path: path.stat().st_ino for path in tmp_path.glob("*.parquet")}
    fours.stream_pairs(tmp_path)
    assert content(tmp_path) == content(whole.path)
    assert len(written) >= 2
    assert all(path.stat().st_ino == inode for path, inode in written.items())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL")
def test_a_killed_run_resumes(fours, whole, tmp_path):
    script = """if True:
        import os, signal, sys
        from wordlab import Lexicon, ladders
        syncs = iter(range(99))
        os.fsync = lambda _: next(syncs) == 3 and os.kill(os.getpid(), signal.SIGKILL)
        ladders.Graph(Lexicon.default(10), ladders.Rules(length=4, max_steps=4)).stream_pairs(sys.argv[1], threads=1)
    """
    assert subprocess.run([sys.executable, "-c", script, tmp_path]).returncode == -signal.SIGKILL
    assert list(tmp_path.glob(".wordlab-*.tmp"))
    fours.stream_pairs(tmp_path)
    assert content(tmp_path) == content(whole.path)


def flip(data):
    return data[:2000] + bytes([data[2000] ^ 1]) + data[2001:]


@pytest.mark.parametrize("harm", [None, lambda data: b"", lambda data: data[: len(data) // 2], flip])
def test_a_harmed_part_is_noticed_and_mended(fours, whole, copy, harm):
    part = copy / "part-00001.parquet"
    part.write_bytes(harm(part.read_bytes())) if harm else part.unlink()
    with pytest.raises(WordlabError, match="part-00001.parquet is (missing|damaged)"):
        PairFolder(copy).read()
    fours.stream_pairs(copy)
    assert content(copy) == content(whole.path)


def test_new_edges_and_part_sizes_need_no_new_folder(fours, whole, copy, monkeypatch):
    monkeypatch.setattr("wordlab.ladders._pairs.streaming.CELLS_A_PART", 5000)
    (copy / "part-00002.parquet").unlink()
    (copy / ".DS_Store").touch()
    assert_frame_equal(fours.stream_pairs(copy, edges=[3, 9]).read(), fours.pairs(edges=[3, 9]))
    small = fours.stream_pairs(copy.parent / "small")
    assert len(content(small.path)) > 4 * len(content(whole.path))
    assert_frame_equal(small.read(), whole.read())


def test_other_pairs_are_refused_unharmed(fours, whole, copy):
    for graph, options, message in [
        (Graph(fours.lexicon, Rules(4)), {}, "other rules"),
        (Graph(fours.lexicon.edit(remove="time"), fours.rules), {}, "other words"),
        (fours, {"allow_inflected": False}, "choice of words"),
        (fours, {"par": 3}, r"another par \(4\)"),
        (fours, {"max_shared_letters": 0}, "shared letters"),
        (fours, {"edges": [9, 1]}, "rising"),
    ]:
        with pytest.raises(WordlabError, match=message):
            graph.stream_pairs(copy, **options)
    assert content(copy) == content(whole.path)


@pytest.mark.parametrize("name", ["notes.txt", "part-00001.parquet", "part-00999.parquet", "_manifest.json"])
@pytest.mark.parametrize("begun", [False, True])
def test_a_strangers_file_is_refused_unharmed(fours, copy, tmp_path, name, begun):
    folder = copy if begun else tmp_path / "new"
    folder.mkdir(exist_ok=True)
    pd.DataFrame({"sales": [1]}).to_parquet(folder / name)
    before = content(folder)
    with pytest.raises(WordlabError, match=name):
        fours.stream_pairs(folder)
    assert content(folder) == before


@pytest.mark.skipif(sys.platform == "win32", reason="folders have no locks there")
def test_a_second_run_at_once_is_refused(fours, tmp_path):
    def again(*_):
        fours.stream_pairs(tmp_path)

    with progress(again), pytest.raises(WordlabError, match="Another run"):
        fours.stream_pairs(tmp_path)


def test_bad_places(toy, tmp_path, file):
    for place, message in [(file("x"), "is a file"), (tmp_path / "a" / "b", "no folder"), (7, "not a file name")]:
        with pytest.raises(WordlabError, match=message):
            toy.stream_pairs(place)
        with pytest.raises(WordlabError):
            PairFolder(place)
    with pytest.raises(WordlabError, match="max_steps"):
        toy.stream_pairs(tmp_path / "never", par=9)
    assert not (tmp_path / "never").exists()


@pytest.mark.parametrize(
    "change, message",
    [
        ({"format_version": 2}, "Upgrade"),
        ({"rules": 1}, "damaged"),
        ({"summary": {}}, "lacks"),
        ({"words": [1]}, "word"),
    ],
)
def test_a_bad_manifest(copy, change, message):
    path = copy / "_manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(WordlabError, match=message):
        PairFolder(copy)


def test_the_sample_opens(root):
    folder = PairFolder(root / "tests/samples/pairs-v1")
    assert folder.read(par=3).to_numpy().tolist() == [["cat", "dog", 3, 2, 2]]
    assert (len(folder), folder.edges) == (5, (1, 2))


def test_without_pyarrow(toy, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(WordlabError, match=r"pyarrow.*\[parquet\]"):
        toy.stream_pairs(tmp_path)
