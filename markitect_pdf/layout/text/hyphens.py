"""Join the lines of a paragraph. A hyphen at a line's end is dropped only if it cuts a word."""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise

from ...model.blocks import TextLine, new_line
from ...model.characters import SOFT_HYPHEN, is_unspaced

_HYPHENS = "-‐" + SOFT_HYPHEN
_ENOUGH_LINES, _RARE = 60, 0.025
_LAST_WORD = re.compile(r"(-?)([^\W\d_]*)$")
_FIRST_WORD = re.compile(r"([^\W\d_]*)(-?)")
_NOT_LETTERS = bytes.maketrans(b".,;:!?()[]\"'/", b" " * 13)
# After these a hyphen belongs to the word, and before those it stands for a part that is left out.
_PREFIXES = frozenset(["self", "non", "well", "half", "cross", "high", "low", "long", "short", "ill", "quasi", "so"])
_CONJUNCTIONS = frozenset(["and", "or", "und", "oder", "bzw", "sowie", "och", "og", "eller"])
_SUFFIXES = frozenset(
    ["based", "term", "related", "specific", "dependent", "driven", "oriented", "free", "scale", "level"]
)


class Spellings:
    """How a page, and beyond it the document's sample, spell their words."""

    def __init__(self, text: str, wider: "Spellings | None" = None, hyphenates: bool = True) -> None:
        self.hyphenates: bool = wider.hyphenates if wider else hyphenates
        self._text = text
        self._wider = wider

    @cached_property
    def _words(self) -> Counter[bytes]:
        return Counter(self._text.lower().encode().translate(_NOT_LETTERS).split())

    def has(self, word: str, times: int = 1) -> bool:
        return self._words[word.encode()] >= times or (self._wider is not None and self._wider.has(word, times))


def _is_cut(head: str, tail: str, in_compound: bool, spellings: Spellings) -> bool:
    if len(head) < 2 or len(tail) < 2 or (not tail[0].islower() and not (head.isupper() and tail.isupper())):
        return False
    capitals, head, tail = head.isupper(), head.lower(), tail.lower()
    if spellings.has(head + tail):
        return True
    if capitals or in_compound or not spellings.hyphenates or head in _PREFIXES or tail in _SUFFIXES:
        return False
    # Two words that each stand alone elsewhere make a compound. The tail stands alone once, at the line's start.
    alone = len(head) > 3 and len(tail) > 2 and spellings.has(head) and spellings.has(tail, 2)
    return not (alone or spellings.has(f"{head}-{tail}"))


def _ending(text: str, following: str, spellings: Spellings) -> tuple[int, str]:
    """How many characters to drop from the line's end, and what to add."""
    last = text[-1:]
    if last in _HYPHENS and text[-2:-1].strip():
        if last == SOFT_HYPHEN:
            return 1, ""
        before, after = _LAST_WORD.search(text[-40:-1]), _FIRST_WORD.match(following)
        assert before is not None and after is not None
        if after[1] in _CONJUNCTIONS and not spellings.has(before[2].lower() + after[1]):
            return 0, " "
        return _is_cut(before[2], after[1], bool(before[1] or (after[2] and len(before[2]) > 3)), spellings), ""
    if last in "/—–" and text[-2:-1].strip():
        return 0, ""
    return 0, "" if last >= "\u2e80" and is_unspaced(last) and is_unspaced(following[:1]) else " "


def flowing(lines: list[TextLine], spellings: Spellings) -> list[TextLine]:
    joined = []
    for (text, box, spans), following in pairwise(lines):
        dropped, added = (0, " ") if "0" <= text[-1:] <= "z" else _ending(text, following[0], spellings)
        if spans:
            last, marks, link = spans[-1]
            spans = [*spans[:-1], (last[: len(last) - dropped] + added, marks, link)]
        joined.append(new_line((text[: len(text) - dropped] + added, box, spans)))
    final = lines[-1]
    joined.append(final._replace(text=final.text[:-1] + "-") if final.text.endswith(SOFT_HYPHEN) else final)
    return joined


def cuts_words(lines: list[str]) -> bool:
    """Where hardly any of many full lines ends in a hyphen, the writer cut no words."""
    return len(lines) < _ENOUGH_LINES or sum([line[-1] in _HYPHENS for line in lines]) > _RARE * len(lines)
