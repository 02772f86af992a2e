"""Unicode's mathematical letters, as plain letters of an alphabet."""

from unicodedata import ucd_3_2_0 as unicode

from .tree import Alphabet, Sign

# Alphabets of 52 Latin letters, of 58 Greek ones, and of ten digits.
_LATIN_START, _GREEK_START, _DIGITS_START = 0x1D400, 0x1D6A8, 0x1D7CE
_LATIN: tuple[Alphabet, ...] = (
    "bold", "", "bold italic", "calligraphic", "calligraphic", "fraktur", "blackboard", "fraktur",
    "sans", "sans", "sans", "sans", "mono",
)  # fmt: skip
_DIGITS: tuple[Alphabet, ...] = ("bold", "blackboard", "sans", "sans", "mono")
_GREEK = "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡϴΣΤΥΦΧΨΩ∇αβγδεζηθικλμνξοπρςστυφχψω∂ϵϑϰϕϱϖ"
# Those that were encoded earlier, and so are missing there.
_LETTERLIKE: dict[Alphabet, str] = {
    "": "ℎ", "blackboard": "ℂℍℕℙℚℝℤ", "calligraphic": "ℬℰℱℋℐℒℳℛℯℊℴ", "fraktur": "ℭℌℨ",
}  # fmt: skip
_EARLIER = {
    each: Sign(unicode.normalize("NFKC", each), alphabet, each) for alphabet, own in _LETTERLIKE.items() for each in own
}


def styled(character: str) -> Sign | None:
    code = ord(character)
    if _LATIN_START <= code < _LATIN_START + 52 * len(_LATIN) and character != "𝓁":
        alphabet, at = divmod(code - _LATIN_START, 52)
        return Sign(chr(ord("A") + at if at < 26 else ord("a") + at - 26), _LATIN[alphabet], character)
    if _GREEK_START <= code < _GREEK_START + 5 * len(_GREEK):
        alphabet, at = divmod(code - _GREEK_START, len(_GREEK))
        return Sign(_GREEK[at], "" if alphabet == 1 else "bold", character)
    if _DIGITS_START <= code < _DIGITS_START + 10 * len(_DIGITS):
        alphabet, at = divmod(code - _DIGITS_START, 10)
        return Sign(str(at), _DIGITS[alphabet], character)
    return _EARLIER.get(character)
