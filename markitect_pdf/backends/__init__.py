"""Backends turn a source into pages of blocks. Each is imported only when it is chosen."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..model.errors import InvalidOptionError, MissingDependencyError
from ..model.options import Backend

ENTRY_POINT_GROUP = "markitect_pdf.backends"


@contextmanager
def needs(feature: str, *requirements: str) -> Iterator[None]:
    """Turn a failed import into an error that gives the install command."""
    try:
        yield
    except ImportError as problem:
        wanted = " ".join(f'"{each}"' for each in requirements)
        raise MissingDependencyError(f"{feature} needs a package: pip install {wanted}") from problem


def find_backend(choice: str | Backend) -> Backend:
    """Our own names come first, so that nothing that is installed can change the default."""
    if not isinstance(choice, str):
        return choice
    if choice == "stdlib":
        from .stdlib import StdlibBackend

        return StdlibBackend()
    if choice == "pypdf":
        with needs("the pypdf backend", "pypdf[crypto]>=7.4"):
            from .pypdf.document import PypdfBackend

        return PypdfBackend()
    return _registered(choice)


def _registered(name: str) -> Backend:
    from importlib.metadata import entry_points

    registered = entry_points(group=ENTRY_POINT_GROUP)
    if name not in registered.names:
        known = ", ".join(sorted({"stdlib", "pypdf", *registered.names}))
        raise InvalidOptionError(f"backend must be one of {known}, or an object, not {name[:40]!a}")
    try:
        backend: Backend = registered[name].load()()
    except ImportError as problem:
        raise MissingDependencyError(f"the backend {name} cannot be imported: {problem}") from problem
    return backend
