"""One page's text to blocks in reading order, before the decisions that need other pages."""

from bisect import bisect_left
from itertools import pairwise
from typing import NamedTuple

from ..model.blocks import Block, Piece, TextLine
from ..model.content import Drawing, Tag
from ..model.limits import Budget
from . import cues, headings
from .columns import regions
from .headings import Body
from .hyphens import Spellings, flowing
from .lines import Frame
from .paragraphs import Row, paragraphs, same_size, usual_pitches
from .phrases import Phrase, by_y, make_rows
from .tables import Table, TableFinder

_CODE_GAP = 3.2  # em between baselines: one or two empty lines inside a listing
_NOTE_SIZE = 0.93  # of the body's
_MOST_SKIPPED = 12  # captions, tables and notes that a paragraph may continue past


class Draft:
    """A block that still knows its rows."""

    __slots__ = ("frame", "kind", "level", "rows", "table")

    def __init__(self, kind: str, rows: list[Row], frame: Frame, table: Table | None = None) -> None:
        self.kind = kind
        self.rows = rows
        self.frame = frame
        self.table = table
        self.level = 0


class Setting(NamedTuple):
    """What the layout of a page draws on."""

    body: Body
    drawing: Drawing
    tags: dict[int, Tag]
    bookmarks: dict[str, int]  # the folded titles that point to this page, with their levels
    budget: Budget


def draft_page(directions: list[tuple[Frame, list[Phrase]]], setting: Setting) -> list[Draft]:
    drafts: list[Draft] = []
    for at, (frame, phrases) in enumerate(directions):
        finder = TableFinder(frame, setting.drawing, setting.tags, setting.budget)
        free, tables = finder.claim(phrases, directions[1:] if not at else [])
        stand_ins = {table.stand_in(): table for table in tables}
        parts: list[list[Row] | Table] = []
        for region in regions(sorted([*free, *stand_ins], key=by_y) if tables else free, frame, setting.budget):
            setting.budget.spend(len(region))
            for part in _around_tables(region, stand_ins, finder):
                parts.append(
                    part
                    if isinstance(part, Table)
                    else [Row(row, frame, setting.tags) for row in setting.budget.paced(part)]
                )
        pitches = usual_pitches([row for part in parts if isinstance(part, list) for row in part])
        own: list[Draft] = []
        for found in parts:
            own += (
                [Draft("table", [], frame, found)]
                if isinstance(found, Table)
                else _text_drafts(found, frame, pitches, setting.body)
            )
        if not at:
            _mark_headings(own, setting)
        drafts += _rejoined(_notes_last(_mark_lists(own), setting.body))
    return drafts


def _around_tables(
    region: list[Phrase], stand_ins: dict[Phrase, Table], finder: TableFinder
) -> list[list[list[Phrase]] | Table]:
    parts: list[list[list[Phrase]] | Table] = []
    start = 0
    for at in [at for at, phrase in enumerate(region) if phrase in stand_ins] if stand_ins else []:
        parts += *finder.aligned(make_rows(region[start:at])), stand_ins[region[at]]
        start = at + 1
    return parts + finder.aligned(make_rows(region[start:]))


def _text_drafts(rows: list[Row], frame: Frame, pitches: dict[int, float], body: Body) -> list[Draft]:
    drafts: list[Draft] = []
    start = 0
    for first, end in () if body.mono else _listings(rows):
        drafts += [Draft("paragraph", each, frame) for each in paragraphs(rows[start:first], pitches)]
        drafts.append(Draft("code", rows[first:end], frame))
        start = end
    return drafts + [Draft("paragraph", each, frame) for each in paragraphs(rows[start:], pitches)]


def _listings(rows: list[Row]) -> list[tuple[int, int]]:
    """Stretches of lines in a fixed-width font. One such line counts if it stands apart, and is no web address."""
    found: list[tuple[int, int]] = []
    for at in [at for at, row in enumerate(rows) if row.mono]:
        goes_on = found and found[-1][1] == at and rows[at].y - rows[at - 1].y < _CODE_GAP * rows[at].size
        found.append((found.pop()[0] if goes_on else at, at + 1))
    return [
        (first, end)
        for first, end in found
        if (end - first > 1 or not first or rows[first].y - rows[first - 1].y > 1.5 * rows[first].size)
        and "://" not in rows[first].text[:12]
    ]


def _mark_headings(drafts: list[Draft], setting: Setting) -> None:
    for at, draft in enumerate(setting.budget.paced(drafts)):
        rows = draft.rows
        if (
            draft.kind != "paragraph"
            or headings.looks_like_body(rows, setting.body)
            or not headings.could_be_heading(rows)
        ):
            continue
        draft.level = headings.tagged_level(rows)
        if not draft.level and setting.bookmarks:
            draft.level = -setting.bookmarks.get(headings.folded(headings.text_of(rows)), 0)
        above = drafts[at - 1].rows[-1] if at and drafts[at - 1].rows else None
        below = next((each.rows[0] for each in drafts[at + 1 : at + 3] if each.rows), None)
        role = rows[0].tag.role if rows[0].tag else ""
        if (
            draft.level
            or role == "H"
            or (role in ("", "P", "LI") and headings.is_heading(rows, above, below, setting.body))
        ):
            draft.kind = "heading"


def _mark_lists(drafts: list[Draft]) -> list[Draft]:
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


def _notes_last(drafts: list[Draft], body: Body) -> list[Draft]:
    """Footnotes at the foot of one column come after the text of all columns."""
    text: list[Draft] = []
    notes: list[Draft] = []
    small: list[Draft] = []  # the small print at the end of the column so far
    for draft, following in pairwise([*drafts, None]):
        assert draft is not None
        if draft.rows and draft.kind != "heading" and draft.rows[0].size < _NOTE_SIZE * body.size:
            small.append(draft)
        else:
            text += *small, draft
            small = []
        if small and (following is None or (following.rows and following.rows[0].y < small[0].rows[0].y)):
            marked = any(cues.NOTE_MARK.match(each.rows[0].text) for each in small)
            under_text = bool(text and text[-1].rows) and text[-1].rows[-1].y < small[0].rows[0].y
            is_notes = marked and under_text and not cues.CAPTION.match(small[0].rows[0].text)
            (notes if is_notes or (following is None and notes) else text).extend(small)
            small = []
    return text + notes


def _rejoined(drafts: list[Draft]) -> list[Draft]:
    """Put together a paragraph that a column's end, a figure or a table cut in two."""
    kept: list[Draft] = []
    for draft in drafts:
        if draft.kind == "paragraph" and (start := _unfinished(kept[-_MOST_SKIPPED:], draft.rows)):
            start.rows += draft.rows
        else:
            kept.append(draft)
    return kept


def _unfinished(before: list[Draft], rows: list[Row]) -> Draft | None:
    """The paragraph that these rows go on with. Notes, captions and tables may stand between."""
    first, interrupted = rows[0], False
    goes_on = first.text[0].islower()
    flush = len(rows) > 1 and abs(first.x0 - rows[1].x0) < 0.3 * first.size and not cues.CAPTION.match(first.text)
    for earlier in reversed(before) if (goes_on or flush) and len(first.text) > 15 and not first.marker else ():
        if earlier.kind == "heading":
            return None
        if earlier.table or cues.CAPTION.match(earlier.rows[0].text):
            interrupted = True
        elif earlier.kind != "code" and same_size((last := earlier.rows[-1]).size, first.size) and len(last.text) > 20:
            full = len(earlier.rows) > 1 and last.x1 > earlier.rows[-2].x1 - 2 * last.size
            next_column = first.y < last.y and first.x0 > last.x0
            cut = (next_column and (goes_on or full)) or (interrupted and goes_on and full)
            return (
                earlier if cut and (goes_on or last.font == first.font) and not cues.ends_sentence(last.text) else None
            )
    return None


def finished(draft: Draft, spellings: Spellings) -> Block:
    if draft.table:
        return draft.table.block(draft.frame, spellings)
    if draft.kind == "code":
        return Block("code", _listing(draft))
    lines, marker = [row.line for row in draft.rows], ""
    if draft.kind == "list_item" and (found := draft.rows[0].marker):
        lines[0], marker = _without_start(lines[0], found.end()), found[0].strip()
    return Block(draft.kind, flowing(lines, spellings), draft.level, marker)


def _without_start(line: TextLine, count: int) -> TextLine:
    spans: list[Piece] = []
    left = count
    for text, marks, link in line.spans:
        if len(text) > left:
            spans.append((text[left:], marks, link))
        left = max(0, left - len(text))
    return TextLine(line.text[count:], line.box, spans)


def _listing(draft: Draft) -> list[TextLine]:
    rows, lines = draft.rows, []
    left = min([row.x0 for row in rows])
    widest = max([run for row in rows for run in row.phrases[0].runs], key=lambda run: len(run.text))
    cell = max((widest.x1 - widest.x0) / len(widest.text.strip(" ")), 0.3 * widest.size)
    pitch = min([b.y - a.y for a, b in pairwise(rows)], default=0)
    for at, row in enumerate(rows):
        if at and row.y - rows[at - 1].y > 1.6 * min(pitch, 1.4 * row.size):
            lines.append(TextLine(""))
        line = draft.frame.compose(row.phrases, indent=True)
        lines.append(TextLine(" " * min(200, round((row.x0 - left) / cell)) + line.text.replace("\xad", "-"), line.box))
    return lines
