"""A `PdfReader` as a `BackendDocument`."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from io import BytesIO
from typing import Any

from pypdf import PdfReader
from pypdf.errors import PdfReadError

from ...model.backend import EmbeddedFile, Notice, Page
from ...model.errors import (
    CorruptPdfError,
    EncryptedPdfError,
    LimitExceededError,
    NotPdfError,
    UnsupportedEncryptionError,
)
from ...model.limits import Budget
from ...model.options import Options
from ...model.result import Metadata
from ...quality.thresholds import IF_DAMAGED
from .pages import read_page
from .properties import embedded_streams, read_metadata
from .values import as_text, calling_pypdf, object_id

# pypdf goes on after these modules have warned, with part of a stream lost or a form skipped.
_LOSSY = {"pypdf.filters", "pypdf._page"}


class PypdfBackend:
    name = "pypdf"

    def open(self, data: bytes, options: Options, budget: Budget) -> "PypdfDocument":
        if b"%PDF-" not in data:
            raise NotPdfError("not a PDF: " + ("there is no %PDF header" if data else "the file is empty"))
        with calling_pypdf():
            try:
                return PypdfDocument(data, options, budget)
            except NotImplementedError as problem:
                raise UnsupportedEncryptionError("the file is encrypted in a way that pypdf cannot read") from problem


class PypdfDocument:
    def __init__(self, data: bytes, options: Options, budget: Budget) -> None:
        self._options = options
        self._budget = budget
        self._notices: dict[Notice, None] = {}
        self._seen: set[str | None] = set()
        try:
            self._reader = PdfReader(BytesIO(data), strict=True)
        except PdfReadError:
            self._reader = PdfReader(BytesIO(data))
            self._notices[Notice("repaired", "pypdf could open it only leniently")] = None
        reader = self._reader
        reader.strict = False
        self._locked = reader.is_encrypted and not any(map(reader.decrypt, (options.password, "")))

    def metadata(self) -> Metadata:
        with calling_pypdf():
            return read_metadata(self._reader, self._locked)

    def unlock(self) -> None:
        if self._locked:
            given = self._options.password
            raise EncryptedPdfError("the password is wrong" if given else "the file is encrypted and needs a password")

    @cached_property
    def _labels(self) -> dict[int, str]:
        with suppress(CorruptPdfError), calling_pypdf():
            if "/PageLabels" in self._reader.root_object:
                return dict(enumerate(self._reader.page_labels, 1))
        return {}

    def page(self, number: int) -> Page:
        source = self._reader.pages[number - 1]
        try:
            with calling_pypdf() as warned:
                page = read_page(source, self._budget, self._options.include_hidden)
        except CorruptPdfError:
            page = Page(verdict="unreadable", reason="pypdf cannot read the page", confidence=0.0)
        if warned & _LOSSY and page.verdict in ("text", "blank"):
            verdict, confidence = ("partial", IF_DAMAGED) if page.verdict == "text" else ("unreadable", 0.0)
            page = page._replace(verdict=verdict, reason="pypdf skipped damaged content", confidence=confidence)
        return page._replace(label=as_text(self._labels.get(number)) or None, object_id=object_id(source))

    def files(self, page: int | None) -> Iterable[EmbeddedFile]:
        found = []
        try:
            with calling_pypdf():
                for name, stream in embedded_streams(self._reader, page):
                    if (place := object_id(stream)) not in self._seen:
                        self._seen.add(place)
                        media_type = as_text(stream.get("/Subtype"))[1:]
                        found.append(EmbeddedFile(name, self._decoded(stream), media_type, place))
        except CorruptPdfError:
            self._notices[Notice("unreadable_attachment", "the list of files is damaged")] = None
        return found

    def _decoded(self, stream: Any) -> bytes | None:
        try:
            with calling_pypdf() as warned:
                data: bytes = stream.get_data()
        except (CorruptPdfError, LimitExceededError):
            return None
        self._budget.spend_decoded(len(data))
        return None if warned & _LOSSY or len(data) > self._budget.limits.max_stream_bytes else data

    def notices(self) -> Iterable[Notice]:
        return list(self._notices)

    def close(self) -> None:
        self._reader.close()
        self._reader.stream.close()
