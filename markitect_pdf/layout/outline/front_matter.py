"""The first page of a document: its title, and the lines around it that look like headings but head nothing."""

from collections.abc import Sequence

from ...lexicon.sentences import folded
from ...model.patterns import lazy
from ...outline.ranks import depth
from ...outline.titles import UNSTATED, Heading, Office, Title

_NEARLY_LARGEST = 0.9  # of the largest size: a journal's name may outdo the title a little
_AFTER_TITLE = 3  # headings among which the authors are sought
_NAME = r"(?:[A-ZÀ-Ž][\w'’-]*\.? +){1,3}[A-ZÀ-Ž][\w'’-]+"
_AUTHORS = lazy(rf"\W*(?:{_NAME} ?(?:[,*∗†‡\d]|and |& )|(?:Dr|Prof)\b|[Bb]y |[A-Z]\w* [A-Z]\. [A-Z])")
_NAMES_IN_A_ROW = lazy(r"(?:[,，、،][^,，、،]{2,40}){2}[,，、،]")  # in any script
_NOTE_MARKS = lazy(r"[^\W\d] ?[*∗†‡\d](?:,|$)")  # after a name
_ONLY_A_NAME = lazy(rf"\W*{_NAME}")


def with_front_matter(titles: list[Title], first_page: int, is_cover: bool) -> tuple[list[Title], Title | None]:
    """With the document's title, if the first page has one."""
    likely = [each for each in titles if each.margin > 0]
    opening, later = ([each for each in likely if (each.page == first_page) is own] for own in (True, False))
    if not (title := _title_among(opening, later)):
        return titles, None
    stated = title.stated._replace(tags=0) if title.tagged_as == "Title" else title.stated  # which is above H1
    named = title._replace(office=Office.DOCUMENT, stated=stated)
    changed = {each: each.with_sign(Heading.BY_TITLE) for each in _around(opening, title, later, is_cover)}
    repeats = [
        each
        for each in later
        if each.is_section and not each.number and each.stated == UNSTATED and _wording(each) == _wording(title)
    ]
    changed |= {each: each.with_sign(Heading.REPEATS_TITLE) for each in repeats} | {title: named}
    return [changed.get(each, each) for each in titles], named


def _wording(title: Title) -> str:
    """Without a note's mark."""
    return folded(title.text).rstrip("123")


def _is_alone(title: Title, others: Sequence[Title]) -> bool:
    """In its style, but for one copy on a title page. More copies title the forms of a bundle."""
    alike = [other.text for other in others if other.style == title.style]
    return len(alike) <= 2 and set(alike) == {title.text}


def _title_among(opening: Sequence[Title], later: Sequence[Title]) -> Title | None:
    """The longest of the first page's largest headings, unless sections look the same."""
    if not opening:
        return None
    size = _NEARLY_LARGEST * max(each.style.size for each in opening)
    others = [*opening, *later]
    alone = [each for each in opening if each.style.size >= size and not each.number and _is_alone(each, others)]
    title = max(alone, key=lambda each: len(each.text), default=None)
    return None if title is None or title.office is Office.PREFACE else title


def _around(opening: list[Title], title: Title, later: Sequence[Title], is_cover: bool) -> list[Title]:
    """Above the title stand the journal and the kind of article, and below it the authors. A cover has no sections.

    Returns those that are no headings.
    """
    at, styles = opening.index(title), {each.style for each in later}
    above = [each for each in opening[:at] if later and each.style not in styles]
    covering = [
        each
        for each in opening
        if is_cover
        and later
        and each is not title
        and (each.style not in styles or Heading.HEADS_TEXT not in each.signs)
    ]
    is_paper = any(each.office is Office.PREFACE for each in opening)
    authors = [
        each
        for each in opening[at + 1 : at + 1 + _AFTER_TITLE]
        if _names_authors(each.text, is_paper)
        and (_NOTE_MARKS.search(each.text) or not any(other.kind == each.kind for other in later))
    ]
    return [each for each in (*above, *covering, *authors) if each.stated == UNSTATED and not depth(each)]


def _names_authors(text: str, is_paper: bool) -> bool:
    return bool(_AUTHORS.match(text) or _NAMES_IN_A_ROW.search(text) or (is_paper and _ONLY_A_NAME.fullmatch(text)))
