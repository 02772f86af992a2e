"""Icon fonts: their check boxes and ticks are answers, and their other private codes stay as they are.

They use the codes that Adobe gave to small capitals and old-style figures too, so the two must be told apart.
"""

from collections.abc import Mapping
from itertools import islice

from ...model.content import TICKED, UNTICKED
from .cmap import CMap
from .names import words_of
from .unicode import ADOBE_PRIVATE, is_private

_NAMES = frozenset(["awesome", "fontawesome", "icon", "icons", "icomoon", "glyphicons", "fontello", "nerd", "emoji"])
_ENOUGH_CODES = 256
_NARROWEST_ICON = 850  # icons are about square, and few small capitals are
_MEANINGS = TICKED, UNTICKED, "◉", "○", "✓", "✗"
# By the start of a font's name, its codes for each of these meanings. A ligature is told by the name that it spells.
_ANSWERS = {
    "fontawesome": (
        "\uf046 \uf14a ☑ ✅", "\uf096 \uf0c8", "\uf192 🔘", "\uf10c \uf111",
        "\uf00c \uf058 \uf05d", "\uf00d \uf057 \uf05c",
    ),
    "bootstrapicons": (
        "\uf26c \uf26d \uf271", "\uf584", "\uf517 \uf518", "\uf28a",
        "\uf26a \uf26b \uf26e \uf270 \uf272 \uf633", "\uf622 \uf623 \uf62a \uf659",
    ),
    "materialdesignicons": (
        "\U000f0132 \U000f0135 \U000f0c52 \U000f043e", "\U000f0131 \U000f043d", "", "",
        "\U000f012c \U000f0e1e \U000f05e0 \U000f05e1", "\U000f0156 \U000f0159 \U000f015a",
    ),
    **dict.fromkeys(("materialicons", "materialsymbols"), (
        "\ue834 \ue837 check_box radio_button_checked",
        "\ue835 \ue836 check_box_outline_blank radio_button_unchecked", "", "",
        "\ue5ca \ue876 \ue86c check done check_circle", "\ue5cd \ue14c close clear",
    )),
}  # fmt: skip
_SOLID = {"\uf0c8": "■", "\uf111": "●"}  # Font Awesome fills these, but for its regular and light faces


def answers_of(name: str) -> dict[str, str]:
    """What the font's boxes and ticks say. A plain circle may be a bullet, so layout judges it."""
    words = words_of(name)
    codes = next((each for start, each in _ANSWERS.items() if "".join(words).startswith(start)), ())
    found = {code: meaning for meaning, own in zip(_MEANINGS, codes, strict=False) for code in own.split()}
    return found | _SOLID if "\uf0c8" in found and {"regular", "light", "thin"}.isdisjoint(words) else found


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
