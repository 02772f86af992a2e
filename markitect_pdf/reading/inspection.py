"""`inspect`: what can be said of a PDF from its metadata and its first pages."""

from typing import Unpack

from ..model.backend import BackendDocument
from ..model.errors import EncryptedPdfError, UnsupportedEncryptionError
from ..model.frozen import replace
from ..model.options import Keywords, Options
from ..model.result import Inspection
from ..quality.diagnostics import Diagnostics
from .opening import open_source, typed_errors
from .sources import Source

_FIRST_PAGES = 3


def _has_text(document: BackendDocument, count: int) -> tuple[bool, str]:
    """Look at the first pages, the middle one and the last, until one has text."""
    reasons = []
    for number in dict.fromkeys([*range(1, min(count, _FIRST_PAGES) + 1), (count + 1) // 2, count] if count else []):
        page = document.page(number)
        if page.verdict in ("text", "ocr_layer", "partial"):
            return True, f"page {number} has text"
        reasons.append(f"page {number} is {page.verdict.replace('_', ' ')}")
    return False, "; ".join(reasons)


def inspect(source: Source, **options: Unpack[Keywords]) -> Inspection:
    """Metadata, page count, encryption and extractability, without a full read. Needs no password."""
    checked = replace(Options.of(options), structure=False)
    opened = open_source(source, checked, recognise=False)
    document, notes, needs_password = opened.document, Diagnostics(checked.strict), False
    try:
        with typed_errors():
            metadata = document.metadata()
            try:
                document.unlock()
                extractable, reason = _has_text(document, metadata.pages or 0)
            except EncryptedPdfError as refusal:
                extractable, reason = False, str(refusal)
                needs_password = not isinstance(refusal, UnsupportedEncryptionError)
            for notice in document.notices():
                notes.add(notice)
    finally:
        document.close()
    return Inspection(
        source_path=opened.path,
        source_digest=opened.digest,
        size=len(opened.data),
        page_count=metadata.pages,
        encrypted=metadata.encrypted,
        needs_password=needs_password,
        extractable=extractable,
        reason=reason,
        metadata=metadata,
        diagnostics=notes.all(),
    )
