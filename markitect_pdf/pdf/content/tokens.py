"""A content stream to operands and operators, a window at a time.

One `split` does the work, and operands stay unparsed bytes. What writers say again and again is folded into one pair:

- a whole path is the operands of the operator that paints it;
- a *chain* is the `Td` and `Tj` operators of a line that is placed glyph by glyph;
- an *opening* is what stands between two texts or shapes: `ET Q q`, a box as the clip, and `BT`, or a part of these;
- a *moved shape* is the `q` `cm` `f` `Q` that drawing programs write around each.

The pairs tile the data, so their lengths tell where the pattern stopped: at an inline image, a nested string or the
window's end.
"""

import re
from collections.abc import Iterator, Sequence

from ..syntax import strings
from ..syntax.file import PdfFile
from ..syntax.parser import REGULAR

Batch = tuple[list[bytes], list[bytes]]  # operands, and their operators
INLINE_IMAGE, BROKEN = b"BI", b"?"

# Numbers, space, brackets, and the path operators m l h v y. Listed bytes match faster than negations and `\s`.
_PLAIN = rb"[\0- !#$&)-.0-;=-@\[-`hlmvy{-\xff]*+"
_IN_STRING = rb"[\0-'*-\[\]-\xff]*+"  # neither parentheses nor a backslash
_FLAT_STRING = rb"\(%b(?:\)|(?:\\.%b|(?!))++\))" % (_IN_STRING, _IN_STRING)
_NESTED = b"%\n"  # follows a string with parentheses inside, so that it is not split the quick way
# `|(?!)` makes Python before 3.11.5 step back correctly after the last round of a possessive group.
_OPERAND = _FLAT_STRING + rb"|/" + REGULAR + rb"*+|c(?![ms])|re|<<|<[^<>]*+>|%[^\r\n]*+|true|false|null|(?!)"
_SPACE = rb"[\n\r ]"
_CHAIN = rb"j(?:%b[-0-9.]++ 0 T[dD] ?+<[0-9A-Fa-f]++> ?+Tj|(?!))*+" % _SPACE
_MOVE = rb"q[ \n]1 0 0 1 [-0-9.]++ [-0-9.]++ cm[ \n]0 0 m"
_MOVED_SHAPE = _MOVE + rb"[-0-9. \nmlchvy]*+f[ \n]Q"
_SAVE = rb"q(?:[\n\r \-.0-9]++re%b++W\*?+%b++n(?:%b++BT|)|)" % (_SPACE, _SPACE, _SPACE)
_RESTORE = rb"Q(?:%b++(?!%b)%b|)" % (_SPACE, _MOVE, _SAVE)
_END_TEXT = rb"ET(?:\r\n|%b|)(?:%b|BT|EMC)" % (_SPACE, _RESTORE)
_OPERATOR = b"|".join(
    [
        rb"T(?:[A-Za-ik-z*]|%b)" % _CHAIN,
        rb"[ACDF-PRSU-Za-pr-z][A-Za-z*]*+",
        _MOVED_SHAPE,
        *[opening + rb"(?![A-Za-z*])" for opening in (_SAVE, _RESTORE, _END_TEXT)],
        rb"(?!BI)[BEQTq][A-Za-z*]*+|['\"]",
    ]
)
_PAIR = re.compile(rb"(%b(?:(?:%b)%b)*+)(?:(%b)|.*)" % (_PLAIN, _OPERAND, _PLAIN, _OPERATOR), re.DOTALL)
_LINE_END = re.compile(rb"[\r\n]")
_LOSS = b"", b"", BROKEN
_WINDOW, _SMALLEST_WINDOW = 1 << 17, 4096  # bytes
_WINDOW_COST = 8  # in operators
_LONGEST_OPERANDS = 1 << 19  # of one operator; only a path may be longer
_AFTER_PATH = frozenset(b"S s f F f* B B* b b* n W W*".split())
_BATCH = 4096  # pairs between two looks at the clock


def batches(data: bytes, pdf: PdfFile) -> Iterator[Batch]:
    data = data.rstrip(strings.WHITESPACE)
    cutter = _Cutter(data, pdf)
    while cutter.at < len(data):
        words = cutter.next_window()
        starts = range(0, len(words), 3 * _BATCH)
        cut = [(words[at + 1 : at + 3 * _BATCH : 3], words[at + 2 : at + 3 * _BATCH : 3]) for at in starts]
        words.clear()  # or the garbage collector would go through it again and again
        yield from cut


class _Cutter:
    """Its words are triples, as `split` makes them at far less cost than tuples: nothing, operands, operator."""

    __slots__ = ("_carried", "_data", "_pdf", "_window", "at")

    def __init__(self, data: bytes, pdf: PdfFile) -> None:
        self.at = 0
        self._data = data
        self._pdf = pdf
        self._window = _WINDOW
        self._carried: list[bytes] = []  # operands whose operator is in a later window

    def next_window(self) -> list[bytes]:
        data, start = self._data, self.at
        end = min(start + self._window, len(data))
        words: list[bytes] = _PAIR.split(data[start:end])
        del words[-4:]  # the empty match at the end
        if end == len(data) and words[-1] and not self._carried:  # as nearly always: all the rest is whole pairs
            self.at = end
            return words
        words[-1] = words[-1] or b""  # None if the pattern stopped before an operator
        stop = start + len(b"".join(words))
        rest = stop  # where the whole pairs end
        if not words[-1] or stop == end < len(data):  # operands alone, or an operator that the window may have cut
            rest -= len(words[-2]) + len(words[-1])
            del words[-3:]
        if self._carried and words:
            words[:3], self._carried = _completed(self._carried, words[1], words[2]), []
        # What stopped the pattern may come again soon, and each window is copied: start small.
        self._window = _WINDOW if stop == end else min(_WINDOW, 2 * (stop - start) + _SMALLEST_WINDOW)
        words += self._go_on(rest, stop, end)
        self._pdf.budget.spend(_WINDOW_COST)
        return words

    def _go_on(self, rest: int, stop: int, end: int) -> Sequence[bytes]:
        """Get past what stopped the pattern, at `stop`. Returns the triple that stands for it, if any."""
        data = self._data
        if data.startswith(INLINE_IMAGE, stop) and stop < end:
            return self._skip_image(stop)
        if stop == len(data):  # operands with no operator: a string among them is lost text
            self.at = stop
            return _LOSS if any(b"(" in each for each in (*self._carried, data[rest:])) else ()
        if rest > self.at and end < len(data):  # try again, with the rest at a window's start
            self.at = rest
        elif stop < end:
            return self._carry_string(rest, stop)
        elif cut := _path_cut(data[rest:stop]):
            self._carried.append(data[rest : rest + cut])
            self.at = rest + cut
        elif end - rest < _LONGEST_OPERANDS:
            self._window = 2 * (end - rest)
            self._pdf.budget.spend(self._window >> 4)
        else:
            return self._skip_line(stop)
        return ()

    def _skip_image(self, start: int) -> Sequence[bytes]:
        from . import inline_images

        start += len(INLINE_IMAGE)
        end = inline_images.end(self._data, start, self._pdf)
        self.at, self._carried = end if end >= 0 else len(self._data), []
        return (b"", self._data[start:end], INLINE_IMAGE) if end >= 0 else _LOSS

    def _carry_string(self, operands: int, start: int) -> Sequence[bytes]:
        """A string with parentheses inside, or one that runs past the window."""
        end = _string_end(self._data, start, self._pdf)
        if end < 0:
            return self._skip_line(start)
        self._carried += self._data[operands:end], _NESTED
        self.at = end
        return ()

    def _skip_line(self, start: int) -> Sequence[bytes]:
        """What is never closed, or too long, costs the rest of its line, not of the page."""
        line_end = _LINE_END.search(self._data, start)
        self.at, self._carried = line_end.end() if line_end else len(self._data), []
        return _LOSS


def _path_cut(operands: bytes) -> int:
    """Where a path that fills a window can be cut between two tokens. 0 if it may be something else."""
    if 40 in operands or 60 in operands:
        return 0
    return max(map(operands.rfind, b"\r\n" if 37 in operands else strings.WHITESPACE)) + 1


def _completed(carried: list[bytes], last: bytes, operator: bytes) -> list[bytes]:
    operands = b"".join([*carried, last])
    if len(operands) <= _LONGEST_OPERANDS or operator in _AFTER_PATH:
        return [b"", operands, operator]
    lost = _LOSS if 40 in operands or 60 in operands else ()
    return [*lost, b"", last, operator]


def _string_end(data: bytes, start: int, pdf: PdfFile) -> int:
    limit = min(len(data), start + _LONGEST_OPERANDS)
    closed = strings.literal_end(data, start, limit, pdf.budget.spend) if data[start] == 40 else -1
    if data[start] == 60 and (match := re.compile(rb"<[^<>]*+>").match(data, start, limit)):
        closed = match.end()
    pdf.budget.spend(((closed if closed >= 0 else limit) - start) >> 3)
    return closed
