"""What a table's rows and columns say of their figures, and the line that gives their units."""

from typing import NamedTuple

from ..model.patterns import lazy
from . import words
from .amounts import CURRENCIES
from .sentences import lower

_WORD = lazy(r"[^\W\d_]+°?|[%#№]")
_TOTALS = words.TOTAL | words.SUBTOTAL
_KEY_WORDS = _TOTALS.union(
    *(words.RESULT, words.NET, words.BALANCE, words.OPENING, words.CARRIED, words.LESS, words.OF_WHICH, words.RATIO),
    *([max(phrase.split(), key=len)] for phrase in (*words.NET_PHRASES, *words.OF_WHICH_PHRASES, "due")),
)
_UNSPACED = lazy("|".join(sorted(word for word in _KEY_WORDS if word >= "\u2e80" and len(word) > 1)))
_REMARK = lazy(r"(?i)\((?:%|s\.?[de]\.?m?|n|[tpz](?:-\w+)?)\) *$")
_LONGEST_LABEL, _START_OF_LABEL = 160, 30  # characters. In a longer text, a later "total" is just a word
_LONGEST_ABBREVIATED = 50  # characters of a label that ends with a stop, as "Inc." does
_ZEROS = rf"(?:[{CURRENCIES}]|[A-Z]{{3}}|\() ?['’]?000s?\b|['’]000\b"
_SHORT_SCALE = lazy(rf"{_ZEROS}|\b[kKMT][{CURRENCIES}]|[{CURRENCIES}] ?(?:[kmMB]|bn)\b|[千万萬億亿][元円]\)?$")
_NUMBER_OR_WORD = lazy(rf"[0-9][0-9.,]*|[^\W\d_]+|[%:：{CURRENCIES}]")
_UNITS = words.CURRENCY_NAMES | {*map(str.lower, words.SHORT_CURRENCIES), *CURRENCIES, "%"}


class RowLabel(NamedTuple):
    is_total: bool = False
    is_bare: bool = False  # a total that says no more, as "Total assets" does
    is_result: bool = False  # such as a net income, which is a sum in one table and a plain item in the next
    is_net: bool = False  # a result that is seldom a plain item
    is_balance: bool = False
    is_carried: bool = False  # forward, to the next page
    is_deducted: bool = False
    is_detail: bool = False  # a part of the row above
    is_ratio: bool = False


_PLAIN = RowLabel()


def words_of(text: str) -> list[str]:
    return _WORD.findall(lower(text[:_LONGEST_LABEL]))


def row_label(text: str) -> RowLabel:
    own = words_of(text if len(text) <= _LONGEST_LABEL else text[:_START_OF_LABEL])
    if not text.isascii():
        own += _UNSPACED.findall(text[:_LONGEST_LABEL])
    keys = _KEY_WORDS.intersection(own)
    if not keys:
        return _PLAIN
    phrase, is_ratio = " ".join(own), not words.RATIO.isdisjoint(keys)
    is_total = not _TOTALS.isdisjoint(keys) or phrase == "amount due"
    is_net = own[0] in words.NET or any(each in phrase for each in words.NET_PHRASES)
    is_opening = not words.OPENING.isdisjoint(keys)
    is_balance = not (words.BALANCE.isdisjoint(keys) or is_opening)
    return RowLabel(
        is_total=is_total and not is_opening,
        is_bare=is_total and words.OF_ALL.issuperset(set(own) - _TOTALS),
        is_result=is_net or is_balance or not words.RESULT.isdisjoint(keys),
        is_net=is_net and not (is_ratio or is_opening),
        is_balance=is_balance,
        is_carried=not words.CARRIED.isdisjoint(keys),
        is_deducted=own[0] in words.LESS,
        is_detail=own[0] in words.OF_WHICH or phrase.startswith(words.OF_WHICH_PHRASES),
        is_ratio=is_ratio,
    )


def names_remarks(header: str) -> bool:
    """As "(%)" and "(SD)" do, whose brackets each cell repeats."""
    return _REMARK.search(header) is not None


def names_ratios(header: str) -> bool:
    return not words.RATIO.isdisjoint(words_of(header))


def names_identifiers(header: str, is_first: bool) -> bool:
    """Of a column, whose own name is the last line. An "Invoice number" does, and a "Number" only in the first."""
    name = header.strip().rpartition("\n")[2]
    *before, last = words_of(name.partition(" (")[0]) or [""]  # "(Note 6)" is no part of it
    if not words.RATIO.isdisjoint(before):  # as in "Fee per account"
        return False
    if last in words.NUMBER:
        return _TOTALS.isdisjoint(before) and (is_first or bool(before))
    return last in words.IDENTIFIER or last.endswith(("nummer", "nr", "leitzahl"))


def names_dates(header: str) -> bool:
    """A "Due date" does, and "Year to date" does not."""
    own = words_of(header)
    return not words.DATE.isdisjoint(own) and "to" not in own


def names_units(text: str) -> bool:
    """As "(in millions)", "Angaben in €" and "单位：元" do, and "$3 million" does not."""
    before = ""
    for word in _NUMBER_OR_WORD.findall(lower(text)):
        is_scale = word in words.SCALES and not before[:1].isdigit() and word != "miles"
        if is_scale or (before in words.IN and word in _UNITS) or (before in words.UNIT and word in ":："):
            return True
        if (before, word) == ("miles", "de"):  # in English it is a length
            return True
        before = word
    return _SHORT_SCALE.search(text) is not None


def names_tables(text: str) -> bool:
    """In the plural."""
    return any(word in text for word in words.TABLES)


def announces(sentence: str) -> bool:
    """As "The following table shows" does, and any sentence that ends with a colon."""
    return sentence.rstrip().endswith((":", "：")) or not words.ANNOUNCING.isdisjoint(_WORD.findall(lower(sentence)))


def heads_rows(label: str) -> bool:
    """Of a row with nothing else in it. A remark, a line of units and a balance sheet's memorandum do not."""
    is_sentence = len(label) > (_LONGEST_ABBREVIATED if label.endswith((".", "。")) else _LONGEST_LABEL)
    is_remark = is_sentence or (label[:1] in "(（" and label[-1:] in ")）" and names_units(label))
    return bool(label) and not is_remark and (label.endswith(":") or words.MEMORANDA.isdisjoint(words_of(label)))
