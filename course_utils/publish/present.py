"""A notebook as a live deck: Voilà runs it and its widgets, inside the course's slides."""

import html
import logging
import mimetypes
import tempfile
import threading
import webbrowser
from pathlib import Path
from typing import Any

import click
import nbformat
from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.base.handlers import JupyterHandler
from markupsafe import Markup
from nbformat import NotebookNode
from tornado import web
from traitlets.config import Config
from voila.app import Voila

from course_utils.publish.cells import CellWriter
from course_utils.publish.lessons import CourseError, find_lesson
from course_utils.publish.slides import slides_html, title_of
from course_utils.publish.source import as_bytes, read_source
from course_utils.publish.theme import WEB, assets, render


def present(wanted: str, port: int, browser: bool) -> None:
    """Serve a lesson, or the notebook at the path `wanted`, until stopped."""
    path = Path(wanted)
    if path.suffix.lower() == ".ipynb":
        _check_notebook(path)
        _serve(path.absolute(), port, browser)
        return
    if path.suffix:
        raise CourseError(f"{wanted} is not a notebook. Give an .ipynb file, or a lesson's number.")
    lesson = find_lesson(wanted)
    # A lesson may write files, which do not belong in the installed course.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, lesson.notebook.name)
        path.write_bytes(as_bytes(read_source(lesson.source)))
        _serve(path, port, browser)


def _check_notebook(path: Path) -> None:
    if not path.is_file():
        raise CourseError(f"There is no file {path}. Give its path from {Path.cwd()}.")
    try:
        cells = nbformat.reads(path.read_text(encoding="utf-8"), 4).cells
    except (ValueError, AttributeError, TypeError, nbformat.ValidationError):
        raise CourseError(f"{path} is not a notebook that Jupyter can read.") from None
    if not cells:
        raise CourseError(f"{path} has no cells to show.")


def _serve(path: Path, port: int, browser: bool) -> None:
    deck = _Deck(path)
    config = Config()
    config.Voila = Config(
        notebook_path=str(path),
        ip="127.0.0.1",
        port=port,
        auto_token=True,
        log_level="ERROR",
        config_file_paths=[],  # Voilà would run a voila.py that lay in the current folder
        tornado_settings={"allow_remote_access": False},
    )
    config.VoilaConfiguration = Config(
        allow_template_override="NO",
        allow_theme_override="NO",
        attempt_fix_notebook=False,
        extension_denylist=["jupyterlab-jupytext"],
        file_allowlist=[],  # Voilà would serve the folder's pictures without the token
        kernel_spec_manager_class=_ThisPython,
        prelaunch_hook=_prepare,
        show_tracebacks=True,
    )
    config.VoilaExecutor = Config(allow_errors=True)
    # Functions, since a configuration copies a method along with its object.
    filters = {"deck_title": lambda nb: deck.title(nb), "deck_slides": lambda nb: deck.slides(nb)}
    config.VoilaExporter = Config(template_file="live.html.j2", filters=filters)
    logging.getLogger("tornado.general").setLevel(logging.ERROR)  # it warns of Jupyter's settings
    server = _Server(config=config)
    server.deck, server.wants_browser = deck, browser
    server.initialize([])
    server.template_paths.insert(0, str(WEB))
    server.start()


def _prepare(request: JupyterHandler, notebook: NotebookNode, cwd: str) -> None:
    """Each load of the page runs a fresh copy of the notebook, as it is on disk now."""
    request.xsrf_token  # noqa: B018 - sets the cookie with which a closing page stops its kernel
    notebook.metadata.kernelspec = NotebookNode(name="python3", language="python", display_name="")


class _ThisPython(KernelSpecManager):
    """Knows only the kernel of the Python that the course is installed in."""

    def _kernel_dirs_default(self) -> list[str]:
        return []

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        spec.argv = [*spec.argv, "--IPKernelApp.log_level=ERROR"]
        return spec


class _Deck:
    """What the template asks for, and the stills of the latest run for the speaker view."""

    def __init__(self, path: Path) -> None:
        self._path, self._cells = path, list[NotebookNode]()
        self.assets = assets()

    def title(self, notebook: NotebookNode) -> str:
        return title_of(notebook.cells, self._path.stem)

    def slides(self, notebook: NotebookNode) -> Markup:
        self._cells = notebook.cells
        for number, cell in enumerate(notebook.cells, start=1):
            for output in cell.get("outputs", []):
                if output.output_type == "error":
                    click.echo(f"Cell {number} failed. {output.ename}: {output.evalue}", err=True)
        return slides_html(self._cells, CellWriter(folder=self._path.parent, live=True))

    def preview(self) -> Markup:
        slides = slides_html(self._cells, CellWriter(folder=self._path.parent))
        return render("deck", title="Preview", slides=slides)


class _Files(JupyterHandler):
    @web.authenticated
    def get(self, name: str) -> None:
        deck = self.settings["voila"].deck
        if name == "preview":
            self.finish(str(deck.preview()))
        elif name in deck.assets:
            kind = mimetypes.MimeTypes().guess_type(name)[0] or "application/octet-stream"
            self.set_header("Content-Type", kind)
            self.finish(deck.assets[name])
        else:
            raise web.HTTPError(404)


class _Server(Voila):
    deck: _Deck
    wants_browser: bool

    def init_handlers(self) -> list[Any]:
        return [(r"/(preview|assets/.+)", _Files), *super().init_handlers()]

    def launch_browser(self) -> None:
        """Called once the port is known. Voilà's own leaves the token out."""
        click.echo(f"The slides are at {self.display_url}")
        click.echo("F fills the screen, S opens the speaker's notes. Ctrl+C here stops.")
        if self.wants_browser:
            # By way of a private file, since other users can read a browser's command line.
            door = Path(self.connection_dir, "open.html")
            address = html.escape(self.display_url)
            door.write_text(f'<meta http-equiv="refresh" content="0; url={address}">', "utf-8")
            threading.Thread(target=webbrowser.open, args=[door.as_uri()], daemon=True).start()
