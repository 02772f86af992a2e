"""The style of a document's ordinary text, against which headings, notes and code stand out."""

from collections import Counter
from collections.abc import Iterable

from ..model.content import USUAL_SIZE, Style, TextStyle
from ..model.patterns import lazy
from .text.lines import Line, rounded_size
from .text.phrases import Phrase

_PROSE_WEIGHT = 3  # tables and labels are not the body
_SIGN = 2  # characters: a run so short is a mark or a script
_TITLE = 100  # characters: so few in the largest size are a title, even if the page has little else
_PARAGRAPH = 900  # weighted characters: a size with fewer is no body beside one with more
_MOSTLY_MONO, _MOSTLY_BOLD = 0.9, 0.8  # of the text: the style marks nothing then
SMALL_PRINT = 0.93  # of the body's size: notes, captions and labels are a point smaller at least
LARGE = 1.15  # times the body's size: a heading needs no other sign
_LARGER, _PAGEFUL = 1.1, 8  # times the usual size, in so many long lines


_BODY_STEPS, _TITLE_STEPS = 64, 16  # sizes that are told apart, between one and its double
_CAPITALS = 0.8  # of the letters: small capitals are often mapped to small letters here and there
_ACRONYM = 3  # letters
_WEIGHTS = lazy(r"(?i)(thin|light|[-,]lt\b)|(medium|demi|semi|[-,]md\b)|(bold|black|heavy|[-,]bd\b)")


def weight_of(font: str) -> int:
    """By its name, from -1 for light to 2 for bold."""
    found = _WEIGHTS.search(font)
    return (0, -1, 1, 2)[found.lastindex or 0] if found else 0


def is_in_capitals(text: str) -> bool:
    upper = sum(map(str.isupper, text))
    return upper > _ACRONYM and upper > _CAPITALS * sum(map(str.isalpha, text))


def style_of(line: Line, words: str) -> TextStyle:
    """`words` are those of the title that it opens, without a number."""
    size = rounded_size(line.size, _TITLE_STEPS)
    return TextStyle(size, line.font, line.bold, False, line.color, line.italic, is_in_capitals(words))


def styles_of(phrases: Iterable[Phrase]) -> Counter[TextStyle]:
    """How much text each style has."""
    weights: dict[tuple[float, Style], int] = {}
    for phrase in phrases:
        weight = _PROSE_WEIGHT if phrase.is_prose else 1
        for run in phrase.runs:
            if (length := len(run.text)) > _SIGN or not weights:
                key = phrase.size, run.style
                weights[key] = weights.get(key, 0) + weight * length
    styles: Counter[TextStyle] = Counter()
    for (size, style), weight in weights.items():
        styles[TextStyle(rounded_size(size, _BODY_STEPS), style.font, style.bold, style.mono, style.color)] += weight
    return styles


def body_among(styles: Counter[TextStyle]) -> TextStyle | None:
    """The style with the most text."""
    if not styles:
        return None
    size = _body_size(styles)
    body = max((style for style in styles if style.size == size), key=styles.__getitem__)
    mono = sum(weight for style, weight in styles.items() if style.mono) / styles.total()
    bold = sum(weight for style, weight in styles.items() if style.bold) / styles.total()
    return body._replace(mono=mono > _MOSTLY_MONO, bold=bold > _MOSTLY_BOLD)


def _body_size(styles: Counter[TextStyle]) -> float:
    """Notes, captions and references can outweigh the body, but they are never larger than it."""
    sizes: Counter[float] = Counter()
    for style, weight in styles.items():
        sizes[style.size] += weight
    if len(sizes) > 1 and sizes[max(sizes)] < _TITLE:
        del sizes[max(sizes)]
    most = max(sizes.values())
    return max(size for size, weight in sizes.items() if weight == most or weight > max(most / 2, _PARAGRAPH))


def body_of_page(phrases: list[Phrase], usual: TextStyle | None) -> TextStyle:
    """A page that is full of larger text than the rest of the document has a body of its own."""
    if usual:
        size = _LARGER * usual.size
        larger = [each for each in phrases if each.size > size and each.is_prose]
        if len(larger) < _PAGEFUL:
            return usual
    return body_among(styles_of(phrases)) or TextStyle(USUAL_SIZE)
