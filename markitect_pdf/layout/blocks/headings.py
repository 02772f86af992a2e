"""Which candidates are headings. Evidence has ranks: the author's tags, then bookmarks and the printed contents, then
the other lines of the same style, and last the line's own looks.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from ...model.blocks import Reason
from ..body import Body
from .candidates import LARGE, Candidate, Look
from .numbering import title_key

_FEWEST_PEERS = 2  # headings that can speak for their style
_MOSTLY, _SELDOM = 0.5, 0.3  # of a style's members
_CROWD = 4  # members from which a style that seldom makes a heading is known to make none
_LONGEST_STATED = 30  # words: writers tag and bookmark whole paragraphs by mistake
_TAG_LEVELS = {"Title": 1, **{f"H{level}": level for level in range(1, 7)}}
_NEVER_HEADINGS = ("TD", "TH", "Figure", "Formula", "TOCI", "Note")
_NAME = r"(?:[^\W\d_][\w'’-]*\.? ){1,3}[^\W\d_][\w'’-]+"
_AUTHORS = re.compile(rf"{_NAME}[\d*†‡ ]*(?:,| and | & )|{_NAME} ?[\d*†‡]|(?:Dr|Prof)\b|.*\b[A-Z]\.? [A-Z][a-z]|[Bb]y ")


class Headings:
    """What the sample shows of the document's styles."""

    def __init__(self, sample: Iterable[Sequence[Candidate]], listed: Mapping[str, int]) -> None:
        """`listed` has the titles of the printed contents, with their levels or 0."""
        self._listed = listed
        self._members: Counter[tuple[Look, str, int]] = Counter()
        self._likely: Counter[tuple[Look, str, int]] = Counter()
        for page in sample:
            self._members.update([each.style for each in page])
            self._likely.update([each.style for each in page if each.evidence])

    def choose(
        self, page: Sequence[Candidate], bookmarks: Mapping[str, int], body: Body, in_sample: bool
    ) -> list[Candidate]:
        """Make headings of those that are, and return them."""
        members, likely = self._members, self._likely
        if not in_sample:
            members = members + Counter([each.style for each in page])
            likely = likely + Counter([each.style for each in page if each.evidence])
        chosen = []
        for each in page:
            style = each.style
            if reason := self._stated(each, bookmarks, body) or _by_style(each, likely[style], members[style], body):
                each.draft.become("heading", reason)
                chosen.append(each)
        return chosen

    def _stated(self, each: Candidate, bookmarks: Mapping[str, int], body: Body) -> Reason | None:
        role, text = each.draft.tagged_as, each.text
        if text.count(" ") > _LONGEST_STATED or (each.veto == "a sentence" and len(each.draft.lines) > 1):
            return None
        key = title_key(text) if bookmarks or self._listed else ""
        if role in _TAG_LEVELS or role == "H":
            each.stated = _TAG_LEVELS.get(role, 0)
            return "tagged as a heading" if any(map(str.isalnum, text)) else None
        if key in bookmarks and each.veto != "has a leader":
            each.stated = bookmarks[key]
            return "named by a bookmark"
        if key in self._listed and not each.veto and (each.number or _differs(each.look, body)):
            return "named in the contents"
        return each.draft.reason if each.draft.role == "heading" else None


def _differs(look: Look, body: Body) -> bool:
    larger = look.size >= LARGE * body.size
    return larger or look.bold > body.bold or look.capitals or look.font != body.font or look.color != body.color


def _by_style(each: Candidate, likely: int, members: int, body: Body) -> Reason | None:
    if each.veto or each.draft.tagged_as in _NEVER_HEADINGS:
        return None
    if each.evidence:
        outvoted = members >= _CROWD and likely < _SELDOM * members and _differs(each.look, body)
        return None if outvoted else each.evidence
    if likely >= max(_FEWEST_PEERS, _MOSTLY * members) and _differs(each.look, body):
        return "styled like the headings"
    return None


def title_among(opening: Sequence[Candidate], later: Sequence[Candidate]) -> Candidate | None:
    """The largest heading of the first page is the document's title, unless sections look the same."""
    title = max(opening, key=lambda each: each.look.size, default=None)
    if (
        title is None
        or title.number
        or any(each.look == title.look and each is not title for each in (*opening, *later))
    ):
        return None
    return title


def drop_front_matter(opening: list[Candidate], title: Candidate, later: Sequence[Candidate]) -> None:
    """Around the title stand the kind of article, and the authors, each in a style that no section has."""
    looks = Counter([each.look for each in later])
    at = opening.index(title)
    above = opening[:at] if later else []
    authors = [each for each in opening[at + 1 : at + 3] if _AUTHORS.match(each.text) and each.text[:1].isupper()]
    for each in (*above, *authors):
        if not (looks[each.look] or each.stated or each.number):
            each.draft.become("paragraph", "stands by the title, in a style that no section has")
            opening.remove(each)
