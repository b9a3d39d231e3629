"""The kernel cache, through a tiny package of kernels in processes of its own."""

import os
import subprocess
import sys

import pytest

KERNELS = """
from wordlab._runtime.compiled import kernel
from constants import STEP

@kernel
def shift(value):
    return value + STEP
"""
CALL = "import kernels as k; print(k.shift({}), 'loaded' if k.shift.stats.cache_hits else 'compiled')"


@pytest.fixture
def start(tmp_path):
    (tmp_path / "kernels.py").write_text(KERNELS)
    (tmp_path / "constants.py").write_text("STEP = 1")
    env = {**os.environ, "WORDLAB_CACHE": str(tmp_path / "user"), "PYTHONDONTWRITEBYTECODE": "1"}

    def begin(argument="1"):
        command = [sys.executable, "-c", CALL.format(argument)]
        process = subprocess.Popen(command, cwd=tmp_path, env=env, stdout=subprocess.PIPE, text=True)
        return lambda: process.communicate()[0].strip()

    return begin


def test_two_writers_damage_and_a_changed_constant(start, tmp_path):
    assert [answer() for answer in [start("1"), start("1.5")]] == ["2 compiled", "2.5 compiled"]
    assert [answer() for answer in [start("1"), start("1.5")]] == ["2 loaded", "2.5 loaded"]

    cut, flipped = (tmp_path / "__pycache__").glob("*.kernel")
    cut.write_bytes(cut.read_bytes()[:500])
    content = flipped.read_bytes()
    flipped.write_bytes(content[:900] + bytes([content[900] ^ 1]) + content[901:])
    assert [answer() for answer in [start("1"), start("1.5")]] == ["2 compiled", "2.5 compiled"]
    assert start()() == "2 loaded"

    (tmp_path / "constants.py").write_text("STEP = 5")
    assert start()() == "6 compiled"
    assert len(list((tmp_path / "__pycache__").glob("*.kernel"))) == 1


def test_an_install_that_cannot_be_written(start, tmp_path):
    # A file in a folder's place stops root too, as permissions would not.
    (tmp_path / "__pycache__").touch()
    (tmp_path / "user").touch()
    assert start()() == "2 compiled"
    (tmp_path / "user").unlink()
    assert [start()(), start()()] == ["2 compiled", "2 loaded"]
