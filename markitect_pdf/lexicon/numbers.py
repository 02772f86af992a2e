"""What opens a list item, a section or a note: a bullet, or a number such as 9.1, (b), 一、 or Article 4."""

import re
from typing import NamedTuple

from ..model.patterns import lazy
from . import words
from .amounts import CURRENCIES, DIGITS
from .sentences import folded, lower

BULLETS = "•◦▪▫■□●○‣⁃∙·➢➤►▶▸▹◆◇◻◼❖❑❒♣✓✔✗➔★☐⬧⧫♦❍⚫⚪⮚⮞➜➣⇨\uf8e7\uf0b7\uf0a7\uf0d8\uf076\uf0fc"
DASHES = "-–−‒"
# Like the letters of a lettered list, which Markdown lacks, these say something wherever they stand.
ANSWERS = "*□◻☐☑☒✓✔✕✖✗✘◉"
_SYMBOLS = "\uf000-\uf0ff\u25a0-\u25ff\u2610-\u2612\u2700-\u27bf\u2b25-\u2b2f"  # private use, shapes, boxes, dingbats
# A bullet may be glued to its text, even twice: typesetters map the tab after it to the same character.
# An arrow, an asterisk or a dash needs a space, or an en dash a capital.
_BULLET = lazy(rf"([{BULLETS}▌▍▎]|[{_SYMBOLS}](?= ))(?:\1(?=\w))? *|[{DASHES}*∗→] +|–(?=[A-Z][A-Za-z])")
# A symbol font's bullet may be mapped to what is a word or a sign in the text's own font.
DISGUISED_BULLET = lazy(r"[!\"#%&o§¨Øàðüvn\ufffd] +")
_SIGN_BEFORE = lazy(r"[>»›—⎯⇒\u2b95-\u2b9f\ue000-\uf8ff\ufffd] +(?![ \d])|-(?=[^\W\d]{3})")
# Without these a text would say something else.
_MEANINGFUL = lazy(rf"[\w\s!-,./:-@\[-`{{-~{CURRENCIES}¡¿§¶©®°±«‘“„†‡…※∗⋆\u2200-\u22ff\u3000-\u301f\uff00-\uff20]")
NOTE_MARK = lazy(r"([0-9]{1,3}(?![.,]?[0-9])|[*∗†‡⋆§¶]{1,3})[.)]?\s*")

DECIMAL, ROMAN, LETTER = "1.", "I.", "A."
HAN_DIGITS = "〇一二三四五六七八九"
HAN_NUMERALS = HAN_DIGITS + "十百零"
_HAN_UNITS = {"": 1, "十": 10, "百": 100}
_ROMAN_VALUES = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
# In the order in which they count, which is not always the alphabet's.
_ALPHABETS = (
    "abcdefghijklmnopqrstuvwxyz", "가나다라마바사아자차카타파하", "أبجدهوزحطي", "אבגדהוזחטי", "กขคงจฉชซ", "कखगघङचछज",
    "কখগঘঙচছজ", "アイウエオカキクケコ", "абвгдежзиклмнопрстуфхцчшщ", "αβγδεζηθικλμ",
)  # fmt: skip
_BEFORE_STOP = "a-zA-Z" + "".join(_ALPHABETS[1:-2])  # a Cyrillic letter with a stop is an abbreviation
_ANY_LETTER = _BEFORE_STOP + "".join(_ALPHABETS[-2:]) + "А-Я"
_CODE = "[A-Z][0-9]{1,3}"  # as F12, whose letter names the series
_COUNT = rf"[{DIGITS}]{{1,3}}[a-z]?|[ivx]{{2,5}}|[IVX]{{2,5}}|[{HAN_NUMERALS}]{{1,4}}"
_NOT_EAST_ASIAN = "(?=[\0-\u2e7f\U00010000-\U0010ffff])"  # to exclude the rest takes four times as long to compile
_UNSPACED = "(?=[^\0-\u2e7f])"

_NUMBER = lazy(
    rf"(?P<clause>(?:[{DIGITS}]{{1,2}}|[A-Z])(?:\.[{DIGITS}]{{1,2}}){{1,4}})(?:\.?(?: +|{_UNSPACED})|\.(?=[^\W\d]))"
    rf"|(?P<stopped>{_COUNT}|{_CODE}|[{_BEFORE_STOP}])"
    rf"(?:\. +|\.{_UNSPACED}|[．、，] *+(?![{DIGITS}])| ?- ?(?=[\u0590-\u06ff]))"
    rf"|[(（]?(?P<bracketed>{_COUNT}|[{_ANY_LETTER}]|(?<=[(（]){_NOT_EAST_ASIAN}[^\W\d_])"
    rf"(?:\) +|\){_UNSPACED}|） *)|\[(?P<cited>[0-9]{{1,3}})\] +"
    rf"|(?P<circled>[①-⑳]) *|(?P<bare>[{DIGITS}]{{1,2}}|[IVX]{{2,5}})(?: +|\.(?=[^\W\d]))"
    rf"|[第제] ?(?P<count>{_COUNT}) ?(?P<word>部分|[编編篇部章节節]|[条條편장절관조](?=의[0-9]|[ (（【\u3000]|$))"
    r"(?:의[0-9]+)?(?![ぁ-ん])\s*"
)
_RANKS = {word: rank for rank, division in enumerate(words.DIVISIONS) for word in division}
_DIVISION_STARTS = {word[:3] for word in (*_RANKS, *words.ORDINALS)}
FIRST_WORD = lazy(rf"[^\s{DIGITS}{HAN_NUMERALS}.:：(-]{{1,14}}")
_ORDINAL = lazy(
    rf"\.? ?\(?((?:(?:(?<=§ )[0-9]{{4,5}}|[{DIGITS}]{{1,3}})(?:\.[0-9]{{1,4}})*[A-Z]?"
    rf"|[IVXL]{{1,6}}|[A-Z]|[{HAN_NUMERALS}]{{1,4}}|[א-י]['׳])"
    r"(?![^\Wº°])|(?<= )(\w+))[º°]?\)?[.:]?(?: ?[-–—:](?= |$))? *"
)
_LABELLED = lazy(r"([^\W\d_]{3,20}) #?([0-9]{1,2}(?:\.[0-9]{1,2}){0,3})(?:$|[.:]? (?:[-–—] )?(?![a-z\d]))")
_LABEL = lazy(r"(?:[^\W\d_]{3,20} ){1,3}#?[0-9]{1,2}(?:\.[0-9]{1,2}){0,3}[.:]?(?: \([^()]{1,20}\))?")
_OF_EQUATION = lazy(r"\(((?:[A-Z]{1,3}[.-]?)?[0-9]{1,3}(?:[.-][0-9]{1,3}){0,2}\.?[a-z]?['′]?|[*∗]{1,3})\)")
_ITEM_NUMBER = lazy(rf"(?:§ ?)?[{DIGITS}]{{1,3}}[a-z]?(?:\.[{DIGITS}]{{1,2}})*[.:]?|[IVX]{{1,5}}|\[[^]]{{1,12}}\]")
_LONE_SIGN = lazy(r"[^0-9A-Za-np-z]")
LEADER_SIGNS = ".·…_"
LEADER = lazy(rf"[{LEADER_SIGNS}] ?(?:[{LEADER_SIGNS}] ?){{3,}}")  # a search skips quickly to a plain first character
_SHORTEST_RULE = 8  # characters


class Number(NamedTuple):
    scheme: str  # the same for one series: DECIMAL, ROMAN, LETTER, a form such as `(a)`, or a division's rank
    parts: tuple[str, ...]  # of 9.1, the 9 and the 1
    length: int  # in the text, with the space after it
    is_closed: bool = False  # by a stop or a bracket. Without, it could be a quantity
    division: int | None = None  # the rank of a word such as Part or Article

    def is_like(self, other: "Number") -> bool:
        """Could they be of one series? `I.` is a letter too."""
        return len(self.parts) == len(other.parts) and self.scheme.replace("I", "A") == other.scheme.replace("I", "A")

    def follows(self, before: "Number") -> bool:
        """As 4 does 3, (c) does (b), and 2.3 does 2.2."""
        return 1 in self.steps_from(before)

    def steps_from(self, before: "Number") -> list[int]:
        """For each way to read both as of one series. (v) is one after (iv) and after (u), but not after (d)."""
        if not self.is_like(before) or self.parts[:-1] != before.parts[:-1]:
            return []
        own, other = _readings(self.parts[-1]), _readings(before.parts[-1])
        return [value - other[system] for system, value in own.items() if system in other]


def number_of(text: str) -> Number | None:
    """The one with which the text starts."""
    start = text[:3]
    if start.isalpha() and start.isascii() and start[1:2] not in "ivxIVX":  # as most lines start
        return _division(text) if start.lower() in _DIVISION_STARTS else None
    if not (found := _NUMBER.match(text)):
        return _division(text)
    form, end = found.lastgroup or "", found.end()
    if form == "word":
        return Number(str(_RANKS[found[form]]), (found["count"],), end, False, _RANKS[found[form]])
    count = found[form]
    if count[0].isupper() and count[1:].isdecimal():
        count = count[1:]
    if form == "clause":
        return Number(DECIMAL, tuple(count.removesuffix(".0").split(".")), end)
    before, _, after = found[0].partition(count)
    closer = "." if form == "bare" else after.strip().replace("．", ".").replace("）", ")")
    is_closed = form != "bare" and not text.startswith("다.")  # which also ends most Korean sentences
    return Number(before.replace("（", "(") + _first_like(count) + closer, (count,), end, is_closed)


def _division(text: str) -> Number | None:
    if not (first := FIRST_WORD.match(text)):
        return None
    word = lower(first[0])
    if not ((word in _RANKS or word in words.ORDINALS) and (found := _ORDINAL.match(text, first.end()))):
        return None
    count, is_spelt = found[1], bool(found[2])
    if word not in _RANKS:  # as in "Erster Teil"
        word, count, is_spelt = lower(count), word, True
    if word not in _RANKS or (is_spelt and lower(count) not in words.ORDINALS):
        return None
    return Number(str(_RANKS[word]), tuple(count.split(".")), found.end(), False, _RANKS[word])


def labelled_number(text: str) -> Number | None:
    """A title's own word and its count, as in Step 2 or Guideline 1.3. The word is the scheme."""
    found = _LABELLED.match(text)
    return found and Number(lower(found[1]), tuple(found[2].split(".")), found.end())


def is_label(text: str) -> bool:
    """A few words and a count, as Activity Sheet 2, perhaps with a remark in brackets. They announce a title."""
    return _LABEL.fullmatch(text) is not None


def _first_like(count: str) -> str:
    """With what its series starts."""
    if count[0].isdecimal():
        return "1"
    if count.isascii():
        return "a" if count.islower() else "A" if count.strip("IVX") else "I"
    return next((each[0] for each in (*_ALPHABETS, HAN_NUMERALS[1:]) if count[0].lower() in each), "①")


def values_of(count: str) -> list[int]:
    """What one part of a number may count: `i` is the first or the ninth."""
    return list(_readings(count).values())


def _readings(count: str) -> dict[str, int]:
    """By the system that it counts in."""
    count = count.lower()
    if count.isdecimal():
        return {DECIMAL: int(count)}
    values = {each: each.index(count) + 1 for each in (*_ALPHABETS, "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳") if count in each}
    if not count.strip("ivxlc"):
        own = [_ROMAN_VALUES[each] for each in count]
        values[ROMAN] = sum([-a if a < b else a for a, b in zip(own, [*own[1:], 0], strict=True)])
    elif not count.strip(HAN_NUMERALS):
        terms = re.findall(f"(?=.)([{HAN_DIGITS}]?)([十百]?)", count.replace("零", ""))
        values[DECIMAL] = sum([HAN_DIGITS.index(digit or "一") * _HAN_UNITS[unit] for digit, unit in terms])
    return values


def bullet_of(text: str) -> re.Match[str] | None:
    """With the space after it. Group 1 is empty for a dash or an asterisk, which prose has too."""
    return _BULLET.match(text)


def may_be_bullet(sign: str) -> bool:
    """If it opens several lines alike."""
    return sign in "−∙" or not _MEANINGFUL.match(sign)


def sign_before(text: str) -> str:
    """What is a bullet only in a known item, with the space after it."""
    found = _SIGN_BEFORE.match(text)
    return found[0] if found else ""


def is_marker(text: str) -> bool:
    """A bullet, or the number of an item or a section, that stands by itself."""
    if len(text) == 1:
        return _LONE_SIGN.match(text) is not None
    found = _NUMBER.fullmatch(text + " ")
    return found is not None and found.lastgroup != "bare" and (found["clause"] or "..").count(".") > 1


def equation_number(text: str) -> str:
    """Without its parentheses; empty unless the text is just that."""
    found = _OF_EQUATION.fullmatch(text)
    return found[1] if found else ""


def is_item_number(text: str) -> bool:
    """A marker, or what may be one where it stands in a column of its own: `7`, `2.1`, `4:`, `IV`, `§1` or `[Ab99]`."""
    return _ITEM_NUMBER.fullmatch(text) is not None or is_marker(text)


def is_typed_rule(text: str) -> bool:
    return len(text) > _SHORTEST_RULE and not text.strip("_-–—=/\\~ ")


def title_keys(text: str) -> set[str]:
    """How a bookmark may give the title: whole, without its number, or without a word such as Appendix."""
    keys = {folded(text)}
    if (number := number_of(text)) and (bare := folded(text[number.length :])):
        keys |= {bare, folded(number.parts[0]) + bare}
    return keys - {""}


def title_key(text: str) -> str:
    """Equal for one title with and without its number."""
    number = number_of(text)
    return (number and folded(text[number.length :])) or folded(text)
