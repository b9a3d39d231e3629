import re

from click.testing import CliRunner

from wordlab.cli import _lab, main


def lab(*arguments):
    return CliRunner().invoke(main, ["lab", *map(str, arguments)])


def test_an_edited_notebook_is_kept_and_an_untouched_one_is_renewed(tmp_path, monkeypatch):
    assert lab(tmp_path, "--no-open").exit_code == 0
    edited, untouched, deleted = sorted(tmp_path.glob("*.ipynb"))[:3]
    edited.write_text("mine")
    deleted.unlink()
    newer = [(path.name, b"newer") for path in (edited, untouched, deleted)]
    monkeypatch.setattr(_lab, "_originals", lambda: newer)
    assert f"Copied 2 files to {tmp_path}. Kept yours: {edited.name}." in lab(tmp_path, "--no-open").stdout
    assert [path.read_text() for path in (edited, untouched, deleted)] == ["mine", "newer", "newer"]

    (tmp_path / _lab.RECORD).write_text("[")
    newer[1] = untouched.name, b"newest"
    assert "Copied 0 files" in lab(tmp_path, "--no-open").stdout


def test_the_copies_link_to_each_other(tmp_path):
    lab(tmp_path, "--no-open")
    links = {link for path in tmp_path.glob("*.ipynb") for link in re.findall(r"\]\(([^)#]+)", path.read_text("utf-8"))}
    assert len(links) > 20 and [link for link in links if "://" not in link and not (tmp_path / link).exists()] == []


def test_it_opens_jupyterlab_on_the_folder(tmp_path, monkeypatch):
    started = []
    monkeypatch.setattr("subprocess.Popen", lambda command, **_: started.append(command))
    monkeypatch.setattr("os.execv", lambda _, command: started.append(command))
    monkeypatch.chdir(tmp_path)
    assert lab("--port=9999").exit_code == 0
    root = f"--ServerApp.root_dir={tmp_path / 'wordlab-notebooks'}"
    assert started[1][2:] == ["jupyterlab", root, "--LabApp.default_url=/lab/tree/01-start.ipynb", "--port=9999"]


def test_failures_say_what_to_do(file, tmp_path, monkeypatch):
    assert "Name another folder" in lab(file("x")).stderr
    monkeypatch.setattr("importlib.util.find_spec", lambda _: None)
    assert "pip install jupyterlab" in lab(tmp_path / "new").stderr
