"""The structure tree, entered from below: only the elements that a page's text belongs to are read."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from ...model.blocks import maker
from ...model.content import Container, Slot, Tag
from ...model.patterns import lazy
from ..syntax.file import PdfFile
from ..syntax.objects import Dictionary, Ref, new_ref
from . import trees

_HEADINGS = frozenset(["H", "H1", "H2", "H3", "H4", "H5", "H6", "Title"])
_BLOCKS = _HEADINGS | {"P", "LI", "Caption", "Figure", "Formula", "TOCI", "Note", "BlockQuote"}
_CONTAINERS = frozenset(["Figure", "Formula", "Note", "Caption", "TOC", "Code"])
_TABLE_PARTS = frozenset(["Table", "TR", "TD", "TH", "THead", "TBody", "TFoot"])
_TELLING = _BLOCKS | _CONTAINERS | {"TD", "TH"}  # the content of others has the tag of what is around them
_STANDARD = _BLOCKS | _CONTAINERS | _TABLE_PARTS | {"FENote", "L", "Lbl", "LBody", "Span", "Link"}
_STANDARD_BEFORE_2_0 = _STANDARD - {"Title", "FENote"}  # these hold for an element that names no namespace
_SYNONYMS = {"FENote": "Note", "H7": "H6", "H8": "H6", "H9": "H6"}  # of PDF 2.0
_DEEPEST, _LONGEST_MAPPING = 32, 8
_WIDEST_SPAN, _MOST_ATTRIBUTES = 64, 16
_MOST_REMEMBERED = 2000
# An element that says no more than its type, parent, page, language, attributes and content, as most do.
_FLAT_DICTIONARY = rb"<<[^<>()%]*+>>"
_PLAIN_ELEMENT = lazy(
    rb"(?:\d++ 0 obj)?\s*+<<(?:\s*+/(?:P (\d{1,9}) 0 R|S ?/(\w++)|Type ?/StructElem|Pg \d++ 0 R"
    rb"|K(?:[ \[][\d\sR\[\]]*+|(?=<))(?:%b[\d\sR\]]*+)*|(?:Lang|ID|T) ?\([^()\\]*+\)"
    rb"|([AC])(?: \d++ 0 R| ?/[-\w]++| ?%b)))*\s*+>>\s*+" % (_FLAT_DICTIONARY, _FLAT_DICTIONARY)
)


class ActualText(NamedTuple):
    """What an element gives in place of all its content (ISO 32000-2, 14.9.4)."""

    element: int
    text: str
    page: object  # on which that content starts, if the element says


class _Element(NamedTuple):
    """What holds for the content of an element, its ancestors taken into account."""

    tag: Tag | None = None
    actual_text: ActualText | None = None
    lists: int = 0  # around it


_NO_ELEMENT = _Element()
_new_element, _new_tag, _new_slot = maker(_Element), maker(Tag), maker(Slot)


class Tags:
    def __init__(self, pdf: PdfFile) -> None:
        self._pdf = pdf
        self._root = pdf.as_dict(pdf.catalog.get("StructTreeRoot"))
        self._elements: dict[Ref, _Element] = {}
        self._slots: dict[Ref, dict[Ref, Slot]] = {}
        self._row_slots: dict[Ref, dict[Ref, Slot]] = {}  # those of each row's table
        self._cells: dict[Ref, Dictionary] = {}  # read for their table's grid, until their content is asked about
        self._roles: dict[tuple[str, bool], str] = {}
        self._last_key = -1  # of the page that was last asked about

    def __bool__(self) -> bool:
        return "ParentTree" in self._root

    @cached_property
    def may_replace_text(self) -> bool:
        return bool(self) and self._pdf.mentions(b"/Actual")

    @cached_property
    def _parents(self) -> dict[int, object]:
        found = trees.entries(self._pdf, self._root.get("ParentTree"), "Nums")
        return {key: value for key, value in found if type(key) is int}

    @cached_property
    def _role_map(self) -> Dictionary:
        return self._pdf.as_dict(self._root.get("RoleMap"))

    def of_page(self, page: Dictionary, marks: Iterable[int]) -> dict[int, Tag]:
        return {mark: tag for mark, (tag, _, _) in self._owners(page, marks) if tag}

    def actual_texts(self, page: Dictionary, marks: Iterable[int]) -> dict[int, ActualText]:
        """An element that runs over several pages gives its text to the first."""
        key = self._key(page)
        return {
            mark: actual
            for mark, (_, actual, _) in self._owners(page, marks)
            if actual and (actual.page is None or self._key(self._pdf.as_dict(actual.page)) == key)
        }

    def _key(self, page: Dictionary) -> int:
        return self._pdf.as_int(page.get("StructParents"), -1)

    def _owners(self, page: Dictionary, marks: Iterable[int]) -> list[tuple[int, _Element]]:
        key = self._key(page)
        if key != self._last_key and len(self._elements) > _MOST_REMEMBERED:
            self._elements, self._slots, self._row_slots, self._cells = {}, {}, {}, {}
        sources, self._last_key = self._pdf.as_array(self._parents.get(key)), key
        return [(mark, self._element(sources[mark], _DEEPEST)) for mark in marks if 0 <= mark < len(sources)]

    def _role(self, element: Dictionary) -> str:
        if "NS" in element or type(name := element.get("S")) is not str:
            return self._mapped_role(element)
        if (key := (name, "Alt" in element)) not in self._roles:
            self._roles[key] = self._mapped_role(element)
        return self._roles[key]

    def _mapped_role(self, element: Dictionary) -> str:
        """The standard structure type, by the role map of the element's namespace or of the tree (14.8.6.2).

        With no namespace, an element's own type is mapped even if it is a standard one (ISO 32000-1, 14.7.3). But a
        word processor maps a paragraph style called Table or Figure, and uses the same name for the real thing.
        """
        pdf = self._pdf
        role, namespace = pdf.as_name(element.get("S")), element.get("NS")
        for step in range(_LONGEST_MAPPING):
            final = _STANDARD if namespace else _STANDARD_BEFORE_2_0 if step or "Alt" in element else _TABLE_PARTS
            if namespace and (target := pdf.as_list(pdf.as_dict(pdf.as_dict(namespace).get("RoleMapNS")).get(role))):
                role, namespace = pdf.as_name(target[0]), target[1] if len(target) > 1 else None
            elif role not in final and (mapped := pdf.as_name(self._role_map.get(role))):
                role = mapped
            else:
                break
        return _SYNONYMS.get(role, role)

    def _element(self, source: object, depth: int) -> _Element:
        if type(source) is not Ref or not depth:
            return _NO_ELEMENT
        if (found := self._elements.get(source)) is None:
            entries = self._cells.pop(source, None) or self._without_content(source)
            found = self._element(entries.get("P"), depth - 1)
            # Some writers give every element an empty one, which must not remove its text.
            if (
                "ActualText" in entries
                and not found.actual_text
                and (text := self._pdf.as_text(entries["ActualText"])).strip()
            ):
                found = found._replace(actual_text=ActualText(source.number, text, entries.get("Pg")))
            if (role := self._role(entries)) in _TELLING:
                found = _new_element((self._tag(source, entries, role, found), found.actual_text, found.lists))
            elif role == "L":
                found = _new_element((found.tag, found.actual_text, found.lists + 1))
            self._elements[source] = found
        return found

    def _without_content(self, source: Ref, is_cell: bool = False) -> Dictionary:
        """An element's dictionary, perhaps without `K`. A word processor writes one for every few words."""
        plain = _PLAIN_ELEMENT.fullmatch(self._pdf.unparsed(source))
        # Only a cell's attributes matter.
        if plain and (parent := plain[1]) and (kind := plain[2]) and not (plain[3] and is_cell):
            return {"P": new_ref((int(parent), 0)), "S": kind.decode()}
        return self._pdf.as_dict(source)

    def _tag(self, source: Ref, element: Dictionary, role: str, parent: _Element) -> Tag | None:
        """The innermost block around an element. A cell, an item or a heading speaks for the paragraphs in it."""
        outer = parent.tag
        containers = outer.containers if outer else ()
        if role in _CONTAINERS:
            containers += (Container(role, source.number, self._pdf.as_text(element.get("Alt")).strip()),)
        if role in ("TD", "TH"):
            return _new_tag((role, source.number, self._slot(source, element.get("P")), containers, 0, 0))
        if role in _HEADINGS and outer and outer.slot:
            return _new_tag((role, source.number, outer.slot, containers, 0, 0))
        if role in _BLOCKS and not (outer and (outer.slot or outer.role in _HEADINGS)):
            if outer and role == "P" and outer.role in ("LI", "Caption", "TOCI"):
                return _new_tag((outer.role, source.number, None, containers, outer.item, outer.depth))
            item, depth = (source.number, max(0, parent.lists - 1)) if role == "LI" else (0, 0)
            return _new_tag((role, source.number, None, containers, item, depth))
        if role in _CONTAINERS:
            return outer._replace(containers=containers) if outer else Tag(role, source.number, None, containers)
        return outer

    def _slot(self, cell: Ref, row: object) -> Slot | None:
        if type(row) is not Ref:
            return None
        if row not in self._row_slots:
            self._row_slots[row] = self._slots_around(row)
        return self._row_slots[row].get(cell)

    def _slots_around(self, source: object) -> dict[Ref, Slot]:
        for _ in range(3):  # a row, perhaps a row group, then the table
            element = self._pdf.as_dict(source)
            if type(source) is Ref and self._role(element) == "Table":
                if source not in self._slots:
                    self._slots[source] = self._grid(source, element)
                return self._slots[source]
            source = element.get("P")
        return {}

    def _children(self, element: Dictionary) -> list[Ref]:
        kids = self._pdf.as_list(element.get("K"))
        self._pdf.budget.spend(4 * len(kids))
        return [kid for kid in kids if type(kid) is Ref]

    def _rows(self, table: Dictionary) -> Iterator[tuple[Dictionary, bool]]:
        """Each with whether it is in the table's head."""
        for child in map(self._pdf.as_dict, self._children(table)):
            role = self._role(child)
            rows = [child] if role == "TR" else map(self._pdf.as_dict, self._children(child))
            yield from ((row, role == "THead") for row in rows if self._role(row) == "TR")

    def _spans(self, cell: Dictionary) -> list[int]:
        """Rows and columns. The cell's own attributes overrule those of its classes (14.7.6.2)."""
        pdf, sources = self._pdf, []
        for name in pdf.as_list(cell.get("C"))[:_MOST_ATTRIBUTES]:
            sources += pdf.as_list(pdf.as_dict(self._root.get("ClassMap")).get(pdf.as_name(name)))[:_MOST_ATTRIBUTES]
        attributes = list(map(pdf.as_dict, sources + pdf.as_list(cell.get("A"))[:_MOST_ATTRIBUTES]))
        spans = [next((each[key] for each in reversed(attributes) if key in each), 1) for key in ("RowSpan", "ColSpan")]
        return [min(max(1, pdf.as_int(span, 1)), _WIDEST_SPAN) for span in spans]

    def _grid(self, table: Ref, element: Dictionary) -> dict[Ref, Slot]:
        slots: dict[Ref, Slot] = {}
        taken_until: dict[int, int] = {}  # column to the first row in which it is free again
        for number, (row, in_head) in enumerate(self._rows(element)):
            column = 0
            for ref in self._children(row):
                cell = self._cells[ref] = self._without_content(ref, is_cell=True)
                tall, wide = self._spans(cell) if "A" in cell or "C" in cell else (1, 1)
                while taken_until.get(column, 0) > number:
                    column += 1
                slots[ref] = _new_slot((table.number, number, column, tall, wide, in_head or self._role(cell) == "TH"))
                if tall > 1 or wide > 1:
                    taken_until.update(dict.fromkeys(range(column, column + wide), number + tall))
                column += wide
        return slots
