"""A real JupyterLab in headless Chromium, for the browser tests and the benchmarks."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
from playwright.sync_api import expect, sync_playwright

CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
COURSE = [sys.executable, "-c", "from course_utils.cli import course; course()"]
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        yield browser
        browser.close()


@contextmanager
def serving(command, address=r"http://127\.0\.0\.1:\d+/\S*token=\w+"):
    """Run a server with empty Jupyter settings, and give the address that it prints."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        private = {f"JUPYTER_{kind}_DIR": home for kind in ("CONFIG", "DATA", "RUNTIME")}
        log = Path(home, "log")
        with log.open("wb") as out:
            server = subprocess.Popen(command, stdout=out, stderr=out, env=os.environ | private)
        try:
            deadline = time.monotonic() + 120
            while not (
                (found := re.search(address, log.read_text("utf-8", "replace")))
                and _listening(urlsplit(found[0]).port)  # JupyterLab prints before it listens
            ):
                assert server.poll() is None, log.read_text("utf-8", "replace")
                assert time.monotonic() < deadline, "the server did not start"
                time.sleep(0.1)
            yield found[0]
        finally:
            server.terminate()
            server.wait(30)


def _listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Lab:
    """A running JupyterLab on `folder`."""

    OPTIONS = ("--no-browser", "--expose-app-in-browser", "--ServerApp.port_retries=200")

    def __init__(self, address, folder):
        self.root, self.token = re.match(r"(http://[^/]+).*token=(\w+)", address).groups()
        self.folder = folder

    def write(self, name, *cells):
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        return name

    def open(self, page, name):
        page.goto(f"{self.root}/lab/tree/{name}?reset&token={self.token}")
        page.wait_for_function(
            """name => {
                const panel = window.jupyterapp?.shell.currentWidget;
                return panel?.context?.path === name
                    && panel.sessionContext.session?.kernel?.status === "idle";
            }""",
            arg=name,
            timeout=90_000,
        )
        page.evaluate("jupyterapp.shell.collapseLeft()")


@contextmanager
def course_lab(folder):
    with serving([*COURSE, "lab", str(folder), *Lab.OPTIONS]) as address:
        yield Lab(address, folder)


def command(page, name):
    page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)


def run(page, code):
    """Make `code` the one cell of the open notebook, and run it."""
    page.evaluate(
        "code => jupyterapp.shell.currentWidget.content.widgets[0].model.sharedModel.source = code",
        f"from course_utils import figures\n{code}",
    )
    command(page, "notebook:run-all-cells")


def show(page, figure):
    run(page, f"shown = figures.{figure}\nshown")
    expect(page.locator(".course-picture")).to_have_attribute("data-lossless", "true")


def ask_kernel(page, expression):
    """The repr of a Python expression, in the open notebook's kernel."""
    answer = page.evaluate(
        """async expression => {
            const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
            const request = {code: "", silent: true, user_expressions: {expression}};
            return (await kernel.requestExecute(request).done).content.user_expressions.expression;
        }""",
        expression,
    )
    assert answer["status"] == "ok", answer
    return answer["data"]["text/plain"]
