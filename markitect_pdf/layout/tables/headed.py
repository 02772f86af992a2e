"""Candidates from a header that stands on a rule or in a shaded band, over amounts.

The rule shows how wide the table is, so it stays whole where the search for columns would cut it: beside a long
description, or beside a column that is nearly empty.
"""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import chain, groupby, islice
from math import inf

from ...lexicon.amounts import is_amount
from ...lexicon.sentences import has_word
from ..text.phrases import Phrase, between_baselines, by_y, rows_across
from .rules import SAME_END, Rule
from .table import FLUSH, MOST_HEADER_LINES, Rows, are_headings, box_of, is_entry
from .unruled import stretches

_FEWEST_HEADINGS = 3
_SHORTEST = 20  # of the rule
_SPACER = 2  # between the parts of a rule that is drawn under each heading
_OVER_RULE = 1.5  # from the header's last baseline
_HEADER_HEIGHT = 1.5 * MOST_HEADER_LINES
_FIRST_ENTRY = 8  # below the rule, at most: titles or a description may come first
_MOST_TABLES = 8  # that are tried on a page


def rules_under_headers(phrases: list[Phrase], horizontal: list[Rule], em: float) -> list[Rule]:
    """`phrases` are sorted by baseline."""
    rules = chain(_long_rules(horizontal, em), _under_bold_lines(phrases, em))
    return [rule for rule in rules if _is_under_header(phrases, rule, em)][:_MOST_TABLES]


def _under_bold_lines(phrases: list[Phrase], em: float) -> Iterator[Rule]:
    """Bold headings show the width as well as a rule would."""
    for y, line in groupby([each for each in phrases if each.runs[0].style.bold], by_y):
        if len(own := list(line)) >= _FEWEST_HEADINGS:
            left, _, right, _ = box_of(own)
            yield from [Rule(y + em / 2, left, right)] * (right - left > _SHORTEST * em)


def rows_at(rule: Rule, phrases: list[Phrase], horizontal: list[Rule], em: float) -> Rows:
    """The lines of the candidate whose header stands on the rule, if there is one."""
    rows = _rows(phrases, rule, rule.at - _HEADER_HEIGHT * em, phrases[-1].y + em)
    below = bisect_left(rows, rule.at, key=lambda row: row[0].y)
    own = _stretch(rows, below, horizontal)
    if (totals := _totals_beside_text(rows[below : own.stop])) is not None:
        own = _stretch(rows[: below + totals], below, horizontal)
    rows = rows[own.start : own.stop]
    return rows if rows and _stands_alone(rows, phrases, rule, em) else []


def _stretch(rows: Rows, below: int, horizontal: list[Rule]) -> range:
    """The one that holds the lines on both sides of the rule."""
    return next((each for each, _ in stretches(rows, horizontal) if each.start < below < each.stop), range(0))


def _totals_beside_text(body: Rows) -> int | None:
    """Where labels start to stand under the values, if other text, such as terms of payment, stands left of them."""
    entry = next(filter(is_entry, body), [])
    words = max([each.x1 for each in entry if not is_amount(each.text)], default=inf)
    for at, row in enumerate(body):
        is_labelled = len(row) > 1 and has_word(row[-2].text) and is_amount(row[-1].text)
        is_next_entry = len(row) == len(entry) > 1 and row[0].x0 == entry[0].x0 and row[-2].x0 == entry[-2].x0
        if is_labelled and row[-2].x0 > words and not is_next_entry:
            return at if any(each[0].x0 < entry[0].x1 for each in body[at:]) else None
    return None


def _long_rules(horizontal: list[Rule], em: float) -> Iterator[Rule]:
    for at, parts in groupby(horizontal, lambda rule: rule.at):
        whole: list[Rule] = []
        for part in parts:
            if whole and part.start - whole[-1].end < _SPACER * em:
                whole[-1] = Rule(at, whole[-1].start, part.end)
            else:
                whole.append(part)
        yield from [rule for rule in whole if rule.end - rule.start > _SHORTEST * em]


def _rows(phrases: list[Phrase], rule: Rule, top: float, bottom: float) -> Rows:
    return rows_across(between_baselines(phrases, top, bottom), rule.start, rule.end)


def _is_under_header(phrases: list[Phrase], rule: Rule, em: float) -> bool:
    if len(above := between_baselines(phrases, rule.at - _OVER_RULE * em, rule.at)) < _FEWEST_HEADINGS:
        return False
    header = max(_rows(above, rule, above[0].y, rule.at), key=len, default=[])
    if not are_headings(header) or sum([has_word(each.text) for each in header]) < _FEWEST_HEADINGS:
        return False
    divided = (row for row in _rows(phrases, rule, rule.at, rule.at + _FIRST_ENTRY * em) if len(row) > 1)
    return any(map(is_entry, islice(divided, 1)))


def _stands_alone(rows: Rows, phrases: list[Phrase], rule: Rule, em: float) -> bool:
    """Is all of it within the rule's width? Text on the same lines beside it may be its labels, or the next table."""
    left, right = rule.start - 2 * SAME_END * em, rule.end + 2 * SAME_END * em
    near = between_baselines(phrases, rows[0][0].y, rows[-1][0].y + em / 2)
    beside = [each for each in near if each.x0 <= left or right <= each.x1]
    if any(each.is_prose or (each.x0 < rule.end and rule.start < each.x1) for each in beside):
        return False
    shared = [row for row in rows if between_baselines(beside, row[0].y - FLUSH * em, row[0].y + FLUSH * em)]
    return 2 * len(shared) <= len(rows)
