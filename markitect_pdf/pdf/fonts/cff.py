"""The glyph names and built-in encoding of a Compact Font Format program. Outlines are never read."""

from itertools import pairwise
from struct import unpack_from

from ...model.limits import Budget
from .program import Program
from .tables import encoding, table

_CHARSET, _ENCODING, _CHAR_STRINGS, _REGISTRY = 15, 16, 17, 1230


def _index(data: bytes, at: int, budget: Budget) -> tuple[list[bytes], int]:
    """The items of an INDEX, and the offset after it."""
    (count,) = unpack_from(">H", data, at)
    if not count:
        return [], at + 2
    budget.spend(count)
    width = min(data[at + 2], 4)
    base = at + 2 + width * (count + 1)
    ends = [base + int.from_bytes(data[at + 3 + n * width : at + 3 + (n + 1) * width]) for n in range(count + 1)]
    return [data[start : min(end, start + 1024)] for start, end in pairwise(ends)], ends[-1]


def _top_dictionary(data: bytes) -> dict[int, list[int]]:
    found: dict[int, list[int]] = {}
    operands: list[int] = []
    at = 0
    while at < len(data):
        byte, at = data[at], at + 1
        if byte <= 21:
            if byte == 12:
                byte, at = 1200 + data[at], at + 1
            found[byte], operands = operands, []
        elif byte in (28, 29):
            width = 2 if byte == 28 else 4
            operands.append(int.from_bytes(data[at : at + width]))
            at += width
        elif byte == 30:  # a real number, which no entry that we need has
            while data[at] & 15 != 15:
                at += 1
            operands.append(0)
            at += 1
        elif byte <= 246:
            operands.append(byte - 139)
        else:
            size = (byte - 247) % 4 * 256 + data[at] + 108
            operands.append(size if byte <= 250 else -size)
            at += 1
    return found


def _charset(data: bytes, at: int, count: int) -> list[int]:
    """The string id, or the CID, of each glyph."""
    if at <= 2:
        return list(range(min(count, 229))) if at == 0 else []
    form = data[at]
    if form == 0:
        return [0, *unpack_from(f">{max(0, count - 1)}H", data, at + 1)]
    ids, at = [0], at + 1
    while len(ids) < count:
        first, more = unpack_from(">HB" if form == 1 else ">HH", data, at)
        ids += range(first, first + more + 1)
        at += 3 if form == 1 else 4
    return ids[:count]


def read(data: bytes, program: Program, budget: Budget) -> None:
    _, at = _index(data, data[2], budget)
    tops, at = _index(data, at, budget)
    own_strings, _ = _index(data, at, budget)
    top = _top_dictionary(tops[0])
    texts = table("programs")["cff"] + [text.decode("latin-1") for text in own_strings]
    if _REGISTRY in top:
        program.collection = texts[top[_REGISTRY][1]]
    (count,) = unpack_from(">H", data, top.get(_CHAR_STRINGS, [0])[0])
    budget.spend(count)
    ids = _charset(data, top.get(_CHARSET, [0])[0], count)
    if _REGISTRY in top:
        program.glyphs_by_cid = {cid: glyph for glyph, cid in enumerate(ids)}
        return
    program.names = [texts[each] if each < len(texts) else "" for each in ids]
    at = top.get(_ENCODING, [0])[0]
    if at <= 1:
        program.encoding = dict(enumerate(encoding("StandardEncoding"))) if at == 0 else {}
        return
    form, length = data[at], data[at + 1]
    end = at + 2 + length * (2 if form & 1 else 1)
    codes = list(data[at + 2 : end])
    if form & 1:
        codes = [
            code
            for first, more in zip(codes[::2], codes[1::2], strict=False)
            for code in range(first, first + more + 1)
        ]
    program.encoding = dict(zip(codes, program.names[1:], strict=False))
    for extra in range(data[end] if form & 0x80 else 0):
        code, string_id = unpack_from(">BH", data, end + 1 + 3 * extra)
        program.encoding[code] = texts[string_id]
