"""Build wordlab's environment when it is missing or stale, then work inside it.

python run.py                 open JupyterLab on the first notebook (its --options may follow)
python run.py test [ARGS]     run the tests, the doctests and the notebooks
python run.py COMMAND [ARGS]  run anything else, such as: wordlab ladder ought speak

WORDLAB_ENV        the environment's folder (default: .environment, beside this file)
WORDLAB_INSTALLER  micromamba, mamba, conda or python (default: the first that is found)
"""

# Standard library only: this file runs before anything is installed.
from __future__ import annotations

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PREFIX = Path(os.environ.get("WORDLAB_ENV") or ROOT / ".environment").resolve()
STAMP = PREFIX / "wordlab-stamp"
WINDOWS = os.name == "nt"
PYTHON = PREFIX / ("python.exe" if WINDOWS else "bin/python")
RATTLER = "py-rattler>=0.22,<0.31"
RATTLER_SCRIPT = """
import asyncio, sys
from rattler import VirtualPackage, install, solve

async def build(prefix, *specs):
    records = await solve(["conda-forge"], specs, virtual_packages=VirtualPackage.detect())
    await install(records, prefix, show_progress=sys.stderr.isatty())

asyncio.run(build(*sys.argv[1:]))
"""


def say(message: str) -> None:
    print(f"wordlab: {message}", file=sys.stderr, flush=True)


def recipe_digest() -> str:
    """Changes whenever the environment needs work: a new recipe, or a moved checkout."""
    recipe = b"".join((ROOT / name).read_bytes() for name in ("environment.yml", "pyproject.toml"))
    return hashlib.sha256(recipe + os.fsencode(ROOT) + os.fsencode(PREFIX)).hexdigest()


def package_specs() -> list[str]:
    dependencies = (ROOT / "environment.yml").read_text(encoding="utf-8").split("dependencies:")[1]
    return [spec.strip() for spec in re.findall(r"^\s+- ([^#\n]+)", dependencies, flags=re.MULTILINE)]


def find_installer() -> str | None:
    """The path of a conda-style installer, or None where Python has to do the job."""
    wanted = os.environ.get("WORDLAB_INSTALLER")
    if wanted == "python":
        return None
    if wanted:
        return shutil.which(wanted) or sys.exit(f"wordlab: WORDLAB_INSTALLER={wanted} is not on the PATH.")
    names = ["micromamba", "mamba", "conda", os.environ.get("MAMBA_EXE"), os.environ.get("CONDA_EXE")]
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


def step(command: list[str | Path], env: dict[str, str] | None = None) -> None:
    """Run one set-up command. Its output goes to stderr, so that ours can be piped."""
    if subprocess.run([str(part) for part in command], env=env, stdout=sys.stderr, cwd=ROOT).returncode:
        sys.exit(f"wordlab: set-up failed in {Path(command[0]).name}. Mend the cause above and run again.")


def install_with_conda(installer: str) -> None:
    # `create` would wipe what the user has added to an existing environment.
    verb = "install" if (PREFIX / "conda-meta" / "history").exists() else "create"
    channel = ["--override-channels", "--channel", "conda-forge"]
    step([installer, verb, "--yes", "--prefix", PREFIX, *channel, *package_specs()])


def install_with_python() -> None:
    tools = ROOT / ".environment-installer"
    python = tools / ("Scripts/python.exe" if WINDOWS else "bin/python")
    step([sys.executable, "-m", "venv", "--clear", tools])
    step([python, "-m", "pip", "install", "--quiet", RATTLER])
    step([python, "-c", RATTLER_SCRIPT, PREFIX, *package_specs()])
    shutil.rmtree(tools)


def activated() -> dict[str, str]:
    folders = ["", "Library/mingw-w64/bin", "Library/usr/bin", "Library/bin", "Scripts"] if WINDOWS else []
    path = [*(str(PREFIX / folder) for folder in [*folders, "bin"]), os.environ.get("PATH", "")]
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONHOME"}
    return {
        **inherited,
        "PATH": os.pathsep.join(path),
        "CONDA_PREFIX": str(PREFIX),
        "PYTHONNOUSERSITE": "1",
        "JUPYTER_PREFER_ENV_PATH": "1",
    }


def install_languages() -> None:
    """The packages of the extra "languages" are on PyPI only. wordlab works without them."""
    extra = re.search(r"^languages = \[(.*?)\]", (ROOT / "pyproject.toml").read_text(encoding="utf-8"), re.M | re.S)
    if extra:
        pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--no-deps", "--root-user-action=ignore"]
        try:
            step([*pip, *re.findall(r'"(.+?)"', extra[1])], activated())
        except SystemExit:
            say(f"could not install {extra[1]}, which other languages need. Add them with: python run.py pip install")


def ensure_environment() -> None:
    digest = recipe_digest()
    if PYTHON.exists() and STAMP.exists() and STAMP.read_text() == digest:
        return
    if PREFIX.exists() and not (PREFIX / "conda-meta").exists() and any(PREFIX.iterdir()):
        sys.exit(f"wordlab: {PREFIX} holds other files. Remove it, or set WORDLAB_ENV to a new folder.")
    say(f"building the environment in {PREFIX}. The first time, this takes a few minutes.")
    installer = find_installer()
    if installer:
        install_with_conda(installer)
    else:
        install_with_python()
    offline = ["--no-deps", "--no-build-isolation", "--no-index", "--root-user-action=ignore"]
    step([PYTHON, "-m", "pip", "install", "--quiet", *offline, "--editable", ROOT], activated())
    install_languages()
    say("compiling the solvers.")
    step([PYTHON, "-m", "wordlab.cli._warm"], activated())
    STAMP.write_text(digest)


def command_for(arguments: list[str]) -> list[str]:
    if not arguments or arguments[0].startswith("-"):
        first = min((ROOT / "notebooks").glob("*.ipynb"))
        as_root = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        start = [f"--ServerApp.root_dir={ROOT}", f"--LabApp.default_url=/lab/tree/notebooks/{first.name}"]
        start = [option for option in start if option.split("=")[0] not in " ".join(arguments)]
        return ["python", "-m", "jupyterlab", *start, *as_root, *arguments]
    if arguments[0] == "test":
        os.chdir(ROOT)
        checks = ["--doctest-modules", "--doctest-glob=*.md", "--nbval-lax", "--nbval-current-env"]
        every_core = ["--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile", "--no-loadscope-reorder"]
        return ["python", "-m", "pytest", *checks, *(arguments[1:] or every_core)]
    return arguments


def main(arguments: list[str]) -> None:
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return
    ensure_environment()
    env = activated()
    name, *rest = command_for(arguments)
    program = shutil.which(name, path=env["PATH"])
    if program is None:
        say(f"there is no command '{name}' in the environment. See: python run.py --help")
        sys.exit(127)
    if WINDOWS:  # exec there returns to the prompt while the program still runs
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is the program's to answer; run() would kill it
        sys.exit(subprocess.run([program, *rest], env=env).returncode)
    os.execve(program, [program, *rest], env)


if __name__ == "__main__":
    main(sys.argv[1:])
