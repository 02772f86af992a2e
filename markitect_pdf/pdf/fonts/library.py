"""The fonts of one document, each built once."""

from ..syntax.file import PdfFile
from ..syntax.objects import Ref
from .font import Font
from .simple import SimpleFont

_MOST_FONTS = 256  # kept at a time: merged files bring new fonts on every page
_COST = 200  # of building a font, in operators


class FontLibrary:
    def __init__(self, pdf: PdfFile) -> None:
        self._pdf = pdf
        self._fonts: dict[object, tuple[Font, object]] = {}

    def font(self, source: object) -> Font:
        """A font that is missing is stood in for by Helvetica, and marked as damaged."""
        key = source if type(source) is Ref else id(source)
        if key not in self._fonts:
            if len(self._fonts) >= _MOST_FONTS:
                del self._fonts[next(iter(self._fonts))]
            self._fonts[key] = self._build(source), source  # holding the source keeps its id unique
        return self._fonts[key][0]

    def _build(self, source: object) -> Font:
        pdf = self._pdf
        pdf.budget.spend(_COST)
        entries = pdf.as_dict(source)
        if "DescendantFonts" in entries or pdf.as_name(entries.get("Subtype")) == "Type0":
            from .composite import CompositeFont

            return CompositeFont(pdf, entries)
        font = SimpleFont(pdf, entries)
        font.damaged |= not entries
        return font
