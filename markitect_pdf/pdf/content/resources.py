"""Named resources, looked up by the raw operands that name them, and remembered."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..fonts.font import Font, Memo
from ..fonts.library import FontLibrary
from ..syntax.file import PdfFile
from ..syntax.objects import Dictionary, Ref, Stream
from ..syntax.parser import number
from .layers import Layers
from .shaping import Shaper
from .state import PATTERN, UNKNOWN_COLOR, Ink, color_of
from .tokens import Batch, batches

_COMPONENTS = {"DeviceGray": 1, "CalGray": 1, "DeviceRGB": 3, "CalRGB": 3, "DeviceCMYK": 4, "Pattern": PATTERN}
_SMALL_FORM = 1 << 14  # bytes; a larger one without text is a figure
_NAME = re.compile(rb"\s*/([\w-]+)\s+([\d.]*)\s*")
_MOST_REMEMBERED = 4096
_KEPT_FORM_BYTES = 1 << 18


class Form(NamedTuple):
    batches: Iterable[Batch]
    curves: int  # -1, or the number of curves in a figure that need not be interpreted
    damaged: bool


class Toolbox:
    """What the pages of one document share."""

    def __init__(self, pdf: PdfFile) -> None:
        self.pdf = pdf
        self.fonts = FontLibrary(pdf)
        self.shaper = Shaper(pdf)
        self.layers = Layers(pdf)
        self.colors: Memo[bytes, int] = Memo(color_of, _MOST_REMEMBERED)
        self.names: Memo[bytes, tuple[str, object]] = Memo(self._name, _MOST_REMEMBERED)
        self._forms: dict[Ref, Form] = {}
        self._form_bytes = 0

    def _name(self, operands: bytes) -> tuple[str, object]:
        """The last name among the operands, and the last operand."""
        if plain := _NAME.fullmatch(operands):
            return plain[1].decode(), number(plain[2]) if plain[2] else None
        values = self.pdf.parser.parse(operands)
        return next((value for value in reversed(values) if type(value) is str), ""), values[-1] if values else None

    def form(self, stream: Stream) -> Form:
        """Small forms, such as logos and plot markers, are drawn again and again: keep their tokens."""
        if stream.ref in self._forms:
            return self._forms[stream.ref]
        data = self.pdf.decode(stream)
        if len(data) <= _SMALL_FORM:
            form = Form(list(batches(data, self.pdf)), -1, stream.damaged)
        elif any(operator in data for operator in (b"Tj", b"TJ", b"BT", b"Do", b"BI")):
            return Form(batches(data, self.pdf), -1, stream.damaged)
        else:
            form = Form((), data.count(b" c"), stream.damaged)
        self._form_bytes += min(len(data), _SMALL_FORM) + 100
        if self._form_bytes > _KEPT_FORM_BYTES:
            self._forms, self._form_bytes = {}, 0
        self._forms[stream.ref] = form
        return form


class Resources:
    """A name that a form lacks is looked up in what draws the form."""

    def __init__(self, toolbox: Toolbox, source: object, outer: "Resources | None" = None) -> None:
        self._toolbox = toolbox
        self._pdf = toolbox.pdf
        self._scopes: list[Dictionary] = [self._pdf.as_dict(source), *(outer._scopes if outer else ())]
        self.fonts: Memo[bytes, tuple[Font, float]] = Memo(self._font)
        self.objects: Memo[bytes, Stream | None] = Memo(self._object)
        self.color_spaces: Memo[bytes, int] = Memo(self._color_space)
        self.inks: Memo[tuple[Ink, bytes], tuple[Ink, tuple[Font, float] | None]] = Memo(self._ink)

    def release(self) -> None:
        """The memos refer back to this object. Cutting that loop frees it without the garbage collector."""
        del self.fonts, self.objects, self.color_spaces, self.inks

    def find(self, category: str, name: str) -> object:
        for scope in self._scopes:
            if (found := self._pdf.as_dict(scope.get(category)).get(name)) is not None:
                return found
        return None

    def _font(self, operands: bytes) -> tuple[Font, float]:
        name, size = self._toolbox.names[operands]
        return self._toolbox.fonts.font(self.find("Font", name)), float(self._pdf.as_number(size, 10)) or 1e-3

    def _object(self, operands: bytes) -> Stream | None:
        return self._pdf.as_stream(self.find("XObject", self._toolbox.names[operands][0]))

    def _color_space(self, operands: bytes) -> int:
        pdf, name = self._pdf, self._toolbox.names[operands][0]
        family, detail, *_ = [*pdf.as_list(self.find("ColorSpace", name) or name), None, None]
        if pdf.as_name(family) == "ICCBased":
            return pdf.as_int(pdf.as_dict(detail).get("N"), UNKNOWN_COLOR)
        return _COMPONENTS.get(pdf.as_name(family), UNKNOWN_COLOR)

    def _ink(self, key: tuple[Ink, bytes]) -> tuple[Ink, tuple[Font, float] | None]:
        """The ink after a `gs` operator, and the font that it sets."""
        pdf, (ink, operands) = self._pdf, key
        entries = pdf.as_dict(self.find("ExtGState", self._toolbox.names[operands][0]))
        blend = pdf.as_name(next(iter(pdf.as_list(entries["BM"])), None)) if "BM" in entries else ""
        changed = (
            pdf.as_number(entries["ca"], ink.fill_alpha) if "ca" in entries else ink.fill_alpha,
            pdf.as_number(entries["CA"], ink.stroke_alpha) if "CA" in entries else ink.stroke_alpha,
            blend not in ("Normal", "Compatible") if blend else ink.blended,
            bool(pdf.as_dict(entries["SMask"])) if "SMask" in entries else ink.masked,
        )
        if changed != ink[1:5]:
            ink = Ink(ink.render_mode, *changed, *ink[5:])
        font = pdf.as_array(entries["Font"]) if "Font" in entries else ()
        return ink, (self._toolbox.fonts.font(font[0]), pdf.as_number(font[1]) or 1e-3) if len(font) == 2 else None
