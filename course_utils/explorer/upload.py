"""A button that brings a student's own file to the notebook's folder."""

from itertools import count
from os import PathLike
from pathlib import Path, PureWindowsPath
from typing import Any

import anywidget
import traitlets
from IPython.display import display

from course_utils.explorer.live import asset
from course_utils.explorer.notebook import show_widget
from course_utils.explorer.still import without_kernel_html

LARGEST_UPLOAD = 200_000_000
_FOLDER = Path("uploads")


class _Button(anywidget.AnyWidget):
    """Sends a file in pieces: ipywidgets' own drops one over 10 MB without a word."""

    _esm = asset("keys.js", "upload.js")
    limit = traitlets.Int(LARGEST_UPLOAD).tag(sync=True)
    status = traitlets.Unicode().tag(sync=True)


class OwnFile:
    """`.path` is the path given, until another file is uploaded with the button.

    Uploads are kept in `uploads/` beside the notebook, and never replace a file there.
    """

    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path)
        self._received = bytearray()

    def __repr__(self) -> str:
        return f"<OwnFile {self.path.name}>"

    def _ipython_display_(self) -> None:
        button = _Button(status=f"Using {self.path.name}.")
        button.on_msg(self._receive)
        show_widget(button)
        text = without_kernel_html("Run this cell for an upload button.")
        display({"text/html": text, "text/plain": repr(self)}, raw=True)

    def _receive(self, button: _Button, piece: dict[str, Any], buffers: list[memoryview]) -> None:
        if piece["start"] == 0:
            self._received.clear()
        for buffer in buffers:
            self._received += buffer
        if len(self._received) < piece["size"]:
            button.send({"next": len(self._received)})
            return
        try:
            self.path = _keep(PureWindowsPath(piece["name"]).name, self._received)
            news = (
                f'Saved as "{self.path.as_posix()}". Now run the cells below. '
                "To keep using it after this cell runs again, put that path in the line above."
            )
        except OSError as error:
            news = f"{piece['name']} could not be saved: {error.strerror}."
        self._received = bytearray()
        button.status = ""
        button.status = news


def _keep(name: str, content: bytearray) -> Path:
    _FOLDER.mkdir(exist_ok=True)
    wanted = _FOLDER / name
    names = (wanted.with_stem(f"{wanted.stem} ({n})") if n > 1 else wanted for n in count(1))
    path = next(path for path in names if not path.exists())
    with path.open("xb") as file:
        file.write(content)
    return path
