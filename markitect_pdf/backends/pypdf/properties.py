"""Metadata and embedded files, from pypdf's objects."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pypdf import PdfReader

from ...model.dates import iso_date
from ...model.errors import CorruptPdfError
from ...model.result import Metadata, OutlineItem
from ...pdf.syntax.security import permissions
from .values import as_dict, as_list, as_text, calling_pypdf, resolved

_INFO_KEYS = {
    "title": "/Title", "author": "/Author", "subject": "/Subject", "keywords": "/Keywords",
    "creator": "/Creator", "producer": "/Producer", "created": "/CreationDate", "modified": "/ModDate",
}  # fmt: skip


def read_metadata(reader: PdfReader, locked: bool) -> Metadata:
    found: dict[str, Any] = {"pdf_version": as_text(reader.pdf_header[5:]), **_encryption(reader)}
    if locked:
        return Metadata(pages=None, **found)
    for part in (_xmp, _info, _outline):
        with suppress(CorruptPdfError), calling_pypdf():  # a damaged part must not cost the pages
            found |= {name: value for name, value in part(reader).items() if value}
    return Metadata(pages=len(reader.pages), **found)


def _encryption(reader: PdfReader) -> dict[str, Any]:
    if not reader.is_encrypted:
        return {}
    lock: Any = reader.trailer["/Encrypt"]
    method = as_dict(as_dict(lock.get("/CF")).get(lock.get("/StmF"))).get("/CFM", "")
    bits = 40 if lock.get("/V") == 1 else 128 if method else lock.get("/Length", 40)
    return {
        "encrypted": True,
        "encryption": {"/AESV2": "AES-128", "/AESV3": "AES-256"}.get(method, f"RC4-{int(bits)}"),
        "permissions": permissions(int(lock["/P"]), int(lock["/R"])),
    }


def _info(reader: PdfReader) -> dict[str, Any]:
    info, catalog = as_dict(reader.metadata), reader.root_object
    found = {name: as_text(info.get(key)) for name, key in _INFO_KEYS.items()}
    return found | {
        "created": iso_date(found["created"]),
        "modified": iso_date(found["modified"]),
        "language": as_text(catalog.get("/Lang")),
        "pdf_version": max(as_text(reader.pdf_header[5:]), as_text(catalog.get("/Version"))[1:]),
    }


def _xmp(reader: PdfReader) -> dict[str, Any]:
    if (xmp := reader.xmp_metadata) is None:
        return {}
    return {
        "title": as_text(next(iter((xmp.dc_title or {}).values()), None)),
        "author": as_text("; ".join(xmp.dc_creator or ())),
        "subject": as_text(next(iter((xmp.dc_description or {}).values()), None)),
        "language": as_text(next(iter(xmp.dc_language or ()), None)),
        "keywords": as_text(xmp.pdf_keywords),
        "creator": as_text(xmp.xmp_creator_tool),
        "producer": as_text(xmp.pdf_producer),
        "created": xmp.xmp_create_date and xmp.xmp_create_date.isoformat(timespec="seconds") + "+00:00",
        "modified": xmp.xmp_modify_date and xmp.xmp_modify_date.isoformat(timespec="seconds") + "+00:00",
    }


def _outline(reader: PdfReader) -> dict[str, Any]:
    def flatten(items: list[Any], level: int) -> Iterator[OutlineItem]:
        for item in items:
            if isinstance(item, list):
                yield from flatten(item, level + 1)
            else:
                index = reader.get_destination_page_number(item)
                yield OutlineItem(" ".join(as_text(item.title).split()), level, None if index is None else index + 1)

    return {"outline": tuple(flatten(reader.outline, 1))}


def embedded_streams(reader: PdfReader, page: int | None) -> Iterator[tuple[str, Any]]:
    """Each with its name. pypdf's own list of attachments has neither pages, object ids nor associated files."""
    found: list[tuple[Any, Any]] = []
    if page is None:
        holders: list[Any] = [reader.root_object]
        nodes, seen = [as_dict(reader.root_object.get("/Names")).get("/EmbeddedFiles")], set()
        while nodes:
            if (node := as_dict(nodes.pop())) and id(node) not in seen:
                seen.add(id(node))
                names = as_list(node.get("/Names"))
                found += zip(names[::2], names[1::2], strict=False)
                nodes += reversed(as_list(node.get("/Kids")))
    else:
        holders = [reader.pages[page - 1], *as_list(reader.pages[page - 1].get("/Annots"))]
    for holder in map(as_dict, holders):
        associated = resolved(holder.get("/AF"))
        found += [(None, each) for each in [holder.get("/FS"), *(as_list(associated) or [associated])]]
    for key, source in found:
        entries = as_dict(source)
        streams = as_dict(entries.get("/EF"))
        if hasattr(stream := as_dict(streams.get("/UF")) or as_dict(streams.get("/F")), "get_data"):
            yield as_text(entries.get("/UF")) or as_text(entries.get("/F")) or as_text(key), stream
