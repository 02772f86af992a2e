"""pypdf's objects, exceptions and log, in this package's terms."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from threading import get_ident
from typing import Any

from pypdf import errors

from ...model.characters import printable
from ...model.errors import CorruptPdfError, LimitExceededError, MissingDependencyError, PdfError


def resolved(value: Any) -> Any:
    return value.get_object() if hasattr(value, "get_object") else value


def as_dict(value: Any) -> dict[str, Any]:
    return found if isinstance(found := resolved(value), dict) else {}


def as_list(value: Any) -> list[Any]:
    return found if isinstance(found := resolved(value), list) else []


def as_text(value: Any) -> str:
    return printable(str(found)).strip() if isinstance(found := resolved(value), str) else ""


def object_id(value: Any) -> str | None:
    ref = getattr(value, "indirect_reference", None)
    return None if ref is None else f"{ref.idnum} {ref.generation}"


class _Listener(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._thread = get_ident()
        self.modules: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if get_ident() == self._thread:
            self.modules.add(record.name)


@contextmanager
def calling_pypdf() -> Iterator[set[str]]:
    """Gives the names of pypdf's modules that warn meanwhile. Its wording quotes the file, so none of it is kept."""
    listener, log = _Listener(), logging.getLogger("pypdf")
    log.addHandler(listener)
    try:
        yield listener.modules
    except (PdfError, MemoryError):
        raise
    except errors.LimitReachedError as problem:
        raise LimitExceededError("the file exceeds a limit of pypdf's own, which Limits cannot raise") from problem
    except errors.DependencyError as problem:
        raise MissingDependencyError('pypdf needs more packages for this file: pip install "pypdf[full]"') from problem
    except Exception as problem:  # on a damaged file pypdf raises any of the builtin errors too
        raise CorruptPdfError("the file is damaged, and pypdf cannot read it") from problem
    finally:
        log.removeHandler(listener)
