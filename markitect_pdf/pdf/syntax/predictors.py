"""Undo the PNG and TIFF predictors that Flate and LZW streams may carry."""

from itertools import accumulate

from ...model.limits import Budget
from .objects import MalformedError

_LOW_BYTE = (255).__and__
_SLICE = 1 << 18  # bytes between two looks at the clock
FIRST_PNG_PREDICTOR = 10  # from this value of /Predictor on, each row starts with the number of its filter
PNG_FILTERS = bytes(range(5))
_WIDEST_TIFF_ROW = 1 << 17  # samples


def unpredict(data: bytes, predictor: int, colors: int, bits: int, columns: int, budget: Budget) -> bytes:
    if colors < 1 or columns < 1 or bits not in (1, 2, 4, 8, 16):
        raise MalformedError("impossible predictor parameters")
    row_bytes = min((colors * bits * columns + 7) // 8, len(data)) or 1
    budget.spend(len(data) >> 1)
    if predictor == 2:
        if row_bytes * 8 // bits > _WIDEST_TIFF_ROW:
            raise MalformedError("impossible predictor parameters")
        out = bytearray()  # to join the rows of a thin image would take many times its size
        for at in range(0, len(data), row_bytes):
            out += _tiff_row(data[at : at + row_bytes], colors, bits, budget)
        return bytes(out)
    return _png(data, row_bytes, (colors * bits + 7) // 8, budget)


def _tiff_row(row: bytes, colors: int, bits: int, budget: Budget) -> bytes:
    budget.spend(len(row) * 8 // bits)
    digits = f"{int.from_bytes(row):0{len(row) * 8}b}"
    samples = [int(digits[at : at + bits], 2) for at in range(0, len(digits), bits)]
    for at in range(colors, len(samples)):
        samples[at] = (samples[at] + samples[at - colors]) % (1 << bits)
    return int("".join(f"{sample:0{bits}b}" for sample in samples)[: len(digits)], 2).to_bytes(len(row))


def _png(data: bytes, width: int, step: int, budget: Budget) -> bytes:
    kinds = data[:: width + 1]
    out = bytearray(data)
    del out[:: width + 1]
    if kinds.count(2) == len(kinds):  # "up" throughout, as in cross-reference streams: sum whole columns
        size = width * (_SLICE // width + 1)
        for start in range(0, len(out), size):
            for column in range(width):
                cells = slice(max(0, start - width) + column, start + size, width)  # from the last row that is done
                out[cells] = bytes(map(_LOW_BYTE, accumulate(out[cells])))
                budget.check_clock()
        return bytes(out)
    if kinds.translate(None, PNG_FILTERS):
        raise MalformedError("unknown PNG predictor")
    for row, kind in enumerate(kinds):
        start = row * width
        if not row & 0xFFF:
            budget.check_clock()
        for at in range(start, min(start + width, len(out)) if kind else 0):
            if not at & 0xFFF:
                budget.spend(0x1000)
            inside = at - start >= step
            left = out[at - step] if inside else 0
            up = out[at - width] if row else 0
            if kind == 4:
                guess = _paeth(left, up, out[at - width - step] if row and inside else 0)
            else:
                guess = left if kind == 1 else up if kind == 2 else (left + up) >> 1
            out[at] = (out[at] + guess) & 255
    return bytes(out)


def _paeth(left: int, up: int, corner: int) -> int:
    to_left, to_up, to_corner = abs(up - corner), abs(left - corner), abs(left + up - 2 * corner)
    return left if to_left <= to_up and to_left <= to_corner else up if to_up <= to_corner else corner
