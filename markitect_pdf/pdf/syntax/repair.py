"""Find the objects and trailers of a file whose cross-references cannot be trusted, in one linear scan."""

import re
from typing import NamedTuple

from .base import FileBase
from .objects import Dictionary, Ref, Stream
from .streams import find_end
from .xref import Index

_LANDMARK = re.compile(rb"obj(?<!endobj)|trailer|stream(?<!endstream)[\r\n]")
_NUMBERS = re.compile(rb"(?<!\d)(\d{1,10})[\0\s]+\d{1,5}[\0\s]*\Z")
_NEEDED_TYPE = re.compile(rb"/(?:ObjStm|XRef|Standard)\b")
_WINDOW = 1 << 20


class Scan(NamedTuple):
    offsets: Index
    trailers: list[Dictionary]  # oldest first
    object_streams: list[tuple[int, int]]  # number and offset, oldest first
    lock: Ref | None  # an encryption dictionary, for when no trailer is left to name it


def scan(pdf: FileBase) -> Scan:
    """Later copies of an object win. Stream data is skipped: it may hold a whole other PDF."""
    data = pdf.data
    index: Index = {}
    trailers: list[Dictionary] = []
    object_streams: list[tuple[int, int]] = []
    lock = None
    at, header, last_stream_end = 0, -1, data.rfind(b"endstream")
    while at < len(data):
        pdf.budget.spend(4)
        landmark = _LANDMARK.search(data, at, at + _WINDOW)
        if not landmark:
            at += _WINDOW - 16
            continue
        at = landmark.end()
        if landmark[0] == b"trailer":
            trailers.append(pdf.as_direct_dict(pdf.parser.parse_indirect(data, at)[0]))
        elif landmark[0] != b"obj":
            if header >= 0 and at < last_stream_end and b">>" in data[at - 40 : at]:
                at = _after_stream(pdf, header, at)
            header = -1
        elif numbers := _NUMBERS.search(data, max(0, at - 40), at - 3):
            number, header = int(numbers[1]), numbers.start()
            index[number] = header
            pdf.budget.require("max_objects", len(index))
            end = data.find(b"endobj", at, at + 1024)
            if _NEEDED_TYPE.search(data, at, end if end >= 0 else at + 1024):
                value = pdf.object_at(header)[1]
                entries = pdf.as_direct_dict(value)
                if entries.get("Type") == "ObjStm":
                    object_streams.append((number, header))
                elif entries.get("Type") == "XRef":
                    trailers.append(entries)
                elif entries.get("Filter") == "Standard" and "U" in entries:
                    lock = Ref(number)
    return Scan(index, trailers, object_streams, lock)


def _after_stream(pdf: FileBase, header: int, start: int) -> int:
    """Where the scan goes on, after a stream whose data begins at `start`."""
    data, stream = pdf.data, pdf.object_at(header)[1]
    length = stream.entries.get("Length") if isinstance(stream, Stream) else None
    if type(length) is int and length > 0 and pdf.ends_stream(start + length):
        return start + length
    if data.startswith((b"%PDF-", b"\n%PDF-"), start):
        end = data.find(b"%%EOF", start)
        pdf.budget.spend(((end if end >= 0 else len(data)) - start) >> 8)
        start = max(start, end)
    return max(start, find_end(pdf, start))
