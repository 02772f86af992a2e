"""The labels of charts, diagrams and key figures stay apart, and each value stays with its name."""

import pytest
from pages import outlined_word
from typeset import BOLD, SAID, TEXT, blocks, column, headings, put, read, width

BARS = [("North", "41"), ("East", "27"), ("South", "63"), ("West", "52")]


def centred(words, x, y, size=8, **style):
    return put(words, x - width(words, size) / 2, y, size, **style)


def bar_chart(pitch, values_first):
    middles = [120 + pitch * at for at in range(len(BARS))]
    bars = list(zip(middles, BARS, strict=True))
    shapes = "".join(f"0.2 0.4 0.7 rg {x - 12} 420 24 {2 * int(value)} re f " for x, (_, value) in bars)
    names = "".join(centred(name, x, 408) for x, (name, _) in bars)
    values = "".join(centred(value, x, 424 + 2 * int(value)) for x, (_, value) in bars)
    return column(TEXT, y=660) + shapes + (values + names if values_first else names + values)


@pytest.mark.parametrize("pitch", [34, 90])
@pytest.mark.parametrize("values_first", [False, True])
def test_a_bar_s_value_follows_its_category(pitch, values_first):
    (figure,) = read(bar_chart(pitch, values_first)).figures
    assert figure.text.splitlines() == [" ".join(bar) for bar in BARS]


def test_a_chart_leaves_the_narrow_column_beside_it():
    lines = ["Sales rose in", "all the regions", "that we serve, and", "most of all in", "the warm south."]
    found = read(bar_chart(34, False) + column(lines, x=244, y=520))
    assert " ".join(lines) in found.markdown
    assert "regions" not in found.figures[0].text


@pytest.mark.parametrize("across", [False, True])
def test_the_boxes_of_a_diagram_are_read_one_by_one(across):
    steps = [("Order is", "received"), ("Goods are", "picked"), ("Parcel is", "sent")]
    content = column(TEXT, y=700) + "".join(f"{80 + 130 * at} 560 90 44 re S " for at in range(3))
    places = sorted([(at, row) for at in range(3) for row in range(2)], key=lambda place: place[across])
    content += "".join(centred(steps[at][row], 125 + 130 * at, 585 - 12 * row, 10) for at, row in places)
    assert blocks(content) == [SAID, *map(" ".join, steps)]


@pytest.mark.parametrize("value", ["4.2M", "EUR 310", "87%", "$489 Billion", "3.94 Million"])
def test_the_label_of_a_key_figure_is_no_heading(value):
    content = column(TEXT, y=700) + put("Orders Taken", y=630, font=BOLD, size=11) + put(value, y=600, size=26)
    content += column(TEXT, y=560)
    assert headings(content) == []
    assert f"Orders Taken {value}" in " ".join(read(content).text.split())


def test_a_row_of_bold_labels_has_no_heading():
    names = ["OFTEN", "SELDOM", "NEVER"]
    labels = "".join(put(names[at], 72 + 150 * at, 630, 12, BOLD) for at in (1, 0, 2))
    assert headings(column(TEXT, y=700) + labels + column(TEXT, y=600)) == []


@pytest.mark.parametrize("gap", [4, 12])
def test_a_paragraph_flows_round_both_sides_of_a_picture(gap):
    halves = [
        ("Then it turns to the east", "and runs under the old"),
        ("bridge, where the miller", "once kept a ferry for the"),
        ("farmers of the far bank", "and for all of their herds"),
        ("in the time of the flood", "and again at the harvest."),
    ]
    first = "The river rises in the northern hills and it runs south through a wide and fertile valley."
    content = put(first, y=612) + "q 120 0 0 100 185 508 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q "
    content += "".join(put(a, 72, 600 - 12 * at) + put(b, 305 + gap, 600 - 12 * at) for at, (a, b) in enumerate(halves))
    found = read(content)
    assert len(found.figures) == 1
    assert " ".join(sum(halves, ())) in found.markdown


@pytest.mark.parametrize("title", ["2024 results", "Q3 2028 archives", "100 tips"])
def test_a_title_that_opens_with_a_number_is_no_key_figure(title):
    assert headings(column(TEXT, y=700) + put(title, y=630, font=BOLD, size=14) + column(TEXT, y=608)) == [f"# {title}"]


def test_a_bullet_a_little_off_its_line_stays_with_its_text():
    content = put("•", 50, 598) + column("Seed is picked by hand", "• from hedges", "• from woods", x=72)
    assert blocks(content + put("•", 50, 562) + put("Trays are filled", 72, 564))[0] == "- Seed is picked by hand"


def legend(places, colours):
    entries = zip(places, colours, ["Apples", "Pears"], strict=True)
    return "".join(f"{colour} rg {x} {y} 6 6 re f " + put(name, x + 10, y, 8) for (x, y), colour, name in entries)


@pytest.mark.parametrize("places", [[(120, 590), (190, 590)], [(285, 480), (285, 466)]], ids=["over", "beside"])
def test_a_legend_well_off_its_chart_is_the_figure_s(places):
    (figure,) = read(bar_chart(34, False) + legend(places, ["0.2 0.4 0.7", "0.9 0.5 0.2"])).figures
    assert "Apples" in figure.text and "Pears" in figure.text


def test_a_list_beside_a_chart_is_no_legend():
    (figure,) = read(bar_chart(34, False) + legend([(285, 480), (285, 466)], ["0 0 0"] * 2)).figures
    assert "Apples" not in figure.text


def test_a_scale_does_not_part_the_entries_of_a_legend():
    scale = "".join(put(str(20 * at), 92, 418 + 40 * at, 8) for at in range(4))
    content = bar_chart(34, False) + scale + legend([(240, 508), (240, 480)], ["0.2 0.4 0.7", "0.9 0.5 0.2"])
    assert "• Apples\n• Pears" in read(content).figures[0].text


@pytest.mark.parametrize("value", ["75,7K", "$4.2M"])
def test_a_key_figure_larger_than_a_slide_s_title_is_no_title(value):
    slide = put("Orders this year", 48, 480, 24, BOLD) + put(value, 48, 400, 34, BOLD) + put("Revenue", 48, 380, 12)
    assert headings(slide + column(TEXT, x=48, y=300), entries="/MediaBox[0 0 960 540]") == ["# Orders this year"]


@pytest.mark.parametrize("count", [8, 14])
def test_a_watermark_drawn_as_curves_is_no_part_of_a_figure(count):
    mark = outlined_word(60, 300, [50 + 7 * at % 17 for at in range(count)])
    picture = "q 200 0 0 120 100 260 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q "
    content = mark + picture + column(TEXT, y=700) + put("The chip", 110, 440) + put("Figure 1. Its pins", 100, 240)
    (figure,) = read(content).figures
    assert (figure.text, figure.box[2] - figure.box[0]) == ("", 200)


@pytest.mark.parametrize("box", ["0.9 g {} re f ", "{} re S "])
def test_a_row_of_boxes_over_a_caption_is_part_of_its_figure(box):
    content = column(TEXT, y=700) + box.format("190 610 70 24") + centred("Board", 225, 619)
    for at, name in enumerate(["Sales", "Works", "Stores"]):
        content += box.format(f"{100 + 90 * at} 560 70 24") + centred(name, 135 + 90 * at, 569)
        content += f"225 610 m {136 + 90 * at} 584 l S "
    (figure,) = read(content + put("Figure 1. Who reports to whom", 100, 540)).figures
    assert figure.text.split() == ["Board", "Sales", "Works", "Stores"]
