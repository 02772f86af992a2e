"""Signs that are drawn as several glyphs: tall delimiters, long arrows, struck relations, dots and braces, and
accents with what they stand over. Lengths are in em.
"""

from collections.abc import Callable, Iterable
from unicodedata import ucd_3_2_0 as unicode

from .atoms import PIECES, SMALLER, Atom, Read, built
from .symbols import BARS, BRACES, COMMANDS, INFIX, MARKS, NEGATION, OVERBRACE, RELATIONS, UNDERBRACE
from .tree import Accented, Sign, UnreadableError

_SAME_PLACE = 0.08
_SAME_LINE = 0.4
_OVER = 0.3  # between the starts of a stroke and the sign that it strikes
_DOTS_WIDTH = 1.2  # between the first dot and the last
_PIECE_PITCH = 2.0
_TOP_MARGIN = 0.3  # from the top of a tall sign to its axis, at least
_STACKED = frozenset([*PIECES, *BARS, *"√⌈{}"])  # some pieces are named like a ceiling, or like their whole
_CORNERS = {"⎡⎢": "⌈", "⎢⎣": "⌊", "⎤⎥": "⌉", "⎥⎦": "⌋"}
_LEFT_HEADS, _RIGHT_HEADS, _SHAFTS = "←⟵⇐⟸", "→⟶⇒⟹", "−⎯="
_OVERLAID = {
    "⇀↽": "⇌", "↼⇁": "⇋", "∼=": "≅", "|=": "⊨", "↦→": "↦", "↦⟶": "⟼", "↪→": "↪", "▷◁": "⋈", "∫∫": "∬", "∬∫": "∭",
}  # fmt: skip
_LOOSE = frozenset([*".·⋅", NEGATION, *BRACES])
_BRACE_TIPS = {"⏟⏞⏞⏟": UNDERBRACE, "⏞⏟⏟⏞": OVERBRACE}
# These are accents only where they are raised over other atoms.
_RAISED = {"→": "\u20d7", "⟶": "\u20d7", "←": "\u20d6", "⟵": "\u20d6", "~": "\u0303"}
ACCENT_SIGNS = MARKS | _RAISED
_DROP, _DROP_UNDER_RAISED = (-0.4, 1.0), (0.3, 1.0)  # from an accent's baseline to its letter's
_WIDE = 0.6  # a hat or a tilde that is wider is the form for several letters
_SKEW = 0.2  # by which an accent is shifted to the right over a slanted letter
_STEP_BACK = 0.15  # after a mark that has no width, to the start of its letter

# From the atoms at a place on: how many of them are one sign, and that sign.
_Joined = tuple[int, Atom] | None
_Joiner = Callable[[list[Atom], int], _Joined]


def joined(atoms: list[Atom]) -> list[Atom]:
    """Parts of one sign touch, but for dots, the tips of a brace and a stroke without width."""
    found = atoms[:1]
    at = 1
    while at < len(atoms):
        first, second = found[-1], atoms[at]
        at += 1
        if first.text in _JOINERS and (second.x0 < first.x1 + _SAME_PLACE * first.size or second.text in _LOOSE):
            atoms[at - 2] = first  # it may be the start of a longer one
            if sign := next(filter(None, (joiner(atoms, at - 2) for joiner in _JOINERS[first.text])), None):
                at, found[-1] = at + sign[0] - 2, sign[1]
                continue
        found.append(second)
    return found


def _sign(text: str, parts: list[Atom], like: Atom) -> tuple[int, Atom]:
    atom = built(Sign(text), parts, like)
    atom.text = text
    return len(parts), atom


def _chain(atoms: list[Atom], at: int, signs: Iterable[str], follows: Callable[[Atom, Atom], bool]) -> list[Atom]:
    end = at + 1
    while end < len(atoms) and atoms[end].text in signs and follows(atoms[end - 1], atoms[end]):
        end += 1
    return atoms[at:end]


def _is_piled(a: Atom, b: Atom) -> bool:
    return abs(a.x0 - b.x0) < _SAME_PLACE * a.size and abs(a.y - b.y) < _PIECE_PITCH * a.size


def _overlaps(a: Atom, b: Atom) -> bool:
    return a.x0 - _SAME_PLACE * a.size < b.x0 < a.x1 - _SAME_PLACE * a.size and abs(a.y - b.y) < _SAME_LINE * a.size


def _touches(a: Atom, b: Atom) -> bool:
    return a.x0 < b.x0 < a.x1 + _SAME_PLACE * a.size and a.y == b.y


def _stack(atoms: list[Atom], at: int) -> _Joined:
    parts = _chain(atoms, at, _STACKED, _is_piled)
    if len(parts) == 1:
        return None
    first, wholes = parts[0], [PIECES.get(each.text, each.text) for each in parts]
    pieces = "".join(sorted({each.text for each in parts}))
    text = _CORNERS.get(pieces) or ("√" if "√" in wholes else next((each for each in wholes if each not in "|∣"), "|"))
    count, atom = _sign(text, parts, first)
    top, bottom = min([each.y for each in parts]), max([each.y for each in parts])
    atom.y, atom.hangs, atom.is_tall = top if first.hangs else top - atom.size, True, True
    atom.loosen(atom.y + _TOP_MARGIN * atom.size, bottom + atom.size * first.hangs)
    return count, atom


def _arrow(atoms: list[Atom], at: int) -> _Joined:
    """Heads, and the rules that lengthen them."""
    parts = _chain(atoms, at, tuple(_SHAFTS + _RIGHT_HEADS), _overlaps if atoms[at].text in _SHAFTS else _touches)
    heads = (parts[0].text in _LEFT_HEADS) + 2 * (parts[-1].text in _RIGHT_HEADS)
    if len(parts) == 1 or not heads:
        return None
    return _sign(("⟸⟹⟺" if parts[0].text in "=⇐⟸" else "⟵⟶⟷")[heads - 1], parts, parts[0])


def _overlaid(atoms: list[Atom], at: int) -> _Joined:
    first, second = pair = atoms[at : at + 2]
    text = _OVERLAID.get(first.text + second.text)
    touches = first.text in "↦↪" and second.x0 < first.x1 + _SAME_PLACE * first.size
    return _sign(text, pair, second) if text and (touches or _overlaps(first, second)) else None


def _struck(atoms: list[Atom], at: int) -> _Joined:
    """The stroke is drawn before its sign or after it. TeX's \\notin has a solidus for one."""
    pair = atoms[at : at + 2]
    sign, stroke = pair if pair[0].text in RELATIONS else pair[::-1]
    is_stroke = stroke.text == NEGATION or (stroke.text == "/" and abs(stroke.x0 - sign.x0) < _OVER * sign.size)
    if not is_stroke or sign.text not in RELATIONS:
        return None
    composed = unicode.normalize("NFC", sign.text + NEGATION)
    return _sign(composed if composed in COMMANDS else sign.text + NEGATION, pair, sign)


def _dots(atoms: list[Atom], at: int) -> _Joined:
    """Of three dots under each other only two may be left: the second looks like the first, printed again."""
    first = atoms[at]
    if len(column := _chain(atoms, at, (first.text,), _is_piled)) > 1:
        return _sign("⋮", column, column[-1])
    three = atoms[at : at + 3]
    if [each.text for each in three] != [first.text] * 3 or three[2].x0 - first.x1 > _DOTS_WIDTH * first.size:
        return None
    is_level = abs(three[2].y - first.y) < _SAME_PLACE * first.size
    return _sign(("…" if first.text == "." else "⋯") if is_level else "⋱", three, three[2])


def _brace(atoms: list[Atom], at: int) -> _Joined:
    """TeX draws four tips, with rules between them. An OpenType font's pieces are all named like the whole."""
    tips = atoms[at : at + 4]
    whole = _BRACE_TIPS.get("".join([each.text for each in tips]))
    if not whole:
        pieces = _chain(atoms, at, (atoms[at].text,), _touches)
        return _sign(atoms[at].text, pieces, pieces[0]) if len(pieces) > 1 else None
    count, atom = _sign(whole, tips, tips[0])
    atom.hangs = True
    return count, atom


_STARTS: tuple[tuple[Iterable[str], _Joiner], ...] = (
    ([pair[0] for pair in _OVERLAID], _overlaid),
    (_STACKED, _stack),
    (_SHAFTS + _LEFT_HEADS, _arrow),
    ([*RELATIONS, NEGATION, "/"], _struck),
    (".·⋅", _dots),
    ("⏞⏟", _brace),
)
_JOINERS = {sign: [joiner for own, joiner in _STARTS if sign in own] for starts, _ in _STARTS for sign in starts}


def with_accents(atoms: list[Atom], read: Read) -> list[Atom]:
    """From the right, so that of two accents on one letter the inner is first."""
    atoms = atoms.copy()
    at = len(atoms)
    while (at := at - 1) >= 0:
        accent = atoms[at]
        if (mark := ACCENT_SIGNS.get(accent.text)) and (place := _under(atoms, at)):
            parts = atoms[place.start : place.stop]
            row, lead = read(parts)
            is_wide = len(parts) > 1 or (accent.x1 - accent.x0 > _WIDE * accent.size and mark in "\u0302\u0303")
            start, stop = min(at, place.start), max(at + 1, place.stop)
            atoms[start:stop], at = [built(Accented(row, mark, is_wide), parts, lead)], start
        elif accent.text in MARKS and not accent.text.isascii():
            raise UnreadableError("an accent stands over nothing")
    return atoms


def _under(atoms: list[Atom], at: int) -> range:
    """TeX draws an accent before its letters, and editors after them."""
    accent, size = atoms[at], atoms[at].size
    if MARKS.get(accent.text) == accent.text and accent.x1 - accent.x0 < _STEP_BACK * size:
        steps_back = [
            each.x0 < accent.x0 - _STEP_BACK * size and each.size > SMALLER * size for each in atoms[at + 1 : at + 2]
        ]
        return range(at + 1, at + 2) if any(steps_back) else range(max(0, at - 1), at)
    for step in (1, -1):
        end = at + step
        while 0 <= end < len(atoms) and _is_under(atoms[end], accent, is_first=end == at + step, is_after=step > 0):
            end += step
        if place := range(at + 1, end) if step > 0 else range(end + 1, at):
            return place
    return range(0)


def _is_under(atom: Atom, accent: Atom, is_first: bool, is_after: bool) -> bool:
    least, most = _DROP_UNDER_RAISED if accent.text in _RAISED else _DROP
    is_limit = accent.text in _RAISED and is_first and (atom.size < SMALLER * accent.size or atom.text in INFIX)
    if is_limit or not least < (atom.y - accent.y) / atom.size < most:
        return False
    if is_first and (atom.x0 < accent.x1 and accent.x0 < atom.x1 if is_after else atom.text in INFIX):
        return is_after
    left = accent.x0 - _SKEW * accent.size * is_first
    return left <= (atom.x0 + atom.x1) / 2 <= accent.x1 or atom.x0 < (accent.x0 + accent.x1) / 2 < atom.x1
