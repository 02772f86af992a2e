"""What the structure tree says of a page's content."""

import pytest
from builder import Pdf, text
from runs import tags_of

import markitect_pdf

IMAGE = "q 20 0 0 24 72 686 cm BI/W 1/H 1/BPC 8/CS/G ID x EI Q "
BODY = "The committee met on Monday and agreed that the harbour wall should be repaired."


def tagged(*elements, root=""):
    """An element is its entries and then its children, which are elements or content."""
    pdf, owners, content = Pdf(), [], []
    tree = pdf.add()

    def add(element, parent):
        ref, kids = pdf.add(), []
        for child in element[1:]:
            if isinstance(child, str):
                kids.append(str(len(owners)))
                content.append(f"/P<</MCID {len(owners)}>>BDC {child} EMC ")
                owners.append(ref)
            else:
                kids.append(add(child, ref))
        pdf.set(ref, f"<</S{element[0]}/P {parent}/K[{' '.join(kids)}]>>")
        return ref

    top = add(("/Document", *elements), tree)
    pdf.set(tree, f"<</K {top}/ParentTree<</Nums[0[{' '.join(owners)}]]>>{root}>>")
    pdf.page("".join(content), entries="/StructParents 0")
    return pdf.build(f"/StructTreeRoot {tree}")


def words(*elements):
    return " ".join(markitect_pdf.read(tagged(*elements)).text.split())


@pytest.mark.parametrize("initial", [IMAGE, "72 686 m 82 710 l 92 686 l f ", text("?", x=88.44)])
def test_actual_text_for_an_initial(initial):
    assert words(("/P", ("/Span/ActualText(O)", initial), text("nce upon a time", x=94))) == "Once upon a time"


def test_actual_text_for_a_picture_in_a_line():
    line = text("Made by", x=31), ("/Figure/ActualText(Acme)", IMAGE), text("in May", x=95)
    assert words(("/P", *line)) == "Made by Acme in May"


def test_actual_text_is_used_once_and_the_outermost_wins():
    parts = ("/Span/ActualText(inner)", text("Druk-")), text("ker", y=688)
    assert words(("/P", ("/Span/ActualText(Drucker)", *parts))) == "Drucker"


def test_actual_text_does_not_cost_readable_text():
    assert words(("/P/ActualText()", text("kept"))) == "kept"
    assert words(("/P/ActualText(A chart)", *(text(f"row {n}", y=700 - 12 * n) for n in range(3)))) == (
        "row 0 row 1 row 2"
    )


def test_actual_text_does_not_give_hidden_text_away():
    covered = ("/Span/ActualText(Ann Lee)", text("A. Lee", x=110))
    assert words(("/P", text("Signed"), covered, "105 690 60 25 re f")) == "Signed"


@pytest.mark.parametrize(
    ("entries", "root"),
    [
        ("/sub/NS<</RoleMapNS<</sub/H2>>>>", ""),
        ("/sub/NS<</RoleMapNS<</sub[/head<</RoleMapNS<</head[/H2<<>>]>>>>]>>>>", ""),
        ("/P/NS<</RoleMapNS<</P/H2>>>>", ""),
        ("/sub/NS<</RoleMapNS<</sub/head>>>>", "/RoleMap<</head/H2>>"),
    ],
)
def test_roles_are_mapped_in_their_namespace(entries, root):
    file = tagged((entries, text("Repairs")), ("/P", text(BODY, y=670)), root=root)
    assert markitect_pdf.read(file).markdown.lstrip("#") == f" Repairs\n\n{BODY}"


def row(y, *cells):
    return "/TR", *((entries, text(word, x=72 + 90 * column, y=y)) for entries, word, column in cells)


@pytest.mark.parametrize(
    ("entries", "rows"), [("/C/tall", 2), ("/C[/plain 0/both 1]", 2), ("/C/tall/A<</O/Table/RowSpan 1>>", 1)]
)
def test_spans_given_by_a_class(entries, rows):
    table = "/Table", row(700, ("/TD" + entries, "North", 0), ("/TD", "Alder", 1)), row(684, ("/TD", "Birch", 1))
    classes = "/ClassMap<</tall<</O/Table/RowSpan 2>>/plain<<>>/both[<</O/Layout>><</O/Table/RowSpan 2>>]>>"
    found = tags_of(tagged(table, root=classes))
    assert (found["North"].slot.rows, found["Birch"].slot.column) == (rows, rows - 1)


def test_header_cells():
    head, body = row(700, ("/TD", "a", 0), ("/TH", "b", 1)), row(684, ("/TH", "c", 0), ("/TD", "d", 1))
    found = tags_of(tagged(("/Table", ("/THead", head), ("/TBody", body))))
    assert {word: tag.slot.header for word, tag in found.items()} == {"a": True, "b": True, "c": True, "d": False}


@pytest.mark.parametrize("role", ["Figure", "Formula", "Note", "FENote", "Caption", "TOC", "Code"])
def test_text_knows_what_it_is_inside(role):
    inside = f"/{role}/Alt(said otherwise)", text("direct"), ("/P", ("/Span", text("nested", y=680)))
    found, role = tags_of(tagged(inside, ("/P", text("outside", y=660)))), role.removeprefix("FE")
    assert found["direct"].within(role) == found["nested"].within(role)
    assert found["nested"].within(role).alt == "said otherwise"
    assert found["outside"].within(role) is None


def test_a_heading_in_the_font_of_code_is_no_part_of_the_listing_above():
    listing = text("run(path)", y=660, font="F4") + text("stop(path)", y=648, font="F4")
    page = tagged(("/P", text(BODY)), ("/P", listing), ("/H2", text("2.2 restore", y=625, font="F4")))
    assert markitect_pdf.read(page).markdown.endswith("```\n\n# 2.2 restore")
