"""The measure of what belongs together: a value and its label, a card's text and its title."""

from itertools import groupby, pairwise

from ..truth import key, opening
from .matching import Check, Checks
from .reading import Found, Reading
from .tables import neighbours


def as_read(found: Found) -> str:
    """Its letters and digits, with a bar wherever a table's row starts or ends."""
    rows = (key("".join(cell[-1] for cell in row)) for _, row in groupby(found.cells, key=lambda cell: cell[0]))
    return f"|{'|'.join(rows)}|" if found.cells else found.key


def pairs(truth: dict, reading: Reading) -> Checks:
    """Nothing stands between the two, in the text or down a column. The label comes first, unless printed second."""
    text = "".join(map(as_read, reading.blocks))
    columns = " ".join(pair.replace(" above ", "") for found in reading.blocks for pair in neighbours(found.cells))
    figures = " ".join(found.key for found in reading.kinds if found.kind == "figure")
    for above, block in pairwise([{"text": ""}, *truth["blocks"]]):
        if label := key(block.get("label", "")):
            value = opening(block["text"])
            forms = [label + value] if key(above["text"]) == label else [label + value, value + label]
            if any(form in figures for form in forms):
                miss = "taken into a figure"
            else:
                miss = f"{block['role']} torn from its label" * all(form not in f"{text} {columns}" for form in forms)
            yield Check(miss, f"{block['label']}: {block['text']}")
