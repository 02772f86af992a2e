"""Without tags, a printed title is a block of its own, whole, and before its text."""

import pytest
from typeset import (
    BOLD,
    CLOSES,
    GOES_ON,
    OPENS,
    SAID,
    TEXT,
    Row,
    blocks,
    cases,
    column,
    headings,
    kinds,
    of_kind,
    put,
    styled,
)

BODY = Row(OPENS, down=22), GOES_ON, CLOSES


def titles(*pages):
    return [each.lstrip("# ") for each in headings(*pages)]


def beside(names, lines=TEXT, step=60, **style):
    return "".join(
        column(*styled(name.split("/"), **style), y=600 - step * at) + column(*lines, x=190, y=600 - step * at)
        for at, name in enumerate(names)
    )


def test_bold_headings_in_the_margin():
    found = blocks(beside(["Rivers", "Lakes and/marshes"], font=BOLD))
    assert found == ["# Rivers", SAID, "# Lakes and marshes", SAID]


def test_one_large_heading_in_the_margin():
    assert blocks(beside(["Rivers"], size=14)) == ["# Rivers", SAID]


@cases(
    "page",
    {
        "short texts": beside(["Rivers", "Lakes", "Bays"], [CLOSES], font=BOLD),
        "a header": put("Term", y=616, font=BOLD)
        + put("Meaning", x=190, y=616, font=BOLD)
        + beside(["Rivers", "Lakes", "Bays"], step=42, font=BOLD),
        "colons": beside(["Rivers:", "Lakes:"], font=BOLD),
    },
)
def test_labels_of_rows_are_no_headings(page):
    assert not titles(page)


@pytest.mark.parametrize("label", ["GUIDELINE 1.1", "Activity Sheet 2", "CRITERION 2.1.4 (LEVEL A)"])
def test_a_small_label_belongs_to_the_title_under_it(label):
    assert titles([*BODY, Row(label, 8, BOLD, down=40), Row("Rivers", 13, BOLD, down=18), *BODY]) == [f"{label} Rivers"]


def test_a_line_of_text_with_a_number_is_no_label():
    assert titles([*BODY, Row("See page 12", down=20), Row("Rivers", 14, BOLD, down=26), *BODY]) == ["Rivers"]


def test_a_large_title_goes_on_after_its_colon():
    assert titles([Row("BEWARE:", 20), Row("The Northern Rivers Are Rising", 20), *BODY]) == [
        "BEWARE: The Northern Rivers Are Rising"
    ]


def table(y):
    rows = enumerate([("Alder", "32.5"), ("Birch", "20.0"), ("Cedar", "45.5")])
    return "".join(put(a, y=y - 15 * at) + put(b, x=300, y=y - 15 * at) for at, (a, b) in rows)


def test_a_large_name_with_its_description_is_no_row():
    title = put("TREES", size=14, font=BOLD) + put("Their heights", x=300, size=14, font=BOLD)
    assert "TREES" not in "".join(of_kind("table", title + table(580))) != ""


def test_a_numbered_heading_parts_tables_whose_rules_have_one_width():
    rules = "".join(f"66 {y} m 366 {y} l S " for y in (612, 596, 564, 532, 516, 484))
    title = put("7.", y=544, size=14, font=BOLD) + put("Heights", x=100, y=544, size=14, font=BOLD)
    assert [kind for kind, _ in kinds(rules + table(600) + title + table(520))] == ["table", "heading", "table"]


def test_a_banner_under_a_picture_is_no_label():
    picture = "q 250 0 0 150 72 560 cm BI/W 1/H 1/BPC 8/CS/G ID x EI Q 0.8 g 66 535 300 25 re f "
    page = put("Figure 1: The delta", y=720) + picture + put("Northern Rivers", y=542, size=18, font=BOLD)
    assert titles(page + column(*TEXT, y=510)) == ["Northern Rivers"]


def test_a_section_number_starts_a_block_after_a_full_line():
    assert blocks([*TEXT, "2.2.3 Deltas"])[0] == SAID


def test_the_text_under_a_numbered_title_does_not_hang_from_it():
    found = blocks([*TEXT, Row("2.2.3\tDeltas", down=24), Row("三角洲每年都在增长", indent=20)])
    assert found[-1] == "三角洲每年都在增长"


def test_a_watermark_of_curves_does_not_hide_a_table():
    curves = "".join(
        f"0.9 g {80 + 20 * at} 570 m {85 + 20 * at} 600 {90 + 20 * at} 600 {95 + 20 * at} 570 c f " for at in range(12)
    )
    rows = [("Prototype", "void start(void)"), ("Description", "Starts the clock")]
    cells = "".join(put(a, y=600 - 20 * at) + put(b, x=200, y=600 - 20 * at) for at, (a, b) in enumerate(rows))
    assert len(of_kind("table", curves + "66 574 300 40 re 66 594 m 366 594 l 190 574 m 190 614 l S " + cells)) == 1


@pytest.mark.parametrize(
    "names", [["Rivers", "Lakes", "Bays"], ["The rivers of the/northern hills", "The lakes of the/southern plain"]]
)
@pytest.mark.parametrize("size", [10, 13])
@pytest.mark.parametrize("step", [1, -1], ids=["headings first", "text first"])
def test_headings_in_the_margin_that_are_drawn_apart_from_the_text(names, size, step):
    margin = [column(*styled(name.split("/"), font=BOLD, size=size), y=600 - 60 * at) for at, name in enumerate(names)]
    texts = [column(*TEXT, x=190, y=600 - 60 * at) for at in range(len(names))]
    page = "".join(["".join(margin), "".join(texts)][::step])
    assert blocks(page) == [each for name in names for each in ("# " + name.replace("/", " "), SAID)]
