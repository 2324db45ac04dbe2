"""Python source, highlighted in JupyterLab's own colours."""

import textwrap

from course_utils.console import printable


class Listing:
    def __init__(self, source: str) -> None:
        self.source = textwrap.dedent(source)

    def __repr__(self) -> str:
        return self.source

    def __str__(self) -> str:
        return printable(repr(self))

    def _repr_markdown_(self) -> str:
        return f"````python\n{self.source}````"
