"""The `cmap` and `post` tables of a TrueType or OpenType program, and the boxes of its glyphs."""

from collections.abc import Iterator
from struct import error, unpack_from

from ...model.limits import Budget
from . import cff
from .program import Program
from .tables import table
from .unicode import is_private

_MOST_SUBTABLES = 16
_ON_BASELINE, _THICKEST_BAR = 0.05, 0.2  # em


def read(data: bytes, program: Program, budget: Budget) -> None:
    start = unpack_from(">I", data, 12)[0] if data.startswith(b"ttcf") else 0
    tables = {}
    for entry in range(min(unpack_from(">H", data, start + 4)[0], 64)):
        tag, _, at, length = unpack_from(">4sIII", data, start + 12 + 16 * entry)
        if tag in (b"cmap", b"post", b"CFF ", b"head", b"loca", b"glyf"):
            tables[tag] = data[at : at + length]
    program.outlines = tables.get(b"head", b""), tables.get(b"loca", b""), tables.get(b"glyf", b"")
    if tables.get(b"cmap"):
        _read_cmap(tables[b"cmap"], program, budget)
    if b"CFF " in tables:
        cff.read(tables[b"CFF "], program, budget)
    elif tables.get(b"post", b"").startswith(b"\0\2\0\0"):
        program.names = _post_names(tables[b"post"], budget)
    elif tables.get(b"post", b"").startswith(b"\0\1\0\0"):
        program.names = table("programs")["mac"]


def is_baseline_bar(program: Program, glyph: int, width: float) -> bool:
    """Is the glyph only a stroke along the baseline, over its whole `width` in em, as a tatweel is?"""
    head, places, outlines = program.outlines
    try:
        em, is_long = unpack_from(">18xH30xH", head)
        start, end = unpack_from(">II", places, 4 * glyph) if is_long else unpack_from(">HH", places, 2 * glyph)
        left, bottom, right, top = unpack_from(">2x4h", outlines, start if is_long else 2 * start)
    except error:
        return False
    is_flat = abs(bottom) < _ON_BASELINE * em and 0 < top - bottom < _THICKEST_BAR * em
    return bool(start < end and is_flat and left <= 0 < width * em <= right + 1)


def _read_cmap(data: bytes, program: Program, budget: Budget) -> None:
    seen = set()
    for entry in range(min(unpack_from(">H", data, 2)[0], _MOST_SUBTABLES)):
        platform, kind, at = unpack_from(">HHI", data, 4 + 8 * entry)
        is_unicode = platform == 0 or (platform == 3 and kind in (1, 10))
        if (at, is_unicode) in seen:
            continue
        seen.add((at, is_unicode))
        for code, glyph in _subtable(data, at, budget):
            if not glyph:
                continue
            if is_unicode and code >= 32:
                known = program.characters.get(glyph)
                # Of several characters with one glyph the lowest is the plain one, radicals aside.
                if known is None or is_private(known) or "\u2e80" <= known <= "\u2fdf":
                    program.characters[glyph] = chr(code)
            elif (platform, kind) == (3, 0):
                program.glyph_ids[code & 255] = glyph
                program.characters.setdefault(glyph, chr(0xF000 | code & 255))
            elif (platform, kind) == (1, 0):
                program.glyph_ids.setdefault(code, glyph)


def _subtable(data: bytes, at: int, budget: Budget) -> Iterator[tuple[int, int]]:
    (form,) = unpack_from(">H", data, at)
    if form == 0:
        yield from enumerate(data[at + 6 : at + 262])
    elif form == 6:
        first, count = unpack_from(">HH", data, at + 6)
        budget.spend(count)
        yield from enumerate(unpack_from(f">{count}H", data, at + 10), first)
    elif form == 4:
        count = unpack_from(">H", data, at + 6)[0] // 2
        ends, starts, deltas, jumps = (
            unpack_from(f">{count}H", data, at + n) for n in (14, 16 + 2 * count, 16 + 4 * count, 16 + 6 * count)
        )
        for n, (start, end, delta, jump) in enumerate(zip(starts, ends, deltas, jumps, strict=True)):
            codes = range(start, min(end, 0xFFFE) + 1)
            budget.spend(len(codes) + 1)
            if not jump:
                yield from ((code, (code + delta) & 0xFFFF) for code in codes)
            elif codes:
                glyphs = unpack_from(f">{len(codes)}H", data, at + 16 + 6 * count + 2 * n + jump)
                yield from (
                    (code, glyph and (glyph + delta) & 0xFFFF) for code, glyph in zip(codes, glyphs, strict=True)
                )
    elif form == 12:
        for group in range(unpack_from(">I", data, at + 12)[0]):
            start, end, glyph = unpack_from(">III", data, at + 16 + 12 * group)
            codes = range(start, min(end, 0x10FFFF) + 1)
            budget.spend(min(len(codes), 0x10000) + 1)
            yield from zip(codes, range(glyph, 0x10000), strict=False)


def _post_names(data: bytes, budget: Budget) -> list[str]:
    (count,) = unpack_from(">H", data, 32)
    budget.spend(2 * count)
    names, at = list(table("programs")["mac"]), 34 + 2 * count
    while at < len(data) and len(names) < 0x10000:
        names.append(data[at + 1 : at + 1 + data[at]].decode("latin-1"))
        at += 1 + data[at]
    return [names[each] if each < len(names) else "" for each in unpack_from(f">{count}H", data, 34)]
