"""Work that is skipped for speed must still be done wherever it changes the result."""

import pytest
from builder import Pdf, packed, simple, stream, text
from font_builder import composite_font, show, to_unicode
from pages import plain

import markitect_pdf

TRIANGLES = [
    f"{300 + n % 40 * 5} {50 + n // 40 * 5} m {304 + n % 40 * 5} 50 l 310.25 60.25 l 305.5 61.5 l f "
    for n in range(1200)
]
MARKERS = [
    f"q 1 0 0 1 {300 + n % 40 * 5} {50 + n // 40 * 5} cm 0 0 m 3.25 0 l 3.25 3.25 l 1.125 4.125 l 0.125 3.25 l f Q "
    for n in range(1200)
]


@pytest.mark.parametrize("plot", [TRIANGLES, MARKERS])
@pytest.mark.parametrize("place", [0, 45, 1200])
@pytest.mark.parametrize(
    "cover",
    [
        "60.25 590.25 m 160.25 590.25 l 170.25 605.25 l 160.25 620.25 l 60.25 620.25 l f ",
        "q 1 0 0 1 160 590 cm 0 0 m -99.25 0 l -99.25 30.25 l 0.25 30.25 l 10.25 15.25 l f Q ",
        "q 1 0 0 1 460 590 cm 0 0 m -399.25 0 l -399.25 30.25 l 0.25 30.25 l 10.25 15.25 l f Q ",
        "q 20 0 0 9 240 590 cm 0 0 m -9.125 0 l -9.125 3.125 l 0.125 3.125 l 1.125 1.125 l f Q ",
    ],
)
def test_a_cover_among_the_shapes_of_a_plot(plot, place, cover):
    words = text("Seen") + text("Secret", y=600)
    assert plain(words + "".join(plot)).split() == ["Seen", "Secret"]
    assert plain(words + "".join([*plot[:place], cover, *plot[place:]])).split() == ["Seen"]


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        ("(Ha)5<7262>(our)-300<77616C>2(l)", "Harbour wall"),
        ("<48> (a) <72> <62> (our)", "Harbour"),
        ("(a<b)-300<3E>-300(\\(c\\))", "a<b > (c)"),
        ("(Ha)<72 62>(ou)<7>", "Harboup"),
    ],
)
def test_literal_and_hexadecimal_strings_in_one_array(shown, expected):
    assert markitect_pdf.read(simple(f"BT /F1 10 Tf 72 700 Td [{shown}] TJ ET")).text == expected


def test_text_mode_finds_actual_text_in_a_packed_object(monkeypatch):
    pdf = Pdf()
    element = pdf.add("<</S/Span/ActualText(Harbour)>>")
    font = composite_font(pdf, cmap=to_unicode({1: "\ue001"}, 4))
    pdf.page("/Span<</MCID 0>>BDC " + show("<0001> Tj") + "EMC", fonts=f"/T {font}", entries="/StructParents 0")
    pdf.build(f"/StructTreeRoot<</ParentTree<</Nums[0[{element}]]>>>>")
    monkeypatch.setattr("builder.stream", _in_hexadecimal)
    data = packed(pdf.objects)
    assert b"ActualText" not in data
    assert markitect_pdf.read(data, structure=False).text == "Harbour"


def _in_hexadecimal(data, entries=""):
    return stream(data.hex() + ">", entries + "/Filter/ASCIIHexDecode")
