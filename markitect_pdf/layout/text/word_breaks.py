"""Was there a space where a line wrapped, in the scripts that may wrap without one?

Thai, Lao, Myanmar and Khmer have spaces between clauses only. Korean has them between words, but is mostly wrapped at
any syllable. Some writers draw the space at the line's end, which settles it. For the others, Korean is judged by odds
that come from how the document itself spaces its syllables, and from the grammar where the document says little.
"""

import re
from collections import Counter
from collections.abc import Sequence

from ...lexicon.sentences import wraps_without_space
from ...model.blocks import TextLine
from .frames import SpacedLine

Break = tuple[TextLine, TextLine]

_WORD = re.compile("[0-9A-Za-z가-힣]+")
_LAST_WORD = re.compile("[0-9A-Za-z가-힣]*$")
_LONGEST_WORD = 20
_ALIKE = str.maketrans("123456789BCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz", "0" * 9 + "A" * 51)
_CLOSERS, _OPENERS, _DOTS = ")]」』”’>〉》%", "([「『“‘<〈《", "·ㆍ・~∼"

# Syllables by their place in a word. Particles and endings close one; some of them are also parts of stems.
_ONLY_ENDINGS = "는를을은며께록데써게"
_ENDINGS = "에의고로와과서도가이다면만야여및된한할될른던적"
_NEVER_FIRST = "는를을며께록써므으습니었았였했됐겠랐럽려록른릴던죠까냐뇨듯히램률렬력령론료류"
_SELDOM_FIRST = "은에로와과서게데라러리며면여야지도되된될됩됨하합함들"
_NEVER_LAST = "으습니었았였했겠므합됩입하되있없않"
_WORDS = (  # of one syllable
    "수것그이등및할한더때또안못잘각두세네새뒤후전중살큰된될본볼줄몇첫약총뿐데바내날달말일집물책길곳점"
    "시간년월명개원왜좀꼭늘저제온갈쓸알먼긴둔준받둘"
)
_PARTICLE = re.compile(
    "[가을를은는의도고며다서]|에(?:[는도게]|서[는도]?)?|로(?:[는서써]|부터)?|[와과][의는]?|만[을이]?|부터|까지|보다|처럼|마다"
    "|이(?:[다며고나]|라[고는]?)|라[고는도]|다[고는면]|입니다|지만|면서|도록|거나"
)
_COUNTERS = "년월일시분초조항호장절개명원번회차세층대건배만천억"

# Odds that a break is inside a word, or by which some evidence multiplies them.
_USUAL = 1.5  # words have two and a half syllables
_SLIGHT, _STRONG, _CERTAIN = 4.0, 12.0, 100.0
_WRAPS_AT_WORDS = 0.0002  # all but a word that is too long for its cell stay whole
_ROOM = 2.2  # em at a line's end: a syllable and its comma would have fitted
_NEXT_LINE = 3.0  # em
_TRUST = 3.0  # sightings in the document that weigh as much as the grammar
_NEARLY_ALL = 0.99  # of the breaks with no space cut a word, if the writer draws spaces and wraps anywhere
_MOST_EVIDENCE = 12.0  # of one break for the whole document
_CAUTION = 0.3  # the kinds of evidence overlap, and most of them speak for a cut
_FEW_DRAWN = 6  # one line in so many ends in a space, at least, if the writer draws it
_MOST_BREAKS = 150  # that are weighed to tell how the document wraps


class WordBreaks:
    def __init__(self, text: str, breaks: Sequence[Break]) -> None:
        """`text` has printed lines, and `breaks` are the wraps in its paragraphs."""
        text = text.translate(_ALIKE)
        # Of two syllables side by side, or of one beside any other (`_`): how often with no space, and with one.
        self._inside = _counted(re.findall(r"([^\W_])(?=([^\W_]))", text))
        self._between = _counted(re.findall(r"([^\W_]) +(?=([^\W_]))", text))
        words = set(_WORD.findall(text))
        self._openings = {word[:end] for word in words for end in range(2, min(len(word), _LONGEST_WORD) + 1)}
        self._odds = self._odds_of_cutting([each for each in breaks if _is_korean(*each)][:_MOST_BREAKS])

    def is_spaced(self, line: TextLine, following: TextLine) -> bool:
        last, first = line.text[-1], following.text[0]
        if type(line) is SpacedLine:
            return True
        if not _is_korean(line, following):  # a space follows a stop and a sign of repetition
            return last in "ๆໆ។៕ៗ၊။" or not (wraps_without_space(last) and wraps_without_space(first))
        if first in _CLOSERS + _DOTS + ",.?!:;" or last in _OPENERS + _DOTS:
            return False
        if last in ",.?!:;" or not first.isalnum():
            return True
        return self._odds * self._evidence(line, following) < 1

    def _odds_of_cutting(self, breaks: list[Break]) -> float:
        """Weigh the ways of wrapping against each other, on all the breaks that show no space."""
        weights = {0.0: _SLIGHT, _USUAL / (1 + _USUAL): 1.0}  # by the share of such breaks that cut a word
        if _FEW_DRAWN * sum(type(line) is SpacedLine for line, _ in breaks) > len(breaks):
            weights[_NEARLY_ALL] = 1.0
        for line, following in filter(_is_unspaced_in_words, breaks):
            evidence = min(self._evidence(line, following), _MOST_EVIDENCE)
            weights = {share: weight * (1 - share + share * evidence) for share, weight in weights.items()}
        share = max(weights, key=weights.__getitem__)
        return _CAUTION * share / (1 - share) or _WRAPS_AT_WORDS

    def _evidence(self, line: TextLine, following: TextLine) -> float:
        """How much likelier these two pieces are inside a word than around a space."""
        end = _LAST_WORD.search(line.text[-_LONGEST_WORD:].rstrip(_CLOSERS))
        start = _WORD.match(following.text)
        if not (end and end[0] and start) or _has_room(line, following):
            return 0.0
        head, tail = end[0].translate(_ALIKE), start[0].translate(_ALIKE)
        last, first = head[-1], tail[0]
        odds = self._learnt(last + "_", _odds_after(last)) * self._learnt("_" + first, _odds_before(first))
        if _PARTICLE.fullmatch(tail) or (last == "0" and first in _COUNTERS):
            odds *= _CERTAIN
        for piece in (head, tail):
            if len(piece) == 1 and piece >= "가" and piece not in _WORDS:
                odds *= _STRONG
        inside, between = self._inside[last + first], self._between[last + first]
        odds *= (1 + _SLIGHT * inside) / (1 + _SLIGHT * between)
        return odds * _STRONG if len(head) > 1 and head + first in self._openings else odds

    def _learnt(self, key: str, odds: float) -> float:
        """The grammar's odds, corrected by the document's counts."""
        share = _USUAL * odds / (1 + _USUAL * odds)
        return (self._inside[key] + _TRUST * share) / (self._between[key] + _TRUST * (1 - share)) / _USUAL


def _counted(pairs: list[tuple[str, str]]) -> Counter[str]:
    return Counter([key for a, b in pairs for key in (a + b, a + "_", "_" + b)])


def _odds_after(syllable: str) -> float:
    if syllable in _ONLY_ENDINGS:
        return 1 / _CERTAIN
    return 1 / _SLIGHT if syllable in _ENDINGS else _STRONG if syllable in _NEVER_LAST else 2.0


def _odds_before(syllable: str) -> float:
    return _CERTAIN if syllable in _NEVER_FIRST else _SLIGHT if syllable in _SELDOM_FIRST else 0.6


def _is_korean(line: TextLine, following: TextLine) -> bool:
    return "가" <= line.text[-1] <= "힣" or "가" <= following.text[0] <= "힣"


def _is_unspaced_in_words(wrap: Break) -> bool:
    line, following = wrap
    return type(line) is not SpacedLine and line.text[-1].isalnum() and following.text[0].isalnum()


def _has_room(line: TextLine, following: TextLine) -> bool:
    """Does the line end well short of the one under it? Then it was not wrapped at the last syllable that fitted."""
    if not (line.box and following.box):
        return False
    (_, top, end, bottom), (start, next_top, next_end, _) = line.box, following.box
    return 0 < next_top - top < _NEXT_LINE * (bottom - top) and start < end < next_end - _ROOM * (bottom - top)
