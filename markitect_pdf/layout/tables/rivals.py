"""Other readings of text that lines up. Each gives the share of the candidate that it explains."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from ..text.cues import BULLETS, is_marker
from .table import Area, Lines

_CLAUSE_NUMBER = re.compile(r"(?:§ ?)?[0-9]{1,3}[a-z]?(?:\.[0-9]{1,2})*[.:]?|\[[^]]{1,12}\]")
_PAGE_NUMBER = re.compile(r"[0-9]{1,4}|[ivxl]{1,6}")
_PAGE_HEADING = re.compile(r"(?i)pages?|pg\.?|seite|página|pagina")
_DATED = re.compile(r"\b(?:19|20)[0-9]{2}\b")
_EQUATION_NUMBER = re.compile(r"\([0-9A-Z][0-9.]*[a-z]?\)")
_OPERATORS = frozenset("=∑∫∂√≡≈∈→⇒⇔∇∏⊂⊆∀∃≤≥")
_ITEM_MARKS = frozenset(BULLETS + "-–") - frozenset("☐□■●○✓✔✗")

WORD = re.compile(r"[^\W\d]{4}|[\u2e80-\ud7ff]")
_SYMBOLS = re.compile(r"[=+−(){}|\[\]\u2190-\u23ff\ufffd]")
_LABELLED = re.compile(r"[^:]{2,30}: .")
_RISING = 0.9  # of a contents list's page numbers
_STRETCHED = 1.6  # the widest usual gap of a justified line
_PROSE = 25  # characters in a line of running text, at least


def _share(items: list[bool]) -> float:
    return sum(items) / len(items) if items else 0.0


def _numbered_text(rows: Lines) -> float:
    """Clauses, list items, references and numbered lines: markers, then one text, with no heading over the markers."""
    full = [row for row in rows if len(row) > 1]
    if not _is_number_of_item(full[0][0]):
        return 0.0
    texts = [[area for area in row[:-1] if not _is_number_of_item(area)] + row[-1:] for row in full]
    return _share([not any(area.amount for area in each) and (len(each) == 1 or _is_one_text(each)) for each in texts])


def _is_number_of_item(area: Area) -> bool:
    return is_marker(area.text) or _CLAUSE_NUMBER.fullmatch(area.text) is not None


def _is_one_text(cells: list[Area]) -> bool:
    """Is it a stretched line, whose gaps were taken for those of columns?"""
    return any(len(area.text) > _PROSE and (area.is_wide or cells[-1].text[0].islower()) for area in cells)


def _code(rows: Lines) -> float:
    """Fixed-width text, perhaps with the numbers of its lines."""
    cells = [area for row in rows for area in row if area.column or not area.text.isdigit()]
    mono = all(area.phrases[0].runs[0].style.mono for area in cells)
    return _share([not area.amount for area in cells]) - 0.1 if mono else 0.0


def _contents(rows: Lines) -> float:
    """Titles, each with a page number that is no lower than the one before."""
    full = [row for row in rows if len(row) > 1]
    pages = [int(row[-1].text) for row in full if row[-1].text.isdecimal() and _PAGE_NUMBER.fullmatch(row[-1].text)]
    if len(pages) < 3 or _share([a <= b for a, b in pairwise(pages)]) < _RISING:
        return 0.0
    if not (_PAGE_NUMBER.fullmatch(full[0][-1].text) or _PAGE_HEADING.fullmatch(full[0][-1].text)):
        return 0.0
    return _share([len(row) < 4 and not row[-2].amount for row in full]) * 1.1 * len(pages) / len(full)


def _formulas(rows: Lines) -> float:
    """Lines that an operator holds together across their gaps, or that end with an equation's number."""
    return 1.3 * _share([_is_formula(row) for row in rows])


def _is_formula(row: list[Area]) -> bool:
    operators = [not _OPERATORS.isdisjoint(area.text) for area in row]
    if any(not area.amount and (area.text[0] in _OPERATORS or area.text[-1] in _OPERATORS) for area in row):
        return True
    if any(operators) and (all(operators) or _EQUATION_NUMBER.fullmatch(row[-1].text)):
        return True
    others = [area.text for area in row if not (area.amount and len(area.text) > 1)]
    return 2 * len(others) > len(row) and not any(map(WORD.search, others)) and any(map(_SYMBOLS.search, others))


def _dated_entries(rows: Lines) -> float:
    """A résumé: titles with a date or a place at the right margin, and bullets between them."""
    ends = [row[-1] for row in rows if len(row) > 1]
    if max(map(len, rows)) > 2 or 3 * sum(bool(_DATED.search(area.text)) for area in ends) < len(ends):
        return 0.0
    right = max(area.x1 for area in ends)
    if not _DATED.search(" ".join(area.text for area in ends[:2])) or (ends[0].bold and not rows[0][0].bold):
        return 0.0
    return _share([right - area.x1 < 1 and (not area.amount or bool(_DATED.search(area.text))) for area in ends])


def _justified_text(rows: Lines) -> float:
    """Stretched lines have wide gaps too, but narrow ones beside a table's, and their words do not line up."""
    cells = [area for row in rows for area in row]
    words = _share([not area.amount for area in cells])
    if words < 0.5:
        return 0.0
    gaps = [(b.phrases[0].x0 - a.phrases[0].x1) / a.size for row in rows for a, b in pairwise(row)]
    places = Counter([place for area in cells for place in _places(area)])
    inner = [area for row in rows for area in row[1:-1] or row[1:]]
    astray = _share(
        [
            all(
                places[side, x - 1] + places[side, x] + places[side, x + 1] < 2
                for side, x in _places(area)[: 2 if area.column_end == rows[0][-1].column_end else 3]
            )
            for area in inner
        ]
    )
    small = _share([area.text[0].islower() for area in cells])
    return max(
        min(words, _share([gap < _STRETCHED for gap in gaps])) - 0.2, (astray + min(small, 0.25)) * (small > 0.15)
    )


def _places(area: Area) -> list[tuple[int, int]]:
    """Where its first line starts, has its middle and ends, in half points."""
    x0, x1 = area.phrases[0].x0, area.phrases[0].x1
    return [(0, round(2 * x0)), (1, round(x0 + x1)), (2, round(2 * x1))]


def _columns_of_prose(rows: Lines) -> float:
    """Long lines that go on in the middle of a sentence from one row to the next."""
    cells = [area for row in rows[1:] for area in row]
    return 1.5 * _share([len(area.text) > _PROSE and area.text[0].islower() for area in cells])


def _bulleted_lists(rows: Lines) -> float:
    """Lists side by side, perhaps each under a title."""
    items = []
    for row in rows[1:]:
        marked = [area.text[0] in _ITEM_MARKS and len(area.text) > 2 and not area.amount for area in row]
        apart = len(row) % 2 == 0 and all(
            a.text in _ITEM_MARKS and len(b.text) > 2 and not b.amount for a, b in zip(row[::2], row[1::2], strict=True)
        )
        items.append(apart or all(marked))
    return _share(items)


def blocks_side_by_side(rows: Lines) -> float:
    """Cards, addresses and signatures are drawn one after the other, each from its title down."""
    tops = rows[0]
    under = [[area for row in rows[1:] for area in row if area.column == top.column] for top in tops]
    if len(tops) < 2 or any(_share([area.amount for area in column]) > 0.5 for column in under):
        return 0.0
    drawn = sorted([area for row in rows for area in row], key=lambda area: area.phrases[0].order)
    passes = 1 + sum([b.column < a.column for a, b in pairwise(drawn)])
    chained = [bool(column) and column[0].follows(top) for top, column in zip(tops, under, strict=True)]
    return _share(chained) if 3 * passes <= 2 * len(rows) else 0.0


def _address_and_details(rows: Lines) -> float:
    """A letter's head has an address on one side, and lines such as `Date: 3 May` on the other."""
    return _share([bool(_LABELLED.match(row[-1].text)) for row in rows[:3]]) * bool(_LABELLED.match(rows[0][-1].text))


RIVALS: dict[str, Callable[[Lines], float]] = {
    "numbered text": _numbered_text,
    "code": _code,
    "a list of contents": _contents,
    "formulas": _formulas,
    "dated entries": _dated_entries,
    "justified text": _justified_text,
    "columns of prose": _columns_of_prose,
    "bulleted lists": _bulleted_lists,
    "blocks side by side": blocks_side_by_side,
    "an address beside details": _address_and_details,
}
