"""What a page's annotations add to it: field values, free text, links, strike-outs and comments."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...model.characters import printable
from ...model.geometry import Box, rounded, transform
from ...model.result import Comment
from ..syntax.file import PdfFile
from ..syntax.objects import Dictionary, Stream
from .pages import PageObject

_HIDDEN = 2 | 32  # the Hidden and NoView flags
_MULTILINE, _PASSWORD, _PUSH_BUTTON, _COMB = 1 << 12, 1 << 13, 1 << 16, 1 << 24
_FIELD_KEYS = ("FT", "Ff", "V", "DA", "Opt")
_SAFE_LINK = re.compile(r"(?:https?://|mailto:)\S", re.IGNORECASE | re.ASCII)
_ANNOTATION_WORDS = re.compile(rb"/(?:Subtype ?/(?=Link))?(Link|Subtype|Dest|GoTo|URI|AF)\b")
_INNER_LINKS = [{b"Link", b"Dest"}, {b"Link", b"GoTo"}]
_LINKS = [*_INNER_LINKS, {b"Link", b"URI"}, {b"Link"}]
_LONGEST_LINK = 2048
# Kinds whose appearance may have words in it. The others draw an icon, or mark the page's own text.
_SHOWING_TEXT = ("Stamp", "Watermark", "Line", "Screen", "RichMedia", "Movie", "Sound", "3D", "PrinterMark")


class Overlay(NamedTuple):
    """Text that an annotation shows: by its own appearance if that has text, else as `text`."""

    rectangle: Box  # in user space
    appearance: Stream | None
    text: str = ""
    size: float = 0
    layer: object = None


class Annotations(NamedTuple):
    entries: list[Dictionary]
    overlays: list[Overlay]
    links: list[tuple[Box, str]]
    strikes: list[Box]
    comments: list[Comment]


def telling_annotations(pdf: PdfFile, page: Dictionary, wants_links: bool) -> Iterator[Dictionary]:
    """A page's annotations. Most are links within the document, which are passed over unparsed."""
    sources = pdf.as_array(page.get("Annots"))
    pdf.budget.spend(8 * len(sources))
    for source in sources:
        words = set(_ANNOTATION_WORDS.findall(pdf.unparsed(source)))
        if words not in (_INNER_LINKS if wants_links else _LINKS):
            yield pdf.as_dict(source)


def read_annotations(pdf: PdfFile, page: PageObject, number: int, wants_links: bool) -> Annotations:
    found = Annotations(list(telling_annotations(pdf, page.entries, wants_links)), [], [], [], [])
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
            found.overlays.extend(_field(pdf, entries, rectangle))
        else:
            text = pdf.as_text(entries.get("Contents")).strip()
            pdf.budget.spend(len(text))
            if kind == "FreeText":
                size = _font_size(pdf, entries)
                found.overlays.append(Overlay(rectangle, _appearance(pdf, entries), text, size, entries.get("OC")))
                continue
            if kind == "StrikeOut":
                found.strikes.extend(transform(box, page.matrix) for box in _areas(pdf, entries, rectangle))
            elif kind in _SHOWING_TEXT:
                found.overlays.append(Overlay(rectangle, _appearance(pdf, entries), layer=entries.get("OC")))
            if text:
                box = rounded(transform(rectangle, page.matrix))
                found.comments.append(
                    Comment(pdf.as_text(kind), text, pdf.as_text(entries.get("T")) or None, number, box)
                )
    return found


def _safe_link(pdf: PdfFile, entries: Dictionary) -> str:
    target = pdf.as_bytes(pdf.as_dict(entries.get("A")).get("URI"))
    if len(target) > _LONGEST_LINK:
        return ""
    uri = pdf.as_text(target) if target.startswith(b"\xfe\xff") else printable(target.decode("utf-8", "replace"))
    uri = uri.replace("\n", "").strip()
    return uri if _SAFE_LINK.match(uri) else ""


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


def _field(pdf: PdfFile, widget: Dictionary, rectangle: Box) -> list[Overlay]:
    field: Dictionary = {}
    node = widget
    for _ in range(pdf.budget.limits.max_reference_chain):
        field = {key: node[key] for key in _FIELD_KEYS if key in node} | field
        if not (node := pdf.as_dict(node.get("Parent"))):
            break
    kind, flags, layer = pdf.as_name(field.get("FT")), pdf.as_int(field.get("Ff")), widget.get("OC")
    if kind not in ("Btn", "Ch") and flags & _PASSWORD:
        return []
    if kind == "Btn" and not flags & _PUSH_BUTTON:
        state = pdf.as_name(widget.get("AS"))
        if not state:
            states = pdf.as_dict(pdf.as_dict(widget.get("AP")).get("N"))
            state = value if (value := pdf.as_name(field.get("V"))) in states or not states else ""
        return [Overlay(rectangle, None, "[ ]" if state in ("", "Off") else "[x]", 0, layer)]
    text = _value(pdf, field) if kind in ("Tx", "Ch") else ""
    stale = text and pdf.resolve(pdf.as_dict(pdf.catalog.get("AcroForm")).get("NeedAppearances")) is True
    # A list box shows all its options, and a comb spreads the letters: the value says it better.
    prefers_value = stale or (text and (kind == "Ch" or flags & _COMB))
    text = text if flags & _MULTILINE else text.replace("\n", " ")
    appearance = None if prefers_value else _appearance(pdf, widget)
    return [Overlay(rectangle, appearance, text, _font_size(pdf, field), layer)]


def _value(pdf: PdfFile, field: Dictionary) -> str:
    options = [pdf.as_array(option) for option in pdf.as_array(field.get("Opt"))]
    shown = {pdf.as_text(option[0]): pdf.as_text(option[1]) for option in options if len(option) == 2}
    text = ", ".join(shown.get(value, value) for value in map(pdf.as_text, pdf.as_list(field.get("V"))))
    pdf.budget.spend(len(text) + len(options))
    return text.strip()
