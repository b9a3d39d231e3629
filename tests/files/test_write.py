import datetime as dt
import errno
import io
import math
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import openpyxl
import pytest

from wordlab import Lexicon, WordlabError, WordlabWarning, grids, ladders, plots
from wordlab._files.write import BACKUPS, locked, replacing, write_bytes, write_text, xlsx_bytes


def test_an_interrupted_save_leaves_the_old_file_whole(file):
    path = file("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    assert [other.read_text() for other in path.parent.iterdir()] == ["old"]


def test_the_next_save_removes_the_draft_of_a_killed_one(tmp_path):
    script = "import os; from wordlab._files.write import *; (save := replacing('a.txt')).__enter__(); os._exit(0)"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    assert len(list(tmp_path.iterdir())) == 1
    with replacing(tmp_path / "slow.txt"):
        write_text(tmp_path / "b.txt", "")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["b.txt", "slow.txt"]


def test_another_machines_draft_stays_for_a_day(tmp_path):
    fresh, stale = (tmp_path / f".wordlab-{process}-0123abcd0123abcd.tmp" for process in (4_000_001, 4_000_002))
    fresh.touch()
    stale.touch()
    os.utime(stale, (time.time() - 25 * 3600,) * 2)
    write_text(tmp_path / "a.txt", "")
    assert (fresh.exists(), stale.exists()) == (True, False)


def copies(folder):
    return [path.read_bytes() for path in folder.glob(f"{BACKUPS}/*")]


@pytest.mark.parametrize("suffix", ["txt", "json", "csv", "svg", "png", "pdf", "html", "ipuz"])
def test_only_somebody_elses_file_is_copied(tmp_path, suffix):
    path = tmp_path / f"puzzle.{suffix}"
    path.write_bytes(theirs := b"Week 1\n\notter, stoat\nmink, vole\n")
    with pytest.warns(WordlabWarning, match=f"puzzle.{suffix} held something else.*{BACKUPS}"):
        grids.generate(["otter"], 6).save(path)
    grids.generate(["stoat"], 7).save(path)
    assert copies(tmp_path) == [theirs]


@pytest.mark.parametrize("suffix", ["json", "csv"])
def test_a_file_of_another_kind_is_copied(tmp_path, suffix):
    ladders.Calendar([ladders.Day("2027-01-04", "cold", "warm")]).save(path := tmp_path / f"year.{suffix}")
    before = path.read_bytes()
    with pytest.warns(WordlabWarning, match="kept as"):
        grids.generate(["otter"], 6).save(path)
    assert copies(tmp_path) == [before]


def test_a_workbooks_other_sheets_and_columns_are_kept(tmp_path):
    path, header = tmp_path / "pairs.xlsx", ["start", "target", "par"]
    write_bytes(path, xlsx_bytes(header, [["cold", "warm", 4]]))
    write_bytes(path, xlsx_bytes([*header, "note"], [["head", "tail", 5, "good"]]))
    with pytest.warns(WordlabWarning, match="kept as"):
        write_bytes(path, xlsx_bytes(header, []))
    book = openpyxl.load_workbook(path)
    book.create_sheet("Budget")
    book.save(path)
    before = path.read_bytes()
    with pytest.warns(WordlabWarning, match="another program"):
        write_bytes(path, xlsx_bytes(header, []))
    assert before in copies(tmp_path)


def test_a_file_that_is_open_elsewhere(file, monkeypatch):
    path = file("")
    monkeypatch.setattr("os.fsync", Mock(side_effect=PermissionError(errno.EACCES, "Access is denied")))
    with pytest.raises(WordlabError, match="close it"):
        write_text(path, "new")


def test_a_lock_loses_no_update(file):
    path = file("")

    def add(_):
        with locked(path):
            before = path.read_bytes()
            with replacing(path) as stream:
                stream.write(before + b"x")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(8)))
    assert [other.read_text() for other in path.parent.iterdir()] == ["x" * 8]


def test_a_save_goes_through_a_link_and_keeps_the_mode(file, tmp_path):
    path = file("old")
    path.chmod(0o640)
    (tmp_path / "link").symlink_to(path)
    with pytest.warns(WordlabWarning, match="kept as"):
        write_text(tmp_path / "link", "new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o640)


def test_places_that_cannot_be_written(tmp_path):
    with pytest.raises(WordlabError, match="no folder"):
        write_text(tmp_path / "absent" / "year.json", "")
    with pytest.raises(WordlabError, match="Cannot write"):
        write_text(tmp_path, "")


def savers():
    words, puzzle = Lexicon(["otter", "stoat"]), grids.generate(["otter"], 6)
    yield from [("a.csv", words.save), ("a.xlsx", words.save)]
    yield from ((f"a.{suffix}", puzzle.save) for suffix in ("txt", "json", "csv", "svg", "png", "pdf"))
    yield "book.pdf", lambda path: plots.save_book(puzzle, path)


def test_every_save_that_fails_leaves_the_old_file_whole(file, tmp_path, monkeypatch):
    for name, save in savers():
        path = file("old", name)
        for fault, raised in [(KeyboardInterrupt, KeyboardInterrupt), (OSError(errno.ENOSPC, "Full"), WordlabError)]:
            monkeypatch.setattr("os.fsync", Mock(side_effect=fault))
            with pytest.raises(raised):
                save(path)
    assert {path.read_text() for path in tmp_path.rglob("*.*")} == {"old"}


@pytest.mark.skipif(sys.platform != "linux", reason="It needs Linux's limits and users")
@pytest.mark.parametrize(
    "trouble",
    [
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))",  # as a full disk does, it fails a write half way
        "os.chmod('.', 0o555); os.getuid() or os.setuid(65534)",
        "os.chmod('.', 0o777); os.chmod(name, 0o444); os.getuid() or os.setuid(65534)",
    ],
    ids=["full disk", "read-only folder", "read-only file"],
)
@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_real_trouble_leaves_the_old_file_whole(trouble, name):
    script = f"""
import os, resource, wordlab
name, words = {name!r}, wordlab.Lexicon(["otter", "stoat"]).with_familiarity(dict(otter=1))
words.save("first" + name); os.remove("first" + name)
{trouble}
try:
    words.save(name)
except wordlab.WordlabError as error:
    print(error)
"""
    with tempfile.TemporaryDirectory() as folder:  # another user could not reach tmp_path
        Path(folder, name).write_text("old")
        Path(folder, name).chmod(0o666)
        assert subprocess.check_output([sys.executable, "-c", script], cwd=folder, text=True).startswith("Cannot")
        assert [path.read_text() for path in Path(folder).rglob("*.*")] == ["old"]


def test_a_workbook_keeps_text_as_text_and_numbers_exact(monkeypatch):
    row = ["=1+1", "#N/A", "007", "a\x07b", 0.1 + 0.2, 2**60, np.int64(3), True, dt.date(2027, 1, 4), math.nan, "end"]
    content = xlsx_bytes(["=title"], [row])
    top, cells = openpyxl.load_workbook(io.BytesIO(content)).active.rows
    assert (top[0].data_type, "".join(cell.data_type for cell in cells)) == ("s", "ssssnsnbdns")
    assert [cell.value for cell in cells[:6]] == [*row[:3], "a_x0007_b", 0.1 + 0.2, str(2**60)]
    monkeypatch.setattr("time.time", lambda: 2e9)
    assert xlsx_bytes(["=title"], [row]) == content
    assert b"2000-01-01" in zipfile.ZipFile(io.BytesIO(content)).read("docProps/core.xml")


@pytest.mark.parametrize("text, message", [("a" * 40_000, "32,767"), ("\ud800", "Half")], ids=["long", "half"])
def test_text_that_a_workbook_cannot_hold_is_refused(text, message):
    with pytest.raises(WordlabError, match=message):
        xlsx_bytes([text], [])


@pytest.mark.parametrize("text", ["Week 1\n\nCAT DOG\nHEN PIG\n\nFOX\n", "My board\n\nC A T\nD O G\n"])
def test_a_typed_list_or_board_is_not_taken_for_a_saved_word_search(tmp_path, text):
    (path := tmp_path / "puzzle.txt").write_text(text)
    with pytest.warns(WordlabWarning, match="old file is kept"):
        grids.generate(["otter"], 8).save(path)
    for options in ({"answer": "hi"}, {"shape": "diamond"}, {"language": "de"}):
        grids.generate(["mäuse"], 9, **options).save(path)
