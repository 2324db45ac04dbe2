"""LaTeX as outlines that need no script or font, with MathML beside them for screen readers.

Chromium's own MathML loses bold letters, alignment and the space after a function's name.
"""

import html
import re
from functools import lru_cache
from itertools import pairwise
from xml.etree import ElementTree

import ziamath

_EM, _MARGIN = 24, 1  # in the units of the outlines
_SCALE = 1.06  # brings the maths font's small letters to the height of the text's
# Inline, because the speaker view shows notes without the deck's style sheet.
_UNSEEN = "position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%)"
_REWRITES = {  # what ziamath sets badly, and another way to say it
    r"\\[lr]Vert": r"\\|",
    r"\\[lr]vert": "|",
    r"\\(mathbf|mathbb|boldsymbol) +(\w)": r"\\\1{\2}",
    r"\\mathbf\{0\}": "𝟎",
    r"\\mathbf\{1\}": "𝟏",
    r"(\\operatorname\*?\{\w+)\\[,;: ]": r"\1 ",
    r"\\tag\{([^}]*)\}": r"\\qquad\\text{(\1)}",
    r"\\(begin|end)\{equation\*?\}": "",
}
_BEFORE_A_SIGN = set("([{⟨,;=≈<>≤≥←→")

ziamath.config.svg2 = False  # no ids, which would repeat from formula to formula
ziamath.config.precision = 1


@lru_cache(maxsize=4096)
def typeset(latex: str, display: bool) -> str:
    """One formula as HTML; one that cannot be read is shown as it was typed."""
    try:
        mathml = _mathml(latex, display)
        spoken = ElementTree.tostring(mathml, "unicode", short_empty_elements=False)
        outlines = _outlines(mathml)
    except Exception:  # the parser has no error class of its own
        return f'<code class="unread-maths">{html.escape(latex)}</code>'
    kind = "maths display" if display else "maths"
    return f'<span class="{kind}">{outlines}<span style="{_UNSEEN}">{spoken}</span></span>'


def _mathml(latex: str, display: bool) -> ElementTree.Element:
    for pattern, replacement in _REWRITES.items():
        latex = re.sub(pattern, replacement, latex)
    text = ziamath.zmath.tex2mml(latex, inline=not display)
    mathml = ElementTree.fromstring(re.sub(r' xmlns="[^"]*"', "", text))
    if "\\" in "".join(mathml.itertext()):
        raise ValueError("an unknown command")
    for row in mathml.iter("mrow"):
        for before, sign in pairwise(row):
            if sign.text in ("−", "+", "±") and before.text in _BEFORE_A_SIGN:
                sign.attrib |= {"form": "prefix", "lspace": "0", "rspace": "0"}
    return mathml


def _outlines(mathml: ElementTree.Element) -> str:
    svg = ziamath.Math(mathml, size=_EM, margin=_MARGIN).svgxml()
    left, top, width, height = map(float, svg.attrib["viewBox"].split())
    slack = max(-left - _MARGIN, 0)  # an accent leaves empty room to the left of its letter
    box = left + slack, top, width - slack, height
    _, top, width, height = (side * _SCALE / _EM for side in box)
    svg.attrib = {
        "viewBox": " ".join(f"{side:.1f}" for side in box),
        "width": f"{width:.2f}em",
        "height": f"{height:.2f}em",
        "style": f"vertical-align: {-top - height:.2f}em",
        "aria-hidden": "true",
        "fill": "currentColor",
    }
    return ElementTree.tostring(svg, "unicode").replace('"black"', '"currentColor"')
