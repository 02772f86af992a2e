"""What every framework's mapping needs."""

import logging
import os
import uuid
from collections.abc import Iterable

from .. import Diagnostic, MissingDependencyError, Segment

LOG = logging.getLogger("markitect_pdf")


def missing(package: str) -> MissingDependencyError:
    return MissingDependencyError(f"this integration needs a package: pip install {package}")


def log(name: str, diagnostics: Iterable[Diagnostic]) -> None:
    """The frameworks have no place for warnings about a whole file. A scan must not vanish in silence."""
    for each in diagnostics:
        level = logging.INFO if each.code == "source.pdf.image_resource_signal" else logging.WARNING
        LOG.log(level, "%r: %s", name, each.message)


def document_id(location: str, part: str) -> str:
    """Two copies of a file have equal segment ids, which a store would refuse or merge. Some stores take only UUIDs."""
    return str(uuid.uuid5(uuid.NAMESPACE_URL, f"{os.fsencode(location).hex()}#{part}"))


def page_label(segment: Segment) -> str:
    return segment.provenance.page_label or str(segment.provenance.page)
