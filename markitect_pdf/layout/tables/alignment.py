"""Columns from the way that phrases line up, and the gluing that must come before it."""

import re
from bisect import bisect_left, bisect_right
from itertools import pairwise

from ...model.content import Run
from ..text import cues
from ..text.phrases import Phrase
from ..text.splitting import phrase_of, split_at
from .table import MOST_COLUMNS

_TIGHT_CELLS = 0.4  # em
_CURRENCIES = frozenset("$€£¥")
_CLOSERS = frozenset([")", "%", ")%", "%)", "*", "**", "***"])
# A space before three digits may part thousands, and one before a bracket leads to the figure's margin of error.
_CELL_END = re.compile(
    r"(?:[.·…_] ?){4,}(?=[-−($€£¥0-9])|[0-9)%—] +(?=[$€£¥]|[-−]?[0-9]+[.,][0-9]+)(?![0-9]{3},[0-9]{1,2}\b)"
)
_BULLETS = frozenset(cues.BULLETS)
_OPENERS = _BULLETS | _CURRENCIES
_MAY_HOLD_CELLS = re.compile(r"[0-9)%—–] *[$€£¥]|[0-9)%—] +[-−0-9]|[.·…_] ?[.·…_]")


def _pieces(phrase: Phrase) -> list[Phrase]:
    """Part a phrase where a leader ends, and where one column's figure comes close to the next one's."""
    pieces: list[list[Run]] = [[]]
    for run in phrase.runs:
        if pieces[-1] and run.text.lstrip()[:1] in _CURRENCIES and pieces[-1][-1].text.rstrip()[-1] in "0123456789)%—–":
            pieces.append([])
        text = run.text
        cuts = [found.end() for found in _CELL_END.finditer(text)] if " " in text.strip() or ".." in text else []
        if cuts and all(map(cues.is_number, cues.LEADER.split(text)[-1].replace("±", " ").strip("$€£¥ ").split())):
            for start, end in pairwise([0, *cuts, len(text)]):
                pieces[-1] += filter(None, [run.cut(start, end)])
                pieces += [[]] * (end < len(text))
        else:
            pieces[-1].append(run)
    return [phrase] if len(pieces) == 1 else [phrase_of(runs, phrase) for runs in pieces if runs]


def glued(row: list[Phrase]) -> list[Phrase]:
    """`$`, `)` and bullets often stand apart, but are of one cell with their neighbour."""
    found: list[Phrase] = []
    before = ""
    for whole in row:
        for phrase in _pieces(whole) if _MAY_HOLD_CELLS.search(whole.text) else (whole,):
            text = phrase.text
            if found and (before in _OPENERS or text in _CLOSERS) and _belongs(found[-1], phrase):
                phrase = _joined(found.pop(), phrase, close=before not in _BULLETS)
            found.append(phrase)
            before = phrase.text
    return found


def _belongs(first: Phrase, second: Phrase) -> bool:
    gap = (second.x0 - first.x1) / second.size
    if first.text in _BULLETS:
        return gap < 3 and len(second.text) > 2
    if first.text in _CURRENCIES:
        return gap < 12 and cues.is_number(second.text)
    return gap < 1.5 and cues.is_number(first.text)


def _joined(first: Phrase, second: Phrase, close: bool) -> Phrase:
    runs = first.runs + second.runs
    if close:  # no space between: lengthen the first up to the second
        a, b = first.runs[-1], second.runs[0]
        runs[len(first.runs) - 1 : len(first.runs) + 1] = (
            Run(a.text.rstrip(" "), a.x0, b.x0, a.y, a.size, a.style, a.mark),
            Run(b.text.lstrip(" "), b.x0, b.x1, b.y, b.size, b.style, b.mark),
        )
    return phrase_of(runs, second)


def boundaries(rows: list[list[Phrase]], least: int = 1) -> list[float]:
    """The x between each two columns. At least `least` rows must have text on both sides of one.

    Narrow phrases found the columns, and wider ones widen them. One that would join two spans them instead.
    """
    starts: list[float] = []
    ends: list[float] = []
    for phrase in sorted([phrase for row in rows if len(row) > 1 for phrase in row], key=lambda p: p.x1 - p.x0):
        first, last = bisect_right(ends, phrase.x0), bisect_left(starts, phrase.x1)
        if first >= last:
            starts.insert(first, phrase.x0)
            ends.insert(first, phrase.x1)
        elif last - first == 1:
            if phrase.x0 < starts[first]:
                starts[first] = phrase.x0
            if phrase.x1 > ends[first]:
                ends[first] = phrase.x1
    if len(starts) > MOST_COLUMNS:
        return []
    edges = [(end + start) / 2 for end, start in zip(ends, starts[1:], strict=False)]
    while edges and (weakest := _weakest(rows, edges, starts, ends, least)) is not None:
        del edges[weakest], starts[weakest + 1], ends[weakest]
    return edges


def _weakest(
    rows: list[list[Phrase]], edges: list[float], starts: list[float], ends: list[float], least: int
) -> int | None:
    """The boundary that parts too little, if one does."""
    parts, crossed, filled = [0] * len(edges), [0] * len(edges), [0] * len(starts)
    for row in rows:
        spans = [(bisect_right(ends, phrase.x0 + 0.01), bisect_left(starts, phrase.x1) - 1) for phrase in row]
        for phrase, (first, last) in zip(row, spans, strict=True):
            if first == last:
                filled[first] += 1
            elif (
                first < last
                and len(row) > 1
                and not _is_several_figures(phrase)
                and not _has_gap(phrase, ends[first], starts[first + 1])
            ):
                for edge in range(first, last):
                    crossed[edge] += 1
        for (_, last), (first, _) in pairwise(spans):
            if first == last + 1 and 0 <= last < len(edges):
                parts[last] += 1
    weak = [
        (parts[at] - crossed[at], starts[at + 1] - ends[at], at)
        for at in range(len(edges))
        if crossed[at] > parts[at]
        or (parts[at] < least and (least > 1 or min(filled[at : at + 2]) < 3 or starts[at + 1] - ends[at] < 8))
    ]
    return min(weak)[2] if weak else None


def _is_several_figures(phrase: Phrase) -> bool:
    words = phrase.text.split()
    return len(words) > 1 and all(map(cues.is_number, words))


def _has_gap(phrase: Phrase, start: float, end: float) -> bool:
    """Is there a gap wider than a space in the phrase, about between `start` and `end`?"""
    return any(
        b.x0 - a.x1 > _TIGHT_CELLS * b.size and a.x1 < end + 1 and b.x0 > start - 1 for a, b in pairwise(phrase.runs)
    )


def parted(row: list[Phrase], edges: list[float]) -> list[Phrase]:
    """The widest cells of neighbouring columns can come so close that they make one phrase."""
    found = []
    for phrase in row:
        for edge in edges[bisect_right(edges, phrase.x0) : bisect_left(edges, phrase.x1)]:
            gaps = [(a.x1 + b.x0) / 2 for a, b in pairwise(phrase.runs) if b.x0 - a.x1 > _TIGHT_CELLS * b.size]
            at = min(gaps, key=lambda x: abs(x - edge), default=None)
            if (at is not None and len(gaps) < 4 and abs(at - edge) < 1.5 * phrase.size) or _is_several_figures(phrase):
                *before, phrase = split_at(phrase, at or edge)
                found += before
        found.append(phrase)
    return found
