"""What the author says of the headings, in bookmarks, tags and the printed contents; and what that is worth.

The worth of each is judged once, from the sample.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import count, groupby

from ...lexicon.labels import caption_of
from ...lexicon.numbers import title_key
from ...lexicon.sentences import folded
from ...model.result import OutlineItem
from ...outline.titles import UNSTATED, Heading, Office, Title
from ..styles import LARGE
from .listing import Entry, with_levels
from .naming import Match, Name, matches, name_of, with_matches

_FEWEST_TAGGED = 3  # headings that show an author's habits
_MOSTLY = 0.5
_PLAINLY_TEXT = -8  # a margin, without the tag
_UP_TO_DATE = 0.85  # of the entries name the very page
_NEAR = 1  # pages between where other contents say that a section starts and where it does

Bookmarks = Mapping[int, Sequence[Name]]  # by the pages that they point to


def bookmarks_by_page(items: Sequence[OutlineItem]) -> Bookmarks:
    found: dict[int, list[Name]] = {}
    places = count(1)
    for item in items:
        place = 0 if caption_of(item.title) else next(places)  # a figure that is no heading is no gap
        found.setdefault(item.page or 0, []).append(name_of(item.title, item.level, place))
    return found


class Account:
    def __init__(self, sample: Sequence[Title], bookmarks: Bookmarks, entries: Sequence[Entry]) -> None:
        likely = [each for each in sample if each.margin > 0 and not each.runs_in]
        self._tags, self._contents = _Tags(likely), _Contents(likely, entries, bool(bookmarks))
        self._bookmarks, self._bookmarks_rank = bookmarks, True
        pages = groupby([each for each in likely if each.stated.tags], lambda each: each.page) if bookmarks else ()
        named = [each for _, page in pages for each in self._bookmarked(list(page)) if each.stated.bookmarks]
        self._bookmarks_rank = not _is_flattened(
            [(each.stated.bookmarks, each.stated.tags, each.style.size) for each in named], 1
        )

    def applied(self, page: Sequence[Title]) -> Sequence[Title]:
        return self._contents.applied(self._bookmarked(self._tags.applied(page))) if page else page

    def _bookmarked(self, page: Sequence[Title]) -> Sequence[Title]:
        names = self._bookmarks.get(page[0].page)
        return with_matches(page, matches(page, names), self._as_bookmarked) if names else page

    def _as_bookmarked(self, title: Title, match: Match) -> Title:
        stated = title.stated._replace(bookmarks=match.name.level * self._bookmarks_rank)
        return title._replace(stated=stated, entry=match.name.place).with_sign(Heading.BOOKMARKED)


def _is_flattened(headings: Iterable[tuple[int, float, float]], step: float) -> bool:
    """Has one stated level several headings of each of two ranks, the higher so many times larger?

    Each heading is given by that level, its rank by other evidence, and its size.
    """
    usual = [each for each, members in Counter(headings).items() if members > 1]
    return any(a[0] == b[0] and a[1] < b[1] and a[2] > step * b[2] for a in usual for b in usual)


class _Tags:
    def __init__(self, likely: Sequence[Title]) -> None:
        tagged = [each for each in likely if Heading.TAGGED in each.signs]
        plain = [each for each in tagged if each.margin - Heading.TAGGED.weight <= _PLAINLY_TEXT]
        self._are_loose = len(plain) >= _FEWEST_TAGGED and len(plain) > _MOSTLY * len(tagged)
        self._are_complete = len(tagged) >= max(_FEWEST_TAGGED, _MOSTLY * len(likely)) and not self._are_loose
        ranks = [(1, -each.style.size, each.style.size) for each in tagged if each.office is not Office.SLIDE]
        self._are_flat = len({each.stated.tags for each in tagged}) == 1 and _is_flattened(ranks, LARGE)
        self._kinds = {each.kind for each in tagged}
        self._largest = max([each.style.size for each in tagged], default=0.0)

    def applied(self, page: Sequence[Title]) -> Sequence[Title]:
        return [self._as_tagged(each) if each.tagged_as else each for each in page]

    def _as_tagged(self, title: Title) -> Title:
        if Heading.TAGGED in title.signs:
            title = title._replace(stated=UNSTATED) if self._are_loose or self._are_flat else title
            return title.without_signs({Heading.TAGGED}).with_sign(Heading.TAGGED_LOOSELY) if self._are_loose else title
        if not self._are_complete:
            return title
        if title.tagged_as == "LI":
            return title.with_sign(Heading.TAGGED_AS_ITEM)
        # Word processors tag a document's title as a paragraph.
        is_text = title.tagged_as == "P" and title.kind not in self._kinds and title.style.size <= self._largest
        return title.with_sign(Heading.TAGGED_AS_TEXT) if is_text else title


class _Contents:
    def __init__(self, likely: Sequence[Title], entries: Sequence[Entry], has_bookmarks: bool) -> None:
        self._has_bookmarks = has_bookmarks
        self._by_page: dict[int, list[Name]] = {}  # as printed
        self._by_key: dict[str, list[tuple[int, Name]]] = {}
        for place, entry in enumerate(with_levels(entries), 1):
            name = name_of(entry.title.text, entry.level, place)
            self._by_page.setdefault(entry.page, []).append(name)
            self._by_key.setdefault(title_key(entry.title.text), []).append((entry.page, name))
        pairs = [(each.page, page) for each in likely for page, _ in self._entries(each)]
        shifts = Counter([found - printed for found, printed in pairs if printed])
        # From printed page numbers. One title may be a namesake.
        self._shift = next((shift for shift, votes in shifts.most_common(1) if votes > 1), None)
        near = sum([votes for shift, votes in shifts.items() if abs(shift - (self._shift or 0)) <= _NEAR])
        self._slack = 0 if shifts[self._shift or 0] > _UP_TO_DATE * near else _NEAR

    def _entries(self, title: Title) -> Sequence[tuple[int, Name]]:
        return self._by_key.get(title_key(title.text), ()) if self._by_key else ()

    def applied(self, page: Sequence[Title]) -> Sequence[Title]:
        if not self._by_page:
            return page
        printed = page[0].page - (self._shift or 0)
        near = range(max(1, printed - self._slack), printed + self._slack + 1) if self._shift is not None else ()
        names = [name for at in sorted(near, key=lambda at: at != printed) for name in self._by_page.get(at, ())]
        return list(map(self._as_listed_elsewhere, with_matches(page, matches(page, names), self._as_listed)))

    def _as_listed(self, title: Title, match: Match) -> Title:
        if (title.runs_in and not title.is_titled) or not (title.number or title.stands_out or match.is_exact):
            return title
        entry = title.entry if self._has_bookmarks else match.name.place
        title = title._replace(stated=title.stated._replace(contents=match.name.level), entry=entry)
        return title.with_sign(Heading.LISTED_HERE if match.is_exact else Heading.LISTED)

    def _as_listed_elsewhere(self, title: Title) -> Title:
        """Pages may be numbered by chapter, or have moved since the contents were made."""
        is_listed = Heading.LISTED in title.signs or Heading.LISTED_HERE in title.signs
        if (
            is_listed
            or title.runs_in
            or not (title.number or title.stands_out)
            or not (entries := self._entries(title))
        ):
            return title
        whole, is_unique = folded(title.text), title.number or self._shift is None
        levels = {name.level for page, name in entries if name.whole == whole and (is_unique or not page)}
        if len(levels) == 1:
            title = title._replace(stated=title.stated._replace(contents=levels.pop()))
        return title.with_sign(Heading.LISTED)
