"""The page tree, with inherited attributes, and each page's way from user space to page space."""

import re
from typing import NamedTuple

from ...model.errors import CorruptPdfError, UnsupportedFilterError
from ...model.geometry import Box, Matrix, area, intersection
from ..syntax.file import PdfFile
from ..syntax.objects import Dictionary, Ref

_INHERITED = ("Resources", "MediaBox", "CropBox", "Rotate")
_A_PAGE: Dictionary = {"Type": "Page"}
_PAGE_WORDS = re.compile(rb"/Type ?/Pages?\b|/Kids")
_LETTER: Box = (0, 0, 612, 792)


class Leaf(NamedTuple):
    """All that is kept of a page between reads of it."""

    source: object
    inherited: Dictionary

    @property
    def object_id(self) -> str | None:
        return str(self.source) if type(self.source) is Ref else None


class PageObject(NamedTuple):
    """A page's dictionary (ISO 32000, 7.7.3.3) with what it inherits, and its way to page space."""

    entries: Dictionary  # empty if the page is lost
    matrix: Matrix
    box: Box
    cut_off: bool = False


def _with_own(inherited: Dictionary, node: Dictionary) -> Dictionary:
    own = {key: node[key] for key in _INHERITED if node.get(key) is not None}
    return inherited | own if own else inherited


def find_pages(pdf: PdfFile) -> list[Leaf]:
    """A page that is lost keeps its place, so that later pages keep their numbers and the loss is reported."""
    leaves, lost = _walk(pdf)
    if lost or not leaves:
        if pdf.locked:  # part of the tree is in encrypted object streams
            raise pdf.locked
        pdf.rebuild("the page tree is damaged")
        leaves, lost = _walk(pdf)
        if lost or not leaves:
            pdf.repairs["the page tree is damaged"] = None
            leaves = _with_loose_pages(pdf, leaves, lost)
    if not leaves or (len(lost) == len(leaves) and all(not pdf.as_dict(leaf.source) for leaf in leaves)):
        if pdf.unsupported:
            raise UnsupportedFilterError(f"the file {pdf.unsupported}")
        raise CorruptPdfError("no page can be found in the file" + "".join(f"; {flaw}" for flaw in pdf.repairs))
    pdf.budget.require("max_pages", len(leaves))
    return leaves


def _is_plain_page(raw: bytes) -> bool:
    """Most pages are counted without being parsed."""
    return _PAGE_WORDS.findall(raw) in ([b"/Type/Page"], [b"/Type /Page"])


def _walk(pdf: PdfFile) -> tuple[list[Leaf], list[int]]:
    leaves: list[Leaf] = []
    lost: list[int] = []
    seen: set[int] = set()
    root = pdf.catalog.get("Pages")
    stack: list[tuple[object, Dictionary]] = [(root, {})] if pdf.as_dict(root) else []
    most = pdf.budget.limits.max_pages
    while stack:
        source, inherited = stack.pop()
        node = _A_PAGE if _is_plain_page(pdf.unparsed(source)) else pdf.as_dict(source)
        if "Kids" in node and node.get("Type") != "Page":
            holder = node["Kids"] if type(node["Kids"]) is Ref else source
            if type(holder) is Ref:
                if holder.number in seen:
                    pdf.repairs["the page tree repeats itself"] = None
                    continue
                seen.add(holder.number)
            inherited, kids = _with_own(inherited, node), pdf.as_list(node["Kids"])
            pdf.budget.spend(len(kids))
            stack += [(kid, inherited) for kid in reversed(kids) if kid is not None]
        elif node.get("Type") != "Pages":
            if node.get("Type") != "Page" and "Contents" not in node and "MediaBox" not in node:
                lost.append(len(leaves))
            leaves.append(Leaf(source, inherited))
            if len(leaves) > most:
                raise pdf.budget.exceeded("max_pages")
    if leaves and len(leaves) < pdf.as_int(pdf.as_dict(root).get("Count")):
        pdf.repairs["the page tree holds fewer pages than it counts"] = None
    return leaves, lost


def _ancestry(pdf: PdfFile, page: Ref) -> tuple[Dictionary, object]:
    """What a loose page inherits, and its oldest ancestor, which may be the node that was lost."""
    inherited: Dictionary = {}
    source: object = page
    for _ in range(pdf.budget.limits.max_nesting):
        node = pdf.as_dict(source)
        inherited = _with_own({}, node) | inherited
        pdf.budget.spend(2)
        if node.get("Parent") is None:
            break
        source = node["Parent"]
    return inherited, source


def _with_loose_pages(pdf: PdfFile, leaves: list[Leaf], lost: list[int]) -> list[Leaf]:
    known = {leaf.source.number for leaf in leaves if type(leaf.source) is Ref}
    loose: dict[object, list[Leaf]] = {}
    everything = []
    for ref in pdf.refs_of_type("Page"):
        if ref.number not in known:
            inherited, ancestor = _ancestry(pdf, ref)
            everything.append(Leaf(ref, inherited))
            loose.setdefault(ancestor if type(ancestor) is Ref else None, []).append(everything[-1])
    if len(lost) == len(leaves) and everything:
        return everything
    for at in reversed(lost):
        source = leaves[at].source
        if type(source) is Ref and source in loose:
            leaves[at : at + 1] = [
                Leaf(each.source, leaves[at].inherited | each.inherited) for each in loose.pop(source)
            ]
    return leaves


def open_page(pdf: PdfFile, leaf: Leaf) -> PageObject:
    own = pdf.as_dict(leaf.source)
    is_page = own.get("Type") == "Page" or "Contents" in own or "MediaBox" in own
    entries = own | _with_own(leaf.inherited, own) if is_page else {}
    media = pdf.as_box(entries.get("MediaBox"))
    media = media if media and area(media) else _LETTER
    crop = intersection(pdf.as_box(entries.get("CropBox")) or media, media)
    unit = pdf.as_number(entries.get("UserUnit"), 1)
    unit = float(unit) if 0 < unit < 1e6 else 1.0
    x0, y0, x1, y1 = (side * unit for side in (crop if area(crop) else media))
    turn = pdf.as_int(entries.get("Rotate"))
    turn = turn // 90 % 4 if turn % 90 == 0 else 0
    matrix = (
        (unit, 0.0, 0.0, -unit, -x0, y1),
        (0.0, unit, unit, 0.0, -y0, -x0),
        (-unit, 0.0, 0.0, unit, x1, -y0),
        (0.0, -unit, -unit, 0.0, y1, x1),
    )[turn]
    box = (0.0, 0.0, y1 - y0, x1 - x0) if turn & 1 else (0.0, 0.0, x1 - x0, y1 - y0)
    return PageObject(entries, matrix, box, type(leaf.source) is Ref and leaf.source.number in pdf.cut_off)


def page_content(pdf: PdfFile, page: PageObject) -> tuple[bytes, str]:
    """The page's content streams as one, and what is wrong with them."""
    parts: list[bytes] = []
    flaw, size = "the page's object is cut off" if page.cut_off else "", 0
    decoded: dict[Ref, bytes] = {}
    for source in pdf.as_list(page.entries.get("Contents")):
        pdf.budget.spend(2)
        stream = pdf.as_stream(source)
        if stream is None and type(source) is Ref and not pdf.rebuilt:
            pdf.rebuild("an object is missing from the cross-reference table")
            stream = pdf.as_stream(source)
        if stream is None:
            flaw = flaw if source is None else "the content is missing"
            continue
        if stream.ref not in decoded:
            decoded[stream.ref] = pdf.decode(stream)
        else:
            pdf.budget.spend_decoded(len(decoded[stream.ref]))
        parts.append(decoded[stream.ref])
        size += len(parts[-1])
        pdf.budget.require("max_stream_bytes", size)
        flaw = stream.flaw("the content's data") or flaw
    return b"\n".join(parts), flaw
