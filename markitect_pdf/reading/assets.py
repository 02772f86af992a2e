"""Embedded files and image signals as `SourceAsset`s."""

import re

from ..model.backend import EmbeddedFile
from ..model.characters import printable
from ..model.digests import digest_of
from ..model.result import SourceAsset

ADAPTER_ID = "source.pdf"
# Our own table: `mimetypes` answers differently from host to host.
_MEDIA_TYPES = {
    ".csv": "text/csv", ".gif": "image/gif", ".htm": "text/html", ".html": "text/html", ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg", ".json": "application/json", ".md": "text/markdown", ".pdf": "application/pdf",
    ".png": "image/png", ".svg": "image/svg+xml", ".txt": "text/plain", ".xml": "application/xml",
    ".zip": "application/zip",
    ".docx": "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}  # fmt: skip
_UNKNOWN_TYPE = "application/octet-stream"


def _metadata(role: str, page: int | None, object_id: str | None) -> dict[str, str | int | None]:
    return {"source_adapter": ADAPTER_ID, "source_role": role, "page": page, "pdf_object": object_id}


def file_asset(file: EmbeddedFile, page: int | None, source_digest: str, source_path: str | None) -> SourceAsset:
    """`name` is the PDF's own word, less any folders. It is not safe as a path."""
    name = re.split(r"[/\\]", " ".join(printable(file.name).split()))[-1][-255:] or "attachment"
    extension = found[0].lower() if (found := re.search(r"(?<=.)\.[A-Za-z0-9]{1,12}$", name)) else ""
    stated = (
        re.fullmatch(r"[\w.+-]{1,80}/[\w.+-]{1,120}", file.media_type, re.ASCII) and file.media_type != _UNKNOWN_TYPE
    )
    digest = None if file.data is None else digest_of(file.data)
    place = file.object_id.replace(" ", "-") if file.object_id else digest
    return SourceAsset(
        uri=f"pdf:{source_digest}/embedded/{place}",
        path=source_path,
        name=name,
        media_type=file.media_type.lower() if stated else _MEDIA_TYPES.get(extension, _UNKNOWN_TYPE),
        extension=extension,
        size=None if file.data is None else len(file.data),
        digest=digest,
        metadata=_metadata("embedded-file", page, file.object_id),
    )


def image_signal(object_id: str | None, page: int, source_digest: str, source_path: str | None) -> SourceAsset:
    name = f"page-{page}-image-{object_id.replace(' ', '-') if object_id else 'inline'}"
    uri = f"pdf:{source_digest}/image/{name}"
    metadata = _metadata("image-signal", page, object_id)
    return SourceAsset(uri, source_path, name, "image/*", "", None, digest_of(uri.encode()), metadata)
