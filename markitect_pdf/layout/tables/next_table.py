"""Where the header of another table ends one that has no frame. Lengths are in em."""

from ...lexicon.amounts import is_amount
from ...model.blocks import Reason
from ..text.phrases import Phrase, is_bold
from .candidate import Gaps, Rows
from .rules import Rule, between

_WHITE_ABOVE = 1.9  # between the baselines of a table's last line and the next one's header, at least
_RULE_BELOW = 2.4  # a header's first baseline, at most: it may have two lines


def why_new_table(lines: Rows, above: Gaps, own: Gaps, is_titled: bool, horizontal: list[Rule]) -> Reason | None:
    """The first line and the last have several cells, with those gaps. `is_titled` if a label stands between them."""
    last, top, before, row = lines[0], lines[1], lines[-2], lines[-1]
    if not is_bold(row):
        return None
    if is_titled and is_bold(before) and not is_bold(last[-1:]) and not is_amount(row[-1].text):
        return "a bold header under a bold title, after a plain row"
    is_over_values = top[0].x0 >= last[0].x1 and is_amount(last[-1].text) and not is_amount(top[-1].text)
    if is_over_values and _has_white_above(top, last) and all(map(is_bold, lines[1:])):
        return "bold headings over the values, after a row of amounts"
    is_alike = len(own) == len(above) and all(a[0] < b[1] and b[0] < a[1] for a, b in zip(own, above, strict=True))
    if is_alike or is_bold(last) or not (is_bold_header(row) and _has_white_above(row, before)):
        return None
    return "a bold header on a rule, with other columns" if _is_on_rule(row, horizontal) else None


def is_bold_header(row: list[Phrase]) -> bool:
    texts = [phrase.text for phrase in row] if is_bold(row) else []
    return 2 * sum([text[0].isalpha() for text in texts]) > len(row) and not any(map(is_amount, texts))


def _has_white_above(row: list[Phrase], before: list[Phrase]) -> bool:
    return row[0].y - before[0].y >= _WHITE_ABOVE * row[0].size


def _is_on_rule(row: list[Phrase], horizontal: list[Rule]) -> bool:
    rules = between(horizontal, row[0].y, row[0].y + _RULE_BELOW * row[0].size)
    return all(any(rule.start < each.x1 and each.x0 < rule.end for rule in rules) for each in (row[0], row[-1]))
