"""A PDF file as objects, fetched lazily.

Each object's header is checked when it is fetched. At the first mismatch the index is rebuilt, once.
"""

import re
from collections.abc import Iterator

from ...model.errors import CorruptPdfError, EncryptedPdfError, NotPdfError
from ...model.limits import Budget
from . import streams, xref
from .base import FileBase
from .objects import Dictionary, MalformedError, Ref, Stream

_VERSION = re.compile(rb"%PDF-(\d\.\d)")
# Caches are emptied when full, so that memory stays flat over a long document.
_MOST_OBJECTS, _MOST_OBJECT_STREAMS, _MOST_PACKED_BYTES = 2000, 64, 1 << 26
_SHORT_OBJECT = 2048  # bytes
# Long objects stay: parsing a dictionary that all pages share again and again would take quadratic time.
_LONG_OBJECT, _MOST_LONG_OBJECTS = 2000, 16


class PdfFile(FileBase):
    def __init__(self, data: bytes, budget: Budget, password: str = "") -> None:
        super().__init__(budget)
        self.locked: EncryptedPdfError | None = None
        self.rebuilt = False
        self.trailer: Dictionary = {}
        self._password = password
        self._index: xref.Index = {}
        self._objects: dict[int, object] = {}
        self._long_objects: dict[int, object] = {}
        self._object_streams: dict[int, tuple[bytes, dict[int, tuple[int, int]]]] = {}
        self._opening: set[int] = set()
        self.data = self._from_header(data)
        version = _VERSION.match(self.data)
        self.version = version[1].decode() if version else None
        try:
            self._index, self.trailer = xref.read_chain(self)
        except MalformedError as flaw:
            self.rebuild(f"the cross-reference stream {self.unsupported}" if self.unsupported else str(flaw))
        else:
            self._set_up_security()
        if not self.locked and not self.as_dict(self.catalog.get("Pages")):
            self.rebuild("the trailer does not lead to the pages")

    def _from_header(self, data: bytes) -> bytes:
        start = data.find(b"%PDF-")
        if start < 0 or data.find(b"endobj", 0, start) >= 0:
            if not re.search(rb"\d\s+obj\b", data[:4096]):
                raise NotPdfError(f"not a PDF: {_what_else(data)}")
            self.repairs["the header is missing"] = None
        elif start:
            self.repairs["there are bytes before the header"] = None
            return data[start:]
        return data

    def close(self) -> None:
        """Fonts and other helpers refer to each other, so all this would wait for the garbage collector."""
        self.data = b""
        self._forget_objects()
        self._object_streams.clear()
        self.parser.forget()

    @property
    def catalog(self) -> Dictionary:
        return self.as_dict(self.trailer.get("Root"))

    def _set_up_security(self) -> None:
        self.security = self.locked = None
        if self.trailer.get("Encrypt") is None:
            return
        from .security import Security

        was_rebuilt, lock = self.rebuilt, self.as_dict(self.trailer["Encrypt"])
        security = Security(self, lock, self.trailer, was_rebuilt)
        if not lock:
            self.rebuild("the encryption dictionary is not in the cross-reference table")
        if self.rebuilt != was_rebuilt:
            return  # the rebuild has set it up, and what was fetched since then is wrongly decrypted
        if not lock:
            raise CorruptPdfError("the file is encrypted, and its encryption dictionary is lost")
        try:
            security.unlock(self._password)
        except EncryptedPdfError as refusal:
            self.locked = refusal
        self.security = security
        self._forget_objects()

    def rebuild(self, cause: str) -> None:
        if self.rebuilt:
            return
        from .repair import scan

        self.rebuilt = True
        self.repairs[cause] = None
        self.security, self._index = None, {}
        found = scan(self)
        self._index = dict(found.offsets)
        self._opening.clear()  # it may be an object stream that was not in its place
        self._forget_objects()
        self._object_streams.clear()
        for trailer in found.trailers:
            self.trailer |= trailer
        if found.lock and "Root" not in self.trailer:
            self.trailer.setdefault("Encrypt", found.lock)
        self._set_up_security()
        for holder, offset in found.object_streams:
            if found.offsets[holder] == offset:
                for number in self._object_stream(holder)[1]:
                    if found.offsets.get(number, 0) < offset:
                        self._index[number] = -holder
                self.budget.require("max_objects", len(self._index))
        self._forget_objects()
        for root in self._roots(found.trailers):
            if self.as_dict(self.as_dict(root).get("Pages")):
                self.trailer["Root"] = root
                break

    def _roots(self, trailers: list[Dictionary]) -> Iterator[object]:
        yield from (trailer.get("Root") for trailer in reversed(trailers))
        yield from reversed(self.refs_of_type("Catalog"))

    def refs_of_type(self, kind: str) -> list[Ref]:
        """Every object of a /Type. It parses the whole file, so it is for repairs only."""
        return [Ref(number) for number in sorted(self._index) if self.as_dict(Ref(number)).get("Type") == kind]

    def unparsed(self, value: object) -> bytes:
        """A short object's bytes, unparsed, for telling that it need not be parsed. Empty if in any doubt."""
        if type(value) is not Ref:
            return b""
        place = self._index.get(value.number, 0)
        if place < 0:
            data, extents = self._object_stream(-place)
            start, end = extents.get(value.number, (0, 0))
            return data[start:end] if end - start < _SHORT_OBJECT else b""
        data = self.data
        if not (0 < place < len(data) and data.startswith(b"%d 0 obj" % value.number, place)):
            return b""
        return data[place : max(place, data.find(b"endobj", place, place + _SHORT_OBJECT))]

    def mentions(self, word: bytes) -> bool:
        """Is it written in any object? Far quicker to tell than any object is parsed."""
        holders = (self.as_stream(Ref(-place)) for place in sorted(set(self._index.values())) if place < 0)
        return word in self.data or any(stream and word in self.decode(stream) for stream in holders)

    def _fetch(self, number: int) -> object:
        place = self._index.get(number, 0)
        value = None
        if place > 0:
            ref, value = self.object_at(place)
            misplaced = ref is None or ref.number != number
        elif place < 0:
            data, extents = self._object_stream(-place)
            misplaced = number not in extents and not self.locked
            if number in extents:
                start, end = extents[number]
                value = next(iter(self.parser.parse(data, start, end)), None)
                if end == len(data) and -place in self.cut_off:
                    self.cut_off.add(number)
        else:
            return None
        if misplaced:
            self.rebuild("an object is not where the cross-reference table says")
            return self._fetch(number) if self._index.get(number, 0) != place else None
        if self.parser.last_length > _LONG_OBJECT:
            self._long_objects[number] = value
            if len(self._long_objects) > _MOST_LONG_OBJECTS:
                del self._long_objects[next(iter(self._long_objects))]
        if len(self._objects) > _MOST_OBJECTS:
            self._objects = dict(self._long_objects)
        self._objects[number] = value
        return value

    def _forget_objects(self) -> None:
        self._objects, self._long_objects = {}, {}

    def _object_stream(self, number: int) -> tuple[bytes, dict[int, tuple[int, int]]]:
        """An object stream's data, and where in it each object starts and ends."""
        if number in self._object_streams:
            return self._object_streams[number]
        if number in self._opening or self.locked or self._index.get(number, 0) <= 0:
            return b"", {}
        self._opening.add(number)
        try:
            self.budget.require("max_reference_chain", len(self._opening))
            stream = self.as_stream(Ref(number))
            found = streams.unpack_objects(self, stream) if stream else (b"", {})
        finally:
            self._opening.discard(number)
        kept = self._object_streams
        while len(kept) >= _MOST_OBJECT_STREAMS or sum([len(data) for data, _ in kept.values()]) > _MOST_PACKED_BYTES:
            del kept[next(iter(kept))]
        kept[number] = found
        return found

    def decode(self, stream: Stream, enough: int = 0) -> bytes:
        """The stream's data, or all of it that can be saved. With `enough`, it may stop after so many bytes."""
        return streams.decode(self, stream, enough)

    def resolve(self, value: object) -> object:
        hops = 0
        while type(value) is Ref:
            number = value.number
            value = self._objects[number] if number in self._objects else self._fetch(number)
            hops += 1
            if hops > self.budget.limits.max_reference_chain:
                self.repairs["a chain of references does not end within max_reference_chain"] = None
                return None
        return value


def _what_else(data: bytes) -> str:
    start = data[:1024].lstrip(b"\xef\xbb\xbf\0 \t\r\n").lower()
    if not data:
        return "the file is empty"
    if start.startswith(b"<") and (b"<html" in start or b"<!doctype html" in start):
        return "this is a web page (HTML)"
    return "there is no %PDF header"
