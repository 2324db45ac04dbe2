"""What one cell holds: nothing, text, or a number in one of the ways that people write them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

NO_LABEL = {"", "na", "n/a", "n.a.", "#n/a", "#na", "<na>", "nan", "null", "?", "\\n"}
NO_NUMBER = NO_LABEL | {
    *("-", "--", "---", "–", "—", ".", "..", "...", "none", "nil", "missing", "unknown"),
    *("nd", "n.d.", "n/d", "k.a.", "#nv", "#div/0!", "#value!", "#ref!", "#num!", "#name?"),
}
CURRENCY = r"(?:US|R|A|C)?\$|[€£¥₹]|EUR|USD|GBP|CHF|kr|zł"
UNIT = (
    rf"{CURRENCY}|[%‰]|°\s?[CF]?|[kcmµμn]?m[²³]?|[kmµμ]?g|[mcd]?[lL]|lbs?|oz|in|ft|mi|m?s|sec|min"
    r"|h|hrs?|days?|years?|yrs?|km/h|m/s|mph|k?cal|k?J|k?Wh?|m?V|[kMG]?Hz|[hk]?Pa|bpm|ppm|[kMG]B"
)
GROUPING = " '’\u00a0\u202f\u2009"
NUMBER = re.compile(
    rf"'?(?P<open>\()?(?P<sign>[-+−–])?(?:(?P<before>{CURRENCY})\s?)?(?P<late_sign>[-−])?"
    rf"(?P<digits>(?P<mantissa>[.,]?[0-9](?:[0-9.,{GROUPING}]*[0-9])?\.?)(?P<power>[eE][-+]?[0-9]+)?)"
    rf"\s?(?P<after>{UNIT})?(?(open)\))"
)
WRITTEN_WITH = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}([{other}{GROUPING}]\d{{3}})+|[1-9]\d?(,\d\d)+,\d{{3}}(?!,))"
        rf"([{mark}]\d*)?"
    )
    for mark, other in (".,", ",.")
}
TO_PYTHON = {
    ".": str.maketrans("．", ".", "," + GROUPING),
    ",": str.maketrans(",", ".", ".．" + GROUPING),
}
SHAPE = str.maketrans("12345678１２３４５６７８９０．－", "9" * 17 + "0.-")
ACCOUNTING_ZERO = re.compile(rf"({CURRENCY})\s*-|-\s*({CURRENCY})")


class Form(NamedTuple):
    """How a number is written. `readings` maps each decimal mark that fits to the mark to read."""

    readings: dict[str, str]
    ambiguous: bool
    unit: str
    sign: int
    digits: slice

    def values(self, cells: list[str], mark: str) -> list[float]:
        """The numbers in `cells`, which all have this form."""
        digits = "\0".join([cell[self.digits] or "0" for cell in cells])
        plain = digits.translate(TO_PYTHON[self.readings[mark]]).split("\0")
        return [self.sign * float(number) for number in plain]

    def value(self, cell: str, mark: str) -> float:
        return self.values([cell], mark)[0]


def fold(text: str) -> str:
    """`text` without the differences of case and spacing that a reader overlooks."""
    return " ".join(unicodedata.normalize("NFKC", text).replace("\u200b", "").casefold().split())


def bare(text: str) -> str:
    """`text` folded, and without accents or the marks that join words.

    >>> bare("# Espèce_ID:"), bare("A+")
    ('especeid', 'a+')
    """
    return re.sub(r"[\u0300-\u036f\s_.:#*]|\b-\b", "", unicodedata.normalize("NFD", fold(text)))


def form_of(cell: str) -> Form | None:
    """How the number in `cell` is written, or None if it holds no number.

    >>> form_of("3.750").ambiguous, form_of("0.750").ambiguous, form_of("12,5 %").unit
    (True, False, '%')
    """
    return _form_of_shape(cell.translate(SHAPE)) if len(cell) < 60 else None


def group_by_form(cells: Sequence[str]) -> list[tuple[Form, list[int]]]:
    """Each way in which numbers are written among `cells`, with their positions."""
    positions = defaultdict(list)
    for i, shape in enumerate("\0".join(cells).translate(SHAPE).split("\0")):
        positions[shape].append(i)
    return [(form, rows) for rows in positions.values() if (form := form_of(cells[rows[0]]))]


def is_number(cell: str) -> bool:
    return form_of(cell) is not None


def is_text(cell: str) -> bool:
    return not is_number(cell) and cell.lower() not in NO_NUMBER


@lru_cache(maxsize=20_000)
def _form_of_shape(shape: str) -> Form | None:
    """A million numbers come in a few dozen shapes, such as 99.9, so each is studied once."""
    if zero := ACCOUNTING_ZERO.fullmatch(shape):
        return Form({".": ".", ",": ","}, False, zero[1] or zero[2], 1, slice(0))
    match = NUMBER.fullmatch(shape)
    if match is None:
        return None
    mantissa = match["mantissa"]
    readings = {mark: mark for mark, pattern in WRITTEN_WITH.items() if pattern.fullmatch(mantissa)}
    if not readings:
        return None
    marked = "." in mantissa or "," in mantissa
    if match["power"]:  # never has thousands, so its mark is the decimal one whatever the file's
        if mantissa.count(".") + mantissa.count(",") > 1:
            return None
        readings = dict.fromkeys(".,", "," if "," in mantissa else ".")
    negative = match["open"] or match["late_sign"] or match["sign"] not in (None, "+")
    return Form(
        readings,
        ambiguous=marked and len(readings) == 2 and not match["power"],
        unit=match["before"] or match["after"] or "",
        sign=-1 if negative else 1,
        digits=slice(*match.span("digits")),
    )
