"""Files past the limits are refused by a process that has little memory and little time."""

import gzip
import io
import subprocess
import sys
import zipfile

import pytest

from wordlab._files.write import xlsx_bytes

MEMORY, SECONDS = 1_500_000_000, 60  # of address space, and of processor time
CHILD = f"""
import resource, sys
from wordlab import Lexicon, Vectors, WordlabError, grids
from wordlab.words._stream import batches
readers = dict(
    words=Lexicon.load, entries=grids.read_words, grid=grids.Grid.load, puzzle=grids.Puzzle.load,
    vectors=Vectors.load, stream=lambda path: list(batches(path, "en")),
)
resource.setrlimit(resource.RLIMIT_AS, ({MEMORY}, {MEMORY}))
resource.setrlimit(resource.RLIMIT_CPU, ({SECONDS}, {SECONDS}))
for name in sys.argv[2:]:
    try:
        readers[name](sys.argv[1])
        print(name, "read it")
    except WordlabError as error:
        print(name, error)
"""
SHEET, STRINGS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"
SPACE = b' xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'


def packed(piece, megabytes, start=b""):
    return gzip.compress(start) + gzip.compress(piece * (10**6 // len(piece))) * megabytes


def workbook(parts, stated_size=None):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(xlsx_bytes(["word"], [["otter"]]))) as plain:
        parts = {name: plain.read(name) for name in plain.namelist()} | parts
    if STRINGS in parts:
        kind = b"application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
        entry = b'<Override PartName="/%s" ContentType="%s"/></Types>' % (STRINGS.encode(), kind)
        parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(b"</Types>", entry)
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
        if stated_size is not None:
            archive.getinfo(STRINGS).file_size = stated_size
    return out.getvalue()


def sheet(rows, before=b""):
    return {SHEET: b"<worksheet%s>%s<sheetData>%s</sheetData></worksheet>" % (SPACE, before, rows)}


def strings(items):
    return {STRINGS: b"<sst%s>%s</sst>" % (SPACE, items)}


TABLES = "words grid vectors"
CASES = {
    "gzip of 5 GB": (lambda: packed(b"otter\n", 5000), "200 MB", "words entries grid puzzle"),
    "a huge list for a book": (lambda: packed(b"cat\n", 36), "1,000,000 lines", "entries"),
    "many lines": (lambda: packed(b"\n", 30), "10,000,000 lines", TABLES),
    "endless line": (lambda: packed(b"a", 60), "in one line|cells", f"{TABLES} stream"),
    "endless later line": (lambda: packed(b"a", 60, b"otter\n" * 5000), "in one line", "stream"),
    "many cells": (lambda: packed(b"a," * 99 + b"a\n", 52), "25,000,000 cells", "words grid"),
    "wide vector": (lambda: b"otter" + b" 1" * 20_000, "10,000 numbers", "vectors"),
    "deep JSON": (lambda: b"[" * 10**6 + b"]" * 10**6, "50 deep", f"{TABLES} puzzle"),
    "wide JSON": (lambda: b"[%s{}]" % b"".join(b'{"k%d":1},' % n for n in range(9000)), "cells", "words"),
    "xlsx of 4 GB": (lambda: workbook(strings(b""), 4 * 10**9), "200 MB", TABLES),
    "xlsx that understates": (lambda: workbook(strings(b" " * 10**7), 99), "not a readable xlsx", "words"),
    "many strings": (lambda: workbook(strings(b"<si/>" * 16 * 10**6)), "5,000,000 cells", "words"),
    "one string many times": (
        lambda: workbook(
            strings(b"<si><t>%s</t></si>" % (b"a" * 10**6)) | sheet(b'<row><c t="s"><v>0</v></c></row>' * 9000)
        ),
        "200 MB",
        "words",
    ),
    "many stated strings": (
        lambda: workbook({STRINGS: b'<sst uniqueCount="9000000000"%s><si><t>a</t></si><si/></sst>' % SPACE}),
        "read it|limit",
        "words",
    ),
    "far row": (lambda: workbook(sheet(b'<row r="9999999999"><c><v>1</v></c></row>')), "1,048,576 rows", "words"),
    "far column": (lambda: workbook(sheet(b'<row><c r="XFD900000"><v>1</v></c></row>')), "cells", "words"),
    "huge stated size": (
        lambda: workbook(sheet(b'<row><c t="b"><v>1</v></c></row>', b'<dimension ref="A1:XFD1048576"/>')),
        "read it",
        "words",
    ),
}


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux holds a process to its address space")
@pytest.mark.parametrize("case", CASES)
def test_under_a_cap_on_memory_and_time(file, monkeypatch, case):
    make, expected, readers = CASES[case]
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # each thread reserves address space
    said = subprocess.check_output([sys.executable, "-c", CHILD, file(make()), *readers.split()], text=True)
    assert [any(part in line for part in expected.split("|")) for line in said.splitlines()] == [True] * len(
        readers.split()
    ), said
