"""Which gutters part columns. A page is drawn in parts, and each line starts with a name that shows its place."""

import re

from typeset import Row, cases, column, document, printed, put, styled

from markitect_pdf.cli import main

LINE = "runs through a wide valley and on"
RIGHT = 280


def lines(name, count, words=LINE):
    return [f"{name}{n} {words}".strip() for n in range(1, count + 1)]


def part(name, count, x=72, y=600, words=LINE, **style):
    return column(styled(lines(name, count, words), **style), x=x, y=y)


def in_turns(*parts, step=1):
    """The parts drawn `step` lines at a time."""
    rows = [each.splitlines() for each in parts]
    return "\n".join(row for at in range(0, max(map(len, rows)), step) for each in rows for row in each[at : at + step])


def order(page):
    """The names of the parts as they are read; `ab` for lines that hold both."""
    names = ["".join(word[0] for word in line.split() if word[1:].isdigit()) for line in printed(page)]
    return " ".join(name for at, name in enumerate(names) if (name and names[at - 1 : at] != [name]) or not at)


def orders(table):
    return cases(("page", "expected"), table)


WORDS, FIGURES = "harbour", "4.50"


@orders(
    {
        "prose": (part("a", 2) + part("b", 2, RIGHT), "a b"),
        "one line beside prose": (part("a", 4) + part("b", 1, RIGHT), "a b"),
        "one line beside little prose": (part("a", 3) + part("b", 1, RIGHT), "ab a"),
        "cells beside prose": (part("a", 4) + part("b", 4, RIGHT, words=WORDS), "ab"),
        "lists of words": (part("a", 6, words=WORDS) + part("b", 6, RIGHT, words=WORDS), "a b"),
        "two short blocks of words": (part("a", 4, words=WORDS) + part("b", 4, RIGHT, words=WORDS), "a b"),
        "words and figures": (part("a", 7, words=FIGURES) + part("b", 6, RIGHT, words=WORDS), "ab a"),
        "prose and long figures": (part("a", 7) + part("b", 6, RIGHT, words="1,234,567.00 1,234,567.00"), "ab a"),
        "figures at a pitch of their own": (part("a", 9) + part("b", 6, RIGHT, 596, FIGURES), "a b"),
        "two short lines at a pitch of their own": (part("a", 2, words=WORDS) + part("b", 2, RIGHT, 597, WORDS), "ab"),
        "a label in the middle of its lines": (part("a", 1, y=585, words=WORDS) + part("b", 4, RIGHT), "b ab b"),
        "a line beside a list, at its own height": (part("a", 1, y=561, words=WORDS) + part("b", 4, RIGHT), "a b"),
        "one row": (part("a", 1) + put("x", 20) + part("b", 1, RIGHT) + put("y", 500), "ab"),
        "a narrow gutter in prose": (part("a", 4) + part("b", 4, 240), "a b"),
        "a narrow gap between words": (part("a", 6, words=WORDS) + part("b", 6, 124.5, words=WORDS), "ab"),
        "prose with a header drawn last": (part("a", 2) + part("b", 3, RIGHT) + part("a", 1, y=576), "a b"),
        "the second column half a line higher": (part("a", 4) + part("b", 4, RIGHT, 606), "a b"),
        "a narrow gutter beside larger type": (part("a", 4) + part("b", 4, 240, size=16, down=12), "a b"),
        "each side on two baselines of one row": (
            part("a", 1) + part("a", 1, y=597) + part("b", 1, RIGHT) + part("b", 1, RIGHT, 597),
            "ab",
        ),
        "a line under the foot of the first column": (
            part("a", 4) + part("b", 2, RIGHT) + part("c", 1, RIGHT, 500),
            "a b c",
        ),
        "only the right column starts its lines higher": (part("b", 4, RIGHT, 603) + part("a", 4), "a b"),
        "text set diagonally": (part("b", 3, RIGHT) + part("a", 3, y=540), "b a"),
        "a word space": (part("a", 4) + part("b", 4, 237), "ab"),
    }
)
def test_sides_that_are_drawn_apart(page, expected):
    assert order(page) == expected


@orders(
    {
        "prose": (in_turns(part("a", 6), part("b", 6, RIGHT)), "a b"),
        "two rows of prose": (in_turns(part("a", 2), part("b", 2, RIGHT)), "ab"),
        "airy rows of prose": (in_turns(part("a", 6, down=20), part("b", 6, RIGHT, down=20)), "ab"),
        "cells of several lines": (in_turns(part("a", 9), part("b", 9, RIGHT), step=3), "ab"),
        "paragraphs at their own heights": (in_turns(part("a", 9), part("b", 9, RIGHT, 582), step=3), "a b"),
        "airy on the left": (in_turns(part("a", 5, down=24), part("b", 5, RIGHT)), "ab b ab b ab a"),
        "airy on the right": (in_turns(part("a", 5), part("b", 5, RIGHT, down=24)), "ab a ab a ab b"),
        "mostly cells on the right": (
            in_turns(part("a", 12), part("b", 3, RIGHT) + part("b", 9, RIGHT, 564, "harbour wall")),
            "ab",
        ),
        "prose and cells": (in_turns(part("a", 8), part("b", 8, RIGHT, words=WORDS)), "ab"),
    }
)
def test_sides_that_are_drawn_in_turns(page, expected):
    assert order(page) == expected


def across(*parts):
    """The parts drawn line by line from the top, as a scan is read."""
    rows = [row for each in parts for row in each.splitlines()]
    places = [[float(each) for each in re.search(r"(\S+) (\S+) Td", row).groups()] for row in rows]
    return "\n".join(row for _, row in sorted(zip([(-y, x) for x, y in places], rows, strict=True))) + "\n"


def lone(name, count, x=72, y=600, down=12):
    """Lines that start with a capital, so that no sentence seems to run on."""
    return column(
        styled([f"Then {line}." for line in lines(name, count, "runs through a wide valley")], down=down), x=x, y=y
    )


@orders(
    {
        "lines that start with capitals": (across(lone("a", 6), lone("b", 6, RIGHT)), "a b"),
        "short lines among the prose": (
            across(column(*[[*lines("a", 2), "a3 ends."]] * 3), column(*[["b3 ends.", *lines("b", 2)]] * 3, x=RIGHT)),
            "a b",
        ),
        "a sidebar with headings": (
            across(
                column(lines("a", 3, WORDS), Row("a4 Skills", size=14), lines("a", 3, WORDS)),
                part("b", 7, 150, 596),
            ),
            "a b",
        ),
        "two addresses": (across(part("a", 4, words="Mill Lane"), part("b", 4, RIGHT, words="Pier Road")), "a b"),
        "a table whose last column is wide": (
            across(
                part("a", 8),
                "".join(put("-", 260, 600 - 12 * n) for n in range(8)),
                part("b", 8, 320, words="Is The Same In Every Row"),
            ),
            "ab",
        ),
        "titles over their columns": (
            across(
                part("a", 1, y=650, words=WORDS, size=16),
                part("b", 1, RIGHT, 650, WORDS, size=16),
                part("a", 6),
                part("b", 6, RIGHT),
            ),
            "a b",
        ),
        "text that wraps around a box": (
            across(part("a", 4), part("b", 4, RIGHT), part("c", 3, y=552, words=LINE * 2)),
            "a c b",
        ),
    }
)
def test_a_page_that_is_drawn_line_by_line_is_read_by_its_geometry(page, expected):
    assert order(page) == expected


def pairs(labels, value="4.50", y=600, pitch=12):
    return "".join(put(label, RIGHT, y - pitch * n) + put(value, 400, y - pitch * n) for n, label in enumerate(labels))


@orders(
    {
        "labels with colons": (part("a", 3, words=WORDS) + pairs(["b1 Number:", "b2 Date:", "b3 Due:"], "soon"), "a b"),
        "totals": (part("a", 3, words=WORDS) + pairs(["b1 Goods", "b2 Taxes", "b3 Total"], pitch=14), "a b"),
        "a table's last columns": (part("a", 3, words=WORDS) + pairs(["b1 Goods", "b2 Taxes", "b3 Total"]), "ab"),
        "words with no colon, at their own pitch": (
            part("a", 3, words=WORDS) + pairs(["b1 Goods", "b2 Taxes", "b3 Total"], "soon", pitch=12.7),
            "ab",
        ),
        "totals under a table's rows": (
            in_turns(part("a", 3, words=WORDS), part("b", 3, RIGHT, words="Date:\t\tsoon")),
            "ab",
        ),
        "figures for labels": (part("a", 3, words=WORDS) + pairs(["b1 1:", "b2 2:", "b3 3:"]), "ab"),
        "totals with no colon, nearly in step": (
            part("a", 3, words=WORDS) + pairs(["b1 Goods", "b2 Taxes", "b3 Total", "b4 Paid"], pitch=13),
            "a b",
        ),
        "figures on the left": (part("a", 3, words=FIGURES) + pairs(["b1 Number:", "b2 Date:", "b3 Due:"]), "ab"),
        "one line on the left": (part("a", 1, words=WORDS) + pairs(["b1 Number:", "b2 Date:", "b3 Due:"]), "ab b"),
    }
)
def test_text_beside_labels_and_values(page, expected):
    assert order(page) == expected


def two(left, right, y=600, count=4):
    return part(left, count, y=y) + part(right, count, RIGHT, y)


@orders(
    {
        "drawn in rows": (two("a", "b") + two("c", "d", 500), "a b c d"),
        "drawn in columns": (
            part("a", 4) + part("c", 4, y=500) + part("b", 4, RIGHT) + part("d", 4, RIGHT, 500),
            "a c b d",
        ),
        "painted across, with little white": (
            in_turns(part("a", 6), part("b", 6, RIGHT))
            + "\n"
            + in_turns(part("c", 6, y=514), part("d", 6, RIGHT, 514)),
            "a c b d",
        ),
        "painted across, with much white": (
            in_turns(part("a", 6), part("b", 6, RIGHT))
            + "\n"
            + in_turns(part("c", 6, y=490), part("d", 6, RIGHT, 490)),
            "a b c d",
        ),
        "a header on the right": (part("h", 1, RIGHT, 760) + two("a", "b", 700), "h a b"),
        "a header on both sides, drawn last": (two("a", "b", 700) + two("h", "i", 760, 1), "hi a b"),
        "a header over columns that are painted across": (
            two("h", "i", 760, 1) + in_turns(part("a", 6, y=735), part("b", 6, RIGHT, 735)),
            "hi a b",
        ),
        "a heading at the top of the second column": (
            part("a", 4, y=700) + part("h", 1, RIGHT, 760) + part("b", 4, RIGHT, 700),
            "a h b",
        ),
        "a caption on the right": (part("h", 1, RIGHT, 660) + two("a", "b"), "h a b"),
        "a first column that starts higher": (part("h", 1, y=660) + two("a", "b"), "h a b"),
        "a footer": (part("a", 4, y=130) + part("f", 1, y=40) + part("b", 4, RIGHT, 130), "a b f"),
        "a footer under columns that are painted across": (
            part("f", 1, y=45) + in_turns(part("a", 6, y=130), part("b", 6, RIGHT, 130)),
            "a b f",
        ),
        "a last line far above the foot": (part("a", 4) + part("c", 1, y=400) + part("b", 4, RIGHT), "a c b"),
        "several lines at the foot": (part("a", 4, y=160) + part("c", 4, y=80) + part("b", 4, RIGHT, 160), "a c b"),
        "a footer of many lines": (part("a", 4, y=200) + part("c", 3, y=80) + part("b", 4, RIGHT, 200), "a c b"),
        "a first column that starts higher, by one line": (
            part("a", 1, y=660) + part("c", 4) + part("b", 1, RIGHT, 660) + part("d", 4, RIGHT),
            "a c b d",
        ),
        "a heading high in the second column, far from the margin": (
            part("a", 4) + part("h", 1, RIGHT, 660) + part("b", 4, RIGHT),
            "a h b",
        ),
        "a caption on the right, drawn last": (two("a", "b") + part("h", 2, RIGHT, 660), "h a b"),
        "a second column that goes on alone": (two("a", "b") + part("c", 4, RIGHT, 500), "a b c"),
        "a heading on each side, far from the margin": (
            part("h", 1, y=660) + part("a", 4) + part("b", 4, RIGHT) + part("i", 1, RIGHT, 660),
            "h a i b",
        ),
        "lines at the foot of the first column": (
            part("a", 4, y=160) + part("c", 3, y=80) + part("b", 4, RIGHT, 160),
            "a c b",
        ),
        "a heading in the margin over the second column": (
            part("a", 4, y=700) + part("h", 1, RIGHT, 760) + part("b", 4, RIGHT, 700) + part("c", 1, y=652),
            "a c h b",
        ),
        "drawn in rows, with just enough white": (two("a", "b") + two("c", "d", 540), "a b c d"),
        "several lines at the top": (
            part("a", 3, y=760) + part("c", 4, y=690) + part("d", 4, RIGHT, 690) + part("b", 3, RIGHT, 760),
            "a c b d",
        ),
    }
)
def test_white_across_both_columns(page, expected):
    assert order(page) == expected


@orders(
    {
        "three columns": (two("a", "b") + part("c", 4, 460, size=8, down=12), "a b c"),
        "under a wide line": (part("w", 1, y=612, words=LINE * 2) + two("a", "b"), "w a b"),
        "under a wide line with a number at its end": (
            part("w", 1, y=612, words=LINE * 2) + put("n1", 450, 612) + two("a", "b"),
            "wn a b",
        ),
        "over a wide line with a number at its start": (
            two("a", "b") + put("n1", 40, 552) + part("w", 1, y=552, words=LINE * 2),
            "a b nw",
        ),
        "a line that fills the gutter but for a little": (
            column(lines("a", 2), f"a3 {LINE} on and on", lines("a", 2)) + part("b", 5, 286),
            "a b",
        ),
        "an outdent far into the gutter": (
            part("a", 5) + column(lines("b", 2), Row(f"b3 {LINE}", indent=-38), lines("b", 2), x=RIGHT),
            "a b",
        ),
        "the same gutter again": (
            two("a", "b") + part("w", 1, y=540, words=LINE * 2) + two("c", "d", 516),
            "a b w c d",
        ),
        "a long line in the first column": (
            column(lines("a", 2), f"a3 {LINE} and on", lines("a", 2)) + part("b", 5, RIGHT),
            "a b",
        ),
        "an outdent in the second column": (
            part("a", 5) + column(lines("b", 2), Row(f"b3 {LINE}", indent=-15), lines("b", 2), x=RIGHT),
            "a b",
        ),
    }
)
def test_a_gutter_runs_until_text_blocks_it(page, expected):
    assert order(page) == expected


def wrapped(last=LINE, first=f"c1 {LINE * 2}", size=10, y=552):
    """Text that runs beside a box and then under it. The box is drawn last."""
    return (
        column(lines("a", 3), f"a4 {last}")
        + column(styled([first, *lines("c", 2, LINE * 2)], size=size), y=y)
        + part("b", 4, RIGHT)
    )


@orders(
    {
        "in mid-sentence": (wrapped(), "a c b"),
        "after a sentence": (wrapped(f"{LINE}."), "a b c"),
        "a short line in small letters": (
            column(lines("a", 2), "a3 on", "a4 and")
            + put("c1 so", y=552)
            + part("c", 2, y=540, words=LINE * 2)
            + part("b", 5, RIGHT),
            "a c b",
        ),
        "in another size": (wrapped(size=12), "a b c"),
        "far below": (wrapped(y=500), "a b c"),
    }
)
def test_text_that_wraps_around_a_box_is_read_in_one_go(page, expected):
    assert order(page) == expected


SHORT = "runs through a valley"


@orders(
    {
        "into the third column": (
            part("a", 4, 30, words=SHORT) + part("c", 4, 400, words=SHORT) + part("b", 4, 215, words=SHORT),
            "a c b",
        ),
        "lists of words do not": (
            part("a", 6, 30, words=WORDS) + part("c", 6, 400, words=WORDS) + part("b", 6, 215, words=WORDS),
            "a b c",
        ),
    }
)
def test_text_flows_past_a_box_between_its_columns(page, expected):
    assert order(page) == expected


@cases(
    ("line", "expected"),
    {
        "drawn next": (lambda columns: put("l1 ends.", y=612) + columns, "w l b a"),
        "drawn last": (lambda columns: columns + put("l1 ends.", y=612), "w l b a"),
        "in another size": (lambda columns: put("l1 ends.", y=612, size=8) + columns, "w b l a"),
        "indented": (lambda columns: put("l1 ends.", 100, 612) + columns, "w b l a"),
    },
)
def test_a_paragraph_s_short_last_line_is_no_part_of_the_columns_under_it(line, expected):
    """On a Hebrew page the right column comes first, which shows where the line went."""
    hebrew = "םויה ריחמה " * 3
    columns = part("a", 4, y=595, words=hebrew) + part("b", 4, RIGHT, 595, hebrew)
    assert order(put(f"w1 {hebrew * 2}", y=624) + line(columns)) == expected


def test_the_view_explains_gutters_and_notes(tmp_path):
    source, view = tmp_path / "columns.pdf", tmp_path / "columns.html"
    source.write_bytes(document(part("a", 4) + put("1 Measured at the pier.", y=520, size=7) + part("b", 4, RIGHT)))
    assert main(["view", str(source), "--explain", "-o", str(view)]) == 0
    assert re.search(r'class="gutter"><title>[^<]+ \(\+\d+\)<', view.read_text(encoding="utf-8"))
    assert "<b>footnote</b>" in view.read_text(encoding="utf-8")


@cases("gap", {"two lines": 36, "three lines": 48})
def test_signatures_level_with_a_paragraph_do_not_end_the_columns(gap):
    y = 600 - 5 * 12 - gap
    upper = in_turns(part("a", 6), part("b", 6, RIGHT))
    lower = in_turns(part("a", 8, y=y), part("c", 3, RIGHT, y, WORDS))
    assert order(upper + "\n" + lower) == "a b c"
