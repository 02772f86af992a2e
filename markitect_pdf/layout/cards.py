"""Cards: boxes that stand side by side, each of which holds its text together.

A box with only a title has its text under it. Lengths are in em.
"""

from collections.abc import Callable, Iterator
from itertools import chain, pairwise
from math import inf
from operator import or_
from typing import NamedTuple

from ..lexicon.amounts import is_amount, is_figure
from ..lexicon.labels import caption_of
from ..lexicon.sentences import continues, ends_sentence, has_word
from ..model.content import Drawing, PageContent
from ..model.geometry import Box, contains, overlaps, union
from ..model.limits import Budget
from .text.nearby import TextIndex
from .text.phrases import WRAP_PITCH, Phrase, by_size, by_y, make_rows, rows_across

_NARROWEST, _LOWEST = 5, 1.3
_NARROWEST_GAP, _CELL_SPACING, _ROOM_FOR_ARROW = 0.15, 0.4, 1.2  # between two; the cells of most tables touch
_LEVEL = 0.3  # between tops that are meant to be one
_SLACK = 0.5  # by which text may stick out
_STROKE = 1.0  # points by which the fill and the frame of one box differ
_TO_TEXT, _WHITE_BAND = 4, 3  # from a title's box down to its text; and between baselines, to end that
_MOST_FIGURES = 2  # lines with no word: more may be the scale of a chart
_FEWEST_LABELS = 3
_MOST_BOXES = 200  # on a page: more are a table's cells or a plot


Regions = list[list[Phrase]]


class Row(NamedTuple):
    cards: list[Box]  # from left to right
    boxes: list[Box]  # as they are drawn


def find_cards(phrases: list[Phrase], drawing: Drawing, tables: list[Box], em: float, budget: Budget) -> list[Row]:
    """`phrases` are sorted by baseline."""
    drawn = [*[box for box, _ in drawing.fills], *drawing.figures, *_frames(drawing.rules, em)]
    boxes = {box for box in drawn if box[2] - box[0] > _NARROWEST * em and box[3] - box[1] > _LOWEST * em}
    if not 1 < len(boxes) <= _MOST_BOXES:
        return []
    budget.spend(len(boxes) ** 2 >> 4)
    free = [box for box in sorted(boxes, key=_top_and_width) if not any(contains(each, box, em) for each in tables)]
    if not (rows := list(_abreast(free, em))):
        return []
    text = TextIndex(phrases, budget)
    found: list[Row] = []
    for row in rows:
        are_panels = any(contains(box, table, _SLACK * em) for box in row for table in tables)
        cards = row if are_panels and any(map(text.within, row)) else _as_cards(row, text, drawing.figures, em)
        is_new = cards and not any(overlaps(union(cards), union(other.cards)) for other in found)
        if is_new and not _is_captioned(union(row), text, em):
            found.append(Row([_with_stub(cards[0], text), *cards[1:]], row))
    return found


def _is_captioned(row: Box, text: TextIndex[Phrase], em: float) -> bool:
    """Then its boxes are parts of a figure."""
    left, _, right, bottom = row
    return any(caption_of(each.text) == "figure" for each in text.over((left, bottom, right, bottom + _TO_TEXT * em)))


def _top_and_width(box: Box) -> tuple[float, float, Box]:
    return box[1], box[0] - box[2], box


def _frames(rules: list[Box], em: float) -> list[Box]:
    """A stroked rectangle has come as sides, in any order. The lower one, which may be in halves, is not sought."""
    feet = {(x0, top): bottom for x0, top, x1, bottom in rules if x0 == x1 and bottom - top > _LOWEST * em}
    across = [rule for rule in rules if rule[1] == rule[3] and rule[2] - rule[0] > _NARROWEST * em] if feet else []
    return [
        (x0, top, x1, bottom)
        for x0, top, x1, _ in across
        if (bottom := feet.get((x0, top), inf)) == feet.get((x1, top))
    ]


def _abreast(boxes: list[Box], em: float) -> Iterator[list[Box]]:
    """Boxes with level tops and some room between them. They are sorted by their tops."""
    levels: list[list[Box]] = []
    for box in boxes:
        if not levels or box[1] - levels[-1][0][1] > _LEVEL * em:
            levels.append([])
        levels[-1].append(box)
    for level in levels:
        row: list[Box] = []
        for box in sorted(level, key=lambda box: (box[1] - box[3], box[0] - box[2])):
            if not any(contains(other, box, _SLACK * em) for other in row):  # as a title bar or a frame is
                row.append(box)
        row.sort()
        if len(row) > 1 and all(_NARROWEST_GAP * em < b[0] - a[2] < a[2] - a[0] for a, b in pairwise(row)):
            yield row


def _as_cards(boxes: list[Box], text: TextIndex[Phrase], curves: list[Box], em: float) -> list[Box]:
    """Empty unless each has text of its own."""
    held = [text.over(box) for box in boxes]
    if not all(own and _is_within(own, box, em) for box, own in zip(boxes, held, strict=True)):
        return []
    rows = list(map(make_rows, held))
    lines, worded = list(map(len, rows)), [sum([has_word(row[0].text) for row in own]) for own in rows]
    is_charted = [count - own > max(_MOST_FIGURES, own) for count, own in zip(lines, worded, strict=True)]
    has_words = [any(has_word(each.text) for each in own) for own in held]
    if all(is_charted) or not all(map(or_, is_charted, has_words)):
        return []
    gap = min([b[0] - a[2] for a, b in pairwise(boxes)]) / em
    are_apart = gap > _ROOM_FOR_ARROW or (gap > _CELL_SPACING and _are_linked(boxes, curves))
    are_labels = are_apart and not any(each.is_prose for own in held for each in own)
    are_titles = max(lines) <= 2 and not all(is_figure(max(own, key=by_size).text) for own in held)
    if are_titles and (bottom := _foot_of_texts(boxes, text, em, are_labels)):
        return [(x0, top, x1, bottom) for x0, top, x1, _ in boxes]
    # The shade of a table's cells has one line in it, or lines that are alike.
    is_titled = all(len({(each.size, each.runs[0].style) for each in own}) > 1 for own in held)
    is_text = min(lines) > 2 and (is_titled or gap > _CELL_SPACING)
    return boxes if is_text or (min(lines) > 1 and is_titled) or (are_labels and len(boxes) > 2) else []


def _are_linked(boxes: list[Box], curves: list[Box]) -> bool:
    """By an arrow in each gap."""
    gaps = [(a[2], a[1], b[0], a[3]) for a, b in pairwise(boxes)]
    return all(any(contains(gap, each, 2 * _STROKE) for each in curves[:_MOST_BOXES]) for gap in gaps)


def _with_stub(card: Box, text: TextIndex[Phrase]) -> Box:
    """The labels of a shaded table's rows may stand left of its shade."""
    left, top, right, bottom = card
    labels = text.within((-inf, top, left, bottom))
    if len(labels) < _FEWEST_LABELS or any(each.is_prose for each in labels):
        return card
    amounts = [each for each in text.within(card) if is_amount(each.text)]
    level = [each for each in labels if any(abs(each.y - other.y) < _LEVEL * each.size for other in amounts)]
    return (min([each.x0 for each in labels]), top, right, bottom) if 2 * len(level) > len(labels) else card


def _is_within(phrases: list[Phrase], box: Box, em: float) -> bool:
    return all(box[0] - _SLACK * em < each.x0 and each.x1 < box[2] + _SLACK * em for each in phrases)


def _foot_of_texts(titles: list[Box], text: TextIndex[Phrase], em: float, are_apart: bool) -> float:
    """Where the texts under the boxes end; 0 if they may be a table's rows."""
    left, _, right, start = union(titles)
    own: list[list[Phrase]] = [[] for _ in titles]
    bottom, reach = start, _TO_TEXT * em
    for row in rows_across([each for each in text.every if each.top > start - _SLACK * em], left, right):
        places = [next((at for at, box in enumerate(titles) if _is_within([each], box, em)), None) for each in row]
        if row[0].top - bottom > reach or None in places:
            break
        for at, each in zip(places, row, strict=True):
            own[at or 0].append(each)
        bottom, reach = row[0].y, (_WHITE_BAND - 1) * row[0].size
    is_text = all(len(each) > 1 for each in own) and (are_apart or 2 * sum(map(_runs_on, own)) > len(own))
    is_text = is_text or all(
        each and each[0].is_prose and any(ends_sentence(line.text) for line in each) for each in own
    )
    return bottom + _LEVEL * em if is_text and not _has_rows(own) else 0.0


def _runs_on(lines: list[Phrase]) -> bool:
    return any(
        b.y - a.y < WRAP_PITCH * a.size and " " in a.text and continues(a.text, b.text) for a, b in pairwise(lines)
    )


def _has_rows(columns: list[list[Phrase]]) -> bool:
    """Do all start again on one line, after some white?"""
    starts = [{round(b.y / b.size) for a, b in pairwise(each) if b.y - a.y > WRAP_PITCH * a.size} for each in columns]
    return bool(starts[0].intersection(*starts[1:]))


def card_under(box: Box, cards: list[Box]) -> Box | None:
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    return next((card for card in cards if contains(card, (x, y, x, y))), None)


def without_cards(content: PageContent, cards: list[Box]) -> PageContent:
    """Their boxes, and what those stand on, are no figures."""
    if not cards:
        return content

    def is_kept(box: Box) -> bool:
        return not any(contains(box, card, _STROKE) for card in cards)

    rules, fills, figures, images = content.drawing
    drawing = Drawing(rules, [each for each in fills if is_kept(each[0])], list(filter(is_kept, figures)), images)
    # Slide programs tag each box as a picture.
    artwork = [
        each
        for each in content.artwork
        if each.alt
        or not any(contains(card, each.box, _STROKE) and contains(each.box, card, _STROKE) for card in cards)
    ]
    return content._replace(drawing=drawing, artwork=artwork)


def card_by_card(
    regions: Regions, rows: list[Row], cut: Callable[[list[Phrase]], Regions], right_first: bool
) -> Regions:
    """A row of cards is read where its first text stands, and each card is `cut` by itself."""
    for row in rows:
        phrases = sorted(chain(*regions), key=by_y)
        held = [[each for each in phrases if _is_on(each, card)] for card in row.cards]
        taken, cards = set(chain(*held)), [part for own in held[:: -1 if right_first else 1] for part in cut(own)]
        found: Regions = []
        for region in regions:
            first = next((at for at, each in enumerate(region) if each in taken), len(region))
            rest = [each for each in region[first:] if each not in taken]
            found += [region[:first], *cards, rest] if first < len(region) else [region]
            cards = cards if first == len(region) else []
        regions = list(filter(None, found))
    return regions


def _is_on(phrase: Phrase, card: Box) -> bool:
    return card[0] < (phrase.x0 + phrase.x1) / 2 < card[2] and card[1] < phrase.middle < card[3]
