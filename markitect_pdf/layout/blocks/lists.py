"""Which paragraphs are list items, and how deep."""

from bisect import bisect_left

from ...model.blocks import Piece, TextLine
from ..draft import Draft
from .paragraphs import Row


def mark_lists(drafts: list[Draft]) -> list[Draft]:
    """A bullet is proof of a list. A number or a dash needs a hanging indent or a second item."""
    indents: list[float] = []
    marked = [at for at, draft in enumerate(drafts) if draft.kind == "paragraph" and draft.rows[0].marker]
    for at, draft in enumerate(drafts):
        first = draft.rows[0] if draft.kind == "paragraph" else None
        if not (first and first.marker and first.marker.end() < len(first.text)):
            indents.clear()
            continue
        place = bisect_left(marked, at)
        neighbours = [drafts[each].rows[0] for each in marked[max(0, place - 3) : place + 4] if each != at]
        shape = _shape(first)
        hangs = len(draft.rows) > 1 and draft.rows[1].x0 > first.x0 + 0.5 * first.size
        if not (first.marker[1] or any(_shape(row) == shape for row in neighbours) or (hangs and shape != "A.")):
            indents.clear()
            continue
        if at and drafts[at - 1].rows and drafts[at - 1].rows[-1].y > first.y and indents:  # in the next column
            indents = [x + first.x0 - indents[-1] for x in indents]
        while indents and indents[-1] > first.x0 - 0.7 * first.size:
            indents.pop()
        draft.kind, draft.level = "list_item", len(indents)
        indents.append(first.x0)
    return drafts


def _shape(row: Row) -> str:
    marker = row.marker[0].strip() if row.marker else ""
    core = marker.strip("().")
    return marker.replace(core, "1" if core.isdigit() else "a" if core.islower() else "A" if core.isupper() else core)


def without_start(line: TextLine, count: int) -> TextLine:
    spans: list[Piece] = []
    left = count
    for text, marks, link in line.spans:
        if len(text) > left:
            spans.append((text[left:], marks, link))
        left = max(0, left - len(text))
    return TextLine(line.text[count:], line.box, spans)
