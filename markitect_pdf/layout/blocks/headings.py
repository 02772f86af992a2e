"""Which candidates are headings. Evidence has ranks: the author's tags, then bookmarks and the printed contents, then
the other lines of the same style, and last the line's own looks.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from ...lexicon.numbers import title_key, title_keys
from ...model.blocks import Reason
from ..body import LARGE, Body
from .candidates import Candidate, Look
from .lists import ANSWERS

_Style = tuple[Look, str, int]

_FEWEST_PEERS = 2  # headings that can speak for their style
_MOSTLY, _SELDOM = 0.5, 0.3  # of a style's members
_LONGEST_STATED = 30  # words: writers tag and bookmark whole paragraphs by mistake
_NAVIGATION = 0.7  # of the body's size: a smaller copy of a title is a header or a link
_TAG_LEVELS = {"Title": 1, **{f"H{level}": level for level in range(1, 7)}}
_NEVER_HEADINGS = ("TD", "TH", "Figure", "Formula", "TOCI", "Note")


class Headings:
    """What the sample shows of the document's styles."""

    def __init__(self, listed: set[str]) -> None:
        """`listed` has the keys of the titles in the printed contents."""
        self._listed = listed
        self._members: Counter[_Style] = Counter()
        self._likely: Counter[_Style] = Counter()
        self._stated: dict[_Style, Counter[int]] = {}

    def learn(self, page: Sequence[Candidate], bookmarks: Mapping[str, int], body: Body) -> "Headings":
        """What one page shows. Sets its candidates' statements."""
        shown = Headings(self._listed)
        for each in page:
            each.statement = self._statement(each, bookmarks, body)
            if each.stated:
                shown._stated.setdefault(each.style, Counter())[each.stated] += 1
        shown._members.update([each.style for each in page])
        shown._likely.update([each.style for each in page if each.statement or each.evidence])
        return shown

    def add(self, shown: "Headings") -> None:
        """Take in one of the sample's pages. All of them come before the first `choose`."""
        self._members.update(shown._members)
        self._likely.update(shown._likely)
        for style, levels in shown._stated.items():
            self._stated.setdefault(style, Counter()).update(levels)

    def with_page(self, page: Sequence[Candidate], bookmarks: Mapping[str, int], body: Body) -> "Headings":
        """The evidence for a page outside the sample: the sample's, and its own."""
        both = self.learn(page, bookmarks, body)
        for style in both._members:
            both._members[style] += self._members[style]
            both._likely[style] += self._likely[style]
        both._stated |= self._stated
        return both

    def choose(self, page: Sequence[Candidate], body: Body) -> list[Candidate]:
        """Make headings of those that are, and return them."""
        chosen = []
        for each in page:
            style = each.style
            if reason := each.statement or _by_style(each, self._likely[style], self._members[style], body):
                each.draft.become("heading", reason)
                chosen.append(each)
                if (first := each.draft.lines[0]).has_bullet and first.text[0] not in ANSWERS:
                    each.draft.marker = first.marker
                if not (each.stated or each.runs_in) and style in self._stated:
                    each.stated = self._stated[style].most_common(1)[0][0]
        return chosen

    def _statement(self, each: Candidate, bookmarks: Mapping[str, int], body: Body) -> Reason | None:
        """Where the author says that it is a heading. Sets the level that is stated there."""
        role, text = each.draft.tagged_as, each.text
        marked = min([bookmarks[key] for key in title_keys(text) if key in bookmarks], default=0) if bookmarks else 0
        if each.runs_in:
            each.stated = marked
            return str(each.draft.reason)
        if text.count(" ") > _LONGEST_STATED or (each.veto == "a sentence" and len(each.draft.lines) > 1):
            return None
        if (role in _TAG_LEVELS or role == "H") and any(map(str.isalnum, text)):
            each.stated = _TAG_LEVELS.get(role, 0)
            return "tagged as a heading"
        if marked and each.veto != "has a leader" and each.look.size > _NAVIGATION * body.size:
            each.stated = marked
            return "named by a bookmark"
        may_be_listed = self._listed and not each.veto and (each.number or _differs(each.look, body))
        if may_be_listed and title_key(text) in self._listed:
            return "named in the contents"
        return None


def _differs(look: Look, body: Body) -> bool:
    larger = look.size >= LARGE * body.size
    return larger or look.bold > body.bold or look.capitals or look.font != body.font or look.color != body.color


def _by_style(each: Candidate, likely: int, members: int, body: Body) -> Reason | None:
    titles_slide = each.veto == "a sentence" and each.opens_page and len(each.draft.lines) == 1
    tag = each.draft.tagged_as
    # Word processors lay cards and sidebars out as tables.
    titles_card = tag == "TD" and (each.heads_text or each.look.size >= LARGE * body.size)
    if (each.veto and not titles_slide) or (tag in _NEVER_HEADINGS and not titles_card):
        return None
    if each.evidence:
        outvoted = likely < _SELDOM * members
        outvoted &= each.number is not None or _differs(each.look, body)
        return None if outvoted else each.evidence
    if likely >= max(_FEWEST_PEERS, _MOSTLY * members) and _differs(each.look, body):
        return "styled like the headings"
    return None
