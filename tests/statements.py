"""A table of figures, printed in plain columns: labels on the left, and the rest flush right."""

from typeset import BOLD, LEFT, TOP, flush_right, put, read, width

SIZE, PITCH, GAP, INDENT = 8, 13, 24, 10


def rows_of(source):
    """A line for each row, with bars between its cells. A `>` indents a label."""
    return [line.strip().split("|") for line in source.strip().splitlines()]


def edges_of(rows):
    """The right edge of each column."""
    edges = [LEFT]
    for column in zip(*rows, strict=True):
        edges.append(edges[-1] + GAP + max(width(text, SIZE) for text in column))
    return edges[1:]


def statement(rows, y=TOP, header=1, edges=None):
    rows, content = rows_of(rows) if isinstance(rows, str) else rows, ""
    for number, (label, *values) in enumerate(rows):
        at, font, bare = y - PITCH * number, BOLD if number < header else "Serif", label.lstrip(">")
        content += put(bare, LEFT + INDENT * (len(label) - len(bare)), at, SIZE, font)
        for value, x in zip(values, (edges or edges_of(rows))[1:], strict=True):
            content += flush_right(value, x, at, SIZE, font=font)
    return content


def table_of(rows, *more_pages):
    return read(statement(rows), *more_pages).tables[0]


def values_of(table, number):
    return [list(record.values()) for record in table.to_records(number=number)]
