"""Notices to diagnostics: one for each kind, with the pages that it concerns."""

from collections.abc import Collection, Iterable
from itertools import groupby

from ..model.backend import Notice
from ..model.characters import printable
from ..model.errors import CorruptPdfError, InternalError, LimitExceededError, OutputError, PdfError
from ..model.result import Diagnostic

_LONGEST_MESSAGE, _LONGEST_PAGE_LIST, _MOST_DETAILS = 1024, 400, 8
_MESSAGES = {
    "repaired": "the file is damaged and was repaired",
    "unreadable_pages": "pages could not be read",
    "partial_pages": "pages were only partly read",
    "internal_error": "a fault in the extractor cost pages; please report it",
    "structure_lost": "a fault in layout cost pages some or all of their structure; please report it",
    "doubtful_table": "a table may have text in the wrong cells",
    "doubtful_outline": "text may stand under the wrong headings",
    "unreadable_formula": "a formula could not be written as LaTeX, and is kept as its characters",
    "empty_pages": "pages have no text",
    "no_text": "no text was found on any selected page",
    "needs_ocr": "pages show text that could not be read, and need OCR",
    "ocr_doubtful": "text that was read by OCR may be wrong",
    "ocr_dropped": "a poor OCR result was dropped, and the pages keep their own text",
    "unmapped_glyphs": "some glyphs have no known character, and came out as U+FFFD or as private-use codes",
    "guessed_text": "some characters are guessed from their codes, because the font does not name them",
    "hidden_text": "text that a reader cannot see was set aside",
    "placeholder_page": "the pages may be a placeholder, not the content",
    "unreadable_attachment": "an embedded file could not be decoded",
    "image_resource_signal": "pages have figures, whose content is not in the text",
    "figure_not_saved": "a figure has no file",
    "pages_merged": "pages were merged into the last segment, to stay within max_segments",
    "text_truncated": "text was cut, to stay within max_text_bytes",
}
# What `strict` raises in place of a warning.
_REFUSALS: dict[str, type[PdfError]] = {
    **dict.fromkeys(("repaired", "unreadable_pages", "partial_pages", "unreadable_attachment"), CorruptPdfError),
    **dict.fromkeys(("internal_error", "structure_lost"), InternalError),
    "figure_not_saved": OutputError,
    "text_truncated": LimitExceededError,
}


def _page_list(pages: Iterable[int]) -> str:
    """Such as `3, 5-9`."""
    stretches = ([page for _, page in group] for _, group in groupby(enumerate(pages), lambda pair: pair[1] - pair[0]))
    text = ", ".join(f"{each[0]}-{each[-1]}" if len(each) > 1 else str(each[0]) for each in stretches)
    return text if len(text) <= _LONGEST_PAGE_LIST else text[:_LONGEST_PAGE_LIST].rpartition(",")[0] + ", ..."


def named_pages(pages: Collection[int]) -> str:
    """Such as `page 3` or `pages 3, 5-9`."""
    return f"page{'s' * (len(pages) > 1)} {_page_list(sorted(pages))}"


def failure(error: PdfError) -> Diagnostic:
    return Diagnostic("error", error.code, str(error)[:_LONGEST_MESSAGE])


class Diagnostics:
    def __init__(self, strict: bool) -> None:
        self._strict = strict
        self._kinds: dict[str, tuple[dict[str, None], set[int]]] = {}

    def add(self, notice: Notice, page: int | None = None) -> None:
        details, pages = self._kinds.setdefault(notice.kind, ({}, set()))
        if notice.detail and (page is None or len(details) < _MOST_DETAILS):
            details[notice.detail] = None
        if page is not None:
            pages.add(page)
        if self._strict and notice.kind in _REFUSALS:
            raise _REFUSALS[notice.kind](f"strict refuses this result: {self._diagnostic(notice.kind).message}")

    def __contains__(self, kind: str) -> bool:
        return kind in self._kinds

    def concerns(self, kind: str, page: int) -> bool:
        return kind in self._kinds and page in self._kinds[kind][1]

    def _diagnostic(self, kind: str) -> Diagnostic:
        details, pages = self._kinds[kind]
        where = f" ({named_pages(pages)})" if pages else ""
        # What concerns the whole file is found in an order that depends on `jobs`.
        told = details if pages else sorted(details)[:_MOST_DETAILS]
        why = ": " + " ".join(printable("; ".join(told)).split()) if told else ""
        message = _MESSAGES.get(kind, kind.replace("_", " ")) + where + why
        return Diagnostic("warning", f"source.pdf.{kind}", message[:_LONGEST_MESSAGE], tuple(sorted(pages)))

    def all(self) -> tuple[Diagnostic, ...]:
        rank = {kind: at for at, kind in enumerate(_MESSAGES)}
        return tuple(map(self._diagnostic, sorted(self._kinds, key=lambda kind: rank.get(kind, len(rank)))))
