"""The frame of a writing direction, which turns a row of phrases into text: spaces from gaps, scripts from heights."""

from itertools import groupby

from ...model.blocks import CODE, MATH, SUBSCRIPT, SUPERSCRIPT, Piece, TextLine, new_line
from ...model.characters import SOFT_HYPHEN, has_right_to_left, is_east_asian
from ...model.content import ASCENT, DESCENT, WORD_GAP, Run, makes_space
from ...model.geometry import Box, rotation, transform
from ...model.patterns import lazy
from .maths import Formula
from .phrases import STEP_BACK, Phrase, by_x

_SCRIPT_SIZE = 0.88  # of the line's size, at most
_RAISED, _LOWERED = 0.17, 0.08  # em
_SAME_BASELINE = 0.2  # em
_LETTERS_JUDGED = 2000  # characters that tell a page's main direction
_WIDEST_GAP = 200  # spaces, in code
_LONGEST_SIGN = 4  # characters that may be drawn later into a gap that a line has left for them
_AUTO_SPACE = 0.3  # em
_NEAR = 40  # runs
_WORDS = lazy(r"[^\W\d]{2} [^\W\d]+ [^\W\d]{2}")
_SCRIPTS = SUPERSCRIPT | SUBSCRIPT


class SpacedLine(TextLine):
    """A line that was drawn with a space at its end. That tells something only in a few scripts."""

    __slots__ = ()


class Frame:
    """The text of one writing direction, and how its lines are put out."""

    __slots__ = ("_from_page", "_to_page", "angle", "bidirectional", "bottom", "em", "marks", "right_to_left", "top")

    def __init__(self, angle: int, page: Box, text: str, marks: int, em: float) -> None:
        self.angle = angle
        self.em = em  # the size of most of its text, for lengths that belong to no one line
        self.marks = marks  # the styles that are worth marking
        self._to_page = rotation(angle) if angle else None
        self._from_page = rotation(-angle) if angle else None
        _, self.top, _, self.bottom = self.from_page(page)
        self.bidirectional = not text.isascii() and has_right_to_left(text)
        letters = [c for c in text[:_LETTERS_JUDGED] if c.isalpha()] if self.bidirectional else []
        self.right_to_left = 2 * sum(map(has_right_to_left, letters)) > len(letters)

    def from_page(self, box: Box) -> Box:
        return transform(box, self._from_page) if self._from_page else box

    def to_page(self, box: Box) -> Box:
        return transform(box, self._to_page) if self._to_page else box

    def compose(self, row: list[Phrase], indent: bool = False) -> TextLine:
        """With `indent`, for code: gaps become as many spaces as fit them."""
        lead = row[0]
        runs, x0, x1 = lead.runs, lead.x0, lead.x1
        if len(row) > 1:
            runs, lead, x1 = _gathered(row)
        y, size = lead.y, lead.size
        box = x0, y - ASCENT * size, x1, y + DESCENT * size
        if self._to_page:
            box = transform(box, self._to_page)
        style = runs[0].style
        spans: list[Piece]
        if len(runs) == 1 and not (style.marks & self.marks or style.link):
            text, spans = runs[0].text.strip(" "), []
        else:
            text, spans = _joined(runs, y, size, self.marks, indent)
        if self.bidirectional and has_right_to_left(text):
            from ...lexicon.bidi import in_reading_order

            spans = in_reading_order(spans or [(text, 0, "")], self.right_to_left)
            text = "".join([span[0] for span in spans])
        if SOFT_HYPHEN in text:  # one that was drawn is a hyphen; paragraphs still need to see the last
            keep = bool(self.marks) and text.endswith(SOFT_HYPHEN)
            text = text[:-1].replace(SOFT_HYPHEN, "-") + SOFT_HYPHEN if keep else text.replace(SOFT_HYPHEN, "-")
            spans = [(piece.replace(SOFT_HYPHEN, "-"), marks, link) for piece, marks, link in spans]
        if runs[-1].text[-1] == " " and not text.isascii():
            return SpacedLine(text, box, spans)
        return new_line((text, box, spans))


def _gathered(row: list[Phrase]) -> tuple[list[Run], Phrase, float]:
    """A row's runs, the phrase that sets its baseline, and its right edge."""
    lead, x1 = row[0], row[0].x0
    runs: list[Run] = []
    tangled = False
    for phrase in row:
        overlaps = phrase.x1 < x1
        if overlaps and len(phrase.text) <= _LONGEST_SIGN and _fit_into_gap(phrase, runs):
            continue
        runs += phrase.runs
        tangled |= phrase.x0 < x1 - phrase.size and abs(phrase.y - lead.y) < _SAME_BASELINE * lead.size
        if not overlaps:
            x1 = phrase.x1
        wider = phrase.x1 - phrase.x0 > lead.x1 - lead.x0
        if phrase.size * _SCRIPT_SIZE > lead.size or (wider and phrase.size >= lead.size * _SCRIPT_SIZE):
            lead = phrase
    if tangled:
        runs.sort(key=by_x)
    return runs, lead, x1


def _fit_into_gap(sign: Phrase, runs: list[Run]) -> bool:
    """Put a sign that was drawn apart, as a raised ® often is, where the line has room for it."""
    middle = (sign.x0 + sign.x1) / 2
    at = next((at for at, run in enumerate(runs) if run.x1 > middle), len(runs) - 1)
    host = runs[at]
    if host.x0 > middle:
        runs[at:at] = sign.runs
        return True
    for offset, (left, right) in enumerate(host.edges()):
        if left <= middle <= right and host.text[offset] == " ":
            before, after = host.cut(0, offset), host.cut(offset + 1, len(host.text))
            runs[at : at + 1] = filter(None, [before, *sign.runs, after])
            return True
    return False


def _joined(runs: list[Run], y: float, size: float, wanted: int, indent: bool) -> tuple[str, list[Piece]]:
    spans: list[Piece] = []
    line = text = link = own_link = ""  # `line` has the finished spans' text, `text` the open one's
    marks, x1, has_small = 0, runs[0].x0, False
    small, word_gap, step_back = _SCRIPT_SIZE * size, WORD_GAP * size, -STEP_BACK * size
    for run in runs:
        piece, gap, own = run.text if text else run.text.lstrip(" "), run.x0 - x1, 0
        if wanted:
            own, own_link = run.style.marks & wanted, run.style.link
            if own & CODE and not piece.isascii() and is_east_asian(piece.lstrip(" ")[0]):
                own &= ~CODE  # these are of one width in every font
            if own & MATH and isinstance(run, Formula):
                own_link = run.latex
        if run.size < small:
            has_small = True
            if y - run.y > _RAISED * size:
                own |= SUPERSCRIPT
            elif run.y - y > _LOWERED * size and (gap < word_gap or marks & SUBSCRIPT):
                own |= SUBSCRIPT
        if not step_back <= gap <= word_gap:
            if indent:
                cell = max((run.x1 - run.x0) / len(piece.strip(" ")), word_gap)
                text, piece = text.rstrip(" ") + " " * max(1, min(_WIDEST_GAP, round(gap / cell))), piece.lstrip(" ")
            elif makes_space(text[-1], abs(gap) / size, piece[0]) and not (
                "가" <= piece < "힤" and _is_set_off_only(text[-1], gap / size, runs)
            ):
                text += " "
        if own != marks or own_link != link or own & MATH:
            if text:
                spans.append((text, marks, link))
                line += text
            text, marks, link = piece, own, own_link
        else:
            text += piece
        if run.x1 > x1:
            x1 = run.x1
    text = text.rstrip(" ")
    if spans or marks or link:
        spans.append((text, marks, link))
    is_doubtful = has_small and any(marks & _SCRIPTS and len(piece) > _LONGEST_SIGN for piece, marks, _ in spans)
    return line + text, _with_words_level(spans) if is_doubtful else spans


def _is_set_off_only(before: str, gap: float, runs: list[Run]) -> bool:
    """Word processors leave some room between a number and its Korean suffix. Their real spaces are drawn."""
    return (
        before.isascii() and before.isalnum() and gap < _AUTO_SPACE and any(run.text[-1] == " " for run in runs[:_NEAR])
    )


def _with_words_level(spans: list[Piece]) -> list[Piece]:
    """Three words in a row are no script, but text that stands beside something larger."""
    found: list[Piece] = []
    for script, group in groupby(spans, lambda span: span[1] & _SCRIPTS):
        own = list(group)
        if script and _WORDS.search("".join([text for text, _, _ in own])):
            own = [(text, marks & ~_SCRIPTS, link) for text, marks, link in own]
        found += own
    return found
