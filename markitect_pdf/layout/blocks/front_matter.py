"""The first page of a document: its title, and the lines around it that look like headings but head nothing."""

from collections.abc import Sequence

from ...lexicon.numbers import title_key
from ...model.patterns import lazy
from .candidates import Candidate

_NEARLY_LARGEST = 0.9  # of the largest size: a journal's name may outdo the title a little
_AFTER_TITLE = 3  # headings among which the authors are sought
_NAME = r"(?:[A-ZÀ-Ž][\w'’-]*\.? +){1,3}[A-ZÀ-Ž][\w'’-]+"
_AUTHORS = lazy(rf"\W*(?:{_NAME} ?(?:[,*∗†‡\d]|and |& )|(?:Dr|Prof)\b|[Bb]y |[A-Z]\w* [A-Z]\. [A-Z])")
_ONLY_A_NAME = lazy(rf"\W*{_NAME}")
# These stand before the first section and hold none, however large they are set.
_PREFATORY = (
    "abstract", "abstrak", "contents", "tableofcontents", "keywords", "résumé", "resumen", "resumo", "zusammenfassung",
    "inhalt", "inhaltsverzeichnis", "sommaire", "índice", "аннотация", "содержание", "摘要", "目录",
)  # fmt: skip


def is_prefatory(heading: Candidate) -> bool:
    return title_key(heading.text) in _PREFATORY


def title_among(opening: Sequence[Candidate], later: Sequence[Candidate]) -> Candidate | None:
    """The longest of the first page's largest headings, unless sections look the same."""
    if not opening:
        return None
    size = _NEARLY_LARGEST * max(each.look.size for each in opening)
    others = [*opening, *later]
    alone = [
        each
        for each in opening
        if each.look.size >= size and not each.number and sum(other.look == each.look for other in others) == 1
    ]
    title = max(alone, key=lambda each: len(each.text), default=None)
    return None if title is None or is_prefatory(title) else title


def drop_front_matter(opening: list[Candidate], title: Candidate, later: Sequence[Candidate], is_cover: bool) -> None:
    """Above the title stand the journal and the kind of article, and below it the authors. A cover has no sections."""
    at, looks = opening.index(title), {each.look for each in later}
    above = [
        each for each in opening[: None if is_cover else at] if later and each.look not in looks and each is not title
    ]
    is_paper = any(map(is_prefatory, opening))
    authors = [
        each
        for each in opening[at + 1 : at + 1 + _AFTER_TITLE]
        if (_AUTHORS.match(each.text) or (is_paper and _ONLY_A_NAME.fullmatch(each.text)))
        and not any(other.style == each.style for other in later)
    ]
    for each in dict.fromkeys((*above, *authors)):
        if not (each.stated or each.number):
            each.draft.become("paragraph", "stands by the title, in a style that no section has")
            opening.remove(each)
