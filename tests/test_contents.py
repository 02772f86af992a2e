"""A printed table of contents is a list, without its leaders."""

import pytest
from typeset import OPENS, SANS, Row, cases, flush_right, of_kind, put

DOTS = " . . . . . . . . "
TITLES = ["Sources", "Springs", "Mouths"]
ENTRIES = [f"{title}{DOTS}{page}" for page, title in enumerate(TITLES, 2)]
LISTED = ["- Sources 2", "- Springs 3", "- Mouths 4"]


def entries(page):
    return of_kind("contents", page)


def tabbed(titles, pages, x=400):
    return "".join(
        put(title, y=600 - 14 * at) + flush_right(str(page), x, 600 - 14 * at)
        for at, (title, page) in enumerate(zip(titles, pages, strict=True))
    )


@pytest.mark.parametrize("leader", [DOTS, "........", " ________ ", " ………… ", f"{DOTS}\t"])
def test_leaders_go(leader):
    assert entries([entry.replace(DOTS, leader) for entry in ENTRIES]) == LISTED


@cases(
    ("rows", "expected"),
    {
        "front matter": ([f"Preface{DOTS}iv", *ENTRIES], ["- Preface iv", *LISTED]),
        "an indent": ([ENTRIES[0], Row(ENTRIES[1], indent=15), ENTRIES[2]], [LISTED[0], f"  {LISTED[1]}", LISTED[2]]),
        "a title that wraps": (
            [ENTRIES[0], "Wells and", *ENTRIES[1:]],
            [LISTED[0], "- Wells and Springs 3", LISTED[2]],
        ),
        "a part in its own font": (
            [ENTRIES[0], Row("Wells", font=SANS), *ENTRIES[1:]],
            [LISTED[0], "- Wells", *LISTED[1:]],
        ),
        "a part over a numbered entry": (
            [ENTRIES[0], "Wells", f"2 {ENTRIES[1]}", ENTRIES[2]],
            [LISTED[0], "- Wells", "- 2 Springs 3", LISTED[2]],
        ),
        "two lists with text between": ([ENTRIES, [OPENS] * 3, ENTRIES], LISTED * 2),
        "two entries": (ENTRIES[:2], []),
        "numbers that fall": (ENTRIES[::-1], []),
        "lines that end in numbers": (["Founded in 1900", "Rebuilt in 1950", "Closed in 2000"], []),
    },
)
def test_entries_end_in_page_numbers_that_never_fall(rows, expected):
    assert entries(rows) == expected


NUMBERED = ["1 The sources of the river", "2 The springs in the hills", "3 The mouths at the sea"]


def test_entries_without_leaders():
    assert entries(tabbed(NUMBERED, (2, 3, 4))) == [f"- {title} {page}" for page, title in enumerate(NUMBERED, 2)]


@cases(
    "page",
    {
        "close to their words": [f"{title}\t{page}" for page, title in enumerate(NUMBERED, 2)],
        "with words of their own": tabbed(NUMBERED, ("week 2", "week 3", "week 4")),
        "after other numbers": tabbed(["1.5", "2.5", "3.5"], (2, 3, 4)),
        "with a word in a wide table": tabbed(NUMBERED, ("in week 2", "in week 3", "in week 4"), 500),
        "after amounts": tabbed(
            [f"{title}\t\t{n}.50" for n, title in zip((1, 22, 333), NUMBERED, strict=True)], (2, 3, 4)
        ),
        "a table with one leader": tabbed(
            ["Site", "North . . . . . .", "South", "East", "West"], ("Depth", 2, 3, 4, 5), 200
        ),
        "in a table": tabbed(["Site", "North", "South", "East"], ("Depth", 2, 3, 4), 200),
    },
)
def test_other_rising_numbers(page):
    assert entries(page) == []


def test_an_entry_keeps_its_styles():
    assert entries([f"**{title}**{DOTS}**{page}**" for page, title in enumerate(TITLES, 2)])[0] == "- **Sources** **2**"


def test_the_short_title_of_a_group_is_no_part_of_the_next_entry():
    page = tabbed(TITLES[:2], [2, 3]) + put("The lower river", y=572)
    page += put("Mouths", y=558) + flush_right("4", 400, 558)
    assert entries(page) == [*LISTED[:2], "- The lower river", LISTED[2]]
