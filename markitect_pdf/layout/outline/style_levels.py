"""The levels of a long document's headings, on a page by itself.

The sample's classes are ranked once, and by them each heading finds its level whichever pages are read.
"""

from collections import Counter
from collections.abc import Sequence

from ...outline.frame import StatedLevels
from ...outline.nesting import DEEPEST
from ...outline.ranks import ABOVE, ALIKE, by_author, by_page, depth, order
from ...outline.titles import UNSTATED, Office, Title


class StyleLevels:
    """It keeps one typical heading for each level."""

    def __init__(self, sample: Sequence[Title], title: Title | None) -> None:
        self._title = title
        self._frame = StatedLevels(sample)
        self._first_seen = {each.kind: at for at, each in reversed(list(enumerate(sample)))}
        models: list[Title] = []
        sections = [each for each in sample if each.is_section or each.office is Office.SLIDE]
        counts = Counter([(each.kind, each.stated) for each in sections])
        typical = {(each.kind, each.stated): each for each in sections}
        for key, count in sorted(counts.most_common(), key=lambda pair: pair[0][1] == UNSTATED):
            each = typical[key]
            well_founded = count > 1 or each.stated != UNSTATED or each.number
            if well_founded and all(self._compare(model, each) != ALIKE for model in models):
                models.append(each)
        self._levels: dict[Title, int] = {}
        for model in sorted(models, key=lambda model: sum([self._compare(model, other) for other in models])):
            self._levels[model] = self.level(model)

    def _compare(self, a: Title, b: Title) -> int:
        if Office.SLIDE in (a.office, b.office):
            return order(b.office is Office.SLIDE, a.office is Office.SLIDE)
        if (place := by_author(a.stated, b.stated)) is not None or (place := by_page(a, b)) is not None:
            return place
        unseen = len(self._first_seen)
        return order(self._first_seen.get(a.kind, unseen), self._first_seen.get(b.kind, unseen))

    def level(self, heading: Title) -> int:
        if heading.office in (Office.DOCUMENT, Office.SLIDE):
            return 1 + bool(self._title and heading.office is Office.SLIDE)
        stated = self._frame.levels(heading)
        for account, level in enumerate(stated):
            if level:
                return min(DEEPEST, level + bool(self._title and not self._title.stated[account]))
        # The sample may lack the levels above, but a number such as 9.1.1 shows that there are some.
        least = max(1, depth(heading)) + bool(self._title)
        places = {model: self._compare(model, heading) for model in self._levels}
        alike = [self._levels[model] for model, place in places.items() if place == ALIKE]
        below = [
            self._levels[model] + max(1, depth(model) and depth(heading) - depth(model))
            for model, place in places.items()
            if place == ABOVE
        ]
        return min(DEEPEST, max(least, alike[0] if alike else max(below, default=1)))
