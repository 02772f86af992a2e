"""Page labels: the numbers that are printed on pages, such as `iv` or `A-5`."""

from bisect import bisect_right

from ..syntax.file import PdfFile
from . import trees

_ROMAN = (
    (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"),
    (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
)  # fmt: skip
_LARGEST_SPELLED = 5000  # letters and Roman numerals grow with their value


def _numeral(style: str, value: int) -> str:
    if style not in ("r", "R", "a", "A") or not 0 < value <= _LARGEST_SPELLED:
        return str(value) if style else ""
    text = ""
    if style in "aA":
        text = chr(97 + (value - 1) % 26) * ((value + 25) // 26)
    else:
        for amount, letters in _ROMAN:
            text, value = text + letters * (value // amount), value % amount
    return text.upper() if style.isupper() else text


class Labels:
    def __init__(self, pdf: PdfFile) -> None:
        self._pdf = pdf
        found = trees.entries(pdf, pdf.catalog.get("PageLabels"), "Nums")
        self._ranges = {key: value for key, value in found if type(key) is int}
        self._starts = sorted(self._ranges)

    def label(self, number: int) -> str | None:
        """None if the document gives the page no label."""
        at = bisect_right(self._starts, number - 1)
        if not at:
            return None
        pdf, start = self._pdf, self._starts[at - 1]
        entries = pdf.as_dict(self._ranges[start])
        numeral = _numeral(pdf.as_name(entries.get("S")), pdf.as_int(entries.get("St"), 1) + number - 1 - start)
        return pdf.as_text(entries.get("P"))[:256] + numeral or None
