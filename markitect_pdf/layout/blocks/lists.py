"""Which paragraphs are list items, how deep, and whether their mark says more than a bullet does."""

from ...lexicon.amounts import MONEY, is_amount
from ...lexicon.numbers import ANSWERS, DASHES, DECIMAL, LETTER, Number, sign_before, values_of
from ...model.blocks import FLOATS, Block
from ...model.content import BOXES
from ...model.decisions import CERTAIN, Decision, Measures, Reason, because, weigh
from ...model.patterns import lazy
from ..text.lines import Line

_NEIGHBOURS, _INNER_ITEMS = 3, 12  # marked paragraphs each way among which a second item is sought; at the same indent
_SAME_INDENT, _HANGING = 0.1, 0.5  # em
_NESTED = 0.7  # em by which an inner list is indented, at least
# These are bullets, unless filled and hollow ones stand side by side.
_FILLED, _HOLLOW = "■◼▪●⚫•◆◉☑☒", "□◻▫○⚪◦◯◇❍☐"
_SECOND_MARK = lazy(" [■◼●□◻○◯◉☐☑☒]")


class Item(Reason):
    BULLET = CERTAIN, "starts with a bullet"
    TAGGED = 4, "tagged as an item"
    ALIKE = 2, "marked like an item near it"
    HANGS = 1, "hangs from its marker"
    INNER = 1, "opens a list that is indented under an item"
    INITIAL = -1, "its marker may be a name's initial"
    ALONE = -4, "it has no marker, and no item is next to it"
    RESUMES = -4, "it has no marker, and may go on from the page before"
    MINUS = -CERTAIN, "its dash is the sign of an amount"


def with_lists(blocks: list[Block[Line]]) -> list[Block[Line]]:
    marked = _marked(blocks)
    firsts = [blocks[at].lines[0] for at in marked]
    has_hollow = any(line.text[0] in _HOLLOW for line in firsts)
    indents: list[float] = []
    depths: dict[object, int] = {}  # by the tags, for each kind of marker
    for count, at in enumerate(marked):
        block, first = blocks[at], firsts[count]
        before = blocks[at - 1] if at and blocks[at - 1].kind == "list_item" else None
        near = _near(firsts, count) if has_hollow or not first.has_bullet else []
        if first.has_bullet:
            decision = because(Item.BULLET)
        else:
            decision = _is_item(block, near, before) if first.marker else _is_unmarked_item(blocks, at, near)
        if not decision:
            continue
        if not before:
            indents, depths = [], {}
        # A list that is tagged as an inner one counts as indented, unless it is marked like the outer.
        look = _series(first.number) if first.number else first.marker.strip() or at
        inset = first.size * depths.setdefault(look, first.tag.depth if first.tag else 0)
        if before and before.lines[-1].y > first.y:  # it goes on in the next column
            indents = [x + first.x0 + inset - indents[-1] for x in indents]
        marker = "" if _is_answer(first, near) else first.marker
        blocks[at] = Block("list_item", block.lines, nested(indents, first, inset), marker, reason=decision)
    return blocks


def _marked(blocks: list[Block[Line]]) -> list[int]:
    """The places of the paragraphs that have a marker and some text, or open a tagged item.

    A doubtful marker counts if it is the next.
    """
    found: list[int] = []
    items = {0}
    for at, block in enumerate(blocks):
        first = block.lines[0]
        if found and not first.marker and (own := first.number) and own.scheme != DECIMAL and own.division is None:
            before = blocks[found[-1]].lines[0].number
            first.marker = first.text[: own.length] if before and own.follows(before) else ""
        if opens_item := (item := _item_of(first)) not in items:
            items.add(item)
            first.marker = first.marker or sign_before(first.text)
        if block.kind == "paragraph" and (first.marker or opens_item) and len(first.marker) < len(first.text):
            found.append(at)
    return found


def _item_of(line: Line) -> int:
    return line.tag.item if line.tag else 0


def _is_unmarked_item(blocks: list[Block[Line]], at: int, near: list[Line]) -> Decision:
    """It is tagged as one. Its bullet may be a picture, or its number of an unknown form."""
    first, peers = blocks[at].lines[0], [each for each in near if _item_of(each)]
    is_numbered = first.number and first.number.division is None
    opens_page = all(each.kind in FLOATS for each in blocks[max(0, at - _INNER_ITEMS) : at])
    # The rest of an item hangs under its text.
    flush = [each for each in peers if not each.marker and abs(each.x0 - first.x0) < _SAME_INDENT * first.size]
    is_small = first.text[0].islower() and sum([each.text[0].islower() for each in flush]) < min(2, len(peers))
    measures: Measures = {
        Item.TAGGED: True,
        Item.ALONE: not (peers or is_numbered),
        Item.RESUMES: not is_numbered and (is_small or (opens_page and not flush)),
    }
    return weigh(measures)


def _near(firsts: list[Line], at: int) -> list[Line]:
    own, start = firsts[at], max(0, at - _INNER_ITEMS)
    return [
        each
        for place, each in enumerate(firsts[start : at + _INNER_ITEMS + 1], start)
        if place != at and (abs(place - at) <= _NEIGHBOURS or abs(each.x0 - own.x0) < _SAME_INDENT * own.size)
    ]


def _is_item(block: Block[Line], near: list[Line], before: Block[Line] | None) -> Decision:
    """`before` is the item right before it, if there is one."""
    first, number = block.lines[0], block.lines[0].number
    if number:
        alike = [each for each in near if each.number and _series(each.number) == _series(number)]
    else:
        alike = [each for each in near if each.text[0] == first.text[0]]
    opens_list = not number or (len(number.parts) == 1 and 1 in values_of(number.parts[0]))
    measures: Measures = {
        Item.TAGGED: _item_of(first),
        Item.ALIKE: alike,
        Item.HANGS: len(block.lines) > 1 and block.lines[1].x0 > first.x0 + _HANGING * first.size,
        Item.INNER: before and opens_list and first.x0 > before.lines[0].x0 + _NESTED * first.size,
        Item.INITIAL: number and number.scheme == LETTER,
        Item.MINUS: first.text[0] in DASHES and _is_minus(first, alike),
    }
    return weigh(measures)


def _series(number: Number) -> tuple[str, bool]:
    """2.1 and 3.4.1 are alike."""
    return number.scheme.replace("I", "A"), len(number.parts) > 1


def _is_minus(line: Line, alike: list[Line]) -> bool:
    """A dash before money is its sign, and so is one before any number if no item near it starts with a word."""
    own, *others = [each.text[len(each.marker) :].partition(" ")[0].rstrip(",;") for each in (line, *alike)]
    return (is_amount(own) and (not own.isdecimal() or all(map(is_amount, others)))) or bool(MONEY.match(own))


def _is_answer(line: Line, near: list[Line]) -> bool:
    mark = line.marker.strip()
    if mark in ANSWERS or (mark in _FILLED + _HOLLOW and _SECOND_MARK.search(line.text)):
        return True
    beside = [each.text[0] for each in near if each.has_bullet and abs(each.x0 - line.x0) < _NESTED * line.size]
    return bool(beside) and all(any(each in kind for each in (mark, *beside)) for kind in (_FILLED, _HOLLOW))


def parts_options(line: Line, above: Line) -> bool:
    """Does the line start with a check box, or follow a finished option?"""
    if "[" not in above.text:
        return line.text.startswith(BOXES)
    if line.text.startswith(BOXES) or line.text[0].islower():
        return line.text[0] == "["
    if above.text.startswith(BOXES) and line.x0 < above.x0 + line.size and not above.is_prose:
        return True
    return any(box in above.text for box in BOXES) and (
        above.text.endswith(BOXES) or any(box in line.text for box in BOXES)
    )


def nested(indents: list[float], line: Line, inset: float = 0) -> int:
    """The line's depth. `indents` are the starts of the items that are open, and are brought up to date."""
    start = line.x0 + inset
    while indents and indents[-1] > start - _NESTED * line.size:
        indents.pop()
    indents.append(start)
    return len(indents) - 1
