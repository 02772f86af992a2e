"""Tables on pages that are drawn line by line, in a script without case, or at another size."""

import io

import pytest
from builder import lines, simple, text
from changes import read_line_by_line, read_without_case, scaled
from pages import PROSE
from sketches import rows, sketch, tables

import markitect_pdf
from markitect_pdf.cli import main

RULE = "-" * 40 + "\n"
BOX = "-" * 44 + "\n"
STACK = f"{RULE} Site      Depth      Width\n{RULE} East      11         12\n"
STACK += f" A title that runs over them all\n{RULE} West      21         22\n{RULE}"
WRAPPED = """
    *Site          *Note                *Depth
    East wall      Silted up            4 @18
    North          Twice @11&
    Weir           Open                 3 @18
    Lock           Shut                 5 @18
    Upper          By Night @11&
"""
FRAMED = f"""{BOX}| *Term       | *Sense                     |
{BOX}|             | The rules are these:       |
| Draught     | Depth below the water      | @&
{BOX}| Berth       | A place to lie             |
{BOX}| Quay        | A wall to lie at           |
{BOX}"""


@pytest.mark.parametrize("source", [STACK, WRAPPED, FRAMED], ids=["stack", "wrapped", "framed"])
def test_a_table_is_the_same_under_each_change(source):
    pdf = simple(sketch(source))
    document = markitect_pdf.read(pdf)
    assert [len(table.rows) for table in document.tables] == [4]
    others = [markitect_pdf.read(scaled(io.BytesIO(pdf), factor)).markdown for factor in (0.5, 2, 4)]
    assert {read_line_by_line(pdf), read_without_case(pdf), *others} == {document.markdown}


def test_a_stack_is_whole_beside_prose_that_is_drawn_in_turn_with_it():
    pdf = simple(sketch(STACK) + lines([line[:45] for line in PROSE] * 2, 330, 700))
    assert read_line_by_line(pdf).startswith(markitect_pdf.read(simple(sketch(STACK))).markdown.rstrip())


def test_columns_of_prose_under_headings_are_no_table_in_any_script():
    page = text("Rivers", 72, 700) + text("Farms", 300, 700)
    page += "".join(text(PROSE[0][:40], x, y) for y in range(688, 600, -12) for x in (72, 300))
    assert tables(simple(page)) == []
    assert "|" not in read_without_case(simple(page))


def test_a_title_under_a_line_of_units_is_a_row():
    source = STACK.replace(" A title that runs over them all\n", f"{RULE}           (metres)\n Inland:\n")
    assert rows(source)[3] == "Inland:||"


def test_the_view_explains_rows_and_rejected_tables(tmp_path):
    (source := tmp_path / "page.pdf").write_bytes(
        simple(sketch(WRAPPED.replace("*", "")) + sketch("Aa     Bb\nCc     Dd", y=400))
    )
    assert main(["view", str(source), "--explain", "-o", str(tmp_path / "page.html")]) == 0
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert (page.count('<li class="row">'), page.count('<li class="rejected">')) == (7, 1)  # and the line that ends it
