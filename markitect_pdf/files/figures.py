"""`save_figures`: each figure's picture into a folder, under a name that only the source and its place decide."""

import os
from contextlib import closing, suppress
from pathlib import PurePath
from typing import Unpack

from ..backends.pictures import NoPictureError, Pictures
from ..model.backend import ImageFile, Notice, Page
from ..model.digests import digest_of
from ..model.errors import CorruptPdfError, InternalError, LimitExceededError
from ..model.frozen import replace
from ..model.geometry import Box, rounded
from ..model.options import Keywords, Options
from ..model.parts import Figure
from ..model.record import Record
from ..reading.opening import Opened, typed_errors
from ..reading.reader import SegmentStream
from ..reading.sources import Source, digest_of_file
from .outputs import create, is_plain_file, numbered, writing
from .saving import safe_stem


class SavedFigure(Record):
    path: str | None
    figure: Figure
    reason: str | None = None  # why it has no path


class FigureFolder:
    """Saves the figures of one read as its pages come, and has their blocks link to the files."""

    def __init__(self, folder: str, linked_from: str | None = None) -> None:
        """`linked_from` is the folder of the Markdown. Without it, a link is the file's path."""
        self._folder = folder
        self._linked_from = linked_from
        self.outcomes: dict[tuple[int, Box], tuple[str | None, str | None]] = {}  # a path, or a reason

    def open(self, opened: Opened, options: Options) -> None:
        self._budget, self._pictures = opened.budget, Pictures(opened.data, options)
        self._stem = f"{safe_stem(PurePath(opened.path or '').stem, 'figure')}-{opened.digest[7:15]}"

    def close(self) -> None:
        self._pictures.close()

    def with_files(self, number: int, page: Page) -> Page:
        blocks, notices = list(page.blocks), list(page.notices)
        figures = [(at, block.box) for at, block in enumerate(blocks) if block.kind == "figure" and block.box]
        for count, (at, box) in enumerate(figures, 1):
            try:
                with typed_errors():
                    picture = self._pictures.of(number, box)
            except (NoPictureError, CorruptPdfError, InternalError, LimitExceededError) as reason:
                self.outcomes[number, rounded(box)] = None, str(reason)
                notices.append(Notice("figure_not_saved", str(reason)))
                continue
            self._budget.spend_output(len(picture.data))
            with writing(self._folder):
                path = self._save(f"{self._stem}-p{number}-{count}", picture)
                blocks[at] = blocks[at]._replace(target=self._link(path))
            self.outcomes[number, rounded(box)] = path, None
        return page._replace(blocks=blocks, notices=notices)

    def _save(self, stem: str, picture: ImageFile) -> str:
        """A file with the same bytes is taken for the picture, so that a second run adds nothing."""
        os.makedirs(self._folder, exist_ok=True)
        paths = numbered(os.path.join(self._folder, stem), picture.extension)
        return next(
            path
            for path in paths
            if create(path, picture.data) or (is_plain_file(path) and digest_of_file(path) == digest_of(picture.data))
        )

    def _link(self, path: str) -> str:
        if self._linked_from is not None:
            path = os.path.realpath(path)
            with suppress(ValueError):  # on another drive
                path = os.path.relpath(path, os.path.realpath(self._linked_from))
        link = PurePath(path)
        return "./" * (":" in link.parts[0] and not link.drive) + link.as_posix()  # or it would be read as a scheme


def save_figures(
    source: Source, folder: str | os.PathLike[str], **options: Unpack[Keywords]
) -> tuple[SavedFigure, ...]:
    """Write each figure's picture into `folder`. Nothing that is already there is replaced."""
    checked, files = replace(Options.of(options), structure=True, max_text_bytes=None), FigureFolder(os.fspath(folder))
    with closing(SegmentStream(source, checked, figure_files=files)) as pages:
        outcomes = ((figure, *files.outcomes[figure.page, figure.box]) for figure in pages.figures())
        return tuple([SavedFigure(path, figure, reason) for figure, path, reason in outcomes])
