"""Named resources, looked up by the raw operands that name them, and remembered."""

import re
from collections.abc import Iterable
from math import dist
from typing import Any, NamedTuple

from ..fonts.font import Font, Memo
from ..fonts.library import FontLibrary
from ..syntax.file import PdfFile
from ..syntax.objects import Dictionary, Ref, Stream
from ..syntax.parser import number
from .colors import MOST_COLORS, PATTERN, ColorSpace, color_space, device_color, plain_components
from .layers import Layers
from .paths import count_curves
from .shaping import Shaper
from .state import DARKENING, NORMAL, OTHER_BLEND, Ink
from .tokens import Batch, batches

_ALPHAS = {"ca": "fill_alpha", "CA": "stroke_alpha"}
_BLENDS = {"Normal": NORMAL, "Compatible": NORMAL, "Multiply": DARKENING, "Darken": DARKENING}
_DEEPEST_STENCIL = 2  # forms within forms
_SMALL_FORM = 1 << 14  # bytes; a larger one without text is a figure
_NAME = re.compile(rb"\s*/([\w-]+)\s+([\d.]*)\s*")
_SOLID = re.compile(rb"\[\s*\]")
_MOST_REMEMBERED, _MOST_IMAGES = 4096, 64
_KEPT_FORM_BYTES = 1 << 18


class Form(NamedTuple):
    batches: Iterable[Batch]
    curves: int  # -1, or the number of curves in a figure that need not be interpreted
    flaw: str


class Parameters(NamedTuple):
    """What a `gs` operator sets (ISO 32000, 8.4.5)."""

    ink: Ink
    font: tuple[Font, float] | None
    stroke: dict[str, Any]  # fields of `Stroke`
    mask: Stream | None  # a soft mask that may have text in it


class Toolbox:
    """What the pages of one document share."""

    def __init__(self, pdf: PdfFile) -> None:
        self.pdf = pdf
        self.fonts = FontLibrary(pdf)
        self.shaper = Shaper(pdf)
        self.layers = Layers(pdf)
        self.colors = color_space(device_color)
        self.dashes: Memo[bytes, bool] = Memo(lambda operands: not _SOLID.search(operands), _MOST_REMEMBERED)
        self.names: Memo[bytes, tuple[str, object]] = Memo(self._name, _MOST_REMEMBERED)
        self.flat_colors: Memo[Stream | bytes, int | None] = Memo(self._flat_color, _MOST_IMAGES)
        self.opaque_parts: Memo[Stream | bytes, bytes] = Memo(self._opaque_part, _MOST_IMAGES)
        self.solid_tiles: dict[Ref, bool] = {}
        self._forms: dict[Ref, Form] = {}
        self._form_bytes = 0

    def _name(self, operands: bytes) -> tuple[str, object]:
        """The last name among the operands, and the last operand."""
        if plain := _NAME.fullmatch(operands):
            return plain[1].decode(), number(plain[2]) if plain[2] else None
        values = self.pdf.parser.parse(operands)
        return next((value for value in reversed(values) if type(value) is str), ""), values[-1] if values else None

    def _flat_color(self, image: Stream | bytes) -> int | None:
        from .samples import flat_color

        return flat_color(self.pdf, image)

    def _opaque_part(self, image: Stream | bytes) -> bytes:
        from .samples import opaque_part

        return opaque_part(self.pdf, image)

    def form(self, stream: Stream) -> Form:
        """Small forms, such as logos and plot markers, are drawn again and again: keep their tokens."""
        if stream.ref in self._forms:
            return self._forms[stream.ref]
        data = self.pdf.decode(stream)
        flaw = stream.flaw("a form's data")
        if len(data) <= _SMALL_FORM:
            form = Form(list(batches(data, self.pdf)), -1, flaw)
        elif any(_holds(data, operator) for operator in (b"Tj", b"TJ", b"BT", b"Do", b"BI")):
            return Form(batches(data, self.pdf), -1, flaw)
        else:
            form = Form((), count_curves(data), flaw)
        self._form_bytes += min(len(data), _SMALL_FORM) + 100
        if self._form_bytes > _KEPT_FORM_BYTES:
            self._forms, self._form_bytes = {}, 0
        self._forms[stream.ref] = form
        return form


def _holds(data: bytes, operator: bytes) -> bool:
    """A single byte is sought many times faster than two, and most figures lack one of them."""
    return operator[0] in data and operator[1] in data and operator in data


class Resources:
    """A name that a form lacks is looked up in what draws the form."""

    def __init__(self, toolbox: Toolbox, source: object, outer: "Resources | None" = None) -> None:
        self._toolbox = toolbox
        self._pdf = toolbox.pdf
        self._scopes: list[Dictionary] = [self._pdf.as_dict(source), *(outer._scopes if outer else ())]
        self.fonts: Memo[bytes, tuple[Font, float]] = Memo(self._font)
        self.objects: Memo[bytes, Stream | None] = Memo(self._object)
        self.color_spaces: Memo[bytes, ColorSpace] = Memo(self._color_space)
        self.tiles: Memo[bytes, Stream | None] = Memo(self._tile)
        self.floods: Memo[tuple[str, bytes], bool] = Memo(self._floods)
        self.parameters: Memo[tuple[Ink, bytes], Parameters] = Memo(self._parameters)

    def release(self) -> None:
        """The memos refer back to this object. Cutting that loop frees it without the garbage collector."""
        del self.fonts, self.objects, self.color_spaces, self.tiles, self.floods, self.parameters

    def find(self, category: str, name: str) -> object:
        for scope in self._scopes:
            if (found := self._pdf.as_dict(scope.get(category)).get(name)) is not None:
                return found
        # The appearance of a field may lean on the default resources of the interactive form (ISO 32000, 12.7.2).
        defaults = self._pdf.as_dict(self._pdf.as_dict(self._pdf.catalog.get("AcroForm")).get("DR"))
        return self._pdf.as_dict(defaults.get(category)).get(name)

    def _font(self, operands: bytes) -> tuple[Font, float]:
        name, size = self._toolbox.names[operands]
        return self._toolbox.fonts.font(self.find("Font", name)), float(self._pdf.as_number(size, 10)) or 1e-3

    def _object(self, operands: bytes) -> Stream | None:
        return self._pdf.as_stream(self.find("XObject", self._toolbox.names[operands][0]))

    def _color_space(self, operands: bytes) -> ColorSpace:
        pdf, name = self._pdf, self._toolbox.names[operands][0]
        source = self.find("ColorSpace", name) or name
        if "Pattern" in map(pdf.as_name, pdf.as_list(source)[:1]):
            return Memo(lambda _: PATTERN, MOST_COLORS)
        if plain_components(pdf, source):
            return self._toolbox.colors
        from .color_spaces import conversion

        return color_space(conversion(pdf, source))

    def _tile(self, operands: bytes) -> Stream | None:
        return self._with_fonts(self.find("Pattern", self._toolbox.names[operands][0]))

    def _floods(self, key: tuple[str, bytes]) -> bool:
        """Is the pattern or shading a gradient that goes on beyond both ends (ISO 32000, 8.7.4.5)?"""
        pdf, (category, operands) = self._pdf, key
        entries = pdf.as_dict(self.find(category, self._toolbox.names[operands][0]))
        shading = pdf.as_dict(entries.get("Shading")) or entries
        is_endless = [pdf.resolve(each) for each in pdf.as_array(shading.get("Extend"))] == [True, True]
        ends = pdf.as_numbers(shading.get("Coords"))
        is_cone = len(ends) == 6 and dist(ends[:2], ends[3:5]) >= abs(ends[5] - ends[2])
        return is_endless and not (is_cone or "BBox" in shading or "ExtGState" in entries)

    def _with_fonts(self, source: object, depth: int = _DEEPEST_STENCIL) -> Stream | None:
        """The stream, if it has fonts or draws forms that do. Most patterns and masks need not be decoded."""
        pdf = self._pdf
        if not (stream := pdf.as_stream(source)):
            return None
        resources = pdf.as_dict(stream.entries.get("Resources"))
        forms = pdf.as_dict(resources.get("XObject")).values() if depth else ()
        pdf.budget.spend(len(forms))
        has_fonts = pdf.as_dict(resources.get("Font")) or any(self._with_fonts(form, depth - 1) for form in forms)
        return stream if has_fonts else None

    def _parameters(self, key: tuple[Ink, bytes]) -> Parameters:
        pdf, (ink, operands) = self._pdf, key
        entries = pdf.as_dict(self.find("ExtGState", self._toolbox.names[operands][0]))
        changes: dict[str, Any] = {}
        stroke: dict[str, Any] = {}
        font = mask = None
        for name, value in entries.items():
            if name in _ALPHAS:
                changes[_ALPHAS[name]] = pdf.as_number(value, 1)
            elif name == "BM" and (mode := pdf.as_name(next(iter(pdf.as_list(value)), None))):
                changes["blend"] = _BLENDS.get(mode, OTHER_BLEND)
            elif name == "SMask":
                changes.update(masked=bool(pdf.as_dict(value)), mask=None)
                mask = self._with_fonts(pdf.as_dict(value).get("G"))
            elif name == "LW":
                stroke["width"] = b"%f" % pdf.as_number(value, 1)
            elif name == "D":
                stroke["dashed"] = any(map(pdf.as_array, pdf.as_array(value)[:1]))
            elif name == "Font" and len(pair := pdf.as_array(value)) == 2:
                font = self._toolbox.fonts.font(pair[0]), pdf.as_number(pair[1]) or 1e-3
        return Parameters(
            ink._replace(**changes) if any(getattr(ink, key) != changes[key] for key in changes) else ink,
            font,
            stroke,
            mask,
        )
