"""Bookmarks, as a flat list in reading order."""

from functools import cached_property

from ...model.result import OutlineItem
from ..syntax.file import PdfFile
from ..syntax.objects import Dictionary, Ref
from . import trees
from .pages import Leaf


class _Destinations:
    def __init__(self, pdf: PdfFile, leaves: list[Leaf]) -> None:
        self._pdf = pdf
        self._count = len(leaves)
        self._numbers = {leaf.source.number: n for n, leaf in enumerate(leaves, 1) if type(leaf.source) is Ref}

    @cached_property
    def _named(self) -> dict[bytes, object]:
        root = self._pdf.as_dict(self._pdf.catalog.get("Names")).get("Dests")
        return {key: value for key, value in trees.entries(self._pdf, root, "Names") if type(key) is bytes}

    def page(self, item: Dictionary) -> int | None:
        pdf = self._pdf
        action = pdf.as_dict(item.get("A"))
        target = pdf.resolve(item.get("Dest") or (action.get("D") if pdf.as_name(action.get("S")) == "GoTo" else None))
        if isinstance(target, (bytes, str)):  # writers mix up the two places where destinations are named
            name = target if isinstance(target, str) else target.decode("latin-1")
            target = pdf.as_dict(pdf.catalog.get("Dests")).get(name) or self._named.get(name.encode("latin-1"))
        page = next(iter(pdf.as_array(pdf.as_dict(target).get("D") or target)), None)
        if type(page) is int:
            return page + 1 if 0 <= page < self._count else None
        return self._numbers.get(page.number) if type(page) is Ref else None


def read_outline(pdf: PdfFile, leaves: list[Leaf]) -> tuple[OutlineItem, ...]:
    first = pdf.as_dict(pdf.catalog.get("Outlines")).get("First")
    if first is None:
        return ()
    destinations = _Destinations(pdf, leaves)
    items, seen = [], set()
    stack: list[tuple[object, int]] = [(first, 1)]
    while stack:
        source, level = stack.pop()
        if type(source) is not Ref or source in seen:
            continue
        seen.add(source)
        if item := pdf.as_dict(source):
            title = " ".join(pdf.as_text(item.get("Title")).split())
            pdf.budget.spend(len(title))
            items.append(OutlineItem(title, level, destinations.page(item)))
            stack += (item.get("Next"), level), (item.get("First"), level + 1)
    return tuple(items)
