"""How captions, list items, notes and amounts are written, in the languages that we can tell."""

import re

from ...model.characters import is_unspaced
from ...model.patterns import lazy

BULLETS = "•◦▪▫■□●○‣⁃∙·➢➤►▶▸▹◆◇◻◼❖❑❒♣✓✔✗➔★☐⬧⧫♦❍\uf0b7\uf0a7\uf0d8\uf076\uf0fc"
_SYMBOLS = "\uf000-\uf0ff\u25a0-\u25ff\u2610-\u2612\u2700-\u27bf"  # private use, shapes, check boxes, dingbats
_NUMBER = r"(?:[0-9]{1,3}[a-z]?|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})"
_CLAUSE = r"[0-9]{1,2}(?:\.[0-9]{1,2}){1,4}\.?"
# A bullet, which is group 1, may be glued to its text. A dash, an asterisk or a number needs a space.
MARKER = lazy(rf"([{BULLETS}]|[{_SYMBOLS}](?= )) *|([-–−*∗]|{_NUMBER}[.)]|\({_NUMBER}\)|\[[0-9]{{1,3}}\]) +")
# These mark an item only if they are set off from the text: a clause's number could be a decimal, and a symbol font's
# bullet may be mapped to what is a word or a sign in the text's own font.
CLAUSE_MARKER = lazy(rf"()({_CLAUSE}) +")
DISGUISED_BULLET = lazy(r"([!\"#%&o§¨Øüvn\ufffd]) +")
_LONE_MARKER = lazy(
    rf"[^0-9A-Za-np-z]|[0-9]{{1,2}}(?:\.[0-9]{{1,2}}){{2,}}\.?|{_NUMBER}[.)]|\({_NUMBER}\)|\[[0-9]{{1,3}}\]"
)
_FIGURE_WORDS = (
    "fig(?:ure|ura|uur)?|abb(?:ildung)?|chart|graph|diagram|scheme|plate|map|photo|gambar|şekil|рис(?:унок)?|图|図"
)
_OTHER_WORDS = "tab(?:le|la|lo|elle|ela|el|leau|ella)?|exhibit|listing|algorithm|таблица|表"
_CAPTION_NUMBER = r"\.?(?:-| {0,3})(?:[A-Z]{1,2}[-. ]?)?(?:[0-9]+(?:[-.–][0-9]+)*[a-zA-Z]?|[IVX]+\b)"
FIGURE_CAPTION = lazy(rf"(?i:{_FIGURE_WORDS}){_CAPTION_NUMBER}")
NUMBERED_CAPTION = lazy(rf"(?i:{_FIGURE_WORDS}|{_OTHER_WORDS}){_CAPTION_NUMBER}")
CAPTION = lazy(rf"{NUMBERED_CAPTION.pattern}|(?i:sources?|notes?|quelle|fuente) ?:")
CAPTION_INITIALS = "FfACGDSŞPMР图図TtELТ表NQ"
# After "Figure 2", a sentence goes on with a small letter, a comma, or a panel's letter and then a small one.
_SENTENCE = lazy(r"(?: ?\([a-z]\))?(?:,| +[a-zа-я]|\))")
PAGE_WORD = (
    r"(?i:p ?a ?g ?e|seite|p[áa]g(?:ina|\.)?|side?|sivu|strona|sayfa|halaman|slide|folie|стр(?:аница|\.)|p\.|第)"
)
CONTINUED = lazy(
    r"(?i)(?:^|[-–—(（,:.] ?)(?:cont(?:inued|inuation|inuación|inuação|inua|['’]?d|\.)|fortsetzung|suite|segue|vervolg"
    r"|продолжение|续|續|続き|계속)(?!\w).{0,25}$"
)
_TOTAL = (
    r"tota(?:le?s?|ux|al|lt)|(?:gesamt|end|rechnungs)(?:summe|betrag)?|insgesamt|summ[ae]|suma?|somme|razem|celkem|toplam"
    r"|yhteensä|jumlah|итого|всего|(?:amount|balance) (?:due|payable)|closing balance|合[计計]|[总総總][计計]|합계|총계"
    r"|(?:ال)?مجموع|(?:ال)?إجمالي|סה[\"״]כ"
)
_OF_ALL = (  # words that name no part of the table
    r"grand|invoice|order|net|gross|amounts?|sum|costs?|price|value|due|payable|paid|to|pay|incl\w*|vat|tax|general|"
    r"général|geral|ttc|à|a|payer|pagar|montant|importe|valor|brutto|к|оплате|eur|usd|gbp|chf"
)
TOTAL = lazy(rf"(?i)(?<![a-z])(?:sub)?(?:{_TOTAL})(?![a-z])")
GRAND_TOTAL = lazy(rf"(?i)(?:(?:{_OF_ALL}) )*(?:{_TOTAL})(?:\W+(?:{_OF_ALL}))*\W*")
CARRIED = lazy(r"(?i)sub|carried|forward|page|running|übertrag|zwischen|report|sigue|parcial")
YEAR = lazy(r"\b(?:19|20)[0-9]{2}\b")
OPEN_END = lazy(r"(?:[-,&/]| [a-z]{1,3})$")
LEADER = lazy(r"[.·…_] ?(?:[.·…_] ?){3,}")  # a search skips quickly to a plain first character
_AMOUNT = lazy(
    r"[-+−–—<>≤≥~±(\[$€£¥ ]*(?:[.,]?[0-9][-0-9.,'–−±/:%()\[\] *†$]*[a-zA-Z]{0,2}\)?|[-–—]+|n[./]?a\.?)[ %]*", re.I
)
_LONGEST_AMOUNT = 32  # characters
_SHORTEST_RULE = 8  # characters
_SENTENCE_ENDS = ".!?:;。．｡！？：；؟؛۔।॥։።។៕။"
_CLOSERS = "\"'”’)]」』）】 "
# In 2.5, 12:30 and .05 the digits are no mark of a note.
_NOTE_MARKS = lazy(r"(?:(?<=[^\d\s(]\D)|(?<= ))[0-9]{1,3}(?:, ?[0-9]{1,3})*$")
_LONGEST_MARKS = 24  # characters
_ABBREVIATIONS = (" Fig.", " Figs.", " No.", " Nr.", " Eq.", " p.", " pp.", " Art.", " e.g.", " i.e.", " vs.", " al.")
# Thai, Lao, Tibetan, Myanmar and Khmer have spaces between clauses, but none between words.
_NO_WORD_SPACES = lazy("[\u0e00-\u109f\u1780-\u17ff]")
_EAST_ASIAN = lazy("[\u2e80-\ud7ff]+")  # slow to compile
_HANGUL = lazy("[가-힣]")
_NOT_ALPHANUMERIC = lazy(r"[\W_]+")
_ASCII_SIGNS = bytes([code for code in range(128) if not chr(code).isalnum()])


def is_number(text: str) -> bool:
    """A number, an amount, or the dash that stands for none."""
    return len(text) < _LONGEST_AMOUNT and _AMOUNT.fullmatch(text) is not None


def is_typed_rule(text: str) -> bool:
    return len(text) > _SHORTEST_RULE and not text.strip("_-–—=/\\~ ")


def ends_sentence(text: str) -> bool:
    """Quotes, brackets and the marks of notes may follow the stop."""
    bare = text.rstrip(_CLOSERS)
    if bare[-1:].isdigit():
        if not any(map(str.isalpha, bare)):  # figures are no part of a sentence
            return True
        bare = _NOTE_MARKS.sub("", bare[-_LONGEST_MARKS:]).rstrip(_CLOSERS)
    return bare[-1:] in _SENTENCE_ENDS and not (bare.endswith(_ABBREVIATIONS) and text[-1] not in _CLOSERS)


def has_no_case(text: str) -> bool:
    """Does it start with a letter that cannot show whether a sentence starts?"""
    return text >= "\u0590" and text[0].isalpha() and not text[0].isupper() and not text[0].islower()


def has_no_stops(text: str) -> bool:
    """Is it Thai or Lao at its end, whose sentences end with no sign?"""
    return "\u0e00" <= text[-1] <= "\u0eff"


def names_float(text: str, pattern: re.Pattern[str] = CAPTION) -> bool:
    """Does it start as a caption does, and not as a sentence about a figure or a table?"""
    label = pattern.match(text)
    return label is not None and (label[0].endswith(":") or not _SENTENCE.match(text, label.end()))


def is_marker(text: str) -> bool:
    """A bullet, or the number of an item or a section, that stands by itself."""
    return _LONE_MARKER.fullmatch(text) is not None


def wraps_without_space(character: str) -> bool:
    """Is it of a script whose lines break between two words with no space there?"""
    return not character.isascii() and (is_unspaced(character) or _NO_WORD_SPACES.match(character) is not None)


def has_hangul(text: str) -> bool:
    return _HANGUL.search(text) is not None


def has_east_asian(text: str, length: int) -> bool:
    """Has it so many characters of Chinese, Japanese or Korean in a row?"""
    return max(text) >= "\u2e80" and any(len(each) >= length for each in _EAST_ASIAN.findall(text))


def folded(text: str) -> str:
    """Its letters and digits in lower case, for comparing titles."""
    if text.isascii():  # several times faster
        return text.lower().encode().translate(None, _ASCII_SIGNS).decode()
    return _NOT_ALPHANUMERIC.sub("", text.lower())
