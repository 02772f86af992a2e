"""Turn what a font says a glyph is into the text that a reader would type."""

import re
from unicodedata import ucd_3_2_0 as unicode

from ...model.characters import UNKNOWN, has_right_to_left, printable, without_tags
from .glyphs import glyph_text
from .tables import encoding

# Only these are normalised: NFKC on everything would turn 10⁶ into 106.
_PRESENTATION_FORMS = (("\ufb00", "\ufdff"), ("\ufe30", "\ufe44"), ("\ufe70", "\ufefc"), ("\u2f00", "\u2fd5"))


def _pairs(text: str) -> dict[str, str]:
    return dict(zip(text[::2], text[1::2], strict=True))


# Adobe's private codes: small capitals, old-style figures, and the parts of tall brackets.
ADOBE_PRIVATE = {
    **{chr(0xF700 + code): chr(code) for code in [*range(0x21, 0x7F), *range(0xA1, 0x100)]},
    **dict(zip(map(chr, range(0xF8E5, 0xF8FF)), "‾|⎯®©™⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭", strict=True)),
    **dict(zip(map(chr, range(0xF643, 0xF64D)), "0123456789", strict=True)),
    **dict(zip(map(chr, range(0xF6E9, 0xF6F4)), "abdeilmorst", strict=True)),
    **_pairs("\uf6dc1\uf6d9©\uf6da®\uf6db™\uf6beȷ"),
}
_PLAIN = {
    # Radicals that NFKC leaves, each with the ideograph that it looks like.
    **_pairs(
        "⺁厂⺃乚⺅亻⺇几⺉刂⺊卜⺍小⺎兀⺏尣⺐尢⺒巳⺓幺⺔彑⺖忄⺘扌⺙攵⺛旡⺝月⺞歺⺟母⺠民⺡氵⺢氺⺣灬⺤爫⺦丬⺨犭⺫罒⺬示⺭礻"
        "⺯糹⺰纟⺱罓⺲罒⺹耂⺺肀⺼月⺽臼⺾艹⺿艹⻀艹⻁虎⻂衤⻃覀⻄西⻅见⻆角⻈讠⻉贝⻋车⻌辶⻍辶⻎辶⻏阝⻐钅⻑長⻒镸⻓长⻔门⻖阝"
        "⻗雨⻘青⻙韦⻚页⻛风⻜飞⻝食⻟飠⻠饣⻡首⻢马⻣骨⻤鬼⻥鱼⻦鸟⻧卤⻨麦⻩黄⻪黾⻫斉⻬齐⻭歯⻮齿⻯竜⻰龙⻲亀⻳龟"
        "︐，︑、︒。︓：︔；︕！︖？︙…"
    ),
    **ADOBE_PRIVATE,
    **_pairs("\uf0b7•\uf0a7▪"),  # the bullets of word processors, whatever the font has been renamed to
    **dict.fromkeys("\t\n\r\xa0\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f", " "),
    **dict.fromkeys("\u2028\u2029", " "),
    **dict.fromkeys("\ufffe\uffff", UNKNOWN),
}
_INVISIBLE = "\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069\ufeff"
_WINGDINGS = _pairs(
    '!✏"✂#✁(☎)✆*✉+✉6⌛7⌨>✇?✍A✌E☜F☞G☝H☟J☺L☹N☠O⚐Q✈R☼T❄V✞X✠Y✡[☯l●m❍n■o□p◻q❑r❒s⬧t⧫u◆v❖w⬥x⌧z⌘{❀|✿}❝~❞'
    "\x80⓪\x81①\x82②\x83③\x84④\x85⑤\x86⑥\x87⑦\x88⑧\x89⑨\x8a⑩\x8b⓿\x8c❶\x8d❷\x8e❸\x8f❹\x90❺\x91❻\x92❼\x93❽\x94❾\x95❿"
    "\x9e·\x9f•\xa0▪¡○¢○£○¤◉¥◎§▪¨◻©✦ª✦«★¬✶®✹Õ⌫Ö⌦×◁Ø➢ß←à→á↑â↓ã↖ä↗å↙æ↘ç←è➔é↑ê↓ï⇦ð⇨ñ⇧ò⇩ó⬄ô⇳û✗ü✓ý☒þ☑  "
)
_PICTURES = {
    "Wingdings": _WINGDINGS,
    "Wingdings 2": _pairs("O✗P✓Q☒R☑S☒T☒£☐\x97•\x98●"),
    "Wingdings 3": _pairs("p▲q▼r△s▽t◀u▶v◁w▷}▶"),
    "Webdings": _pairs("3◀4▶5▲6▼a✓n●r✕"),
}
_FAMILIES = {
    "wingdings[ -]?2": "Wingdings 2",
    "wingdings[ -]?3": "Wingdings 3",
    "wingdings": "Wingdings",
    "webdings": "Webdings",
    "dingbats": "ZapfDingbats",
    "opensymbol": "OpenSymbol",  # it keeps the private codes of the Symbol font that it stands in for
    r"^(?:mt-?|itc)?symbol(?!a)|^standardsym": "Symbol",
}
_ANY_FAMILY = re.compile("|".join(f"({pattern})" for pattern in _FAMILIES))
_ALIASES = "-\xad\u2010\u2011", "\xb5\u03bc", "\u03a9\u2126", "\u0394\u2206", ";\u037e", "\xb7\u2219", "\u2044\u2215"
_NOTHING = frozenset([UNKNOWN, "\uffff", "\ufffe", *map(chr, range(0x7F, 0xA0))])
# Latin words and numbers, which run forward inside right-to-left text too.
_FORWARD = r"[A-Za-zÀ-ɏ](?:[ -@_]*[0-9A-Za-zÀ-ɏ])*|[0-9٠-٩۰-۹](?:[.,:/-]?[0-9٠-٩۰-۹])*%?"
LONGEST = 256  # characters that one code may stand for


def symbol_family(font_name: str) -> str:
    found = _ANY_FAMILY.search(font_name.lower())
    return list(_FAMILIES.values())[found.lastindex - 1] if found and found.lastindex else ""


def symbol_text(family: str, code: int) -> str:
    if family in _PICTURES:
        return " " if code == 32 else _PICTURES[family].get(chr(code), "")
    return glyph_text(encoding(family.removeprefix("Open"))[code], family == "ZapfDingbats")


def one_of_aliases(mapped: str) -> str:
    """Writers on a Mac map a glyph to all the characters that share it, in a row. The lowest is the plain one."""
    if len(mapped) < 2:
        return mapped
    if mapped.isspace():
        return " "
    if mapped == mapped[0] * 2 and "\U0001d400" <= mapped < "\U0001d800":  # Word maps its mathematical letters twice
        return mapped[0]
    is_aliases = any(set(mapped) <= set(aliases) for aliases in _ALIASES) and len(set(mapped)) > 1
    return min(mapped) if is_aliases else mapped


def _plain(character: str, family: str) -> str:
    if family == "ZapfDingbats" and "\ue020" <= character <= "\ue0ff":  # where its clones keep their glyphs
        character = symbol_text(family, ord(character) - 0xE000) or character
    if family and "\uf020" <= character <= "\uf0ff":
        character = symbol_text(family, ord(character) - 0xF000) or character
        if "\uf020" <= character <= "\uf0ff":
            return character
    if character in _PLAIN:
        return _PLAIN[character]
    if character >= "\u2f00" and any(low <= character <= high for low, high in _PRESENTATION_FORMS):
        return unicode.normalize("NFKC", character).lstrip(" ")
    if character >= "\U000e0000":  # a tag that is still here is part of a flag
        return character
    return "" if character in _INVISIBLE else printable(character) or UNKNOWN


def readable(text: str, family: str = "") -> str:
    """Right-to-left text comes out reversed, in the visual order of runs. Layout turns whole lines round."""
    if text.isascii() and text.isprintable():
        return text
    text = "".join([_plain(character, family) for character in without_tags(text)])
    if len(text) < 2 or not has_right_to_left(text):
        return text
    return re.sub(_FORWARD, lambda found: found[0][::-1], text)[::-1]


def says_something(text: str | None) -> bool:
    """Writers map glyphs that they do not know to NUL, a control code or U+FFFD."""
    return text is not None and text != "" and (text[0] >= " " or text[0] in "\t\n\r") and text[0] not in _NOTHING


def is_private(text: str) -> bool:
    return "\ue000" <= text[:1] <= "\uf8ff" or text >= "\U000f0000"
