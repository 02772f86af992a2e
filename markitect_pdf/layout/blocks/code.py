"""Code: lines in a fixed-width font, with their indentation taken from where they start."""

from itertools import pairwise

from ...model.blocks import TextLine
from ..draft import Draft
from .paragraphs import Row

_CODE_GAP = 3.2  # em between baselines: one or two empty lines inside a listing


def listings(rows: list[Row]) -> list[tuple[int, int]]:
    """Stretches of lines in a fixed-width font. One such line counts if it stands apart, and is no web address."""
    found: list[tuple[int, int]] = []
    for at in [at for at, row in enumerate(rows) if row.mono]:
        goes_on = found and found[-1][1] == at and rows[at].y - rows[at - 1].y < _CODE_GAP * rows[at].size
        found.append((found.pop()[0] if goes_on else at, at + 1))
    return [
        (first, end)
        for first, end in found
        if (end - first > 1 or not first or rows[first].y - rows[first - 1].y > 1.5 * rows[first].size)
        and "://" not in rows[first].text[:12]
    ]


def listing_lines(draft: Draft) -> list[TextLine]:
    rows, lines = draft.rows, []
    left = min([row.x0 for row in rows])
    widest = max([run for row in rows for run in row.phrases[0].runs], key=lambda run: len(run.text))
    cell = max((widest.x1 - widest.x0) / len(widest.text.strip(" ")), 0.3 * widest.size)
    pitch = min([b.y - a.y for a, b in pairwise(rows)], default=0)
    for at, row in enumerate(rows):
        if at and row.y - rows[at - 1].y > 1.6 * min(pitch, 1.4 * row.size):
            lines.append(TextLine(""))
        line = draft.frame.compose(row.phrases, indent=True)
        lines.append(TextLine(" " * min(200, round((row.x0 - left) / cell)) + line.text.replace("\xad", "-"), line.box))
    return lines
