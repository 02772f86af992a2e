"""How captions, list items, contents entries and figures are written, in the languages that we can tell."""

import re

BULLETS = "•◦▪▫■□●○‣⁃∙·➢➤►▶▸▹◆◇◻◼❖❑❒✓✔✗➔★☐⬧⧫♦❍\uf0b7\uf0a7\uf0d8\uf076\uf0fc"
_SYMBOLS = "\uf000-\uf0ff\u25a0-\u25ff\u2610-\u2612\u2700-\u27bf"  # private use, shapes, check boxes, dingbats
_NUMBER = r"(?:[0-9]{1,3}|[a-zA-Z]|[ivx]{2,5}|[IVX]{2,5})"
# A bullet may be glued to its text. A dash, an asterisk or a number needs a space.
MARKER = re.compile(rf"([{BULLETS}]|[{_SYMBOLS}](?= )) *|([-–−*]|{_NUMBER}[.)]|\({_NUMBER}\)) +")
# A symbol font's bullet may be mapped to any of these. In the text's own font they are words or signs.
DISGUISED_BULLET = re.compile(r"([!\"#%&o§¨Øüvn\ufffd]) +")
_LONE_MARKER = re.compile(
    rf"[^0-9A-Za-np-z]|[0-9]{{1,2}}(?:\.[0-9]{{1,2}}){{2,}}\.?|{_NUMBER}[.)]|\({_NUMBER}\)|\[[0-9]{{1,3}}\]"
)
CAPTION = re.compile(
    r"(?:fig(?:ure|ura|uur)?|tab(?:le|la|lo|elle|ela|el|leau|ella)?|abb(?:ildung)?|chart|exhibit|graph|diagram|"
    r"scheme|plate|map|photo|listing|algorithm|рис(?:унок)?|таблица|图|表|図)"
    r"\.? ?(?:[A-Z]{1,2}[-. ]?)?(?:[0-9]|[IVX]+\b)"
    r"|(?:sources?|notes?|quelle|fuente) ?:",
    re.IGNORECASE,
)
NOTE_MARK = re.compile(r"[0-9]{1,3}(?![0-9.,])|[*∗†‡⋆]")
LEADER = re.compile(r"(?:[.·…_] ?){4,}")
_CONTENTS_ENTRY = re.compile(r"(?:[.·…] ?){3,} *[0-9ivxlc]{1,5}$")
SECTION_NUMBER = re.compile(r"((?:[0-9]{1,2}|[A-Z](?=\.[0-9]))(?:\.[0-9]{1,2}){0,4})\.? +(?=\S)|([IVX]{1,4}|[A-Z])\. +")
_AMOUNT = re.compile(
    r"[-+−–—<>≤≥~±(\[$€£¥ ]*(?:[.,]?[0-9][-0-9.,'–−±/:%()\[\] *†$]*[a-zA-Z]{0,2}\)?|[-–—]+|n[./]?a\.?)[ %]*", re.I
)
SENTENCE_ENDS = ".!?:;。！？"


def is_number(text: str) -> bool:
    """A number, an amount, or the dash that stands for none."""
    return len(text) < 32 and _AMOUNT.fullmatch(text) is not None


def ends_sentence(text: str) -> bool:
    return text.rstrip("\"'”’)]0123456789, ")[-1:] in SENTENCE_ENDS and not text.endswith(",")


def is_marker(text: str) -> bool:
    """A bullet, or the number of an item or a section, that stands by itself."""
    return _LONE_MARKER.fullmatch(text) is not None


def is_contents_entry(text: str) -> bool:
    return text[-1] in "0123456789ivxlc" and _CONTENTS_ENTRY.search(text[-16:]) is not None
