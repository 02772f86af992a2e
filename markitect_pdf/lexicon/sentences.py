"""Words, and where sentences start and end."""

from ..model.characters import is_unspaced
from ..model.patterns import lazy
from . import words

FULL_STOPS = ".。．｡۔।॥։።។៕။"
_STOPS = FULL_STOPS + "!?:;！？：；؟؛"
_CLOSERS = "\"'”’)]」』）】 "
_CLINGING, _OPENERS = ".,;:!?)]”’。、，）」", "([“‘（「"  # no space stands before the first, or after the second
_OPEN_SIGNS = "-\xad,&/，、،"
_ABBREVIATIONS = tuple([f" {each}" for each in words.ABBREVIATIONS.split()])
# In 2.5, 12:30 and .05 the digits are no mark of a note.
_NOTE_MARKS = lazy(r"(?:(?<=[^\d\s(]\D)|(?<= ))[0-9]{1,3}(?:, ?[0-9]{1,3})*$")
_LONGEST_MARKS = 24  # characters
# Inside a text, where the next word shows whether a stop is an abbreviation's.
SENTENCE_BREAK = lazy(r"(?<!\b[A-Z])(?<!\bal)(?<!\bFig)[.!?؟۔।॥։።។][\"'”’)\]0-9]* +(?=[^a-z])|[。！？]")

_SOUTH_ASIAN = "\u0900-\u0e3a\u0e40-\u0e4e"  # their vowels are marks, which are no letters to `re`
_WORD = lazy(rf"(?:[^\W\d_]|[{_SOUTH_ASIAN}]){{3}}")
_NO_SYMBOL = lazy(r"[^\W\d]{2}|. [^\W\d]")
# Thai, Lao, Tibetan, Myanmar and Khmer have spaces between clauses, but none between words.
_NO_WORD_SPACES = lazy("[\u0e00-\u109f\u1780-\u17ff]")
_EAST_ASIAN = lazy("[^\0-\u2e7f\ud800-\U0010ffff]+")
_HANGUL = lazy("[가-힣]")
_NOT_ALPHANUMERIC = lazy(rf"[^\w{_SOUTH_ASIAN}]")
_ASCII_SIGNS = bytes([code for code in range(128) if not chr(code).isalnum()])


def ends_sentence(text: str) -> bool:
    """Quotes, brackets and the marks of notes may follow the stop."""
    bare = text.rstrip(_CLOSERS)
    if bare[-1:].isdigit():
        if not any(map(str.isalpha, bare)):  # figures are no part of a sentence
            return True
        bare = _NOTE_MARKS.sub("", bare[-_LONGEST_MARKS:]).rstrip(_CLOSERS)
    return bare[-1:] in _STOPS and not (bare.endswith(_ABBREVIATIONS) and text[-1] not in _CLOSERS)


def ends_open(text: str) -> bool:
    """With a sign or a word that needs more after it."""
    before, _, last = text.rpartition(" ")
    return len(text) > 1 and (text[-1] in _OPEN_SIGNS or (last in words.LINKS and bool(before)))


def continues(above: str, text: str) -> bool:
    """Do the words alone show that `text` goes on from `above`?"""
    if ends_open(above):
        return True
    if text[0].islower() and _NO_SYMBOL.match(text):
        return " " in above or not above[0].islower()  # single small words are the values of a list or a column
    return text[0] in "(&" and above[0] != "("


def has_word(text: str) -> bool:
    """A formula, a code or the label of a point has none."""
    return _WORD.search(text) is not None or (not text.isascii() and has_east_asian(text, 2))


def has_plain_word(text: str) -> bool:
    """One with no capital. Names and the labels of a diagram seldom have one."""
    words = [word.strip(_CLINGING) for word in text.split()]
    return any(len(word) > 1 and word.isalpha() and word == word.lower() for word in words) or (
        has_east_asian(text or " ", 2)
    )


def starts_mid_sentence(text: str) -> bool:
    """With a sign that follows a word, or a word in small letters. An address has those too, but is no word."""
    word = text.partition(" ")[0]
    return word[:1] in _CLINGING + ">→" or (word[0].islower() and word.rstrip(_CLINGING).replace("-", "").isalpha())


def cling(before: str, after: str) -> bool:
    """Do two texts follow each other with no space, as a word and its comma do?"""
    return before[-1] in _OPENERS or after[0] in _CLINGING


def has_no_case(text: str) -> bool:
    """Does it start with a letter that cannot show whether a sentence starts?"""
    return text >= "\u0590" and text[0].isalpha() and not text[0].isupper() and not text[0].islower()


def has_no_stops(text: str) -> bool:
    """Is it Thai or Lao at its end, whose sentences end with no sign?"""
    return "\u0e00" <= text[-1] <= "\u0eff"


def wraps_without_space(character: str) -> bool:
    """Is it of a script whose lines break between two words with no space there?"""
    return not character.isascii() and (is_unspaced(character) or _NO_WORD_SPACES.match(character) is not None)


def has_hangul(text: str) -> bool:
    return _HANGUL.search(text) is not None


def has_east_asian(text: str, length: int) -> bool:
    """Has it so many characters of Chinese, Japanese or Korean in a row?"""
    return max(text) >= "\u2e80" and any(len(each) >= length for each in _EAST_ASIAN.findall(text))


def lower(word: str) -> str:
    """As `words` has it. The Turkish İ would gain a second dot."""
    return word.replace("İ", "i").lower()


def folded(text: str) -> str:
    """Its letters and digits in lower case, for comparing titles."""
    text = lower(text).encode().translate(None, _ASCII_SIGNS).decode()  # several times faster than the pattern
    return text if text.isascii() else _NOT_ALPHANUMERIC.sub("", text)
