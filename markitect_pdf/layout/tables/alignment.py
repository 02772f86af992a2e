"""Columns from the way that phrases line up, and the gluing that must come before it."""

from bisect import bisect_left, bisect_right
from itertools import pairwise

from .. import cues
from ..phrases import Phrase
from ..splitting import part, phrase_of, places

_CURRENCIES = frozenset("$€£¥")
_CLOSERS = frozenset([")", "%", ")%", "%)", "*", "**", "***"])
_BULLETS = frozenset(cues.BULLETS)


def _pieces(phrase: Phrase) -> list[Phrase]:
    """Part a phrase before a currency sign that belongs to the next cell, and after a leader."""
    last = phrase.runs[-1]
    text = last.text.rstrip()
    at = -1
    if text[-1] in _CURRENCIES and (len(text) == 1 or text[-2] == " ") and phrase.x1 - phrase.x0 > 1.5 * phrase.size:
        at = len(text) - 1
    elif (
        (".." in text or ". ." in text)
        and (leader := cues.LEADER.search(text))
        and cues.is_figure(text[leader.end() :])
    ):
        at = leader.end()
    if at < 0:
        return [phrase]
    xs = places(last)
    halves = phrase.runs[:-1] + part(last, xs, 0, at), part(last, xs, at, len(last.text))
    return [phrase_of(runs, phrase) for runs in halves if runs]


def glued(row: list[Phrase]) -> list[Phrase]:
    """`$`, `)` and bullets often stand apart, but are of one cell with their neighbour."""
    found: list[Phrase] = []
    before = ""
    for phrase in (piece for each in row for piece in _pieces(each)):
        text = phrase.text
        gap = (phrase.x0 - found[-1].x1) / phrase.size if found else 99
        opens = (before in _CURRENCIES and gap < 12 and cues.is_figure(text)) or (
            before in _BULLETS and gap < 3 and len(text) > 2
        )
        if opens or (text in _CLOSERS and gap < 1.5 and cues.is_figure(before)):
            found[-1] = _joined(found[-1], phrase, close=before in _CURRENCIES or not opens)
        else:
            found.append(phrase)
        before = found[-1].text
    return found


def _joined(first: Phrase, second: Phrase, close: bool) -> Phrase:
    phrase = phrase_of(first.runs + second.runs, second)
    if close:  # no space between: lengthen the first up to the second
        last = first.runs[-1]
        [short], [follower] = (
            part(last, places(last), 0, len(last.text.rstrip())),
            part(second.runs[0], places(second.runs[0]), 0, len(second.runs[0].text)),
        )
        short.x1, follower.text = follower.x0, follower.text.lstrip()
        phrase.runs = [*first.runs[:-1], short, follower, *second.runs[1:]]
    return phrase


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
            starts[first], ends[first] = min(starts[first], phrase.x0), max(ends[first], phrase.x1)
    edges = [(end + start) / 2 for end, start in zip(ends, starts[1:], strict=False)]
    while edges and (weakest := _weakest(rows, edges, starts, ends, least)) is not None:
        del edges[weakest], starts[weakest + 1], ends[weakest]
    return edges


def _weakest(
    rows: list[list[Phrase]], edges: list[float], starts: list[float], ends: list[float], least: int
) -> int | None:
    """The boundary that parts too little, if one does."""
    parted, crossed, filled = [0] * len(edges), [0] * len(edges), [0] * len(starts)
    for row in rows:
        spans = [(bisect_right(ends, phrase.x0 + 0.01), bisect_left(starts, phrase.x1) - 1) for phrase in row]
        for first, last in spans:
            if first == last:
                filled[first] += 1
            elif len(row) > 1:
                for edge in range(first, last):
                    crossed[edge] += 1
        for (_, last), (first, _) in pairwise(spans):
            if first == last + 1 and 0 <= last < len(edges):
                parted[last] += 1
    weak = [
        (parted[at] - crossed[at], starts[at + 1] - ends[at], at)
        for at in range(len(edges))
        if crossed[at] > parted[at]
        or (parted[at] < least and (least > 1 or min(filled[at : at + 2]) < 3 or starts[at + 1] - ends[at] < 8))
    ]
    return min(weak)[2] if weak else None
