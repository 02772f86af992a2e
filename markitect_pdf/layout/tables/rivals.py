"""Other readings of text that lines up. Each scores the share of a candidate that it explains."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise
from operator import attrgetter

from ...lexicon.amounts import YEAR
from ...lexicon.numbers import BULLETS, LEADER, is_marker
from ...lexicon.sentences import has_east_asian
from ...model.content import BOXES
from .table import Area, Lines

_MOSTLY = 0.8
_RISING = 0.9  # of a contents list's page numbers
_FEWEST_ENTRIES = 3  # of such a list
_ENTRY_CELLS = 3
_DATED_SHARE = 1 / 3  # of a résumé's lines with text at the right; the others name places
_FLUSH = 1  # points
_STRETCHED = 1.6  # the widest usual gap of a justified line
_NARROW_TABLES = 0.2  # what narrow gaps explain less, as tables in papers have them too
_SMALL_STARTS = 0.15  # of the words of running text start with a small letter, at least
_PROSE = 25  # characters in a line of running text, at least
_TYPICAL_LINES = 0.75  # of formulas have an operator, and of running text start in a sentence, at most
_ADDRESS_LINES = 3
_ROWS_OF_A_BLOCK = 1.5  # at least, on average

_WORD = re.compile(r"[^\W\d]{4}")
_ITEM_NUMBER = re.compile(r"(?:§ ?)?[0-9]{1,3}[a-z]?(?:\.[0-9]{1,2})*[.:]?|\[[^]]{1,12}\]")
_PAGE_NUMBER = re.compile(r"[0-9]{1,4}")
_OPENS_CONTENTS = re.compile(r"[0-9]{1,4}|[ivxl]{1,6}|(?i:pages?|pg\.?|seite|página|pagina)")
_PAGE_LIST = re.compile(r"[. ]*[0-9]{1,4}(?:(?:, |[–-])[0-9]{1,4})*,?")
_EQUATION_NUMBER = re.compile(r"\([0-9A-Z][0-9.]*[a-z]?\)")
_OPERATORS = frozenset("=∑∫∂√≡≈∈→⇒⇔∇∏⊂⊆∀∃≤≥")
_SYMBOLS = re.compile(r"[=+−(){}|\[\]\u2190-\u23ff\ufffd]")
_ITEM_MARKS = frozenset(BULLETS + "-–") - frozenset("☐□■●○✓✔✗")  # those others can be answers
_LABELLED = re.compile(r"[^:]{2,30}: .")


def has_word(text: str) -> bool:
    return _WORD.search(text) is not None or has_east_asian(text, 1)


def _share(items: Iterable[object]) -> float:
    found = list(map(bool, items))
    return sum(found) / len(found) if found else 0.0


def _divided(rows: Lines) -> Lines:
    return [row for row in rows if len(row) > 1]


def _numbered_text(rows: Lines) -> float:
    """Clauses, list items, references and numbered lines: markers, then one text."""
    first = _divided(rows)[0][0]
    if first.bold and not _is_item_number(first):
        return 0.0  # a header names the markers' column
    return _share(_is_item(row) for row in _divided(rows))


def _is_item_number(area: Area) -> bool:
    return is_marker(area.text) or _ITEM_NUMBER.fullmatch(area.text) is not None


def _is_item(row: list[Area]) -> bool:
    """Its text may be several cells, if a stretched line's gaps were taken for those of columns."""
    texts = [area for area in row[:-1] if not _is_item_number(area)] + row[-1:]
    if not _is_item_number(row[0]) or row[-1].amount:
        return False
    return len(texts) == 1 or any(
        len(area.text) > _PROSE and (area.is_wide or row[-1].text[0].islower()) for area in texts
    )


def _code(rows: Lines) -> float:
    """Fixed-width text, perhaps with the numbers of its lines."""
    cells = [area for row in rows for area in row if area.column or not area.text.isdigit()]
    if _share(area.style.mono for area in cells) < _MOSTLY:
        return 0.0
    return _share(not area.text[-1].isdigit() for area in cells) - _NARROW_TABLES / 2


def _contents(rows: Lines) -> float:
    """Titles, each with a page number that is no lower than the one before, and no header but the word for page."""
    full = _divided(rows)
    entries = [row for row in full if _PAGE_NUMBER.fullmatch(row[-1].text)]
    if len(entries) < _FEWEST_ENTRIES or not _OPENS_CONTENTS.fullmatch(full[0][-1].text):
        return 0.0
    pages = [int(row[-1].text) for row in entries]
    rising = pages[0] < pages[-1] and _share(a <= b for a, b in pairwise(pages)) >= _RISING
    return _share(_OPENS_CONTENTS.fullmatch(row[-1].text) and _is_titled(row) for row in full) if rising else 0.0


def _is_titled(row: list[Area]) -> bool:
    """Is there a title before its page, and at most a number before that?"""
    return len(row) <= _ENTRY_CELLS and not row[-2].amount


def _index(rows: Lines) -> float:
    """Entries with a leader to their pages."""
    return _share(_PAGE_LIST.fullmatch(row[-1].text) and LEADER.search(row[-2].text) for row in _divided(rows))


def _formulas(rows: Lines) -> float:
    return _share(map(_is_formula, rows)) / _TYPICAL_LINES


def _is_formula(row: list[Area]) -> bool:
    """Does an operator hold it together across a gap, is it numbered as an equation, or is it all symbols?"""
    others = [area.text for area in row if not (area.amount or area.text.startswith(BOXES))]
    if 2 * len(others) < len(row):
        return False
    if any(not _OPERATORS.isdisjoint(text[0] + text[-1]) for text in others):
        return True
    if _EQUATION_NUMBER.fullmatch(row[-1].text) and not _OPERATORS.isdisjoint("".join(others)):
        return True
    return not any(map(has_word, others)) and any(map(_SYMBOLS.search, others))


def _dated_entries(rows: Lines) -> float:
    """A résumé: titles with a date or a place at the right margin, and bullets between them."""
    ends = [row[-1] for row in _divided(rows)]
    if max(map(len, rows)) > 2 or not any(YEAR.search(area.text) for area in ends[: 1 + (not ends[0].bold)]):
        return 0.0
    if _share(YEAR.search(area.text) for area in ends) < _DATED_SHARE:
        return 0.0
    right = max(area.x1 for area in ends)
    return _share(right - area.x1 < _FLUSH and (YEAR.search(area.text) or not area.amount) for area in ends)


def _narrow_gaps(rows: Lines) -> float:
    """Stretched lines have wide gaps too, but narrow ones beside a table's."""
    gaps = (b.x0 - a.phrases[0].x1 < _STRETCHED * a.size and not b.amount for row in rows for a, b in pairwise(row))
    return _share(gaps) - _NARROW_TABLES


def _stray_words(rows: Lines) -> float:
    """The words of stretched lines do not line up with those of other lines."""
    cells = [area for row in rows for area in row]
    small = _share([area.text[0].islower() for area in cells])
    if small < _SMALL_STARTS:
        return 0.0
    places = Counter([(side, x + step) for area in cells for side, x in _places(area) for step in (-1, 0, 1)])
    inner = [area for row in rows for area in row[1:-1]]
    return _share(all(places[place] < 2 for place in _places(area)) for area in inner) + min(small, _NARROW_TABLES)


def _places(area: Area) -> list[tuple[int, int]]:
    """Where its first line starts, has its middle and ends, in half points."""
    x0, x1 = area.phrases[0].x0, area.phrases[0].x1
    return [(0, round(2 * x0)), (1, round(x0 + x1)), (2, round(2 * x1))]


def _columns_of_prose(rows: Lines) -> float:
    """Long lines that go on in the middle of a sentence from one row to the next."""
    cells = (len(area.text) > _PROSE and area.text[0].islower() for row in rows[1:] for area in row)
    return _share(cells) / _TYPICAL_LINES


def _bulleted_lists(rows: Lines) -> float:
    """Lists side by side, perhaps each under a title."""
    return _share(map(_are_items, rows[1:]))


def _are_items(row: list[Area]) -> bool:
    """Has each text a mark, in it or in a cell before it?"""
    marks = sum([area.text[0] in _ITEM_MARKS for area in row])
    texts = [area for area in row if area.text not in _ITEM_MARKS]
    return marks == len(texts) and not any(area.amount for area in texts)


def blocks_side_by_side(rows: Lines) -> float:
    """Cards, addresses and signatures are drawn one after the other, each from its title down."""
    under = [[area for row in rows[1:] for area in row if area.column == top.column] for top in rows[0]]
    chained = [column and column[0].follows(top) for top, column in zip(rows[0], under, strict=True)]
    if len(under) < 2 or any(_share(area.amount for area in each) > _MOSTLY for each in under):
        return 0.0
    drawn = sorted([area for row in rows for area in row], key=attrgetter("order"))
    blocks = 1 + sum([b.column < a.column for a, b in pairwise(drawn)])
    return _share(chained) if len(rows) >= _ROWS_OF_A_BLOCK * blocks else 0.0


def _address_and_details(rows: Lines) -> float:
    """A letter's head has an address on one side, and lines such as `Date: 3 May` on the other."""
    return all(_LABELLED.match(row[-1].text) for row in rows[: _ADDRESS_LINES - 1])


RIVALS: dict[str, Callable[[Lines], float]] = {
    "numbered text": _numbered_text,
    "code": _code,
    "a list of contents": _contents,
    "an index": _index,
    "formulas": _formulas,
    "dated entries": _dated_entries,
    "justified text": _narrow_gaps,
    "loosely justified text": _stray_words,
    "columns of prose": _columns_of_prose,
    "bulleted lists": _bulleted_lists,
    "blocks side by side": blocks_side_by_side,
    "an address beside details": _address_and_details,
}
