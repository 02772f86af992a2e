"""Where each character of a text stands, given the glyphs that were drawn for it.

The text has been edited since: spaces were made or closed up, ligatures expanded, accents composed. So its letters are
matched to the glyphs in order, and whatever finds no glyph shares the room between its neighbours.
"""

from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise
from unicodedata import ucd_3_2_0 as unicode

Edges = tuple[float, float]  # left and right
Glyph = tuple[str, float, float]  # its text, left and right

_USUAL_WIDTH, _CAPITAL_WIDTH = 9, 12  # in eighteenths of an em
_WIDTHS = {**dict.fromkeys(" ijlI.,:;'!|", 5), **dict.fromkeys("ftr()[]-/", 6), **dict.fromkeys("mwMW%@", 15)}
_LONGEST_EDIT = 8  # letters and glyphs in a row that may fail to match
_BARE = {"ı": "i", "ȷ": "j", "ł": "l", "Ł": "L"}


def estimated(text: str, x0: float, x1: float, mono: bool) -> list[Edges]:
    """By the usual proportions of letters. Spaces at the ends take no room."""
    ink = text.strip(" ")
    before = len(text) - len(text.lstrip(" "))
    widths = [_USUAL_WIDTH if mono else _WIDTHS.get(c, _CAPITAL_WIDTH if c.isupper() else _USUAL_WIDTH) for c in ink]
    unit = (x1 - x0) / (sum(widths) or 1)
    inner = pairwise([x0 + unit * x for x in accumulate(widths, initial=0)])
    return [*[(x0, x0)] * before, *inner, *[(x1, x1)] * (len(text) - len(ink) - before)]


def aligned(text: str, glyphs: Iterable[Glyph]) -> list[Edges] | None:
    """None if the glyphs spell something else."""
    drawn, places = "", []
    for spelled, left, right in glyphs:
        if len(spelled) == 1:
            if spelled != " ":
                drawn += spelled
                places.append((left, right))
        elif spelled := spelled.replace(" ", ""):
            drawn += spelled
            places += _shared(left, right, len(spelled))
    letters = text.replace(" ", "")
    found = places[: len(letters)] if drawn.startswith(letters) else _matched(_bare(letters), _bare(drawn), places)
    return _with_spaces(text, found) if found else None


def _shared(left: float, right: float, count: int) -> Iterator[Edges]:
    step = (right - left) / count
    return pairwise([*(left + step * n for n in range(count)), right])


def _bare(text: str) -> str:
    """Each letter without its accents, which may have been glyphs of their own."""
    return "".join([_BARE.get(each) or unicode.normalize("NFD", each)[0] for each in text])


def _matched(letters: str, drawn: str, places: list[Edges]) -> list[Edges]:
    found: list[Edges] = []
    glyph = matches = 0
    while len(found) < len(letters) and drawn:
        odd_letters, odd_glyphs = _next_match(letters, len(found), drawn, glyph)
        if odd_letters and odd_glyphs:
            lefts, rights = zip(*places[glyph : glyph + odd_glyphs], strict=True)
            found += _shared(min(lefts), max(rights), odd_letters)
        elif odd_letters:
            found += [(found[-1][1],) * 2 if found else (places[0][0],) * 2] * odd_letters
        glyph += odd_glyphs
        if len(found) < len(letters):
            found.append(places[glyph])
            glyph, matches = glyph + 1, matches + 1
    return found if 2 * matches >= len(letters) else []


def _next_match(letters: str, letter: int, drawn: str, glyph: int) -> tuple[int, int]:
    """How many letters and how many glyphs to pass over until both agree: as few as possible, or else all."""
    for passed in range(_LONGEST_EDIT + 1):
        for ahead in range(min(passed + 1, len(letters) - letter)):
            if drawn.startswith(letters[letter + ahead], glyph + passed - ahead):
                return ahead, passed - ahead
    return len(letters) - letter, len(drawn) - glyph


def _with_spaces(text: str, places: list[Edges]) -> list[Edges]:
    """Spaces fill the gap between their neighbours."""
    found: list[Edges] = []
    taken, spaces, x = 0, -1, places[0][0]
    for word in text.split(" "):
        spaces += 1
        if word:
            if spaces:
                right = x if x > places[taken][0] else places[taken][0]
                found += _shared(x, right, spaces) if spaces > 1 else [(x, right)]
            found += places[taken : taken + len(word)]
            taken, spaces, x = taken + len(word), 0, found[-1][1]
    return found + [(x, x)] * spaces
