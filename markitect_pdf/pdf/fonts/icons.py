"""Icon fonts use the private codes that Adobe gave to small capitals and old-style figures. Tell the two apart."""

from collections.abc import Mapping
from itertools import islice

from .cmap import CMap
from .names import words_of
from .unicode import ADOBE_PRIVATE, is_private

_NAMES = frozenset(["awesome", "fontawesome", "icon", "icons", "icomoon", "glyphicons", "fontello", "nerd", "emoji"])
_ENOUGH_CODES = 256
_NARROWEST_ICON = 850  # icons are about square, and few small capitals are


def is_icon_font(name: str, to_unicode: CMap | None, widths: Mapping[int, float]) -> bool:
    if not _NAMES.isdisjoint(words_of(name)):
        return True
    if to_unicode is None:
        return False
    texts = {code: to_unicode.text(code) or "" for code in islice(to_unicode.listed_codes(), _ENOUGH_CODES)}
    private = sorted([widths[code] for code, text in texts.items() if is_private(text)])
    if not private or any(text.isalnum() for text in texts.values()):
        return False
    has_other_codes = any(is_private(text) and text[0] not in ADOBE_PRIVATE for text in texts.values())
    return has_other_codes or private[len(private) // 2] >= _NARROWEST_ICON
