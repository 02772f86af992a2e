"""Page content for layout tests: prose, rules and tables, placed by coordinates."""

from builder import lines, simple, text

import markitect_pdf

PROSE = [
    "The river rises in the northern hills and runs south through",
    "a wide valley where farms have stood for many generations,",
    "and it reaches the sea at a harbour that never freezes over.",
]
SENTENCE = " ".join(PROSE)


def prose(x=72, y=700, **style):
    return lines(PROSE, x, y, **style)


def stroke(x0, y0, x1, y1):
    return f"{x0} {y0} m {x1} {y1} l S\n"


def thin_fill(x0, y0, x1, y1):
    return f"{min(x0, x1)} {min(y0, y1)} {abs(x1 - x0) or 0.5} {abs(y1 - y0) or 0.5} re f\n"


def grid(xs, ys, draw=stroke):
    return "".join([*(draw(xs[0], y, xs[-1], y) for y in ys), *(draw(x, ys[0], x, ys[-1]) for x in xs)])


def cells(rows, xs, y=600, pitch=20, **style):
    """One line of text for each cell; an empty string leaves the cell out."""
    return "".join(
        text(words, x, y - pitch * n, **style)
        for n, row in enumerate(rows)
        for words, x in zip(row, xs, strict=False)
        if words
    )


def markdown(*contents, **options):
    return markitect_pdf.read(simple(*contents), **options).markdown


def plain(*contents, **options):
    return markitect_pdf.read(simple(*contents), structure=False, **options).text


def pipes(rows):
    written = ["|" + "".join(f" {cell} |" if cell else " |" for cell in row) for row in rows]
    return "\n".join([written[0], "|" + " --- |" * len(rows[0]), *written[1:]])


def outlined_word(x, y, sizes=(60, 52, 64, 56, 48)):
    """A watermark whose letters are curves, on a diagonal."""
    letters = ""
    for at, size in enumerate(sizes):
        left, foot = x + 30 * at, y + 25 * at
        right, top = left + size, foot + size
        letters += f"{left} {foot} m {left} {top} {right} {top} {right} {top} c {right} {foot} l f "
    return f"0.9 g {letters}0 g "
