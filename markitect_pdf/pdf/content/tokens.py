"""A content stream to operands and operators, a window at a time.

One `split` does the work, and operands stay unparsed bytes. Three things are folded to spare the interpreter:
a whole path is the operands of the operator that paints it, the glyph-by-glyph `Td` `Tj` chains that browsers write
are one operator, and so is the `q` `cm` `f` `Q` around each shape that drawing programs write. The pairs tile the data,
so their lengths tell where the pattern stopped: at an inline image, a nested string or the window's end.
"""

import re
from collections.abc import Iterator

from ..syntax import strings
from ..syntax.file import PdfFile
from ..syntax.parser import REGULAR

Batch = tuple[list[bytes], list[bytes]]  # operands, and their operators
INLINE_IMAGE, BROKEN = b"BI", b"?"

# Numbers, space, brackets, and the path operators m l h v y. Listed bytes match faster than negations and `\s`.
_PLAIN = rb"[\0- !#$&)-.0-;=-@\[-`hlmvy{-\xff]*+"
_FLAT_STRING = rb"\([^()\\]*+(?:\)|(?:\\.[^()\\]*+|(?!))++\))"
_NESTED = b"%\n"  # follows a string with parentheses inside, so that it is not split the quick way
# `|(?!)` makes Python before 3.11.5 step back correctly after the last round of a possessive group.
_OPERAND = _FLAT_STRING + rb"|/" + REGULAR + rb"*+|c(?![ms])|re|<<|<[^<>]*+>|%[^\r\n]*+|true|false|null|(?!)"
_CHAIN = rb"j(?:[ \n][-0-9.]++ 0 Td <[0-9A-Fa-f]++> Tj|(?!))*+"
_MOVED_SHAPE = rb"q[ \n]1 0 0 1 [-0-9.]++ [-0-9.]++ cm[ \n]0 0 m[-0-9. \nmlchvy]*+f[ \n]Q"
_PAIR = re.compile(
    rb"(%b(?:(?:%b)%b)*+)(?:([AC-SU-Za-pr-z][A-Za-z*]*+|T(?:[A-Za-ik-z*]|%b)|%b|(?!BI)[BTq][A-Za-z*]*+|['\"])|.*)"
    % (_PLAIN, _OPERAND, _PLAIN, _CHAIN, _MOVED_SHAPE),
    re.DOTALL,
)
_LINE_END = re.compile(rb"[\r\n]")
_WINDOW = 1 << 17
_LONGEST_OPERANDS = 1 << 19  # of one operator; only a path may be longer
_AFTER_PATH = frozenset(b"S s f F f* B B* b b* n W W*".split())
_BATCH = 4096  # pairs between two looks at the clock


def batches(data: bytes, pdf: PdfFile) -> Iterator[Batch]:
    for words in _windows(data.rstrip(strings.WHITESPACE), pdf):
        for at in range(0, len(words), 3 * _BATCH):
            yield words[at + 1 : at + 3 * _BATCH : 3], words[at + 2 : at + 3 * _BATCH : 3]


def _windows(data: bytes, pdf: PdfFile) -> Iterator[list[bytes]]:
    """Lists of triples, as `split` makes them at far less cost than tuples: nothing, operands, operator."""
    at, window = 0, _WINDOW
    carried: list[bytes] = []  # operands whose operator is in a later window
    while at < len(data):
        end = min(at + window, len(data))
        words: list[bytes] = _PAIR.split(data[at:end])
        del words[-4:]  # the empty match at the end
        if end == len(data) and not carried and words[-1]:
            yield words
            return
        unfinished = b""
        if not words[-1]:
            unfinished = words[-2]
            del words[-3:]
        stop = at + len(b"".join(words)) + len(unfinished)
        at_image = data.startswith(b"BI", stop)
        if end < len(data) and not at_image and words and stop == end and not unfinished:
            unfinished = words[-2] + words[-1]  # the window may have cut the last operator
            del words[-3:]
        if carried and words:
            words[:3], carried = _completed(carried, words[1], words[2]), []
        # What stopped the pattern may come again soon, and each window is copied: start small.
        start, window = stop - len(unfinished), _WINDOW if stop == end else min(_WINDOW, 2 * (stop - at) + 4096)
        if at_image:
            from . import inline_images

            at, carried = inline_images.end(data, stop + 2, pdf), []
            words += b"", b"", INLINE_IMAGE if at >= 0 else BROKEN
            at = at if at >= 0 else len(data)
        elif stop == len(data):
            at = stop
            if any(40 in each for each in (*carried, unfinished)):
                words += b"", b"", BROKEN
        elif start > at and end < len(data):
            at = start
        elif stop == end and (cut := _path_cut(unfinished)):
            carried.append(unfinished[:cut])
            at = start + cut
        elif stop == end and end - at < _LONGEST_OPERANDS:
            at, window = start, 2 * (end - at)
            pdf.budget.spend(window >> 4)
        elif stop < end and (closed := _string_end(data, stop, pdf)) >= 0:
            carried += data[start:closed], _NESTED
            at = closed
        else:  # never closed, or too long: lose the rest of the line, not of the page
            words += b"", b"", BROKEN
            carried, at = [], line.end() if (line := _LINE_END.search(data, stop)) else len(data)
        pdf.budget.spend(8)
        yield words


def _path_cut(operands: bytes) -> int:
    """Where a path that fills a window can be cut between two tokens. 0 if it may be something else."""
    if 40 in operands or 60 in operands:
        return 0
    return max(map(operands.rfind, b"\r\n" if 37 in operands else strings.WHITESPACE)) + 1


def _completed(carried: list[bytes], last: bytes, operator: bytes) -> list[bytes]:
    operands = b"".join([*carried, last])
    if len(operands) <= _LONGEST_OPERANDS or operator in _AFTER_PATH:
        return [b"", operands, operator]
    lost = [b"", b"", BROKEN] if 40 in operands or 60 in operands else []
    return [*lost, b"", last, operator]


def _string_end(data: bytes, start: int, pdf: PdfFile) -> int:
    limit = min(len(data), start + _LONGEST_OPERANDS)
    closed = strings.literal_end(data, start, limit, pdf.budget.spend) if data[start] == 40 else -1
    if data[start] == 60 and (match := re.compile(rb"<[^<>]*+>").match(data, start, limit)):
        closed = match.end()
    pdf.budget.spend(((closed if closed >= 0 else limit) - start) >> 3)
    return closed
