"""The look of a document's ordinary text, against which headings, notes and code stand out."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from ..model.content import USUAL_SIZE, Style
from ..model.patterns import lazy
from .text.phrases import Phrase

_LONG_LINE, _LONG_LINE_WEIGHT = 15, 3  # em: tables and labels are not the body
_SIGN = 2  # characters: a run so short is a mark or a script
_TITLE = 100  # characters: so few in the largest size are a title, even if the page has little else
_PARAGRAPH = 900  # weighted characters: a size with fewer is no body beside one with more
_MOSTLY_MONO, _MOSTLY_BOLD = 0.9, 0.8  # of the text: the style marks nothing then
SMALL_PRINT = 0.93  # of the body's size: notes, captions and labels are a point smaller at least
LARGE = 1.15  # times the body's size: a heading needs no other sign
_LARGER, _PAGEFUL = 1.1, 8  # times the usual size, in so many long lines


_WEIGHTS = lazy(r"(?i)(thin|light|[-,]lt\b)|(medium|demi|semi|[-,]md\b)|(bold|black|heavy|[-,]bd\b)")


def weight_of(font: str) -> int:
    """By its name, from -1 for light to 2 for bold."""
    found = _WEIGHTS.search(font)
    return (0, -1, 1, 2)[found.lastindex or 0] if found else 0


class Body(NamedTuple):
    size: float
    font: str = ""
    bold: bool = False
    mono: bool = False
    color: int = 0


def looks_of(phrases: Iterable[Phrase]) -> Counter[Body]:
    """How much text each look has."""
    weights: dict[tuple[float, Style], int] = {}
    for phrase in phrases:
        weight = _LONG_LINE_WEIGHT if phrase.x1 - phrase.x0 > _LONG_LINE * phrase.size else 1
        for run in phrase.runs:
            if (length := len(run.text)) > _SIGN or not weights:
                key = phrase.size, run.style
                weights[key] = weights.get(key, 0) + weight * length
    looks: Counter[Body] = Counter()
    for (size, style), weight in weights.items():
        looks[Body(round(size, 1) or 0.1, style.font, style.bold, style.mono, style.color)] += weight
    return looks


def body_among(looks: Counter[Body]) -> Body | None:
    """The look with the most text."""
    if not looks:
        return None
    size = _body_size(looks)
    body = max((look for look in looks if look.size == size), key=looks.__getitem__)
    mono = sum(weight for look, weight in looks.items() if look.mono) / looks.total()
    bold = sum(weight for look, weight in looks.items() if look.bold) / looks.total()
    return body._replace(mono=mono > _MOSTLY_MONO, bold=bold > _MOSTLY_BOLD)


def _body_size(looks: Counter[Body]) -> float:
    """Notes, captions and references can outweigh the body, but they are never larger than it."""
    sizes: Counter[float] = Counter()
    for look, weight in looks.items():
        sizes[look.size] += weight
    if len(sizes) > 1 and sizes[max(sizes)] < _TITLE:
        del sizes[max(sizes)]
    most = max(sizes.values())
    return max(size for size, weight in sizes.items() if weight == most or weight > max(most / 2, _PARAGRAPH))


def body_of_page(phrases: list[Phrase], usual: Body | None) -> Body:
    """A page that is full of larger text than the rest of the document has a body of its own."""
    if usual:
        size = _LARGER * usual.size
        larger = [each for each in phrases if each.size > size and each.x1 - each.x0 > _LONG_LINE * each.size]
        if len(larger) < _PAGEFUL:
            return usual
    return body_among(looks_of(phrases)) or Body(USUAL_SIZE)
