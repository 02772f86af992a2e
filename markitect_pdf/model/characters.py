"""Facts about characters that fonts, content and layout share. None depends on the Python version."""

import re
from unicodedata import ucd_3_2_0 as unicode

from .patterns import lazy

UNKNOWN = "\ufffd"
SOFT_HYPHEN = "\xad"
TATWEEL = "\u0640"  # stretches an Arabic word
NON_JOINER, JOINER = "\u200c", "\u200d"  # the first is the half space of Persian
# For the character classes of patterns.
ARABIC_LETTERS = "\u0620-\u063f\u0641-\u064a\u066e\u066f\u0671-\u06d3\u06d5\u0750-\u077f"
POINTS = "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06dc\u06df-\u06e4"

_CONTROLS = [*range(32), *range(0x7F, 0xA0), 0xFEFF]
_TIDY: dict[int, str | None] = {
    **dict.fromkeys(_CONTROLS),
    **dict.fromkeys(map(ord, "\t\v\f\x85"), " "),
    **dict.fromkeys(map(ord, "\n\r\u2028\u2029"), "\n"),
    # Direction overrides can make a terminal or a file name show other text than is there.
    **dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)]),
}
# Tag characters spell ASCII that no one sees. Their one use is to name a region's flag, after a black flag.
_TAGS = "(\U0001f3f4[\U000e0030-\U000e0039\U000e0061-\U000e007a]{3,7}\U000e007f)|[\U000e0000-\U000e007f]"
_RIGHT_TO_LEFT = lazy("[\u0590-\u065f\u066d-\u06ef\u06fa-\u08ff]")


def printable(text: str) -> str:
    """Text without control characters other than the line feed, lone surrogates, or tag characters."""
    if text.isprintable():
        return text
    whole = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return without_tags(whole).replace("\r\n", "\n").translate(_TIDY)


def without_tags(text: str) -> str:
    return re.sub(_TAGS, r"\1", text) if max(text, default="") >= "\U000e0000" else text


def has_right_to_left(text: str) -> bool:
    return not text.isascii() and _RIGHT_TO_LEFT.search(text) is not None


def is_unspaced(character: str) -> bool:
    """Is it of a script that puts no spaces between words? Korean does put them."""
    return character >= "\u2e80" and (
        character <= "\u312f"
        or "\u31f0" <= character <= "\u9fff"
        or "\uf900" <= character <= "\ufaff"
        or "\uff00" <= character <= "\uff9f"
        or "\U00020000" <= character <= "\U0003ffff"
    )


def is_east_asian(character: str) -> bool:
    return is_unspaced(character) or "\uac00" <= character <= "\ud7a3"


def is_mark(character: str) -> bool:
    return character >= "\u0300" and unicode.category(character)[0] == "M"
