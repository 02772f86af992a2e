"""Document properties from the Info dictionary, with XMP for what it leaves out."""

import re
from contextlib import suppress

from ...model.characters import printable
from ...model.dates import iso_date
from ..syntax.file import PdfFile

_INFO_KEYS = {
    "title": "Title", "author": "Author", "subject": "Subject", "keywords": "Keywords",
    "creator": "Creator", "producer": "Producer", "created": "CreationDate", "modified": "ModDate",
}  # fmt: skip
_DC, _XMP, _PDF = "http://purl.org/dc/elements/1.1/", "http://ns.adobe.com/xap/1.0/", "http://ns.adobe.com/pdf/1.3/"
_XMP_KEYS = {
    f"{_DC} title": "title", f"{_DC} creator": "author", f"{_DC} description": "subject", f"{_DC} language": "language",
    f"{_PDF} Keywords": "keywords", f"{_PDF} Producer": "producer", f"{_XMP} CreatorTool": "creator",
    f"{_XMP} CreateDate": "created", f"{_XMP} ModifyDate": "modified",
}  # fmt: skip
_LARGEST_XMP = 1 << 20  # what follows is thumbnails and editing history
_PROPERTY_DEPTH = 2  # below rdf:RDF; deeper properties describe placed pictures, not the document


def read_properties(pdf: PdfFile) -> dict[str, str | None]:
    info = pdf.as_dict(pdf.trailer.get("Info"))
    found = {field: pdf.as_text(info.get(key)).strip() for field, key in _INFO_KEYS.items()}
    found["language"] = pdf.as_text(pdf.catalog.get("Lang")).strip()
    for field in ("created", "modified"):
        found[field] = iso_date(found[field])
    if stream := pdf.as_stream(pdf.catalog.get("Metadata")):
        data = pdf.decode(stream, _LARGEST_XMP)[:_LARGEST_XMP]
        wanted = (b":" + key.split()[1].encode() for key, field in _XMP_KEYS.items() if not found[field])
        may_add = 0 in data[:4] or b"xmlns=" in data or any(name in data for name in wanted)
        for field, text in _read_xmp(data).items() if may_add else ():
            found[field] = found[field] or (iso_date(text) if field in ("created", "modified") else text)
    stated = pdf.as_name(pdf.catalog.get("Version"))
    found["pdf_version"] = max(pdf.version or "", stated if stated and re.fullmatch(r"[0-9]\.[0-9]", stated) else "")
    return {field: text or None for field, text in found.items()}


class _DocumentTypeError(Exception):
    """A DTD can make a small file expand without bound, so XMP that has one is not parsed."""


def _read_xmp(data: bytes) -> dict[str, str]:
    from xml.parsers import expat

    found: dict[str, list[str]] = {}
    path: list[str] = []
    texts: list[str] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        if path or name.endswith(" RDF"):
            path.append(name)
        if len(path) == _PROPERTY_DEPTH:
            found.update({_XMP_KEYS[key]: [value] for key, value in attributes.items() if key in _XMP_KEYS})
        texts.clear()

    def end(_: str) -> None:
        if len(path) > _PROPERTY_DEPTH and path[_PROPERTY_DEPTH] in _XMP_KEYS and (text := "".join(texts).strip()):
            found.setdefault(_XMP_KEYS[path[_PROPERTY_DEPTH]], []).append(text)
        texts.clear()
        del path[-1:]

    def refuse(*_: object) -> None:
        raise _DocumentTypeError

    parser = expat.ParserCreate(namespace_separator=" ")
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = texts.append, refuse
    # Keep what came before a flaw. The last two errors are for unknown encodings.
    with suppress(expat.ExpatError, _DocumentTypeError, ValueError, LookupError):
        parser.Parse(data.lstrip(), True)
    return {
        field: printable("; ".join(each) if field == "author" else each[0]).strip() for field, each in found.items()
    }
