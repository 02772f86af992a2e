"""Headings that stand beside other text: in a margin beside their sections, or over cards in a row.

Their rows look like a table's, but each heading is read by itself, and then its text. Lengths are in em.
"""

from itertools import groupby, pairwise
from operator import attrgetter

from ...lexicon.labels import label_of
from ...lexicon.numbers import is_item_number
from ...lexicon.sentences import ends_sentence, has_word
from ...model.content import Tag
from ...model.decisions import Decision, Reason, weigh
from ..text.frames import Frame
from ..text.phrases import CELL_GAP, WRAP_PITCH, Phrase, by_y, heading_of, is_bold, make_rows
from .labels import MOST_CARDS
from .sides import HEADING, Rows

_FLUSH = 0.3  # between the starts of a column's lines
_SECTION_LINES = 3  # of text to each heading, on average: a table's cells have fewer
_LONGEST = 4  # lines of a heading in the margin


class SideHeading(Reason):
    """Are the words left of a column its headings?"""

    LABELS = -3, "they may be the labels of rows"
    LARGER = 4, "they are larger than the text"
    BOLD = 1, "they are bold"
    SECTIONS = 2, "each has several lines of text"
    SERIES = 1, "there are several"
    HEADER = -4, "a table's header stands over them"
    CELLS = -4, "other cells stand beside them"
    NO_TITLES = -4, "they end as labels or sentences do, or are long"


def sections(rows: Rows, frame: Frame, tags: dict[int, Tag]) -> list[Rows]:
    """The rows in parts, each to be read by itself."""
    divided = [row for row in rows if len(row) > 1]
    if tags and any(_has_tagged_heading(row, tags) for row in divided):
        return _as_tagged(rows, tags)
    first = None if frame.right_to_left else next(filter(_may_open_section, divided), None)
    return _in_margin(rows, rows.index(first), frame) if first else [rows]


def _has_tagged_heading(row: list[Phrase], tags: dict[int, Tag]) -> bool:
    """Beside the words of another element."""
    if not any(heading_of(each, tags) for each in row):
        return False
    return len({heading_of(each, tags) for each in row if has_word(each.text)}) > 1


def _as_tagged(rows: Rows, tags: dict[int, Tag]) -> list[Rows]:
    """In the order of the marks, unless that puts text after a heading that stands under it."""
    phrases = [each for row in rows for each in row]
    places, place = {}, 0
    for each in sorted(phrases, key=attrgetter("order")):
        places[each] = place = each.mark if each.mark in tags else place
    places |= _places_of_late_titles(rows, places, tags)
    parts = _at_headings(sorted(phrases, key=places.__getitem__), tags)
    if any(
        heading_of(a[0], tags) and b[0].y < a[0].top - a[0].size
        for a, b in pairwise(parts)
        if not heading_of(b[0], tags)
    ):
        # Each heading then comes before the rest of its first row.
        firsts = {heading_of(each, tags): at for at, row in reversed(list(enumerate(rows))) for each in row}
        for at, row in enumerate(rows):
            places |= {each: 2 * firsts[own] if (own := heading_of(each, tags)) else 2 * at + 1 for each in row}
        parts = _at_headings(sorted(phrases, key=lambda each: (places[each], heading_of(each, tags))), tags)
    return list(map(make_rows, parts))


def _places_of_late_titles(rows: Rows, places: dict[Phrase, int], tags: dict[int, Tag]) -> dict[Phrase, int]:
    """Browsers may mark the titles of cards last. Each takes the place of the text under it, and sorts before that."""
    late = {}
    for row, below in pairwise(rows):
        for title in row if len(row) <= MOST_CARDS and all(heading_of(each, tags) for each in row) else ():
            text = next((each for each in below if each.x0 < title.x1 and title.x0 < each.x1), title)
            if places[text] < places[title]:
                late[title] = places[text]
    return late


def _at_headings(phrases: list[Phrase], tags: dict[int, Tag]) -> list[list[Phrase]]:
    """Each heading, and what stands between two, sorted by baseline."""
    return [sorted(own, key=by_y) for _, own in groupby(phrases, lambda each: heading_of(each, tags))]


def _may_open_section(row: list[Phrase]) -> bool:
    title, text = row[:2]
    if not text.is_prose or text.x0 - title.x1 < CELL_GAP * text.size or title.x1 - title.x0 > text.x1 - text.x0:
        return False
    stands_out = title.size > HEADING * text.size or is_bold([title]) > is_bold([text])
    return stands_out and has_word(title.text) and not (label_of(title.text) or is_item_number(title.text))


def _in_margin(rows: Rows, start: int, frame: Frame) -> list[Rows]:
    """The first heading opens the row at `start`. The margin ends where text runs across its edge."""
    title, text = rows[start][:2]
    edge = text.x0 - _FLUSH * text.size
    crossing = (at for at in range(start, len(rows)) if any(each.x0 < edge < each.x1 for each in rows[at]))
    end = next(crossing, len(rows))
    found: list[tuple[Rows, Rows]] = []
    for row in rows[start:end]:
        left = [each for each in row if each.x0 < edge]
        is_title = left and left[0].x0 <= title.x1 and has_word(left[-1].text)
        if is_title and (not found or left[0].y - found[-1][0][-1][0].y > WRAP_PITCH * left[0].size):
            found.append(([], []))
        if is_title:
            found[-1][0].append(left)
        if own := row[len(left) :] if is_title else row:
            found[-1][1].append(own)
    if not (found and _are_headings(found, rows[start - 1] if start else [], frame)):
        return [rows]
    return [part for part in (rows[:start], *[part for pair in found for part in pair], rows[end:]) if part]


def _are_headings(found: list[tuple[Rows, Rows]], above: list[Phrase], frame: Frame) -> Decision:
    """Each with its text. `above` is the row over the first."""
    titles, size = [title[0][0] for title, _ in found], found[0][1][0][0].size
    lines = [row for _, text in found for row in text]
    return weigh(
        {
            SideHeading.LABELS: True,
            SideHeading.LARGER: all(each.size > HEADING * max(size, frame.em) for each in titles),
            SideHeading.BOLD: is_bold(titles),
            SideHeading.SECTIONS: sum([row[-1].is_prose for row in lines]) >= _SECTION_LINES * len(found),
            SideHeading.SERIES: len(found) > 1,
            SideHeading.HEADER: len(above) > 1,
            SideHeading.CELLS: any(len(text[0]) > 1 for _, text in found if text),
            SideHeading.NO_TITLES: any(
                len(title) > _LONGEST or ends_sentence(title[-1][-1].text) for title, _ in found
            ),
        }
    )
