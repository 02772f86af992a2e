"""Elements to a passage of Markdown and text: the space between them, and the markers and indents of lists."""

from collections.abc import Sequence
from itertools import pairwise

from ..lexicon.numbers import number_of
from ..model.blocks import Block
from ..model.characters import is_unspaced
from ..model.elements import LISTED, Element, Passage
from ..model.limits import Budget
from ..model.patterns import lazy
from . import inline
from .blocks import written
from .inline import Dialect, Stretch

_ANSWERS = "*☐☑☒✓✔✕✖✗✘"  # like the letters of a lettered list, which Markdown lacks, they stay as text
_NUMBERED = lazy(r"[0-9]{1,9}[.)]")  # all that Markdown takes for an item's number
_ESCAPE_COST = 16  # in operators
_PLAIN_COST = 5  # as a shift: one operator for 32 characters


def elements_of(blocks: Sequence[Block], page: int, budget: Budget) -> list[Element]:
    """The blocks that have something to show. Writing them is charged here, so that it may come at any time."""
    elements, texts = [], []
    for block in budget.paced(blocks):
        lines = [line for cell in block.cells for line in cell.lines] if block.kind == "table" else block.lines
        texts.append(text := "".join([line.text for line in lines]))
        if (text and not text.isspace()) or block.kind == "figure":
            elements.append(Element(block, page))
    text = "".join(texts)
    budget.spend((len(text) >> _PLAIN_COST) + _ESCAPE_COST * inline.count_signs(text))
    return elements


def has_text(elements: Sequence[Element]) -> bool:
    return any(each.block.kind != "figure" or any(line.text for line in each.block.lines) for each in elements)


def is_blank(elements: Sequence[Element]) -> bool:
    """Has a page only the marks of figures? It has no Markdown then."""
    return not (has_text(elements) or any(each.block.target for each in elements))


def passage(elements: Sequence[Element], dialect: Dialect, opening: str = "") -> Passage:
    markdown = [opening] if opening else []
    texts: list[str] = []
    placed: list[tuple[Element, int, int]] = []
    items: list[tuple[str, str, str]] = []  # what is left of the list at hand, last first
    end = len(opening)
    for at, element in enumerate(elements):
        source, text = written(element, dialect).markdown, element.text
        gap = text_gap = "\n\n"
        if element.block.kind in LISTED:
            if not items:
                items = _item_openings(elements, at)[::-1]
            else:
                text_gap = "\n"
            gap, prefix, text_prefix = items.pop()
            source, text = prefix + source, text_prefix + text
        if markdown:
            markdown.append(gap)
            end += len(gap)
        if text:
            texts += (text_gap, text) if texts else (text,)
        markdown.append(source)
        placed.append((element, end, end := end + len(source)))
    return Passage("".join(markdown), "".join(texts), placed)


def _item_openings(elements: Sequence[Element], first: int) -> list[tuple[str, str, str]]:
    """For each item of the list that starts there: the gap above it, and what opens its Markdown and its text."""
    last = next((at for at in range(first, len(elements)) if elements[at].block.kind not in LISTED), len(elements))
    items = [each.block for each in elements[first:last]]
    openings: list[tuple[str, str, str]] = []
    above: list[tuple[int, int]] = []  # the level of each open item, and where its text starts
    for item, is_counted in zip(items, _counted(items), strict=True):
        marker, count = item.marker, len(above)
        while above and above[-1][0] >= item.level:  # a chunk may start in an inner list, so a level is no depth
            above.pop()
        printed = marker + " " * (bool(marker) and not is_unspaced(marker[-1]))
        prefix = " " * (above[-1][1] if above else 0) + (printed if is_counted else "- ")
        # A list that starts with another number than 1 cannot follow a line of text directly.
        is_apart = not openings or (is_counted and len(above) == count and marker[:-1] != "1")
        kept = "" if is_counted else _as_text(marker, printed)
        openings.append(("\n\n" if is_apart else "\n", prefix + kept, "  " * len(above) + printed))
        above.append((item.level, len(prefix)))
    return openings


def _as_text(marker: str, printed: str) -> str:
    """A marker that says more than a bullet does stays, after Markdown's own."""
    if not (marker and (len(marker) > 1 or marker in _ANSWERS or number_of(marker))):
        return ""
    return "\\* " if marker == "*" else inline.markdown(Stretch(printed, [], []), inline.VERBATIM)[0]


def _counted(items: Sequence[Block]) -> list[bool]:
    """Which can be Markdown's numbered items. It counts those itself, so their numbers must rise by one."""
    counted = [False] * len(items)
    lists: list[list[int]] = []
    above: list[tuple[int, list[int]]] = []  # the level of each open item, and its numbered list if it is in one
    for at, item in enumerate(items):
        peers: list[int] = []
        while above and above[-1][0] >= item.level:
            peers = above.pop()[1]
        if not (item.kind == "list_item" and _NUMBERED.fullmatch(item.marker)):
            peers = []
        elif peers:
            peers.append(at)
        else:
            lists.append(peers := [at])
        above.append((item.level, peers))
    for peers in lists:
        rises = all(int(items[b].marker[:-1]) - int(items[a].marker[:-1]) == 1 for a, b in pairwise(peers))
        for at in peers:
            counted[at] = rises
    return counted
