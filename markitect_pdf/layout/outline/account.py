"""What the author says of the headings, in bookmarks, tags and the printed contents; and what that is worth."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count, groupby

from ...lexicon.labels import caption_of
from ...lexicon.numbers import title_key
from ...model.result import OutlineItem
from ...outline.titles import Heading, Title
from .listing import Entry, with_levels
from .naming import Match, Name, matches, name_of, with_matches

_TAGGING = 0.5  # of what looks like a heading is tagged so, by an author who means to tag them all
_FEWEST_TAGGED = 3
_UP_TO_DATE = 0.85  # of the entries name the very page
_NEAR = 1  # pages between where the contents say that a section starts and where it does

Bookmarks = Mapping[int, Sequence[Name]]  # by the pages that they point to


def bookmarks_by_page(items: Sequence[OutlineItem]) -> Bookmarks:
    found: dict[int, list[Name]] = {}
    places = count(1)
    for item in items:
        place = 0 if caption_of(item.title) else next(places)  # a figure that is no heading is no gap
        found.setdefault(item.page or 0, []).append(name_of(item.title, item.level, place))
    return found


def _are_flattened(named: Sequence[Title]) -> bool:
    """Has one level of the bookmarks several headings of each of two ranks, by their tags and their sizes too?"""
    ranks = Counter([(each.stated.bookmarks, each.stated.tags, each.style.size) for each in named])
    usual = [rank for rank, members in ranks.items() if members > 1]
    return any(a[0] == b[0] and a[1] < b[1] and a[2] > b[2] for a in usual for b in usual)


class Account:
    def __init__(self, sample: Sequence[Title], bookmarks: Bookmarks, entries: Sequence[Entry]) -> None:
        likely = [each for each in sample if each.margin > 0 and not each.runs_in]
        tagged = [each for each in likely if Heading.TAGGED in each.signs]
        self._tags_all = len(tagged) >= max(_FEWEST_TAGGED, _TAGGING * len(likely))
        self._tagged = {each.kind for each in tagged}
        self._largest = max([each.style.size for each in tagged], default=0.0)
        self._bookmarks = bookmarks
        self._bookmarks_rank = True
        if tagged and bookmarks:
            named = [each for _, page in groupby(tagged, lambda each: each.page) for each in self._bookmarked([*page])]
            self._bookmarks_rank = not _are_flattened([each for each in named if each.stated.bookmarks])
        self._listed: dict[int, list[Name]] = {}  # by printed page
        self._anywhere: dict[str, list[tuple[int, Name]]] = {}
        for place, entry in enumerate(with_levels(entries), 1):
            name = name_of(entry.title.text, entry.level, place)
            self._listed.setdefault(entry.page, []).append(name)
            self._anywhere.setdefault(title_key(entry.title.text), []).append((entry.page, name))
        pairs = [(each.page, page) for each in likely for page, _ in self._anywhere.get(title_key(each.text), ())]
        shifts = Counter([found - printed for found, printed in pairs if printed])
        # From printed page numbers. One title may be a namesake.
        self._shift = next((shift for shift, votes in shifts.most_common(1) if votes > 1), None)
        near = sum([votes for shift, votes in shifts.items() if abs(shift - (self._shift or 0)) <= _NEAR])
        self._slack = 0 if shifts[self._shift or 0] > _UP_TO_DATE * near else _NEAR

    def applied(self, page: Sequence[Title]) -> Sequence[Title]:
        page = self._bookmarked(page)
        if page and self._listed:
            printed = page[0].page - (self._shift or 0)
            near = range(max(1, printed - self._slack), printed + self._slack + 1) if self._shift is not None else ()
            names = [name for at in sorted(near, key=lambda at: at != printed) for name in self._listed.get(at, ())]
            page = list(map(self._as_listed_elsewhere, with_matches(page, matches(page, names), self._as_listed)))
        return list(map(self._as_tagged, page)) if self._tags_all else page

    def _bookmarked(self, page: Sequence[Title]) -> Sequence[Title]:
        names = self._bookmarks.get(page[0].page) if page else None
        return with_matches(page, matches(page, names), self._as_bookmarked) if names else page

    def _as_bookmarked(self, title: Title, match: Match) -> Title:
        stated = title.stated._replace(bookmarks=match.name.level * self._bookmarks_rank)
        return title._replace(stated=stated, entry=match.name.place).with_sign(Heading.BOOKMARKED)

    def _as_listed(self, title: Title, match: Match) -> Title:
        if title.runs_in or not (title.number or title.stands_out or match.is_exact):
            return title
        title = title._replace(stated=title.stated._replace(contents=match.name.level))
        title = title if self._bookmarks else title._replace(entry=match.name.place)
        return title.with_sign(Heading.LISTED_HERE if match.is_exact else Heading.LISTED)

    def _as_listed_elsewhere(self, title: Title) -> Title:
        """Pages may be numbered by chapter, or have moved since the contents were made."""
        if title.runs_in or not (title.number or title.stands_out):
            return title
        if Heading.LISTED in title.signs or Heading.LISTED_HERE in title.signs:
            return title
        entries = self._anywhere.get(title_key(title.text), ())
        whole = name_of(title.text, 0, 0).whole if entries else ""
        levels = {
            name.level
            for page, name in entries
            if name.whole == whole and (title.number or not page or self._shift is None)
        }
        if len(levels) == 1:
            title = title._replace(stated=title.stated._replace(contents=levels.pop()))
        return title.with_sign(Heading.LISTED) if entries else title

    def _as_tagged(self, title: Title) -> Title:
        if title.tagged_as == "LI":
            return title.with_sign(Heading.TAGGED_AS_ITEM)
        # Word processors tag a document's title as a paragraph.
        is_text = title.tagged_as == "P" and title.kind not in self._tagged and title.style.size <= self._largest
        return title.with_sign(Heading.TAGGED_AS_TEXT) if is_text else title
