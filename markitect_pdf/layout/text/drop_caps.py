"""A large initial belongs to the first of the lines that stand beside it, wherever and whenever it was drawn."""

from bisect import bisect_left, bisect_right

from ...model.content import Run
from ...model.patterns import lazy
from .joining import Spellings
from .phrases import DROP_CAP, Phrase, by_y, is_initial

_SMALLEST = 1.5  # times the size of most of the text
_CAP_HEIGHT = 0.8  # em
_FARTHEST = 1.5  # em of the text, from the initial
_WORD_SPACE = 0.15  # em by which the first line starts further right than the others, if the initial is a word
_MOST_INITIALS = 50  # on a page; more are a poster's letters
_WORDS_OF_ONE_LETTER = "AIÀÈÉOAВИКОСУЯ"
# How a word can start, in the languages that have such words: what starts otherwise is the rest of the initial's word.
_WORD_START = lazy(
    r"(?:[bcfgp][lr]?|[dt]r?|[cpstw]hr?|s[cpt]r?|s[klmnw]|spl|s?qu|kn|wr|tw|[hjklmnrsvwyz])?[aeiouyà-ü][a-zà-ü]"
    r"|[а-я]{3}|(?:do|go|so)\b"
)
# Common openings whose rest could pass for a word.
_COMMON_WORD = lazy(
    r"A(?:bo[uv]|cad|cross|dap|dop|fric|gain|gr[ei]|head|lon[eg]|m[eo]r|maz|mid|mong|n[ai][lm]|noth|ny|part|pril|round"
    r"|sia|side|spects|stron|tom|ver|u[dgst]|wa[ry])|I(?:dea|den|mag|n[aeiu]|ra[nq]|rel|ron|sa[ab]|sla|sol|tal)"
    r"|O(?:ber|bli|pen|per|ri|ther|ut|ver|cea|nce)"
)


def attach_drop_caps(phrases: list[Phrase], em: float) -> list[Phrase]:
    """`phrases` are sorted by baseline, and so is the result."""
    smallest = _SMALLEST * em
    initials = [phrase for phrase in phrases if phrase.size > smallest and is_initial(phrase)]
    if not initials:
        return phrases
    spellings = Spellings(" ".join([phrase.text for phrase in phrases]))
    attached = {initial for initial in initials[:_MOST_INITIALS] if _attach(initial, phrases, spellings)}
    return [phrase for phrase in phrases if phrase not in attached]


def _attach(initial: Phrase, phrases: list[Phrase], spellings: Spellings) -> bool:
    top, foot = initial.y - _CAP_HEIGHT * initial.size, initial.box[3]
    beside = [
        phrase
        for phrase in phrases[bisect_left(phrases, top, key=by_y) : bisect_right(phrases, foot, key=by_y)]
        if DROP_CAP * phrase.size < initial.size and abs(phrase.x0 - initial.x1) < _FARTHEST * phrase.size
    ]
    if not beside:
        return False
    first, run = beside[0], beside[0].runs[0]
    if not (run.text.strip()[0].islower() or first.text[:2].isupper() or first.text[0] in "'’"):
        return False  # an index's letter, or a logo
    text = initial.text + " " * _is_a_word(initial, beside, spellings)
    first.prepend(Run(text, initial.x0, run.x0, first.y, first.size, run.style, run.mark))
    for phrase in beside:  # so that the lines which make room for it do not count as indented
        phrase.x0 = initial.x0
    return True


def _is_a_word(initial: Phrase, beside: list[Phrase], spellings: Spellings) -> bool:
    """As in "A second meeting". Writers often leave out the space, since the initial's margin stands for it."""
    letter, first = initial.text[-1], beside[0]
    if letter not in _WORDS_OF_ONE_LETTER:
        return False
    if initial.runs[-1].text.endswith(" ") or first.x0 - beside[-1].x0 > _WORD_SPACE * first.size:
        return True
    rest = first.text.split()[0].rstrip(".,;:").lower()
    if spellings.has(letter.lower() + rest) or _COMMON_WORD.match(letter + rest):
        return False
    return _WORD_START.match(rest) is not None
