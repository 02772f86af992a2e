"""Form fields as data, and values with their labels."""

import json

import jsonschema
import pytest
from builder import Pdf, text
from outside import ROOT

import markitect_pdf
from markitect_pdf.cli import main


def box(x, y, entries, width=120, height=14):
    return f"/Subtype/Widget/Rect[{x} {y} {x + width} {y + height}]{entries}"


def entry(name, value, x, y, **size):
    return box(x, y, f"/FT/Tx/T({name})/V({value})", **size)


def form(*pages):
    """A page is its content and then its annotations."""
    pdf = Pdf()
    for content, *annotations in pages:
        pdf.page(content, entries=f"/Annots[{' '.join(pdf.add(f'<<{each}>>') for each in annotations)}]")
    return pdf.build()


def read(*page, **options):
    return markitect_pdf.read(form(page), **options)


def labels(*page):
    return [each.label for each in read(*page).fields]


def test_a_field_has_its_full_name_and_its_tooltip_before_the_printed_label():
    widget = box(110, 696, "/Parent<</T(city)/TU(Town or city)/V(Leeds)/Parent<</T(home)/TU(Address)/FT/Tx>>>>")
    expected = markitect_pdf.Field("home.city", "Town or city", "text", "Leeds", "Leeds", 1, (110, 82, 230, 96))
    assert read(text("City:"), widget).fields == (expected,)


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ("/FT/Tx", ("text", None, "")),
        ("/FT/Ch/V(de)/Opt[[(fr)(France)][(de)(Germany)]]", ("choice", "de", "Germany")),
        ("/FT/Ch/V[(red)(blue)]", ("choice", ("red", "blue"), "red, blue")),
        ("/FT/Btn/V/Yes", ("checkbox", "Yes", "Item")),
        ("/FT/Btn/V/Off", ("checkbox", None, "")),
        ("/FT/Btn/Ff 32768/AS/1/Opt[(apple)(pear)]", ("radio", "pear", "Item")),
        ("/FT/Btn/Ff 65536", ("button", None, "")),
        ("/FT/Sig/V<</Name(Jane Roe)>>", ("signature", "Jane Roe", "")),
        ("/FT/Sig", ("signature", None, "")),
        ("/FT/Tx/Ff 8192/V(secret)", ("password", None, "")),
    ],
)
def test_kinds_and_values(entries, expected):
    document = read(text("Item"), box(100, 696, "/T(a)" + entries), include_hidden=True)
    assert [(each.kind, each.value, each.text) for each in document.fields] == [expected]
    assert "secret" not in json.dumps(document.to_dict())


def test_a_field_on_two_pages_is_given_once_and_a_hidden_one_never():
    page = text("Name"), entry("name", "Jane", 110, 696), entry("token", "x1", 110, 600) + "/F 2"
    assert [(each.name, each.page) for each in markitect_pdf.read(form(page, page)).fields] == [("name", 1)]


def test_a_value_under_a_black_box_is_not_given():
    page = text("Name"), entry("name", "Jane", 110, 696), "/Subtype/Square/IC[0]/Rect[105 690 240 715]"
    assert [read(*page, include_hidden=each).fields[0].value for each in (False, True)] == [None, "Jane"]


def test_a_radio_group_is_one_field_with_the_question_as_its_label():
    group = "/Parent<</FT/Btn/Ff 32768/T(size)/V/L>>"
    buttons = box(130, 697, group + "/AS/Off", 10, 10), box(200, 697, group + "/AS/L", 10, 10)
    (field,) = read(text("Size:") + text("Small", 144) + text("Large", 214), *buttons).fields
    assert (field.label, field.value, field.text, field.box) == ("Size", "L", "Large", (130, 85, 210, 95))


def test_a_check_box_takes_the_nearer_side():
    boxes = box(92, 697, "/FT/Btn/T(a)", 10, 10), box(141, 697, "/FT/Btn/T(b)", 10, 10)
    assert labels(text("Yes") + text("No", 126), *boxes) == ["Yes", "No"]


def test_leaders_part_the_labels_of_one_line():
    line = text("Name ____________________ Date ______________")
    assert labels(line, entry("a", "", 102, 697, width=108), entry("b", "", 240, 697, width=70)) == ["Name", "Date"]


def test_a_label_does_not_reach_past_another_box():
    assert labels(text("Name"), entry("a", "", 110, 696, width=50), entry("b", "", 170, 696)) == ["Name", None]


def test_a_column_of_prose_is_no_label():
    content = text("Please answer each of these questions in full and sign") + text("Name", 400, 714, 8)
    assert labels(content, entry("a", "", 400, 696)) == ["Name"]


@pytest.mark.parametrize(("first", "title"), [(716, 0), (688, 0), (688, 720)])
def test_a_label_between_two_boxes_goes_with_the_side_of_the_others(first, title):
    content = (
        text("Name", y=first, size=8) + text("City", y=first - 30, size=8) + text("Details", y=title) * bool(title)
    )
    assert labels(content, entry("a", "", 72, 698), entry("b", "", 72, 668)) == ["Name", "City"]


@pytest.mark.parametrize("y", [688, 716])
def test_values_side_by_side_stand_with_the_labels_below_or_above(y):
    content = text("Name", 72, y, 8) + text("City", 300, y, 8)
    words = read(content, entry("a", "Jane Roe", 72, 698), entry("b", "Leeds", 300, 698)).text
    assert words.split() == ["Name:", "Jane", "Roe", "City:", "Leeds"]


def test_the_header_of_a_table_of_fields_stays_a_header():
    cells = [entry(f"f{x}{y}", f"v{x}{y}", x, y) for y in (698, 682, 666) for x in (72, 300)]
    assert ":" not in read(text("Item", 72, 716) + text("Price", 300, 716), *cells).text


def test_a_value_in_large_letters_is_no_heading():
    prose = "".join(text("The river rises in the northern hills and runs south.", y=y) for y in (660, 648, 636))
    assert "#" not in read(prose, entry("a", "Jane Roe", 72, 690, height=24) + "/DA(/F1 18 Tf)").markdown


def test_the_stream_the_json_and_the_command_agree(tmp_path, capsys):
    path = tmp_path / "form.pdf"
    path.write_bytes(form((text("Name"), entry("name", "Jane", 110, 696))))
    document = markitect_pdf.read(path)
    assert markitect_pdf.stream(path).fields() == document.fields != ()
    assert main(["fields", str(path)]) == 0
    assert json.loads(capsys.readouterr().out) == document.to_dict()["fields"]
    assert main([str(path), "--format", "jsonl"]) == 0
    last = json.loads(capsys.readouterr().out.splitlines()[-1])
    assert last["fields"] == document.to_dict()["fields"]
    for each in (last, document.to_dict()):
        jsonschema.validate(each, json.loads((ROOT / "docs/schema.json").read_bytes()))


@pytest.mark.parametrize("end", [":", "?", "."])
def test_a_long_text_far_left_of_a_box_is_its_label_only_if_it_asks(end):
    words = "Which of the harbour's three gauges did you read last spring" + end
    assert labels(text(words), entry("a", "", 420, 696)) == [None if end == "." else words.removesuffix(":")]


def test_a_label_with_its_value_in_large_letters_is_no_heading():
    prose = "".join(text("The river rises in the northern hills and runs south.", y=y) for y in (660, 648, 636))
    value = entry("a", "Jane Roe", 110, 693, height=24) + "/DA(/F1 18 Tf)"
    assert read(text("Name:") + prose, value).markdown.startswith("Name: Jane Roe")


def group(field, *widgets):
    """Buttons of one field, labelled Sail and Motor."""
    pdf = Pdf()
    parent = pdf.add()
    kids = " ".join(
        pdf.add(f"<<{box(72, 698 - 30 * at, each, 10, 10)}/Parent {parent}>>") for at, each in enumerate(widgets)
    )
    pdf.set(parent, f"<</T(drive)/Kids[{kids}]{field}>>")
    pdf.page(text("Sail", 88) + text("Motor", 88, 670), entries=f"/Annots[{kids}]")
    return markitect_pdf.read(pdf.build())


def states(name, state=None):
    return f"/AP<</N<</{name} <<>>>>>>" + (f"/AS/{state}" if state else "")


@pytest.mark.parametrize(
    ("field", "widgets", "value", "is_known"),
    [
        ("/V/b/Opt[(wind)(oil)]", (states("a", "Off"), states("b", "b")), "oil", True),
        ("/V/2/Opt[(wind)(oil)]", (states("1"), states("2")), "oil", True),
        ("/V/1/Opt[(wind)(oil)]", ("", ""), "oil", True),
        ("/V(oil)/Opt[(wind)(oil)]", ("", ""), "oil", True),
        ("/V/oil", ("", ""), "oil", False),
        ("/V<FEFF04140430>", ("", ""), "Да", False),
        ("/V/oil", ("/V null" + states("wind"), "/V 99 0 R" + states("oil")), "oil", True),
        ("/V/#D6l", (states("Wind", "Off"), states("#D6l", "#D6l")), "Öl", True),
        ("/V(\xd6l)", (states("Wind"), states("#C3#96l")), "Öl", True),
    ],
)
def test_a_radio_group_marks_no_button_but_the_chosen_one(field, widgets, value, is_known):
    document = group("/FT/Btn/Ff 32768" + field, *widgets)
    assert [(each.value, each.text) for each in document.fields] == [(value, "Motor" * is_known)]
    assert (document.text.count("[x]"), "[x] Motor" in document.text) == (is_known, is_known)


def test_check_boxes_of_one_name_without_states_are_all_ticked():
    assert group("/FT/Btn/V/Yes", "", "").text.count("[x]") == 2
