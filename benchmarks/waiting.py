"""Time whole processes: the imports, and each command with a warm and with a cold cache of kernels.

python run.py python benchmarks/waiting.py
"""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
IMPORTS = ["wordlab", "wordlab.ladders", "wordlab.panels"]
COMMANDS = [
    "hunt --seed 1",
    "boggle pers latg sine ters",
    "generate otter stoat --seed 1",
    "rack ETAOINSHRDLCUMW*",
    "ladder ought speak",
    "calendar --start 2027-01-04 --output year.json",
    "audit year.json",
]


def seconds(folder: str, *arguments: str) -> float:
    env = {**os.environ, "WORDLAB_CACHE": folder, "PYTHONDONTWRITEBYTECODE": ""}
    began = time.perf_counter()
    subprocess.run([sys.executable, *arguments], cwd=folder, env=env, capture_output=True, check=True)
    return time.perf_counter() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:  # a copy of the package, whose cache can be emptied
        for name in ("wordlab", "data"):
            shutil.copytree(ROOT / name, Path(folder, name))
        for module in IMPORTS:
            print(f"import {module}: {min(seconds(folder, '-c', f'import {module}') for _ in range(5)):.2f} s")
        for command in COMMANDS:
            for path in list(Path(folder).rglob("*.kernel")):
                path.unlink()
            cold, *warm = (seconds(folder, "-m", "wordlab", *command.split()) for _ in range(4))
            print(f"wordlab {command}: {min(warm):.2f} s warm, {cold:.1f} s cold", flush=True)


if __name__ == "__main__":
    main()
