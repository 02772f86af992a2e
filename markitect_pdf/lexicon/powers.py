"""Whether raised characters are a power or the mark of a note, from the text around them."""

from ..model.patterns import lazy

POWER, DOUBTFUL, NOTE = range(3)

_UNIT = lazy(
    r"(?:\b(?:[cdkmnµμ]m|ft|yd|[дкмс]м|inch(?:es)?|sin|cos|tan)|[0-9] ?(?:sec|mol|rad|feet|miles?|met(?:re|er)s?)"
    r"|(?:(?<!\b(?:19|20)[0-9])[0-9] ?(?!st|nd|rd|th)|per |[/·])[^\W\d_]{1,2}|\(in|"
    r"/[a-z]{3}|(?<![\w’'])[A-Za-zΑ-ωа-я]|[+=−] ?\w{1,3}\)?)$"
)
_VARIABLE = lazy(r"(?<![\w’'.])[a-zα-ω]$")
_NUMBER = lazy(r"(?P<label>(?:[^\W\d_]|,) [^\W\d_][^\W\d_]+\.? |[§$€£] ?)?(?P<digits>[0-9]+(?:[.,][0-9]+)*)$")
_OPERATOR = lazy(r" ?[=×+−<>≈]")
_ELEMENT = lazy(r"[A-Z][a-z]?\b")
_ADDRESS = lazy(r"(?:://|\w\.[a-z]{2,}/)\S*$")


def odds_of_note(before: str, raised: str, after: str) -> int:
    if _ADDRESS.search(before):
        return NOTE
    if not raised.isdecimal():
        return DOUBTFUL if _VARIABLE.search(before) else NOTE
    is_low = raised in ("2", "3")  # as most powers are
    if number := _NUMBER.search(before):
        digits, words = number["digits"], (number["label"] or "").split()
        is_named = bool(words) and not words[-1][0].islower()  # as in "under Article 12", or an amount
        if _OPERATOR.match(after) or before[: number.start("digits")].endswith(("× ", "×", "= ")):
            return POWER
        if digits in ("2", "10") or (is_low and len(digits) == 1):
            return DOUBTFUL if is_named else POWER
        return NOTE if is_named or len(digits) > 3 else DOUBTFUL
    if _VARIABLE.search(before) or (_UNIT.search(before) and (is_low or _OPERATOR.match(after))):
        return POWER
    is_isotope = before[-1:] in (" ", "(") and _ELEMENT.match(after)
    return DOUBTFUL if is_isotope or _UNIT.search(before) else NOTE
