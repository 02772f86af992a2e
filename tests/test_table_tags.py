"""Tables that the author tagged."""

import pytest
from builder import Pdf, text
from sketches import rows, tables

import markitect_pdf

PLAIN = [["Name", "Role"], ["Boat", "Work"], ["Ship", "Rest"]]


def tagged(table, step=40, more=""):
    """A cell is its text, or that and its attributes. `/` starts a line, and `+` a run that has no tag."""
    pdf, content, elements = Pdf(), "", []
    root, row_refs = pdf.add(), []
    for n, row in enumerate(table):
        row_refs.append(pdf.add())
        kids, x = [], 72
        for cell in row:
            words, spans = (cell, "") if isinstance(cell, str) else cell
            words, _, loose = words.partition("+")
            if words:
                kids.append(pdf.add(f"<</S/TD/P {row_refs[-1]}/K {len(elements)}/A<</O/Table{spans}>>>>"))
                shown = "".join(text(line, x, 600 - 30 * n - 11 * at) for at, line in enumerate(words.split("/")))
                content += f"/P<</MCID {len(elements)}>>BDC {shown} EMC\n" + text(
                    loose, x + 24, 600 - 30 * n, font="F3"
                )
                elements.append(kids[-1])
            x += step * (2 if "ColSpan" in spans else 1)
        pdf.set(row_refs[-1], f"<</S/TR/P {root}/K[{' '.join(kids)}]>>")
    pdf.set(root, f"<</S/Table/K[{' '.join(row_refs)}]>>")
    pdf.page(content + more, entries="/StructParents 0/MediaBox[0 0 3000 792]")
    return pdf.build(f"/StructTreeRoot<</ParentTree<</Nums[0[{' '.join(elements)}]]>>>>")


def wide(words):
    return words, "/ColSpan 2"


def test_tags_find_a_table_that_geometry_cannot():
    source = tagged(PLAIN[:2], step=30, more=text("Done", 72, 400))
    assert rows(source) == ["#Name|Role", "Boat|Work"]


def test_a_tagged_cell_has_all_its_lines_and_the_untagged_runs_in_them():
    assert rows(tagged([PLAIN[0], ["Boat/one", "Work+s"]]))[1] == "Boat one|Works"


def test_tags_that_leave_out_an_empty_cell_move_no_value():
    source = tagged([["Site", "Low", "High"], ["East", "", "2"], ["West", "3", "4"]])
    assert rows(source)[1] == "East||2"


def test_tags_that_keep_signs_apart_are_set_aside():
    source = tagged([["Site", "Unit", "Cost"], ["East", "$", "2"], ["West", "$", "4"]])
    assert rows(source)[1:] == ["East|$2", "West|$4"]
    assert rows(tagged([["Site", "Mark", "Cost"], ["East", "?", "2"], ["West", "?", "4"]]))[1] == "East|?|2"


@pytest.mark.parametrize("note", ["Table 1: Boats", "All of them float.", "/".join(["A long note"] * 10)])
def test_a_tagged_caption_or_note_is_no_row_and_stays_text(note):
    source = tagged([*PLAIN, [wide(note)]])
    assert len(rows(source)) == 3
    assert note[:6] in markitect_pdf.read(source).text


@pytest.mark.parametrize(
    "last",
    [[wide("All of them float")], ["Table 1"], [wide("Table 1"), "Yes"]],
    ids=["a title", "narrow", "with a value"],
)
def test_other_tagged_rows_stay(last):
    assert len(rows(tagged([[*row, "Up"] for row in PLAIN] + [last]))) == 4


def test_a_tagged_header_is_as_deep_as_its_spans():
    assert rows(tagged([[wide("Fleet")], *PLAIN]))[:3] == ["#Fleet<1,2>", "#Name|Role", "Boat|Work"]
    assert rows(tagged([[("Name", "/RowSpan 2"), "Role"], ["", "Now"], *PLAIN[1:]]))[1] == "#Now"


def test_a_tagged_table_may_have_no_header():
    assert rows(tagged([["East", "1"], ["West", "2"]])) == ["East|1", "West|2"]


def test_a_tagged_table_needs_two_rows():
    assert tables(tagged(PLAIN[:1])) == []


def test_tagged_cells_that_join_no_sign_keep_their_tags():
    assert rows(tagged([["Site", "Low", "Mark"], ["East", "1", "-"], ["West", "2", "$4 $5"]]))[1:] == [
        "East|1|-",
        "West|2|$4 $5",
    ]
