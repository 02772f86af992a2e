"""The first page of a document: its title, and the lines around it that look like headings but head nothing."""

from collections.abc import Sequence

from ...lexicon.numbers import title_key
from ...lexicon.words import PREFATORY
from ...model.decisions import Decision, Reason, because
from ...model.patterns import lazy
from .candidates import Title

_NEARLY_LARGEST = 0.9  # of the largest size: a journal's name may outdo the title a little
_AFTER_TITLE = 3  # headings among which the authors are sought
_NAME = r"(?:[A-ZÀ-Ž][\w'’-]*\.? +){1,3}[A-ZÀ-Ž][\w'’-]+"
_AUTHORS = lazy(rf"\W*(?:{_NAME} ?(?:[,*∗†‡\d]|and |& )|(?:Dr|Prof)\b|[Bb]y |[A-Z]\w* [A-Z]\. [A-Z])")
_NAMES_IN_A_ROW = lazy(r"(?:[,，、،][^,，、،]{2,40}){2}[,，、،]")  # in any script
_ONLY_A_NAME = lazy(rf"\W*{_NAME}")


class FrontMatter(Reason):
    BY_TITLE = -1, "stands by the title, in a style that no section has"


def is_prefatory(heading: Title) -> bool:
    return title_key(heading.text) in PREFATORY


def title_among(opening: Sequence[Title], later: Sequence[Title]) -> Title | None:
    """The longest of the first page's largest headings, unless sections look the same."""
    if not opening:
        return None
    size = _NEARLY_LARGEST * max(each.style.size for each in opening)
    others = [*opening, *later]
    alone = [
        each
        for each in opening
        if each.style.size >= size and not each.number and sum(other.style == each.style for other in others) == 1
    ]
    title = max(alone, key=lambda each: len(each.text), default=None)
    return None if title is None or is_prefatory(title) else title


def front_matter(opening: list[Title], title: Title, later: Sequence[Title], is_cover: bool) -> dict[int, Decision]:
    """Above the title stand the journal and the kind of article, and below it the authors. A cover has no sections.

    Returns those that are no headings, by their places on the page.
    """
    at, styles = opening.index(title), {each.style for each in later}
    above = [
        each for each in opening[: None if is_cover else at] if later and each.style not in styles and each is not title
    ]
    is_paper = any(map(is_prefatory, opening))
    authors = [
        each
        for each in opening[at + 1 : at + 1 + _AFTER_TITLE]
        if _names_authors(each.text, is_paper) and not any(other.kind == each.kind for other in later)
    ]
    return {each.at: because(FrontMatter.BY_TITLE) for each in (*above, *authors) if not (each.stated or each.number)}


def _names_authors(text: str, is_paper: bool) -> bool:
    return bool(_AUTHORS.match(text) or _NAMES_IN_A_ROW.search(text) or (is_paper and _ONLY_A_NAME.fullmatch(text)))
