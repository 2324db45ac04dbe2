"""From cells to slides, and what `course slides` refuses."""

import html
import re

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from course_utils.cli import course
from course_utils.explorer.still import WIDGET_VIEW, without_kernel_html
from course_utils.publish import installed
from course_utils.publish.cells import CellWriter
from course_utils.publish.markup import markdown_html
from course_utils.publish.maths import typeset
from course_utils.publish.slides import slides_html

STILL = without_kernel_html("A still.", '<img class="course-still" alt="A plot" src="data:,">')
FIGURE = [{WIDGET_VIEW: {"model_id": "1"}, "text/plain": ""}, {"text/html": STILL}]


def parsed(text):
    return BeautifulSoup(text, "html.parser")


def marked(kind, cell):
    cell.metadata["slideshow"] = {"slide_type": kind}
    return cell


def showing(source, *bundles):
    return new_code_cell(source, outputs=[new_output("display_data", data) for data in bundles])


def slides_of(*cells, live=False):
    return parsed(slides_html(cells, CellWriter(live=live))).select("section")


def words(slides, part=".content"):
    return [" ".join(slide.select_one(part).text.split()) for slide in slides]


def test_slide_types_say_where_each_cell_goes():
    slides = slides_of(
        marked("notes", new_markdown_cell("Welcome")),
        marked("slide", new_markdown_cell("# One")),
        marked("skip", new_code_cell("hidden = 1")),
        marked("notes", new_markdown_cell("Say this")),
        marked("-", new_code_cell("shown = 2")),
        new_markdown_cell("## Added"),
        marked("subslide", new_markdown_cell("Two")),
        marked("fragment", new_markdown_cell("later")),
    )
    assert words(slides) == ["One shown = 2 Added", "Two later"]
    assert words(slides, ".notes") == ["Welcome Say this", ""]
    assert slides[1].select_one(".fragment").text.strip() == "later"


def test_an_unmarked_notebook_splits_at_headings_and_second_pictures():
    slides = slides_of(
        new_markdown_cell("# One\n\n```\n# a comment\n```\n\n## Two\n\n#### Small"),
        new_code_cell("import numpy as np\n%matplotlib inline"),
        showing("first()", {"image/png": "AAAA"}),
        showing("second()", {"image/png": "AAAA"}),
        new_markdown_cell("## Three"),
        showing("third()", {"image/png": "AAAA"}),
    )
    assert words(slides) == ["One # a comment", "Two Small first()", "second()", "Three third()"]


def test_words_between_two_pictures_do_not_put_them_on_one_slide():
    first, second = (showing(source, {"image/png": "AAAA"}) for source in ("first()", "second()"))
    slides = slides_of(first, new_markdown_cell("Between"), second)
    assert words(slides) == ["first() Between", "second()"]


@pytest.mark.parametrize("live", [True, False])
def test_a_figure_shows_once_without_its_code(live):
    [slide] = slides_of(marked("slide", showing("figures.plot()", *FIGURE)), live=live)
    assert [part.name for part in slide.select("script, img")] == ["script" if live else "img"]
    assert words([slide]) == [""]


def test_outputs_stay_text_and_warnings_are_left_out():
    text = "<i>cost</i> in $ and $"
    outputs = [
        new_output("stream", name="stdout", text=text[:5]),
        new_output("stream", name="stdout", text=text[5:]),
        new_output("stream", name="stderr", text="/home/me/code.py: a warning"),
        new_output("display_data", {"text/plain": text}),
        new_output("error", ename="KeyError", evalue=text, traceback=["/home/me/code.py"]),
    ]
    cell = parsed(CellWriter().html(new_code_cell(f"'{text}'", outputs=outputs)))
    shown = [part.text.strip() for part in cell.select("pre")]
    assert shown == [f"'{text}'", text, text, f"KeyError: {text}"]


@pytest.mark.parametrize(
    ("text", "where"),
    [
        ("## The cost $g_1 * g_2$", "h2"),
        ("| a | b |\n|--|--|\n| 1 | $|x| + \\|y\\|$ |", "td:last-child"),
        ("<details><summary>Is $a<b$?</summary>\n\nYes.\n\n</details>", "summary"),
        ("<details><summary>Answer</summary>\n\nIt is $x$.\n\n</details>", "details > p"),
        ("$$\nx\n- y\n$$", "p"),
        ("\\begin{equation}x\\end{equation}", "p"),
    ],
)
def test_maths_is_typeset_wherever_it_stands(text, where, tmp_path):
    page = parsed(markdown_html(text, {}, tmp_path))
    assert len(page.select(f"{where} .maths svg")) == len(page.select("math")) == 1
    assert "$" not in page.text


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("From $5 to $10.", "From $5 to $10."),
        ("\\$x\\$", "$x$"),
        ("`$x$`", "$x$"),
        ("```python\nprint('$x$')\n```", "print('$x$')"),
        ("    $x<y$", "$x<y$"),
    ],
)
def test_other_dollars_are_left_alone(text, shown):
    assert parsed(markdown_html(text, {})).text.strip() == shown


@pytest.mark.parametrize(
    ("latex", "spoken", "rows"),
    [
        (r"C^\top \mathbf{x} + \mathbf w = \mathbf{0}", "C⊤𝐱+𝐰=𝟎", 0),
        (r"\begin{bmatrix} 2 & 1 \\ 1 & -2 \end{bmatrix}", "[211−2]", 2),
        (r"\begin{aligned} a &= b \\ &< c \end{aligned}", "a=b<c", 2),
        (r"\operatorname{softmax}(s)", "softmax(s)", 0),
        (r"\operatorname*{arg\,min}_k x", "argminkx", 0),
        (r"\underbrace{ab}_{\text{both}}", "ab⏟both", 0),
    ],
)
def test_a_formula_has_outlines_to_see_and_mathml_to_hear(latex, spoken, rows):
    formula = parsed(typeset(latex, True))
    assert "".join(formula.math.text.split()) == spoken
    assert len(formula.select("mtr")) == rows
    assert len(formula.select("svg path")) >= len(spoken)


def test_a_sign_after_a_bracket_is_not_spaced_like_a_subtraction():
    def width(latex):
        return float(re.search(r'width="([\d.]+)em', typeset(latex, False))[1])

    assert width("(-1)") == pytest.approx(width("({-1})"), abs=0.1)
    assert width("(-1)1") < width("(1-1)") - 0.2


@pytest.mark.parametrize("latex", [r"\nosuchcommand{x}", r"\left( x^", r"\frac{<b>}"])
def test_a_formula_that_cannot_be_read_shows_as_typed(latex):
    assert typeset(latex, False) == f'<code class="unread-maths">{html.escape(latex)}</code>'


def test_links_to_notebooks_go_to_their_pages():
    text = "[a](a.ipynb#Top) [b](b.ipynb) [c](https://example.org/c.ipynb)"
    links = parsed(markdown_html(text, {"a.ipynb": "a.html"})).select("a")
    assert [link["href"] for link in links] == ["a.html#Top", "https://example.org/c.ipynb"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("99", None, "There is no lesson '99'"),
        ("talk.ipynb", None, "There is no file talk.ipynb"),
        ("talk.pdf", b"%PDF", "talk.pdf is not a notebook"),
        ("talk.ipynb", b'{"cells": [', "not a notebook that Jupyter can read"),
        ("talk.ipynb", b"[1]", "not a notebook that Jupyter can read"),
        ("talk.ipynb", b"\xff\xfe", "not a notebook that Jupyter can read"),
        ("talk.ipynb", b'{"cells":[],"metadata":{},"nbformat":4,"nbformat_minor":5}', "no cells"),
    ],
)
def test_what_cannot_be_presented_is_refused(name, content, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    if content:
        (tmp_path / name).write_bytes(content)
    result = CliRunner().invoke(course, ["slides", name, "--no-browser"])
    assert result.exit_code == 1
    assert message in result.output


@pytest.mark.parametrize("arguments", [["slides", "1"], ["export", "site"]])
def test_missing_packages_are_named_with_the_cure(arguments, monkeypatch):
    monkeypatch.setattr(installed, "find_spec", lambda name: None)
    result = CliRunner().invoke(course, arguments)
    assert result.exit_code == 1
    assert re.search(r"pip install (voila )?sphinx-revealjs ziamath", result.output)
