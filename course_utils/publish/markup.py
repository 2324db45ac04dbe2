"""A markdown cell as HTML, read as JupyterLab reads it: the maths is lifted out first."""

import base64
import html
import mimetypes
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from nbconvert.filters.markdown_mistune import InvalidNotebook, IPythonRenderer, MarkdownWithMath

from course_utils.publish.maths import typeset

CODE = r"(?P<ticks>`+|~~~+).*?(?P=ticks)"
_CODE_OR_MATHS = re.compile(
    rf"{CODE}|\\\$"
    r"|\$\$(?P<display>.+?)\$\$"
    r"|(?P<environment>\\begin\{(?P<name>[a-z]+\*?)\}.+?\\end\{(?P=name)\})"
    r"|\$(?P<inline>(?:\\.|[^$\\\n]|\n(?!\n))+)\$(?!\d)",
    re.DOTALL,
)
_MARK = "\ue000(\\d+)\ue001"  # where a formula was, in characters that markdown leaves alone
_LITERAL_OR_MARK = re.compile(rf"<code.*?</code>|<[^>]*>|{_MARK}([.,;:?)]*)", re.DOTALL)
_SOURCE = re.compile(r"""(<img\b[^>]*?\ssrc=["'])([^"']+)""")


class _Renderer(IPythonRenderer):
    links: Mapping[str, str]

    def link(self, text: str, url: str, title: str | None = None) -> str:
        """A link to a notebook goes to its page, or is plain text if it has none."""
        notebook, mark, place = url.partition("#")
        if not notebook.endswith(".ipynb") or "://" in url:
            return super().link(text, url, title)
        if notebook not in self.links:
            return text
        return super().link(text, self.links[notebook] + mark + place, title)

    def heading(self, text: str, level: int, **_: Any) -> str:
        name = "-".join(re.sub(rf"<[^>]*>|{_MARK}", "", text).replace('"', "").split())
        return f'<h{level} id="{name}">{text}</h{level}>\n'

    def image(self, text: str, url: str, title: str | None = None) -> str:
        try:
            return super().image(text, url, title)
        except InvalidNotebook:  # its attachment is gone
            return text

    def inline_math(self, body: str) -> str:
        """Dollars that were not lifted out are prices."""
        return f"${html.escape(body)}$"


def markdown_html(
    text: str,
    links: Mapping[str, str],
    folder: Path | None = None,
    attachments: dict[str, Any] | None = None,
) -> str:
    """`links` maps notebooks' names to addresses. Pictures are embedded, from `folder`."""
    formulas: list[re.Match[str]] = []

    def lift(found: re.Match[str]) -> str:
        if not (found["display"] or found["environment"] or found["inline"]):
            return found[0]
        formulas.append(found)
        return f"\ue000{len(formulas) - 1}\ue001"

    def put_back(found: re.Match[str]) -> str:
        if found[1] is None:
            return re.sub(_MARK, lambda mark: html.escape(formulas[int(mark[1])][0]), found[0])
        formula = formulas[int(found[1])]
        if not formula["inline"]:
            return typeset(formula["display"] or formula["environment"], True) + found[2]
        return f'<span class="unbroken">{typeset(formula["inline"], False)}{found[2]}</span>'

    renderer = _Renderer(escape=False, attachments=attachments)
    renderer.links = links
    lifted = _CODE_OR_MATHS.sub(lift, text.replace("\ue000", ""))
    page = _LITERAL_OR_MARK.sub(put_back, MarkdownWithMath(renderer=renderer).render(lifted))
    return _SOURCE.sub(lambda found: found[1] + _embedded(found[2], folder), page)


def _embedded(source: str, folder: Path | None) -> str:
    kind = mimetypes.guess_type(source)[0] or ""
    if folder is None or ":" in source or not kind.startswith("image/"):
        return source
    try:
        content = (folder / unquote(html.unescape(source))).read_bytes()
    except OSError:
        return source
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
