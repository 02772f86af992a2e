"""Read the chain of cross-reference tables and streams. Any flaw raises `MalformedError`; `repair` takes over."""

import re
import sys
from array import array

from .base import FileBase
from .objects import Dictionary, MalformedError, Stream

# Object number to an offset in the file, or to minus the number of the object stream that holds it. Free is 0.
Index = dict[int, int]

_START = re.compile(rb"startxref[\0\s]*(\d{1,12})")
_TABLE = re.compile(rb"[\0\s]*xref")
_SUBSECTION = re.compile(rb"\s*(\d{1,10})[ \t]+(\d{1,10})\s*")
_TRAILER = re.compile(rb"[\0\s]*trailer")
_ROW_BYTES = 20
_IN_USE = ord("n")
_ROWS_AT_ONCE = 50_000
_ROW_COST = 4  # in operators; mostly for the memory that a row holds


def read_chain(pdf: FileBase) -> tuple[Index, Dictionary]:
    """The newest place of every object, and the trailer."""
    data = pdf.data
    start = _START.match(data, max(0, data.rfind(b"startxref")))
    if not start:
        raise MalformedError("there is no cross-reference pointer")
    if data.find(b"endobj", start.end()) >= 0:
        raise MalformedError("the last revision is cut off")
    index: Index = {}
    trailer: Dictionary = {}
    seen: set[int] = set()
    offset: object = int(start[1])
    while type(offset) is int and offset not in seen and (offset or not seen):
        seen.add(offset)
        section, entries = _section(pdf, offset)
        if type(hybrid := entries.get("XRefStm")) is int:
            section |= {number: place for number, place in _section(pdf, hybrid)[0].items() if not section.get(number)}
        if index:
            for number, place in section.items():
                index.setdefault(number, place)
        else:
            index = section
        pdf.budget.require("max_objects", len(index))
        trailer = entries | trailer
        offset = entries.get("Prev")
    if offset is not None and type(offset) is not int:
        raise MalformedError("the pointer to an earlier revision is damaged")
    return index, trailer


def _section(pdf: FileBase, offset: int) -> tuple[Index, Dictionary]:
    if not 0 <= offset < len(pdf.data):
        raise MalformedError("the cross-reference pointer leads outside the file")
    if table := _TABLE.match(pdf.data, offset):
        return _table(pdf, table.end())
    stream = pdf.object_at(offset)[1]
    if not isinstance(stream, Stream) or "W" not in stream.entries:
        raise MalformedError("the cross-reference pointer is wrong")
    return _stream(pdf, stream), stream.entries


def _table(pdf: FileBase, at: int) -> tuple[Index, Dictionary]:
    data = pdf.data
    index: Index = {}
    while header := _SUBSECTION.match(data, at):
        first, count, at = int(header[1]), int(header[2]), header.end()
        pdf.budget.spend(_ROW_COST)
        for done in range(0, count, _ROWS_AT_ONCE):
            rows = min(_ROWS_AT_ONCE, count - done)
            pdf.budget.spend(rows * _ROW_COST)
            # Rows are 20 bytes by the standard, and 19 or 21 in practice.
            window = data[at : at + rows * (_ROW_BYTES + 2)]
            words = window.split(None, 3 * rows)
            at += len(window) - (len(words.pop()) if len(words) > 3 * rows else 0)
            offsets, kinds = words[::3], b"".join(words[2::3])
            if (
                len(kinds) != rows
                or kinds.strip(b"nf")
                or not b"".join(offsets).isdigit()
                or max(map(len, offsets)) > 20
            ):
                raise MalformedError("the cross-reference table is damaged")
            places = [int(offset) if kind == _IN_USE else 0 for offset, kind in zip(offsets, kinds, strict=False)]
            index.update(enumerate(places, first + done))
            pdf.budget.require("max_objects", len(index))
    keyword = _TRAILER.match(data, at)
    trailer = pdf.parser.parse_indirect(data, keyword.end())[0] if keyword else None
    if not isinstance(trailer, dict):
        raise MalformedError("the trailer is missing")
    return index, trailer


def _column(data: bytes, start: int, width: int, stride: int) -> "array[int]":
    """One big-endian field of every row, widened to eight bytes so that `array` converts them all at once."""
    wide = bytearray(len(data) // stride * 8)
    for byte in range(width):
        wide[8 - width + byte :: 8] = data[start + byte :: stride]
    values = array("Q", wide)
    if sys.byteorder == "little":
        values.byteswap()
    return values


def _whole_numbers(value: object) -> list[int]:
    numbers = [item for item in value if type(item) is int and item >= 0] if isinstance(value, list) else []
    if numbers != value:
        raise MalformedError("the cross-reference stream is damaged")
    return numbers


def _stream(pdf: FileBase, stream: Stream) -> Index:
    widths = _whole_numbers(stream.entries["W"])
    ranges = _whole_numbers(stream.entries.get("Index") or [0, stream.entries.get("Size")])
    data, stride, count = pdf.decode(stream), sum(widths), sum(ranges[1::2])
    if len(widths) < 3 or max(widths) > 8 or not stride or len(ranges) % 2 or len(data) < stride * count:
        raise MalformedError("the cross-reference stream is damaged")
    pdf.budget.require("max_objects", count)
    data = data[: stride * count]
    kinds = _column(data, 0, widths[0], stride) if widths[0] else array("Q", [1]) * count
    places = _column(data, widths[0], widths[1], stride)
    index: Index = {}
    at = 0
    for first, length in zip(ranges[::2], ranges[1::2], strict=True):
        for done in range(0, length, _ROWS_AT_ONCE):
            end = at + min(_ROWS_AT_ONCE, length - done)
            pdf.budget.spend((end - at) * _ROW_COST)
            rows = zip(kinds[at:end], places[at:end], strict=True)
            index.update(enumerate([p if kind == 1 else -p if kind == 2 else 0 for kind, p in rows], first + done))
            at = end
    return index
