"""The scorer gives full marks to a right reading, and names each fault that is put into one."""

from html import escape
from itertools import product

import pytest

from tools.specimens.make import ROUND, compose
from tools.specimens.scoring.measures import check
from tools.specimens.scoring.reading import Reading, places
from tools.specimens.truth import truth_of

FIRST = "The harbour was surveyed at every low tide from March to October."
SECOND = "Three gauges recorded the level of the water every ten minutes."
CELLS = [[0, 0, 1, 1, "Pier"], [0, 1, 1, 1, "High"], [1, 0, 1, 1, "North"], [1, 1, 1, 1, "4.8"]]
TRUTH = {
    "pages": 2,
    "running": ["Port Office"],
    "page_number": "Page {page}",
    "blocks": [
        {"role": "title", "text": "Tides"},
        {"role": "label", "text": "Summary"},
        {"role": "lines", "text": "Quay Road\nCork"},
        {"role": "heading", "text": "Findings", "level": 1},
        {"role": "heading", "text": "Method", "level": 2},
        {"role": "paragraph", "text": FIRST},
        {"role": "paragraph", "text": SECOND},
        {"role": "list_item", "text": "Outer", "level": 0, "marker": "•"},
        {"role": "list_item", "text": "Inner", "level": 1, "marker": "a)"},
        {"role": "caption", "text": "Table 1: Heights"},
        {"role": "table", "text": "Pier High North 4.8", "header_rows": 1, "cells": CELLS},
        {"role": "code", "text": "read(gauge)\nprint(level)"},
        {"role": "footnote", "text": "Weather allowing.", "marker": "1"},
    ],
}


def html_table(cells, header_rows):
    taken = {place for cell in cells for place in places(cell)}
    height, width = (max(axis) + 1 for axis in zip(*taken, strict=True))
    empty = [[*place, 1, 1, ""] for place in product(range(height), range(width)) if place not in taken]
    rows = [""] * height
    for row, _, high, wide, text in sorted(cells + empty):
        tag = "th" if row < header_rows else "td"
        rows[row] += f'<{tag} rowspan="{high}" colspan="{wide}">{escape(text)}</{tag}>'
    return "<table>" + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>"


def right_markdown(block):
    text, marker, level = block["text"], block.get("marker", ""), block.get("level", 0)
    match block["role"]:
        case "title" | "heading":
            return f"{'#' * (level + 1)} {' '.join(text.split())}"
        case "list_item":
            return f"{'  ' * level}- {text}"
        case "code":
            return f"```\n{text}\n```"
        case "footnote":
            return f"[^{marker}]: {text}"
        case "figure":
            return text.replace("\n", "\n\n")
        case "table":
            return html_table(block["cells"], block["header_rows"])
    return f"{marker} {text} {block.get('tail', '')}".strip()


def misses(truth, old="", new="", kinds=True):
    pieces = [(block["role"], right_markdown(block)) for block in truth["blocks"]]
    markdown = "\n\n".join(piece for _, piece in pieces)
    assert old in markdown
    return misses_in(markdown.replace(old, new, 1), truth, pieces if kinds else [])


def misses_in(markdown, truth, kinds=()):
    checks = check(truth, Reading(markdown, markdown, ["", markdown], kinds))
    return {f"{name}: {each.miss}" for name, made in checks.items() for each in made if each.miss}


@pytest.mark.parametrize("index", range(len(ROUND)))
def test_a_right_reading_has_no_miss(index):
    _, producer, document = compose(1, index)
    assert misses(truth_of(document, producer, 2)) == set()


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Summary", "## Summary", set()),
        ("October.", "October.[^1]", set()),
        ("October.", "October.¹", set()),
        ("Cork", "Cork\n\nPort Office", set()),
        ("### Method", "## Method", {"paths: wrong parents"}),
        ("### Method", "**Method**", {"paths: wrong section", "headings: heading read as paragraph"}),
        ("Quay Road", "## Quay Road", {"headings: false heading"}),
        ("Road\nCork", "Road Cork", {"lines: line inside a longer paragraph"}),
        (" to October", "\n\nto October", {"paragraphs: cut or interrupted"}),
        (f"{FIRST}\n\n", f"{FIRST} ", {"paragraphs: inside a longer paragraph"}),
        (f"{FIRST}\n\n{SECOND}", f"{SECOND}\n\n{FIRST}", {"order: too early"}),
        ("surveyed", "sur- veyed", {"words: lost or broken"}),
        ("  - Inner", "- Inner", {"lists: wrong depth"}),
        ("(gauge)\n", "(gauge)\n```\n\n```\n", {"lines: listing not one block of code"}),
        ("</td><td", "</td></tr><tr><td", {"cells: neighbours lost", "cells: false neighbours"}),
        ("<tr><td", "<tr><th", {"heads: wrong header"}),
        ("Cork", "Cork\n\nPort Office\n\nPort Office", {"margins: running line left"}),
        ("allowing.", "allowing.\n\nPage 2", {"margins: page number left"}),
    ],
)
def test_a_change_costs_only_where_it_is_a_fault(old, new, expected):
    assert misses(TRUTH, old, new) == expected


def test_roles_come_from_the_kinds_of_blocks():
    assert misses(TRUTH, kinds=False) == {"roles: caption missed", "roles: footnote missed"}


def page_of(*blocks):
    return {"pages": 1, "blocks": list(blocks)}


def field(label, value):
    return [{"role": "label", "text": label}, {"role": "value", "text": value, "label": label}]


FIELDS = page_of(*field("Berths", "48"), *field("Dues paid", "9,120"))
TORN = "pairs: value torn from its label"


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("Berths: 48\n\nDues paid: 9,120", set()),
        ("## Berths\n\n**48**\n\n## Dues paid\n\n**9,120**", set()),
        ("| | |\n|-|-|\n| Berths | 48 |\n| Dues paid | 9,120 |", set()),
        ("| Berths | Dues paid |\n|-|-|\n| 48 | 9,120 |", set()),
        ("| Berths<br>48 | Dues paid<br>9,120 |\n|-|-|", set()),
        ("Berths\n\nDues paid\n\n48\n\n9,120", {TORN}),
        ("48\n\nBerths\n\n9,120\n\nDues paid", {TORN}),
        ("| | |\n|-|-|\n| | Berths |\n| 48 | Dues paid |\n| 9,120 | |", {TORN}),
        ("Berths\n\n## 48\n\nDues paid 9,120", {"headings: false heading"}),
    ],
)
def test_a_value_stays_with_its_label(markdown, expected):
    assert misses_in(markdown, FIELDS) == expected


def test_a_value_that_is_printed_first_may_come_first():
    truth = page_of(*field("Berths", "48")[::-1])
    assert misses_in("48\n\nBerths", truth) == misses_in("Berths: 48", truth) == set()


def test_a_value_is_no_label_of_a_chart():
    markdown = "Berths 48\n\nDues paid 9,120"
    assert "pairs: taken into a figure" in misses_in(markdown, FIELDS, [("figure", "Berths 48")])


def test_a_diagram_keeps_its_labels_apart():
    truth = page_of({"role": "figure", "text": "Moor\nUnload\nCast off"})
    assert misses_in("- Moor\n- Unload\n- Cast off", truth) == set()
    assert misses_in("Moor Unload\n\nCast off", truth) == {"lines: diagram's label not a line"}


def test_a_description_that_runs_on_may_have_a_row_but_stays_in_the_table():
    cells = [*CELLS[:2], [1, 0, 1, 1, "North by the light"], CELLS[3]]
    truth = page_of({"role": "table", "text": "", "header_rows": 1, "cells": cells, "run_on": ["by the light"]})
    table = "| Pier | High |\n|-|-|\n| North | 4.8 |\n"
    assert misses_in(table + "| by the light | |", truth) == set()
    assert "cells: neighbours lost" in misses_in(table + "\nby the light", truth)


def test_a_title_across_a_table_may_stand_in_its_first_column():
    cells = [*CELLS, [2, 0, 1, 2, "Closed"], [3, 0, 1, 1, "South"], [3, 1, 1, 1, "3.9"]]
    truth = page_of({"role": "table", "text": "", "header_rows": 1, "cells": cells})
    assert misses_in("| Pier | High |\n|-|-|\n| North | 4.8 |\n| Closed | |\n| South | 3.9 |", truth) == set()


def test_japanese_may_have_a_space_only_beside_a_number():
    truth = page_of({"role": "paragraph", "text": "港は3月に開きます。"})
    assert misses_in("港は 3 月に開きます。", truth) == set()
    assert misses_in("港は3月に開 きます。", truth) == {"words: lost or broken"}
