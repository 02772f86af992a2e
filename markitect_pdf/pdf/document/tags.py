"""The structure tree, entered from below: only the elements that a page's text belongs to are read."""

from collections.abc import Iterable
from functools import cached_property

from ...model.content import Slot, Tag
from ..syntax.file import PdfFile
from ..syntax.objects import Dictionary, Ref
from . import trees

_HEADINGS = frozenset(["H", "H1", "H2", "H3", "H4", "H5", "H6", "Title"])
_BLOCKS = _HEADINGS | {"P", "LI", "Caption", "Figure", "Formula", "TOCI", "Note", "BlockQuote"}
_STANDARD = _BLOCKS | {"Table", "TR", "TD", "TH", "THead", "TBody", "TFoot", "L", "Lbl", "LBody", "Span", "Link"}
_DEEPEST = 32
_WIDEST_SPAN = 64
_MOST_REMEMBERED = 2000


class Tags:
    def __init__(self, pdf: PdfFile) -> None:
        self._pdf = pdf
        self._root = pdf.as_dict(pdf.catalog.get("StructTreeRoot"))
        self._tags: dict[Ref, Tag | None] = {}
        self._slots: dict[Ref, dict[Ref, Slot]] = {}

    def __bool__(self) -> bool:
        return "ParentTree" in self._root

    @cached_property
    def _parents(self) -> dict[int, object]:
        found = trees.entries(self._pdf, self._root.get("ParentTree"), "Nums")
        return {key: value for key, value in found if type(key) is int}

    def of_page(self, page: Dictionary, marks: Iterable[int]) -> dict[int, Tag]:
        if len(self._tags) > _MOST_REMEMBERED:
            self._tags, self._slots = {}, {}
        elements = self._pdf.as_array(self._parents.get(self._pdf.as_int(page.get("StructParents"), -1)))
        found = {mark: self._tag(elements[mark], _DEEPEST) for mark in marks if 0 <= mark < len(elements)}
        return {mark: tag for mark, tag in found.items() if tag}

    def _role(self, element: Dictionary) -> str:
        role = self._pdf.as_name(element.get("S"))
        for _ in range(4):
            if role not in _STANDARD:
                role = self._pdf.as_name(self._pdf.as_dict(self._root.get("RoleMap")).get(role)) or role
        return role

    def _tag(self, source: object, depth: int) -> Tag | None:
        """The innermost block around an element. A cell, a list item or a heading speaks for the blocks in it."""
        if type(source) is not Ref or not depth:
            return None
        if source not in self._tags:
            element = self._pdf.as_dict(source)
            role, tag = self._role(element), self._tag(element.get("P"), depth - 1)
            if role in ("TD", "TH"):
                tag = Tag(role, source.number, self._slot(source, element))
            elif role in _BLOCKS and not (tag and (tag.slot or tag.role in _HEADINGS)):
                inherits = tag and role == "P" and tag.role in ("LI", "Caption", "TOCI")
                tag = Tag(tag.role if tag and inherits else role, source.number)
            self._tags[source] = tag
        return self._tags[source]

    def _slot(self, cell: Ref, element: Dictionary) -> Slot | None:
        for _ in range(3):  # a row, perhaps a row group, then the table
            table = element.get("P")
            element = self._pdf.as_dict(table)
            if type(table) is Ref and self._role(element) == "Table":
                if table not in self._slots:
                    self._slots[table] = self._grid(table, element)
                return self._slots[table].get(cell)
        return None

    def _children(self, element: Dictionary) -> list[tuple[Ref, Dictionary]]:
        kids = self._pdf.as_list(element.get("K"))
        self._pdf.budget.spend(4 * len(kids))
        return [(kid, self._pdf.as_dict(kid)) for kid in kids if type(kid) is Ref]

    def _grid(self, table: Ref, element: Dictionary) -> dict[Ref, Slot]:
        pdf = self._pdf
        groups = [[kid] if self._role(kid[1]) == "TR" else self._children(kid[1]) for kid in self._children(element)]
        rows = [row for group in groups for _, row in group if self._role(row) == "TR"]
        slots: dict[Ref, Slot] = {}
        taken_until: dict[int, int] = {}  # column to the first row in which it is free again
        for number, row in enumerate(rows):
            column = 0
            for ref, cell in self._children(row):
                attributes = {
                    key: value for each in pdf.as_list(cell.get("A")) for key, value in pdf.as_dict(each).items()
                }
                tall, wide = (
                    min(max(1, pdf.as_int(attributes.get(key), 1)), _WIDEST_SPAN) for key in ("RowSpan", "ColSpan")
                )
                while taken_until.get(column, 0) > number:
                    column += 1
                slots[ref] = Slot(table.number, number, column, tall, wide)
                taken_until.update(dict.fromkeys(range(column, column + wide), number + tall))
                column += wide
        return slots
