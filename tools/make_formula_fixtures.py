"""Print the sources in fixtures/formulas with TeX, LibreOffice and Chromium.

.venv/bin/python -m tools.make_formula_fixtures             # the PDFs, and the Markdown that is read from them
.venv/bin/python -m tools.make_formula_fixtures --markdown  # only the Markdown; read its diff before committing

Printing needs the packages that tools/round_trip.py names, and libreoffice-writer, libreoffice-math and chromium.
"""

import argparse
import os
import re
import shutil
import tempfile
from html import escape
from pathlib import Path

import markitect_pdf

from .round_trip import FONTS, Author, document, typeset
from .specimens.producers.programs import CHROMIUM_FLAGS, run

FOLDER = Path(__file__).resolve().parent.parent / "fixtures" / "formulas"
TEX_FONTS = "computer-modern", "times", "palatino", "opentype"
RANDOM_FONTS, RANDOM_COUNT = ("tx", "palatino", "opentype"), 150  # each font's place is its seed
BETWEEN = "The text goes on between the formulas, for a line that is long enough to show its column."
FORMULA = (
    '<draw:frame text:anchor-type="as-char"><draw:object><math xmlns="http://www.w3.org/1998/Math/MathML"><semantics>'
    '<mi>x</mi><annotation encoding="StarMath 5.0">{}</annotation></semantics></math></draw:object></draw:frame>'
)


def open_document(paragraphs: list[str]) -> str:
    """Each paragraph has its formulas between dollar signs, in LibreOffice's own notation."""
    spaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in (("office", "office"), ("text", "text"), ("draw", "drawing"))
    )
    body = "".join(
        f"<text:p>{re.sub(r'[$](.*?)[$]', lambda found: FORMULA.format(found[1]), escape(each))}</text:p>"
        f"<text:p/><text:p>{BETWEEN}</text:p><text:p/>"
        for each in paragraphs
    )
    return (
        f'<?xml version="1.0"?><office:document {spaces} office:version="1.3" '
        f'office:mimetype="application/vnd.oasis.opendocument.text">'
        f"<office:body><office:text>{body}</office:text></office:body></office:document>"
    )


def print_all(folder: Path) -> None:
    for seed, font in enumerate(RANDOM_FONTS):
        pdf = typeset(document(Author(seed).cases(RANDOM_COUNT), FONTS[font]), font, folder)
        shutil.move(pdf, FOLDER / "random" / pdf.name)
    for font in TEX_FONTS:
        source = (FOLDER / "tex.tex").read_text(encoding="utf-8")
        typeset(source.replace(r"\input{fonts}", rf"\usepackage{{{FONTS[font]}}}"), font, folder)
    paragraphs = (FOLDER / "libreoffice.txt").read_text(encoding="utf-8").splitlines()
    (folder / "libreoffice.fodt").write_text(open_document(paragraphs), encoding="utf-8")
    office = "soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless", "--convert-to"
    # By way of Word's format, on reading which each formula gets its natural size.
    run(*office, "docx", "libreoffice.fodt", folder=folder)
    run(*office, "pdf", "libreoffice.docx", folder=folder)
    flags = [flag for flag in CHROMIUM_FLAGS if "debugging" not in flag] + ["--no-sandbox"] * (os.geteuid() == 0)
    flags += f"--user-data-dir={folder / 'chromium'}", "--no-pdf-header-footer", "--print-to-pdf=chromium.pdf"
    run("chromium", *flags, (FOLDER / "chromium.html").as_uri(), folder=folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--markdown", action="store_true", help="keep the PDFs as they are")
    if not parser.parse_args().markdown:
        with tempfile.TemporaryDirectory() as scratch:
            print_all(Path(scratch))
            for pdf in Path(scratch).glob("*.pdf"):
                shutil.copy(pdf, FOLDER)
    for pdf in FOLDER.glob("*.pdf"):
        pdf.with_suffix(".md").write_text(markitect_pdf.read(pdf).markdown + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
