"""The specimens' structure does not depend on their size, and hardly on their order of drawing or on letter case."""

import random
import re
from difflib import SequenceMatcher
from statistics import fmean

import pytest
from changes import read_line_by_line, read_without_case, scaled

import markitect_pdf
from tools.specimens import golden

SEEDED = random.Random(1)
FACTORS = {pdf: SEEDED.choice([0.5, 4, 8]) for pdf in golden.PDFS}  # powers of two, so that no length is rounded anew


@pytest.mark.parametrize("pdf", golden.PDFS, ids=lambda pdf: pdf.stem)
def test_a_page_of_another_size_gives_the_same_markdown(pdf):
    own = markitect_pdf.read(pdf).markdown
    assert markitect_pdf.read(scaled(pdf, 2)).markdown == own
    assert markitect_pdf.read(scaled(pdf, FACTORS[pdf])).markdown == own


def structure(markdown):
    """Each block and row, by its kind and its letters. Capitals may rank headings, so their levels are left out."""
    lines = [re.sub(r"^#+", "#", line) for line in markdown.splitlines()]
    return [own for line in lines if (own := re.sub(r"<(?!/t[dh])[^>]*>|(?<!^)[^\w|]|_", "", line))]


@pytest.mark.parametrize(("read", "mean", "least"), [(read_line_by_line, 0.97, 0.65), (read_without_case, 0.95, 0.75)])
def test_nearly_the_same_structure(read, mean, least):
    def likeness(pdf):
        return SequenceMatcher(None, structure(markitect_pdf.read(pdf).markdown), structure(read(pdf)), False).ratio()

    alike = {pdf.stem: likeness(pdf) for pdf in golden.PDFS}
    assert {name: share for name, share in alike.items() if share < least} == {}
    assert fmean(alike.values()) >= mean
