"""Tables for tests, sketched as text.

Two spaces part cells, and a character is 6 points wide. `*` before a cell makes it bold, a backtick fixed-width, `^`
larger and `>` ends it where its sketch ends. A line of `-` is a rule, and `|` a vertical rule as high as its line.
Lines are 14 points apart. After `@` at a line's end, a number is its own distance from the line above, and `&` has it
drawn together with that line, one cell after the other.
"""

import re
from textwrap import dedent

from builder import simple, text
from pages import stroke

import markitect_pdf

_CELL = re.compile(r"[^ |]+(?: [^ |]+)*")
_STYLES = {"*": {"font": "F2"}, "`": {"font": "F4"}, "^": {"size": 14}}


def width(words):
    """Of an amount in Helvetica."""
    return sum(2.78 if c in " .,/" else 3.33 if c in "-()" else 5.56 for c in words)


def sketch(source, y=700, x=72):
    drawn, groups, top = "", [], y - 4
    for line in dedent(source).strip("\n").split("\n"):
        if "--" in line and not line.strip("- "):
            drawn += "".join(stroke(x + 6 * m.start(), top, x + 6 * m.end() - 6, top) for m in re.finditer("-+", line))
            continue
        line, _, options = line.partition("@")
        y -= int(options.strip("&") or 14)
        drawn += "".join(stroke(x + 6 * at, top, x + 6 * at, y - 4) for at, c in enumerate(line) if c == "|")
        top = y - 4
        if "&" not in options:
            groups.append([])
        groups[-1] += [(found.start(), -y, _cell(found, x, y)) for found in _CELL.finditer(line)]
    return drawn + "".join(cell for group in groups for *_, cell in sorted(group))


def _cell(found, x, y):
    words = found[0]
    if words[0] == ">":
        return text(words[1:], x + 6 * found.end() - width(words[1:]), y)
    return text(words[words[0] in _STYLES :], x + 6 * found.start(), y, **_STYLES.get(words[0], {}))


def _read(source, more):
    document = markitect_pdf.read(source if isinstance(source, bytes) else simple(sketch(source) + more))
    assert not [each for each in document.diagnostics if each.code.endswith("structure_lost")]
    return document


def tables(source, more=""):
    """Each table as rows of `a|b`. A span follows its text as `<rows,columns>`, and `#` starts a row of the header."""
    found = []
    for table in _read(source, more).tables:
        places = [[""] * len(row) for row in table.rows]
        for cell in table.cells:
            for row in places[cell.row : cell.row + cell.rows]:
                row[cell.column : cell.column + cell.columns] = [None] * cell.columns
            places[cell.row][cell.column] = cell.text + f"<{cell.rows},{cell.columns}>" * (cell.rows * cell.columns > 1)
        rows = ["|".join(each for each in row if each is not None) for row in places]
        found.append(["#" * (at < table.header_rows) + row for at, row in enumerate(rows)])
    return found


def rows(source, more=""):
    (table,) = tables(source, more)
    return table


def is_text(source, more=""):
    """Is there no table, and is every word of the sketch in the text?"""
    document = _read(source, more)
    return not document.tables and all(word in document.text for word in re.findall("[A-Za-z]+", source))


def is_table(source, more=""):
    """Is there one table, and is every word of the sketch in it?"""
    found = tables(source, more)
    return len(found) == 1 and all(word in " ".join(found[0]) for word in re.findall("[A-Za-z]+", source))
