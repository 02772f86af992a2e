"""Are the letters of a text put together as some language does? A wrong map leaves them in no such order.

A pair of letters has a weight in each language: the log2 of how much likelier it is there than by chance.
"""

from collections import Counter
from functools import cache, lru_cache
from operator import add, ne
from unicodedata import ucd_3_2_0

from ..model.packed import unpacked
from ..model.patterns import lazy

LIGHTEST = -4
# Mean weights below which words are no language. Few languages stand for each script but the Latin one, and kana are
# weighed by few words. Words in capitals or in mixed case may be names from a program, and need more evidence.
_MISSPELT, _MISSPELT_ELSEWHERE, _MISSPELT_NAMES = {"LATIN": -0.15, "KANA": -1.8}, -0.45, -0.7
_DOUBT, _NAMES_DOUBT = 12, 30  # by which the sum of the weights must be lower still
_FEWEST_PAIRS = 40
_ALPHABET = 12  # different letters: fewer make a gene or a hexadecimal number
_UNEVEN = 0.04  # the chance that two letters are the same: higher in any language than in a key or a digest
_LENGTHS = 3  # different ones among words; codes and sequences are set in equal groups
_MANY_SCRIPTS = 5
_MOST_LETTERS = 1024  # whose script is remembered

# Accents, vowel points, the tatweel and joiners, which text may have or lack.
_OPTIONAL = lazy("[\u0300-\u036f\u0591-\u05c7\u0640\u064b-\u065f\u0670\u200c\u200d\u3099\u309a]")
# Not the phonetic alphabet, ideographs or Hangul. Indic and South-East Asian vowels are marks, and so not `\w`.
_LETTER = (
    "[A-Za-z\xc0-\xd6\xd8-\xf6\xf8-\u024f\u0370-\u05ea\u0621-\u064a\u0671-\u06d3\u06d5\u0700-\u0963\u0970-\u10ff"
    "\u1200-\u1fff\u3041-\u30fa\u30fc]"
)
_WORD, _FOREIGN = lazy(_LETTER + "{2,}"), lazy("[\u0100-\u1fff\u3400-\ud7a3]{2,}")
_ADDRESS = lazy(r"(?<!\S)\S*?(?:://|www\.)\S+")
_RIGHT_TO_LEFT = "HEBREW", "ARABIC"

_IDEOGRAPHS, _HANGUL = lazy("[\u3400-\u9fff]"), lazy("[\uac00-\ud7a3]")
# The first bytes of the characters that each national standard lists as those in common use.
_COMMON_IDEOGRAPHS = {"gb2312": (b"\xb0", b"\xd8"), "big5": (b"\xa4", b"\xc7"), "euc_jp": (b"\xb0", b"\xd0")}
_COMMON_HANGUL = {"euc_kr": (b"\xb0", b"\xc9")}
_RARE_IDEOGRAPHS, _RARE_HANGUL = 0.4, 0.15  # of the different ones; by chance, two thirds or more are rare
_FEWEST_SYLLABLES = 16


def is_misspelt(text: str) -> bool:
    if not text.isascii() and (
        _are_rare(set(_IDEOGRAPHS.findall(text)), _COMMON_IDEOGRAPHS, _RARE_IDEOGRAPHS)
        or _are_rare(set(_HANGUL.findall(text)), _COMMON_HANGUL, _RARE_HANGUL)
        or _mixes_scripts(text)
    ):
        return True
    words = words_of(_ADDRESS.sub("", text) if "://" in text or "www." in text else text)
    total = sum(map(len, words))
    if total < _FEWEST_PAIRS or len(set(map(len, words))) < _LENGTHS:
        return False
    if len(letters := Counter("".join(words))) < _ALPHABET:
        return False
    scripts: Counter[str] = Counter()
    for letter, count in letters.items():
        scripts[script_of(letter)] += count
    if (script := scripts.most_common(1)[0][0]) != "LATIN":
        return _weighs_less(words, script, _MISSPELT.get(script, _MISSPELT_ELSEWHERE), _DOUBT)
    if sum([count * (count - 1) for count in letters.values()]) < _UNEVEN * total * (total - 1):
        return False
    plain = [word for word in words if len(word) > 2 and word[1:].islower()]
    if 2 * sum(map(len, plain)) > total:
        return _weighs_less(plain, script, _MISSPELT[script], _DOUBT)
    return _weighs_less(words, script, _MISSPELT_NAMES, _NAMES_DOUBT)


@lru_cache(_MOST_LETTERS)
def script_of(letter: str) -> str:
    return "KANA" if "\u3040" < letter < "\u3100" else ucd_3_2_0.name(letter, "").partition(" ")[0]


def words_of(text: str) -> list[str]:
    """Without their accents."""
    return _WORD.findall(text if text.isascii() else _OPTIONAL.sub("", ucd_3_2_0.normalize("NFD", text)))


@cache
def _tables() -> dict[str, dict[str, str]]:
    """For each script and pair, a digit for each language: its weight above the lightest."""
    tables: dict[str, dict[str, str]] = unpacked(__name__, "pairs.z")
    return tables


def _weighs_less(words: list[str], script: str, mean: float, doubt: int) -> bool:
    """In every language? Each word counts once, and only the script's own pairs count."""
    pairs = [pair for word in set(map(str.lower, words)) for pair in map(add, word, word[1:])]
    own = {letter for letter in set("".join(pairs)) if script_of(letter) == script}
    pairs = list(filter(own.issuperset, pairs))
    if len(pairs) < _FEWEST_PAIRS or not (table := _tables().get(script)):
        return False
    for step in (-1, 1) if script in _RIGHT_TO_LEFT else (1,):  # their runs are in visual order
        known = [table[pair[::step]] for pair in pairs if pair[::step] in table]
        digits, languages = "".join(known).encode(), len(known[0]) if known else 0
        enough = (mean - LIGHTEST) * len(pairs) - doubt
        if enough <= 0 or any(sum(digits[at::languages]) - ord("0") * len(known) >= enough for at in range(languages)):
            return False
    return True


def _are_rare(different: set[str], common: dict[str, tuple[bytes, bytes]], share: float) -> bool:
    """Of Chinese, Japanese or Korean, whose characters are too many for a table of pairs."""
    rare = different
    if len(different) < _FEWEST_SYLLABLES:
        return False
    for codec, (first, end) in common.items():
        rare = {each for each in rare if not first <= each.encode(codec, "ignore") < end}
        if len(rare) < share * len(different):
            return False
    return True


def _mixes_scripts(text: str) -> bool:
    """Glyph numbers that are taken for characters jump from script to script within a word."""
    words = _FOREIGN.findall(text)
    scripts = {letter: script_of(letter) for letter in set("".join(words))}
    if len(set(scripts.values())) < _MANY_SCRIPTS:
        return False
    spelt = [list(map(scripts.__getitem__, word)) for word in words]
    changes = [change for word in spelt for change in map(ne, word, word[1:])]
    return len(changes) >= _FEWEST_SYLLABLES and 2 * sum(changes) > len(changes)
