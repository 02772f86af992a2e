"""What a page's annotations add to it: field values, free text, links, strike-outs and comments."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from ...model.characters import printable
from ...model.content import TICKED, UNTICKED
from ...model.geometry import Box, rounded, transform
from ...model.parts import BUTTONS, Field
from ...model.result import Comment
from ..syntax.file import PdfFile
from ..syntax.objects import Dictionary, Stream
from .pages import PageObject

if TYPE_CHECKING:
    from .fields import Widget

_HIDDEN = 2 | 32  # the Hidden and NoView flags
_SAFE_LINK = re.compile(r"(?:https?://|mailto:)\S", re.IGNORECASE | re.ASCII)
_ANNOTATION_WORDS = re.compile(rb"/(?:Subtype ?/(?=Link))?(Link|Subtype|Dest|GoTo|URI|AF)\b")
_INNER_LINKS = [{b"Link", b"Dest"}, {b"Link", b"GoTo"}]
_LINKS = [*_INNER_LINKS, {b"Link", b"URI"}, {b"Link"}]
_LONGEST_LINK = 2048
# Kinds that only mark the page. They may cover its text or add words, but their lines are no part of its layout.
_MARKS = ("Square", "Circle", "Polygon", "PolyLine", "Ink", "Highlight", "Redact")
_ICONS_AND_LINES = ("Text", "FileAttachment", "Caret", "Underline", "Squiggly", "StrikeOut", "TrapNet")  # not drawn
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:")


class Overlay(NamedTuple):
    """What an annotation shows: its own appearance, and `text` if that has none."""

    kind: str
    rectangle: Box  # in user space
    appearance: Stream | None
    text: str = ""
    size: float = 0
    layer: object = None
    alpha: float = 1
    content: bytes = b""  # in user space, for want of an appearance

    @property
    def is_mark(self) -> bool:
        return self.kind in _MARKS


class Annotations(NamedTuple):
    entries: list[Dictionary]
    overlays: list[Overlay]
    links: list[tuple[Box, str]]
    strikes: list[Box]
    comments: list[Comment]
    fields: list[Field]  # one for each widget


def relevant_annotations(pdf: PdfFile, page: Dictionary, wants_links: bool) -> Iterator[Dictionary]:
    """A page's annotations. Most are links within the document, which are passed over unparsed."""
    sources = pdf.as_array(page.get("Annots"))
    pdf.budget.spend(8 * len(sources))
    for source in sources:
        words = set(_ANNOTATION_WORDS.findall(pdf.unparsed(source)))
        if words not in (_INNER_LINKS if wants_links else _LINKS):
            yield pdf.as_dict(source)


def read_annotations(pdf: PdfFile, page: PageObject, number: int, wants_links: bool) -> Annotations:
    found = Annotations(list(relevant_annotations(pdf, page.entries, wants_links)), [], [], [], [], [])
    for entries in found.entries:
        kind = pdf.as_name(entries.get("Subtype"))
        if kind == "Link" and not wants_links:
            continue
        rectangle = pdf.as_box(entries.get("Rect"))
        if not rectangle or pdf.as_int(entries.get("F")) & _HIDDEN or kind == "Popup":
            continue
        if kind == "Link":
            if uri := _safe_link(pdf, entries):
                found.links.extend((transform(box, page.matrix), uri) for box in _areas(pdf, entries, rectangle))
        elif kind == "Widget":
            from .fields import Widget

            widget = Widget(pdf, entries)
            found.overlays.extend(_field(pdf, widget, entries, rectangle))
            if widget.kind:
                found.fields.append(widget.field(number, transform(rectangle, page.matrix)))
        else:
            text = pdf.as_text(entries.get("Contents")).strip()
            pdf.budget.spend(len(text))
            if kind not in _ICONS_AND_LINES:
                found.overlays.append(_overlay(pdf, kind, entries, rectangle, text))
            if kind == "FreeText":
                continue
            if kind == "StrikeOut":
                found.strikes.extend(transform(box, page.matrix) for box in _areas(pdf, entries, rectangle))
            if text:
                box = rounded(transform(rectangle, page.matrix))
                found.comments.append(
                    Comment(pdf.as_text(kind), text, pdf.as_text(entries.get("T")) or None, number, box)
                )
    return found


def _overlay(pdf: PdfFile, kind: str, entries: Dictionary, rectangle: Box, contents: str) -> Overlay:
    appearance, alpha = _appearance(pdf, entries), pdf.as_number(entries.get("CA"), 1)
    text, size = (contents, _font_size(pdf, entries)) if kind == "FreeText" else ("", 0)
    content = b""
    if "AP" not in entries:
        from .markup import default_appearance

        content = default_appearance(pdf, kind, entries, _areas(pdf, entries, rectangle))
    return Overlay(kind, rectangle, appearance, text, size, entries.get("OC"), alpha, content)


def _safe_link(pdf: PdfFile, entries: Dictionary) -> str:
    uri = _address(pdf, pdf.as_dict(entries.get("A")).get("URI"))
    if uri and not _SCHEME.match(uri) and (base := _address(pdf, pdf.as_dict(pdf.catalog.get("URI")).get("Base"))):
        from urllib.parse import urljoin

        with suppress(ValueError):
            uri = urljoin(base, uri)  # ISO 32000, 12.6.4.7
    return uri if _SAFE_LINK.match(uri) else ""


def _address(pdf: PdfFile, source: object) -> str:
    target = pdf.as_bytes(source)
    if len(target) > _LONGEST_LINK:
        return ""
    uri = pdf.as_text(target) if target.startswith(b"\xfe\xff") else printable(target.decode("utf-8", "replace"))
    return uri.replace("\n", "").strip()


def _areas(pdf: PdfFile, entries: Dictionary, rectangle: Box) -> list[Box]:
    points = pdf.as_numbers(entries.get("QuadPoints"))
    pdf.budget.spend(len(points))
    quads = [points[at : at + 8] for at in range(0, len(points) - 7, 8)]
    return [(min(quad[::2]), min(quad[1::2]), max(quad[::2]), max(quad[1::2])) for quad in quads] or [rectangle]


def _appearance(pdf: PdfFile, entries: Dictionary) -> Stream | None:
    normal = pdf.as_dict(entries.get("AP")).get("N")
    return pdf.as_stream(normal) or pdf.as_stream(pdf.as_dict(normal).get(pdf.as_name(entries.get("AS"))))


def _font_size(pdf: PdfFile, entries: Dictionary) -> float:
    size = re.search(rb"(\d{1,3}(?:\.\d{1,9})?)\s+Tf", pdf.as_bytes(entries.get("DA"))[:1024])
    return float(size[1]) if size else 0


def _field(pdf: PdfFile, widget: "Widget", entries: Dictionary, rectangle: Box) -> list[Overlay]:
    layer = entries.get("OC")
    if widget.kind == "password":
        return []
    if widget.kind in BUTTONS:
        return [Overlay("Widget", rectangle, None, TICKED if widget.is_on else UNTICKED, 0, layer)]
    text = widget.text
    redrawn = pdf.resolve(pdf.as_dict(pdf.catalog.get("AcroForm")).get("NeedAppearances")) is True
    # A list box shows all its options, and a comb spreads the letters: the value says it better.
    prefers_value = (redrawn and widget.has_text) or (text and (widget.kind == "choice" or widget.is_comb))
    text = text if widget.is_multiline else text.replace("\n", " ")
    appearance = None if prefers_value else _appearance(pdf, entries)
    return [Overlay("Widget", rectangle, appearance, text, _font_size(pdf, widget.inherited), layer)]
