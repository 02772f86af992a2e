"""The committed specimens, and the Markdown that each is expected to give."""

from collections.abc import Iterator
from pathlib import Path

from markitect_pdf import read

FOLDER = Path(__file__).resolve().parents[2] / "fixtures" / "specimens"
PDFS = sorted(FOLDER.glob("*.pdf"))


def markdown_of(pdf: Path) -> str:
    return read(pdf).markdown + "\n"


def stored_for(pdf: Path) -> str | None:
    path = pdf.with_suffix(".md")
    return path.read_text(encoding="utf-8") if path.exists() else None


def refresh() -> Iterator[Path]:
    """Yields the files that changed."""
    for pdf in PDFS:
        if (markdown := markdown_of(pdf)) != stored_for(pdf):
            pdf.with_suffix(".md").write_text(markdown, encoding="utf-8", newline="\n")
            yield pdf.with_suffix(".md")
