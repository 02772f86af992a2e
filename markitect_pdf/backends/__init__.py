"""Backends turn a source into pages of blocks."""

from ..model.backend import Backend
from ..model.errors import InvalidOptionError


def find_backend(choice: str | Backend) -> Backend:
    if not isinstance(choice, str):
        return choice
    if choice == "stdlib":
        from .stdlib import StdlibBackend

        return StdlibBackend()
    raise InvalidOptionError(f"backend must be 'stdlib' or an object, not {choice[:40]!a}")
