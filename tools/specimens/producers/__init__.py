"""For each producer, a writer of its source format and the program that prints a batch of such sources."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..model import Document
from . import calc, frames, impress, latex, programs, web, writer


class Producer(NamedTuple):
    suffix: str
    write: Callable[[Document], str]
    print: Callable[[dict[Path, Document]], None]  # leaves a PDF beside each source


def presentation(document: Document) -> str:
    return (impress if document.kind == "slides" else frames).write(document)


PRODUCERS = {
    "chromium": Producer(".html", web.write, programs.chromium),
    "writer": Producer(".fodt", writer.write, programs.libreoffice),
    "calc": Producer(".fods", calc.write, programs.libreoffice),
    "impress": Producer(".fodp", presentation, programs.libreoffice),
    "latex": Producer(".tex", latex.write, programs.pdflatex),
}
