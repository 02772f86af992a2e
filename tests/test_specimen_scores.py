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
        case "table":
            return html_table(block["cells"], block["header_rows"])
    return f"{marker} {text} {block.get('tail', '')}".strip()


def misses(truth, old="", new="", kinds=True):
    pieces = [(block["role"], right_markdown(block)) for block in truth["blocks"]]
    markdown = "\n\n".join(piece for _, piece in pieces)
    assert old in markdown
    markdown = markdown.replace(old, new, 1)
    checks = check(truth, Reading(markdown, markdown, ["", markdown], pieces if kinds else []))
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
