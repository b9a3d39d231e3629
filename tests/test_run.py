"""run.py's decisions. The installers are recorded, not run: .ci/run builds a real environment."""

import runpy
import shutil
import subprocess
import sys

import pytest


@pytest.fixture
def launcher(root, tmp_path, monkeypatch):
    for name in ("run.py", "environment.yml", "pyproject.toml"):
        shutil.copy(root / name, tmp_path)
    monkeypatch.delenv("WORDLAB_ENV", raising=False)
    script = runpy.run_path(str(tmp_path / "run.py"))["main"].__globals__
    script["steps"] = []

    def step(command, env=None):
        script["steps"].append([str(part) for part in command])
        for path in (script["PYTHON"], script["PREFIX"] / "conda-meta" / "history"):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()

    script.update(step=step, find_installer=lambda: "mamba")
    return script


def test_it_builds_once_then_updates_when_the_recipe_changes(launcher, tmp_path):
    launcher["ensure_environment"]()
    launcher["ensure_environment"]()
    with (tmp_path / "environment.yml").open("a") as recipe:
        recipe.write("  - seaborn >=0.13  # mine\n")
    launcher["ensure_environment"]()
    create, update = (step for step in launcher["steps"] if step[0] == "mamba")
    assert (create[1], update[1], update[-1]) == ("create", "install", "seaborn >=0.13")
    assert "--override-channels" in create
    assert "nodefaults" not in create


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal in place of Ctrl+C")
def test_on_windows_the_program_outlives_ctrl_c(root):
    program = "import os, time; os.kill(os.getppid(), 2); time.sleep(0.6); exit(7)"
    script = (
        "import run, signal, sys; signal.signal(2, signal.default_int_handler); "
        f"run.WINDOWS, run.ensure_environment = True, list; run.main([sys.executable, '-c', {program!r}])"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=root).returncode == 7


def test_the_languages_come_from_pypi_and_may_fail(launcher, tmp_path, capsys):
    (tmp_path / "pyproject.toml").write_text('languages = ["one>=2,<3", "two"]\n')
    launcher["install_languages"]()
    assert launcher["steps"][0][-2:] == ["one>=2,<3", "two"]
    launcher["step"] = lambda *_: sys.exit("offline")
    launcher["install_languages"]()
    assert "could not install" in capsys.readouterr().err


def test_it_leaves_a_folder_of_other_files_alone(launcher):
    launcher["PREFIX"].mkdir()
    (launcher["PREFIX"] / "thesis.txt").touch()
    with pytest.raises(SystemExit, match="holds other files"):
        launcher["ensure_environment"]()
    assert launcher["steps"] == []
