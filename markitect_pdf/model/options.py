"""The options of a read, checked once, before the source is opened."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Protocol, TypedDict

from .backend import BackendDocument
from .errors import InvalidOptionError
from .frozen import Frozen, field
from .limits import Budget, Cancel, Limits

Progress = Callable[[int, int], object]
SEGMENTATIONS = ("auto", "single_block", "single_column", "sparse")
OCR_ENGINES = ("rapidocr", "tesseract")


class Backend(Protocol):
    @property
    def name(self) -> str: ...

    def open(self, data: bytes, options: "Options", budget: Budget) -> BackendDocument: ...


class OcrText(NamedTuple):
    """A line or a word that an engine has read."""

    text: str  # in reading order
    box: tuple[int, int, int, int]  # left, top, right and bottom, in pixels
    confidence: float = 1.0
    angle: int = 0  # by which it is turned clockwise: 0, 90, 180 or 270


class OcrEngine(Protocol):
    @property
    def name(self) -> str: ...

    def read(self, image: Any) -> Iterable[OcrText]:
        """The text in a grey Pillow image, line by line."""


def demand(holds: object, name: str, what: str) -> None:
    """Refuse an option by name. Its value is never shown: it may be a password."""
    if not holds:
        raise InvalidOptionError(f"{name} must be {what}")


def demand_count(value: object, name: str, least: int = 1) -> None:
    demand(type(value) is int and value >= least, name, f"a whole number of at least {least}")


def _is_text(value: object) -> bool:
    return isinstance(value, str) and not any(c == "\0" or "\ud800" <= c <= "\udfff" for c in value)


class Ocr(Frozen, kw_only=True):
    """Read pages by OCR: those that need it (`auto`), or all (`always`)."""

    mode: str = "auto"
    engine: str | OcrEngine = "rapidocr"
    language: str | None = None
    segmentation: str = "auto"
    scale: float | None = None
    min_text_length: int = 20
    max_pages: int | None = None
    max_pixels: int = 16_000_000

    def __post_init__(self) -> None:
        demand(self.mode in ("auto", "always"), "ocr.mode", "'auto' or 'always'")
        is_engine = isinstance(getattr(self.engine, "name", 0), str) and callable(getattr(self.engine, "read", 0))
        demand(is_engine or self.engine in OCR_ENGINES, "ocr.engine", "'rapidocr', 'tesseract' or an OcrEngine")
        named = isinstance(self.language, str) and re.fullmatch(r"\w[\w/]*(\+\w[\w/]*)*", self.language, re.ASCII)
        demand(
            named or self.language is None, "ocr.language", "Tesseract language names joined by +, such as 'eng+deu'"
        )
        demand(self.segmentation in SEGMENTATIONS, "ocr.segmentation", "one of " + ", ".join(SEGMENTATIONS))
        if self.scale is not None:
            demand(type(self.scale) in (int, float) and 1 <= self.scale <= 4, "ocr.scale", "a number from 1 to 4")
        demand_count(self.min_text_length, "ocr.min_text_length", 0)
        demand_count(self.max_pixels, "ocr.max_pixels")
        if self.max_pages is not None:
            demand_count(self.max_pages, "ocr.max_pages")


class Keywords(TypedDict, total=False):
    """`Options` as keyword arguments, for type checkers."""

    page_range: str | None
    structure: bool
    formulas: bool
    include_page_breaks: bool
    normalize_whitespace: bool
    page_separator: str | None
    password: str
    include_hidden: bool
    strict: bool
    expected_digest: str | None
    max_text_bytes: int | None
    max_segments: int | None
    limits: Limits
    timeout: float | None
    cancel: Cancel | None
    progress: Progress | None
    backend: str | Backend
    ocr: Ocr | None


class Options(Frozen, kw_only=True):
    """Checked options, as a backend receives them. docs/library.md describes each."""

    page_range: str | None = None
    structure: bool = True
    formulas: bool = True
    include_page_breaks: bool = False
    normalize_whitespace: bool = True
    page_separator: str | None = None
    password: str = field(default="", repr=False)
    include_hidden: bool = False
    strict: bool = False
    expected_digest: str | None = None
    max_text_bytes: int | None = None
    max_segments: int | None = None
    limits: Limits = Limits()
    timeout: float | None = None
    cancel: Cancel | None = None
    progress: Progress | None = None
    backend: str | Backend = "stdlib"
    ocr: Ocr | None = None

    @classmethod
    def of(cls, keywords: Keywords) -> "Options":
        for name in keywords:
            if name not in cls._fields:
                raise InvalidOptionError(f"there is no option {name!r}; use {', '.join(cls._fields)}")
        return cls(**keywords)

    def __post_init__(self) -> None:
        for name in (
            "structure",
            "formulas",
            "include_page_breaks",
            "normalize_whitespace",
            "include_hidden",
            "strict",
        ):
            demand(type(getattr(self, name)) is bool, name, "True or False")
        for name, text in (("page_separator", self.separator), ("password", self.password)):
            demand(_is_text(text), name, "a string of valid Unicode without NUL")
        for name in ("max_text_bytes", "max_segments"):
            if getattr(self, name) is not None:
                demand_count(getattr(self, name), name)
        if (digest := self.expected_digest) is not None:
            spelled = isinstance(digest, str) and re.fullmatch(r"(sha256:)?[0-9a-fA-F]{64}", digest)
            demand(spelled, "expected_digest", "'sha256:' and 64 hexadecimal digits")
        if (timeout := self.timeout) is not None:
            demand(type(timeout) in (int, float) and 0 < timeout < 1e9, "timeout", "a positive number of seconds")
        demand(isinstance(self.limits, Limits), "limits", "a Limits object")
        demand(self.cancel is None or callable(getattr(self.cancel, "is_set", 0)), "cancel", "an object with is_set()")
        demand(self.progress is None or callable(self.progress), "progress", "a function of (done, total)")
        demand(self.ocr is None or isinstance(self.ocr, Ocr), "ocr", "an Ocr object")
        usable = isinstance(self.backend, str) or (hasattr(self.backend, "name") and hasattr(self.backend, "open"))
        demand(usable, "backend", "a name, or an object with `name` and `open`")
        self._ranges()

    @property
    def separator(self) -> str:
        return "\n\n" if self.page_separator is None else self.page_separator

    @property
    def continuous(self) -> bool:
        """Does the text run on over page ends? A quota of bytes is spent page by page, so it keeps them apart too."""
        apart = self.include_page_breaks or self.page_separator is not None or self.max_text_bytes is not None
        return self.structure and not apart

    def _ranges(self) -> list[tuple[int, int | None]]:
        if self.page_range is None:
            return [(1, None)]
        demand(isinstance(self.page_range, str), "page_range", "a string such as '1-3,5' or '7-'")
        ranges = []
        for part in self.page_range.split(","):
            match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:(-)\s*([0-9]{1,9})?\s*)?", part)
            if not match:
                raise InvalidOptionError(f"page_range must look like '1-3,5' or '7-', not {part[:40]!a}")
            first = int(match[1])
            last = int(match[3]) if match[3] else None if match[2] else first
            demand(first >= 1, "page_range", "counted from page 1")
            demand(last is None or first <= last, "page_range", f"in rising order, not {first}-{last}")
            ranges.append((first, last))
        return ranges

    def select_pages(self, page_count: int) -> list[int]:
        """The selected page numbers in document order, once each."""
        selected: set[int] = set()
        for first, last in self._ranges():
            if (highest := last or first) > page_count and self.page_range is not None:
                raise InvalidOptionError(f"page_range names page {highest}, but the last page is {page_count}")
            selected.update(range(first, (last or page_count) + 1))
        return sorted(selected)
