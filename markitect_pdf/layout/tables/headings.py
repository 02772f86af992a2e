"""The cells of a header: which columns each heading stands for, and the tree that they form."""

from .rules import Boundaries, Rule
from .ruling import Ruling
from .table import BESIDE, Area, Lines

_LOOSEST_WRAP = 1.7  # between the lines of one heading
_CENTRED = 1.2  # off the middle of its columns, at most: their text is narrower than they are
_OVER_RULE = 0.3  # off the middle of its rule, at most

_MOST_STUBS = 2  # columns left of the groups

_Span = tuple[int, int]


def header_cells(lines: Lines, ruling: Ruling) -> list[Area]:
    """Lines that stand over the same columns are one cell. Its row is the number of cells above it."""
    for at in reversed(range(len(lines))):
        _widen_line(lines, at, ruling)
    cells: list[Area] = []
    lowest: dict[int, Area] = {}
    for area in (area for line in lines for area in line):
        columns = range(area.column, area.column_end)
        above = [lowest[column] for column in columns if column in lowest]
        if above and above.count(above[0]) == len(columns) and _wraps(above[0], area, ruling):
            above[0].absorb(area)
            continue
        area.row = max([each.row_end for each in above], default=0)
        area.row_end = area.row + 1
        lowest.update(dict.fromkeys(columns, area))
        cells.append(area)
    height = max([area.row_end for area in cells], default=0)
    for area in cells:
        if all(lowest[column] is area for column in range(area.column, area.column_end)):
            area.row_end = height
    return cells


def _wraps(above: Area, area: Area, ruling: Ruling) -> bool:
    is_near = area.y - above.phrases[-1].y < _LOOSEST_WRAP * area.size or area.follows(above)
    return is_near and above.columns == area.columns and not ruling.rule_between(above, area, area.column)


def _widen_line(lines: Lines, at: int, ruling: Ruling) -> None:
    """Give each heading of a line its columns. The lines below have theirs already."""
    line = lines[at]
    if len(line) == ruling.width:
        return
    y, reach = line[0].y, BESIDE * line[0].size
    beside = [area for each in lines for area in each if abs(area.y - y) < reach]
    below = next((each for each in lines[at + 1 :] if each[0].y - y >= reach), [])
    groups = dict(_repeated_groups(line, below))
    guesses: list[tuple[Area, _Span]] = []
    limit = ruling.width
    for area in reversed(line):  # the last group ends with the table, and each other where the next one starts
        heading = _Heading(area, beside, below, limit, ruling)
        if shown := heading.shown_span(groups.get(area)):
            span = area.columns = shown[0]
        else:
            span = heading.centred_span()
            guesses += [(area, span)] * (area.column > 0)
        limit = span[0]
    if guesses and _tile_the_values([span for _, span in guesses], ruling.width):
        for area, span in guesses:
            area.columns = span


def _tile_the_values(spans: list[_Span], width: int) -> bool:
    """One heading may be centred over its neighbours by chance. All of a line, from right to left, are not."""
    return all(end - column > 1 for column, end in spans) and spans[0][1] == width and spans[-1][0] <= _MOST_STUBS


def _repeated_groups(line: list[Area], below: list[Area]) -> list[tuple[Area, _Span]]:
    """The headings of groups stand over the same names again and again."""
    texts = [area.text for area in reversed(below)]
    period = texts.index(texts[0], 1) if texts and texts[0] in texts[1:] else 0
    if period < 2:
        return []
    count = next(n for n in range(1, len(texts)) if texts[n * period : (n + 1) * period] != texts[:period])
    starts = range(len(below) - count * period, len(below), period)
    spans = [(below[at].column, below[at + period - 1].column_end) for at in starts]
    headings = [area for area in line if area.column_end > spans[0][0]]
    groups = list(zip(headings, spans, strict=False))
    fit = all(column <= area.column < end for area, (column, end) in groups)
    return groups if fit and len(headings) == count > 1 else []


def _rule_under(area: Area, below: Area, is_alone: bool, horizontals: Boundaries) -> Rule | None:
    """Its middle may stand over a gap in the rule. A heading that is alone in its line has all of the rule."""
    places = (area.middle, area.x0) if is_alone else (area.middle,)
    rule = next(filter(None, (horizontals.crossing(area.y, below.y, x) for x in places)), None)
    centred = horizontals.centred_under(rule, area.middle, _OVER_RULE * area.size) if rule else []
    return centred[-1 if is_alone else 0] if centred else rule


class _Heading:
    """One line of a heading, measured against its neighbours and the rules."""

    def __init__(self, area: Area, beside: list[Area], below: list[Area], limit: int, ruling: Ruling) -> None:
        self._area, self._below, self._ruling = area, below, ruling
        others = [each for each in beside if each is not area]
        self._between_rules = low, high = ruling.between_rules(area)
        low = max([low, *(each.column_end for each in others if each.column_end <= area.column)])
        high = min([high, limit, *(each.column for each in others if each.column >= area.column_end)])
        self._room = low, max(high, area.column_end)  # the columns that nothing else claims
        self._rule = _rule_under(area, below[0], not others, ruling.horizontals) if below else None
        start, end = self._rule[1:] if self._rule else (0, 0)
        self._shares_rule = any(start < each.middle < end for each in others)

    def shown_span(self, group: _Span | None) -> tuple[_Span, str] | None:
        """Its columns and what shows them, if anything but centring does."""
        area, ruling, (low, high) = self._area, self._ruling, self._room
        if ruling.ruled_columns and self._between_rules == self._room:
            if ruling.ruled_columns.issuperset(range(low + 1, high)):
                return self._room, "the rules between these columns end below it"
            if ruling.extents.off_centre(area, low, high) < _CENTRED:
                return self._room, "it is centred between two vertical rules"
        if not self._below:
            return area.columns, "it is in the last line"
        if span := self._underlined():
            return span, "a rule of its own joins these columns"
        if span := self._going_on():
            return span, "it goes on below"
        if group:
            return group, "the names under it repeat under its neighbours"
        span = self.centred_span()
        if self._rule or area.is_wide or ruling.extents.is_in_gutter(area):
            return span, "it belongs to no single column, and is centred on these"
        if span == self._room and self._below[0].column:
            return span, "it is centred between its neighbours, over a line that only divides headings"
        return None

    def _going_on(self) -> _Span | None:
        """The columns of its next line: one that is aligned with it, and spans columns or was drawn right after it."""
        area, (low, high) = self._area, self._room
        for under in self._below:
            is_flush = abs(under.x0 - area.x0) < area.size and under.column_end >= area.column_end
            is_aligned = is_flush or abs(under.middle - area.middle) < _CENTRED * area.size
            if is_aligned and (under.is_wide or under.follows(area)):
                return under.columns if low <= under.column < under.column_end <= high else None
        return None

    def _underlined(self) -> _Span | None:
        area, rule, extents = self._area, self._rule, self._ruling.extents
        if not rule or self._shares_rule:
            return None
        columns = [column for column in range(*self._room) if rule.start < extents.middles[column] < rule.end]
        span = min([area.column, *columns]), max([area.column_end - 1, *columns]) + 1
        leaves_the_stub = span[0] == 0 < area.column and extents.off_centre(area, *span) > _CENTRED
        return None if leaves_the_stub else span

    def centred_span(self) -> _Span:
        area, extents, (low, high) = self._area, self._ruling.extents, self._room

        spans = [
            (column, end)
            for column in range(max(low, min(1, area.column)), area.column + 1)
            for end in range(area.column_end, high + 1)
            if extents.off_centre(area, column, end) < _CENTRED
        ]
        return max(spans, key=lambda span: span[1] - span[0], default=area.columns)
