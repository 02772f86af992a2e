"""Results that carry a failure as a diagnostic, for callers that must go on after one."""

from typing import Any

from .record import Record
from .result import Diagnostic, Inspection, NormalizedMarkdownDocument


class ReadResult(Record):
    """A document, or the error that took its place."""

    source_path: str | None
    document: NormalizedMarkdownDocument | None
    diagnostics: tuple[Diagnostic, ...]

    @property
    def is_valid(self) -> bool:
        return self.document is not None

    def to_dict(self) -> dict[str, Any]:
        return {"is_valid": self.is_valid, **super().to_dict()}


class InspectResult(Record):
    source_path: str | None
    inspection: Inspection | None
    diagnostics: tuple[Diagnostic, ...]

    @property
    def is_valid(self) -> bool:
        return self.inspection is not None

    def to_dict(self) -> dict[str, Any]:
        return {"is_valid": self.is_valid, **super().to_dict()}
