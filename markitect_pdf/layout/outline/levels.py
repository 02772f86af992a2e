"""The levels of headings.

Two headings are compared by the best evidence that both have: numbers such as 9 and 9.1, then the levels that the
author states, then words such as Part and Article, then style. Where the sample is the whole document, its outline is
built heading by heading, so no level is skipped. In a longer one, the sample's styles are ranked once, and by
them each heading finds its level whichever pages are read.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...lexicon.numbers import DECIMAL, LETTER, ROMAN
from ...model.content import SCANNED
from .candidates import Title
from .front_matter import is_prefatory

DEEPEST = 6
_SAME_SIZE, _SAME_SIZE_IF_SCANNED = 0.045, 0.075  # of the size
ABOVE, ALIKE, BELOW = -1, 0, 1


def _order(a: float, b: float) -> int:
    return (a > b) - (a < b)


def _parts(heading: Title) -> tuple[str, ...]:
    return heading.number.parts if heading.number else ()


def _depth(heading: Title) -> int:
    """Of a number such as 9.1 or Section 9.1; 0 if it has none."""
    number = heading.number
    return len(number.parts) if number and (number.scheme == DECIMAL or len(number.parts) > 1) else 0


def _is_division(heading: Title) -> bool:
    return heading.number is not None and heading.number.division is not None


def _by_number(a: Title, b: Title) -> int | None:
    if not (a.number and b.number):
        return None
    if a.number.division is not None and b.number.division is not None:
        return _order(a.number.division, b.number.division) or _order(_depth(a), _depth(b))
    if max(_depth(a), _depth(b)) > 1 and all(_depth(each) or _is_division(each) for each in (a, b)):
        return _order(_depth(a), _depth(b))
    if {a.number.scheme, b.number.scheme} == {ROMAN, LETTER} and a.style != b.style:
        return _order(a.number.scheme == LETTER, b.number.scheme == LETTER)
    return None


class Ranking:
    def __init__(self, sample: Sequence[Title], title: Title | None) -> None:
        self._title = title
        self._top = min([each.stated for each in sample if each.stated and each is not title], default=0)
        self._first_seen = {each.kind: at for at, each in reversed(list(enumerate(sample)))}

    def compare(self, a: Title, b: Title) -> int:
        """Where `a` stands to `b`."""
        if self._title in (a, b):
            return _order(b is self._title, a is self._title)
        by_style, by_number = self._by_style(a, b), _by_number(a, b)
        # A number such as 6 in a small or plain style counts a list's items, not sections.
        if by_number is not None and (by_number * by_style >= 0 or min(_depth(a), _depth(b)) != 1):
            return by_number
        if a.stated and b.stated:
            return _order(a.stated, b.stated)
        if a.runs_in != b.runs_in:
            return _order(a.runs_in, b.runs_in)
        # Only a division can stand above the highest level that the author states.
        if self._top and self._top in (a.stated, b.stated) and not (_is_division(a) or _is_division(b)):
            return by_style if by_style == (ABOVE if a.stated else BELOW) else ALIKE
        return by_style

    def _by_style(self, a: Title, b: Title) -> int:
        first, second = a.style, b.style
        is_scanned = first.font.startswith(SCANNED) or second.font.startswith(SCANNED)
        if abs(first.size - second.size) > (_SAME_SIZE_IF_SCANNED if is_scanned else _SAME_SIZE) * first.size:
            return _order(second.size, first.size)
        if _is_division(a) != _is_division(b) and first != second:
            return _order(_is_division(b), _is_division(a))
        signs = {
            _order(second.bold, first.bold),
            _order(second.capitals, first.capitals),
            _order(first.italic, second.italic),
        } - {ALIKE}
        if len(signs) == 1:
            return signs.pop()
        if signs or (a.number and b.number and a.number.scheme != b.number.scheme):
            unseen = len(self._first_seen)
            return _order(self._first_seen.get(a.kind, unseen), self._first_seen.get(b.kind, unseen))
        return ALIKE


def nested_levels(headings: Sequence[Title], ranking: Ranking) -> Iterator[int]:
    """Of a whole document's headings."""
    next_numbered: list[tuple[str, ...]] = []
    parts: tuple[str, ...] = ()
    for each in reversed(headings):
        next_numbered.append(parts)
        parts = _parts(each) if _depth(each) else parts
    above: list[Title] = []
    last_of = {_series(each): place for place, each in enumerate(headings)}
    for place, each in enumerate(headings):
        ahead = next_numbered.pop()
        going_on = [other for other in above if _is_division(other) and last_of[_series(other)] > place]
        kept = _held_open(above, each, _parts(each) if _depth(each) else ahead, going_on, ranking)
        if not (kept and 0 < _depth(above[kept - 1]) == _depth(each) - 1):  # 9.2 is right under 9
            while kept < len(above) and ranking.compare(above[kept], each) == ABOVE and not is_prefatory(above[kept]):
                kept += 1
        above[kept:] = [each]
        yield min(DEEPEST, len(above))


def _held_open(
    above: list[Title], heading: Title, ahead: tuple[str, ...], going_on: list[Title], ranking: Ranking
) -> int:
    """How many of the open headings stay open, whatever this one looks like.

    What stands between 9 and 9.2 does not close 9. Nor does what stands between Item 1 and Item 2 close Item 1, unless
    it outranks it. `ahead` is its own number or the next, and `going_on` are the divisions whose series goes on.
    """

    def holds(other: Title) -> bool:
        in_series = not heading.number and other in going_on and ranking.compare(other, heading) != BELOW
        return _is_parent(other, ahead) or in_series or (not _depth(heading) and 0 < other.stated < heading.stated)

    return max((at + 1 for at, other in enumerate(above) if holds(other)), default=0)


def _series(heading: Title) -> tuple[str, bool] | None:
    """Chapter 5 and Appendix A are of one rank, but not of one series."""
    return (heading.number.scheme, heading.number.parts[0][0].isdigit()) if heading.number else None


def _is_parent(heading: Title, parts: tuple[str, ...]) -> bool:
    own = _parts(heading)
    return 0 < len(own) < len(parts) and parts[: len(own)] == own


class StyleLevels:
    """The levels of a long document: one typical heading for each."""

    def __init__(self, sample: Sequence[Title], title: Title | None, ranking: Ranking) -> None:
        self._ranking = ranking
        self._title = title
        models: list[Title] = []
        counts = Counter([(each.kind, each.stated) for each in sample])
        typical = {(each.kind, each.stated): each for each in sample}
        for key, count in sorted(counts.most_common(), key=lambda pair: not pair[0][1]):
            each = typical[key]
            well_founded = (count > 1 or each.stated or each.number) and not is_prefatory(each)
            if well_founded and all(ranking.compare(model, each) != ALIKE for model in models):
                models.append(each)
        self._levels: dict[Title, int] = {}
        for model in sorted(models, key=lambda model: sum([ranking.compare(model, other) for other in models])):
            self._levels[model] = self.level(model)

    def level(self, heading: Title) -> int:
        if heading is self._title:
            return 1
        # The sample may lack the levels above, but a number such as 9.1.1 shows that there are some.
        least = max(1, _depth(heading)) + bool(self._title)
        if heading.stated:
            return min(DEEPEST, heading.stated + bool(self._title and not self._title.stated))
        places = {model: self._ranking.compare(model, heading) for model in self._levels}
        alike = [self._levels[model] for model, place in places.items() if place == ALIKE]
        below = [
            self._levels[model] + max(1, _depth(model) and _depth(heading) - _depth(model))
            for model, place in places.items()
            if place == ABOVE
        ]
        return min(DEEPEST, max(least, alike[0] if alike else max(below, default=1)))
