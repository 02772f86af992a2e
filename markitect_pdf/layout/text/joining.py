"""Join the lines of a paragraph. A hyphen at a line's end is dropped only if it cuts a word, and an address that wraps
gains no space.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from ...lexicon.sentences import has_hangul, wraps_without_space
from ...model.blocks import CODE, Joint, TextLine
from ...model.characters import SOFT_HYPHEN, has_right_to_left, is_east_asian, is_unspaced
from ...model.patterns import lazy
from .lines import Line
from .phrases import Phrase

if TYPE_CHECKING:
    from .word_breaks import WordBreaks

_HYPHENS = "-‐" + SOFT_HYPHEN
_ENOUGH_LINES, _RARE = 60, 0.025  # hyphenated text ends a tenth of its lines so; compounds alone, far fewer
_LONGEST_WORD = 40  # characters that are searched
_LAST_WORD = lazy(r"(-?)([^\W\d_]*)$")
_FIRST_WORD = lazy(r"([^\W\d_]*)(-?)")
_NOT_LETTERS = bytes.maketrans(b".,;:!?()[]\"'/", b" " * 13)
# After these a hyphen belongs to the word, and before those it stands for a part that is left out.
_PREFIXES = frozenset(["self", "non", "well", "half", "cross", "high", "low", "long", "short", "ill", "quasi", "so"])
_CONJUNCTIONS = frozenset(["and", "or", "und", "oder", "bzw", "sowie", "och", "og", "eller"])
_SUFFIXES = frozenset(
    ["based", "term", "related", "specific", "dependent", "driven", "oriented", "free", "scale", "level"]
)
_SHORT_WORD = 3  # letters: so short a word is also a syllable of many others
# A web or mail address, a DOI or a path, from its start.
_ADDRESS = lazy(r"://|^\W?(?:https?:|www\.|10\.[0-9]{4,}/|~?/\w+/)|\w@|\w\.[a-z]{2,4}/|doi:", re.IGNORECASE)
_INSIDE_ADDRESS = lazy(r"\w[/_=?#%&@]|\w\.[a-z]|^[/_=?#%&@~]\w|^\.[a-z]")  # what no word of prose has
_CUT_MAILBOX = lazy(r"\w[-_]$|^[^A-Z]*\w\.$")  # with a capital, a stop ends a name or an abbreviation
_NEVER_ENDS_ADDRESS = "-‐_=&@~+%#"
_FLAG = lazy(r" --?[A-Za-z]")
_FUNCTION_WORDS = _CONJUNCTIONS | {"for", "to", "in", "on", "is", "are", "as", "at", "by", "with", "which", "the"}


_SPACED, _CLOSED, _CUT = Joint(0, " "), Joint(0, ""), Joint(1, "")


class Wrapping(NamedTuple):
    """What a page shows of how its writer wraps Korean."""

    text: str  # its printed lines
    breaks: list[tuple[TextLine, TextLine]]  # inside its paragraphs


def korean_wrapping(text: str, phrases: list[Phrase], paragraphs: Iterable[Sequence[Line]]) -> list[Wrapping]:
    """One, or none if the page has no Korean."""
    if text.isascii() or not has_hangul(text):
        return []
    breaks = [(line.printed, following.printed) for lines in paragraphs for line, following in pairwise(lines)]
    return [Wrapping("\n".join([phrase.text for phrase in phrases]), breaks)]


class Spellings:
    """How a page, and beyond it the document's sample, spell their words."""

    def __init__(
        self, text: str, wider: "Spellings | None" = None, hyphenates: bool = True, korean: Sequence[Wrapping] = ()
    ) -> None:
        self.hyphenates: bool = wider.hyphenates if wider else hyphenates
        self._text = text
        self._wider = wider
        self._korean = korean

    @cached_property
    def word_breaks(self) -> "WordBreaks":
        from .word_breaks import WordBreaks

        if self._wider:
            return self._wider.word_breaks
        text = "\n".join([page.text for page in self._korean])
        return WordBreaks(text, [wrap for page in self._korean for wrap in page.breaks])

    @cached_property
    def _words(self) -> Counter[bytes]:
        return Counter(self._text.lower().encode().translate(_NOT_LETTERS).split())

    def has(self, word: str, times: int = 1) -> bool:
        return self._words[word.encode()] >= times or (self._wider is not None and self._wider.has(word, times))


def cuts_words(lines: list[str]) -> bool:
    """Where hardly any of many full lines ends in a hyphen, the writer cut no words."""
    return len(lines) < _ENOUGH_LINES or sum([line[-1] in _HYPHENS for line in lines]) > _RARE * len(lines)


def _is_cut(head: str, tail: str, in_compound: bool, spellings: Spellings) -> bool:
    capitals = head.isupper() and tail.isupper()
    if len(head) < 2 or len(tail) < 2 or (tail[0].isupper() and not capitals):
        return False
    if has_right_to_left(tail) or is_east_asian(tail[0]):  # these scripts cut no word with a hyphen
        return False
    acronym, head, tail = head.isupper(), head.lower(), tail.lower()
    if spellings.has(head + tail):
        return True
    if acronym or in_compound or not spellings.hyphenates or head in _PREFIXES or tail in _SUFFIXES:
        return False
    # Two words that each stand alone elsewhere make a compound. The tail stands alone once, at the line's start.
    alone = len(head) > _SHORT_WORD and len(tail) >= _SHORT_WORD and spellings.has(head) and spellings.has(tail, 2)
    return not (alone or spellings.has(f"{head}-{tail}"))


def _at_hyphen(end: str, start: str, spellings: Spellings) -> Joint:
    before, after = _LAST_WORD.search(end[-_LONGEST_WORD:-1]), _FIRST_WORD.match(start)
    assert before is not None and after is not None
    head, tail = before[2], after[1]
    if tail in _CONJUNCTIONS and not spellings.has(head.lower() + tail):
        return _SPACED
    in_compound = bool(before[1] or (after[2] and len(head) > _SHORT_WORD))
    return _CUT if _is_cut(head, tail, in_compound, spellings) else _CLOSED


def _in_address(end: str, start: str, link: str) -> Joint:
    """`end` is an address so far, and `link` its target if it has one."""
    rest = start.rstrip(".,;:)]")
    if end[-1] == "-" and end[-_SHORT_WORD - 1 : -1] + rest in link:
        return _CUT
    if end[-1] in _NEVER_ENDS_ADDRESS or (rest and end[-_SHORT_WORD:] + rest in link):
        return _CLOSED
    if end[-1] in ",;)]" or start[0] in "([" or _ADDRESS.match(start):
        return _SPACED
    goes_on = _INSIDE_ADDRESS.search(start) is not None
    if end[-1] in "./:":  # or a sentence ends here, or the address does
        goes_on |= (start[0].islower() or start[0].isdigit()) and start not in _FUNCTION_WORDS
    return _CLOSED if goes_on else _SPACED


def _joint(end: str, line: TextLine, following: TextLine, spellings: Spellings) -> Joint:
    """`end` is the line's last word, with its beginning from the lines before."""
    last, start = end[-1], following.text.partition(" ")[0]
    if last == SOFT_HYPHEN:
        return _CUT
    _, marks, link = line.spans[-1] if line.spans else ("", 0, "")
    if _ADDRESS.search(end) or ("@" in start[1:] and _CUT_MAILBOX.search(end)):
        return _in_address(end, start, link)
    if not end.strip("-"):  # a dash, or the start of a command's flag
        is_flag = start[0].isalpha() and (marks & CODE or _FLAG.search(f"{line.text} {following.text}"))
        return _CLOSED if is_flag else _SPACED
    if last in _HYPHENS:
        return _CLOSED if marks & CODE else _at_hyphen(end, start, spellings)
    if last in "/—–_":
        return _CLOSED if end.strip("/—–_") else _SPACED
    if is_unspaced(last) and is_unspaced(start[0]):
        return _CLOSED
    may_be_cut = wraps_without_space(last) or has_hangul(last + start[0])
    return _CLOSED if may_be_cut and not spellings.word_breaks.is_spaced(line, following) else _SPACED


def joint_of(line: TextLine, following: TextLine, spellings: Spellings, begun: str = "") -> Joint:
    """`begun` is the start of a word that fills the whole line, as a long address does."""
    _, space, end = line.text.rpartition(" ")
    end = end if space else begun + end
    is_plain_word = end.isalpha() and end[-1] <= "z"
    if (is_plain_word and following.text < "가") or "" in (end, following.text.partition(" ")[0]):
        return _SPACED
    return _joint(end, line, following, spellings)


def flowing(lines: Sequence[TextLine], spellings: Spellings) -> list[TextLine]:
    if len(lines) == 1 and lines[0].text[-1:] != SOFT_HYPHEN:
        return [lines[0]]
    joined = []
    begun = ""
    for line, following in pairwise(lines):
        joint = joint_of(line, following, spellings, begun)
        begun = "" if joint.added else (begun + line.text).rpartition(" ")[2][:_LONGEST_WORD]
        joined.append(joint.applied(line))
    final = lines[-1]
    joined.append(final._replace(text=final.text[:-1] + "-") if final.text.endswith(SOFT_HYPHEN) else final)
    return joined
