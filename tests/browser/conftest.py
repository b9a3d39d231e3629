"""A real JupyterLab, started by run.py on a copy of the notebooks, and Chromium to drive it."""

import json
import os
import runpy
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

QUIET_LAB = [
    "--no-browser",
    "--ip=127.0.0.1",
    "--ServerApp.port_retries=0",
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false"},
}
QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class Lab:
    def __init__(self, page, url, folder):
        self.page, self.url, self.folder = page, url, folder

    def command(self, name, **arguments):
        self.page.evaluate("async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments])

    def run(self, notebook=None):
        """Run every cell of a notebook, by default the one that run.py opens, and return its panel."""
        self.open(notebook)
        return self.run_cells()

    def open(self, notebook):
        path = f"/lab/tree/notebooks/{notebook}?reset&" if notebook else "/?"
        self.page.goto(self.url.replace("/?", path))
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
        )

    def show(self, code):
        """Run this code as the first cell of the open notebook, and return its panel."""
        script = "(code) => jupyterapp.shell.currentWidget.model.sharedModel.cells[0].setSource(code)"
        self.page.evaluate(script, f"from wordlab import *\n{code}")
        return self.run_cells()

    def theme(self, name):
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.wait_for_selector(f"body[data-jp-theme-name='JupyterLab {name}']", state="attached")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def upload(self, button, path):
        with self.page.expect_file_chooser() as chooser:
            button.click()
        chooser.value.set_files(path)

    def run_cells(self):
        self.command("notebook:run-all-cells")
        assert self.page.locator("[data-mime-type='application/vnd.jupyter.stderr']").all_inner_texts() == []
        panel = self.page.locator(".wordlab-panel").first
        panel.scroll_into_view_if_needed()
        return panel

    def evaluate(self, expression):
        """The repr of an expression in the notebook's kernel."""
        script = """async (value) => {
            const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
            const reply = await kernel.requestExecute({ code: "", silent: true, user_expressions: { value } }).done;
            return reply.content.user_expressions.value;
        }"""
        reply = self.page.evaluate(script, expression)
        assert reply["status"] == "ok", reply
        return reply["data"]["text/plain"]

    def photograph(self, panel, name):
        """Refresh a picture of notebooks/images where WORDLAB_PICTURES names that folder."""
        if folder := os.environ.get("WORDLAB_PICTURES"):
            self.page.mouse.move(0, 0)
            size = self.page.viewport_size
            self.page.set_viewport_size({"width": 1440, "height": 1200})  # so that all of it shows
            panel.screenshot(path=f"{folder}/{name}.png")
            self.page.set_viewport_size(size)


@pytest.fixture(scope="session")
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("The browser tests need chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)


@pytest.fixture(scope="session")
def server(chromium, root, tmp_path_factory):
    folder, token = tmp_path_factory.mktemp("lab"), secrets.token_hex(16)
    shutil.copytree(root / "notebooks", folder / "notebooks")
    for name, values in SETTINGS.items():
        path = folder / "config" / "lab" / "user-settings" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(values))
    (folder / "config" / "labconfig").mkdir()
    (folder / "config" / "labconfig" / "page_config.json").write_text('{"buildCheck": false}')
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    options = [f"--port={port}", f"--IdentityProvider.token={token}", f"--ServerApp.root_dir={folder}", *QUIET_LAB]
    env = {**os.environ, "JUPYTER_CONFIG_DIR": str(folder / "config"), "JUPYTER_DATA_DIR": str(folder / "data")}
    run = runpy.run_path(root / "run.py")
    # From any other environment, run.py would first build its own.
    is_own = run["PREFIX"].resolve() == Path(sys.prefix).resolve()
    command = [root / "run.py", *options] if is_own else run["command_for"](options)[1:]
    with (folder / "lab.log").open("w") as log:
        process = subprocess.Popen([sys.executable, *command], env=env, stdout=log, stderr=log)
    try:
        for _ in range(600):
            assert process.poll() is None, (folder / "lab.log").read_text()
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}/?token={token}", folder
    finally:
        process.terminate()
        process.wait(30)


@contextmanager
def window(chromium, server):
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    context = chromium.new_context(viewport={"width": 1366, "height": 768}, permissions=["clipboard-write"])
    context.set_default_timeout(90_000)
    yield Lab(context.new_page(), *server)
    context.close()


@pytest.fixture
def lab(chromium, server):
    with window(chromium, server) as lab:
        yield lab


@pytest.fixture(scope="session")
def scratch(chromium, server):
    """One page and one kernel for all tests that `show` a panel of their own, which is far quicker than `lab`."""
    import nbformat

    notebook = nbformat.read(server[1] / "notebooks" / "01-start.ipynb", 4)
    notebook.cells = [nbformat.v4.new_code_cell()]
    nbformat.write(notebook, server[1] / "notebooks" / "scratch.ipynb")
    with window(chromium, server) as lab:
        lab.open("scratch.ipynb")
        yield lab
