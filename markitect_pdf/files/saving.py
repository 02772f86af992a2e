"""`save_attachments`: embedded files into a folder, under names that cannot lead out of it."""

import os
import re
from collections.abc import Iterator
from contextlib import closing
from typing import Unpack

from ..model.backend import EmbeddedFile, Notice
from ..model.options import Keywords, Options
from ..model.record import Record
from ..model.result import SourceAsset
from ..quality.diagnostics import Diagnostics
from ..reading.assets import file_asset
from ..reading.opening import Opened, open_source, typed_errors
from ..reading.sources import Source
from .outputs import create, numbered, writing

_LONGEST_STEM = 200  # bytes: with a number and an extension it stays below every file system's 255
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³])(\.|$)", re.IGNORECASE)
# All of ASCII but letters, digits and `._-` may mean something to a shell or a file system. The rest are invisible.
_UNSAFE = re.compile("[^A-Za-z0-9._\xa1-\U0010ffff-]+|[\xad\u061c\u2000-\u200f\u2028-\u202f\u205f-\u206f]+")


class SavedAttachment(Record):
    path: str | None  # None if the file could not be decoded
    attachment: SourceAsset


def safe_stem(name: str, otherwise: str) -> str:
    stem = _UNSAFE.sub("_", name).encode()[:_LONGEST_STEM].decode(errors="ignore").strip(".-") or otherwise
    return "_" + stem if _WINDOWS_DEVICE.match(stem) else stem


def create_in(folder: str, names: Iterator[str], data: bytes) -> str:
    os.makedirs(folder, exist_ok=True)
    return next(path for name in names if create(path := os.path.join(folder, name), data))


def _embedded(opened: Opened, options: Options) -> Iterator[tuple[int | None, EmbeddedFile]]:
    with typed_errors():
        opened.document.unlock()
        page_count = opened.document.metadata().pages or 0
        opened.budget.require("max_pages", page_count)
        for page in (None, *options.select_pages(page_count)):
            opened.budget.check_clock()
            yield from ((page, file) for file in opened.document.files(page))


def save_attachments(
    source: Source, folder: str | os.PathLike[str], **options: Unpack[Keywords]
) -> tuple[SavedAttachment, ...]:
    """Write each embedded file into `folder`. Nothing that is already there is replaced."""
    checked = Options.of(options)
    opened, notes, place = open_source(source, checked, recognise=False), Diagnostics(checked.strict), os.fspath(folder)
    saved: list[SavedAttachment] = []
    names: dict[tuple[str, str], Iterator[str]] = {}  # so that many files of one name do not each count from 1
    with closing(opened.document):
        for page, file in _embedded(opened, checked):
            asset, path = file_asset(file, page, opened.digest, opened.path), None
            if file.data is None:
                notes.add(Notice("unreadable_attachment", asset.name), page)
            else:
                opened.budget.spend_output(len(file.data))
                name = safe_stem(asset.name[: len(asset.name) - len(asset.extension)], "attachment"), asset.extension
                with writing(place):
                    path = create_in(place, names.setdefault(name, numbered(*name)), file.data)
            saved.append(SavedAttachment(path, asset))
    return tuple(saved)
