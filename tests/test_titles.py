"""Titles of several lines, titles that run in, and the lines around a document's title."""

from typeset import (
    BOLD,
    CLOSES,
    GOES_ON,
    OPENS,
    RED,
    SANS,
    TEXT,
    Row,
    blocks,
    cases,
    column,
    headings,
    section,
    styled,
    width,
)

BODY = Row(OPENS, down=40), GOES_ON, CLOSES
LONG = "The Northern Rivers and Their Many Sources Among the"


def titles(*pages, **options):
    return [each.lstrip("# ") for each in headings(TEXT * 8, *pages, **options)]


@cases(
    "rows",
    {
        "display type": [Row("Northern", 20), Row("Rivers", 20, down=32)],
        "centred": [Row("Northern Rivers", 20), Row("Today", 20, indent=47, down=32)],
        "flush right": [Row("Northern Rivers", 20), Row("Today", 20, indent=95, down=32)],
        "double spacing after a full line": [Row(LONG, 12), Row("Hills", 12, down=28)],
        "bold and centred, after a full line": [
            Row(LONG, font=BOLD),
            Row("Hills", 10, BOLD, (width(LONG) - 25) / 2, 22),
        ],
        "small capitals": [Row("NORTHERN", 20), Row("RIVERS", 16, down=30)],
        "a chapter's number": [Row("Chapter 3", 14), Row("Rivers", 20, down=50)],
        "a large number": [Row("3", 30), Row("Rivers", 20, down=50)],
        "a word, a number and a title": [Row("Chapter", 14), Row("Three", 20, down=50), Row("Rivers", 16, down=50)],
        "a number over capitals": [Row("ARTICLE IV"), Row("RIVERS", down=24)],
        "a number over a bold line": [Row("Article 4", font=BOLD), Row("Rivers", font=BOLD, down=24)],
        "tagged alike": styled(["Northern", "Rivers"], size=20, down=32, tag="H1"),
    },
)
def test_lines_of_one_title(rows):
    body = [Row(OPENS, down=40, tag=rows[0].tag and "P"), Row(CLOSES, tag=rows[0].tag and "P")]
    assert titles([rows, body]) == [" ".join(row.words for row in rows)]


@cases(
    "rows",
    {
        "far apart": [Row("Northern", 20), Row("Rivers", 20, down=40)],
        "far apart after a full line": [Row(LONG, 12), Row("Hills", 12, down=36)],
        "double spacing after a line with room": [Row(LONG, 12), Row(f"A {LONG} Hills", 12, down=28)],
        "not aligned": [Row("Northern Rivers", 20), Row("Now", 20, indent=25, down=32)],
        "another size": [Row("Northern", 20), Row("Rivers", 16, down=30)],
        "much smaller capitals": [Row("NORTHERN", 20), Row("RIVERS", 13, down=30)],
        "another font": [Row("Northern", 20), Row("Rivers", 20, SANS, down=32)],
        "another colour": [Row("Northern", 20), Row("Rivers", 20, down=32, color=RED)],
        "a numbered line": [Row("Northern", 20), Row("1 Rivers", 20, down=32)],
        "a line with a bullet": [Row("Northern", 20), Row("• Rivers", 20, down=32)],
        "after a question": [Row("Where?", 20), Row("Rivers", 20, down=32)],
        "after a line with a wide gap": [Row("North\t\t\tSouth", 20), Row("Rivers", 20, down=32)],
        "bold lines": [Row("Northern", font=BOLD), Row("Rivers", font=BOLD, down=16)],
        "bold and flush left, after a full line": [Row(LONG, font=BOLD), Row("Hills", font=BOLD, down=22)],
        "plain capitals": [Row(LONG.upper()), Row("HILLS", indent=(width(LONG) - 25) / 2, down=22)],
        "a number over a caption": [Row("Chapter 3", 14), Row("Figure 1: Rivers", 14, down=30)],
        "a number far above": [Row("Chapter 3", 14), Row("Rivers", 20, down=110)],
        "a word far above its number": [Row("Chapter", 14), Row("Three", 20, down=110)],
        "a number over a sentence": [Row("Article 4", font=BOLD), Row("Rivers run.", font=BOLD, down=24)],
        "a number over plain words": [Row("Article 4", font=BOLD), Row("Rivers", down=24)],
        "a number over many lines": [
            Row("Article 4", 14),
            Row(OPENS, font=BOLD, down=24),
            *styled([GOES_ON] * 2, font=BOLD),
        ],
        "a small number": [Row("3"), Row("Rivers", 20, down=50)],
        "a numbered title": [Row("Chapter 3 Water", 14), Row("Rivers", 20, down=50)],
        "tagged as two levels": [Row("Northern", 20, tag="H1"), Row("Rivers", 20, down=32, tag="H2")],
    },
)
def test_lines_that_stay_apart(rows):
    body = [Row(OPENS, down=40, tag=rows[0].tag and "P"), Row(CLOSES, tag=rows[0].tag and "P")]
    first = blocks(TEXT * 8, [rows, body], page_range="2")[0]
    assert first.strip("#* ") == " ".join(rows[0].words.split())


def test_a_title_does_not_go_on_at_the_top_of_the_next_column():
    left = column(TEXT * 2, Row("Chapter 3", 14, indent=200, down=30))
    assert titles(left + column(Row("Rivers", 60), BODY, TEXT, x=340, y=620)) == ["Chapter 3", "Rivers"]


def opened(*openings):
    """One page for each opening of a paragraph."""
    return [[f"{opening} {OPENS}", GOES_ON, CLOSES] for opening in openings]


@cases(
    ("openings", "expected"),
    {
        "a section's number": (["**2.1 Sources.**"], ["2.1 Sources."]),
        "in italics after a plain number": (["2.1 *Sources:*"], ["2.1 Sources:"]),
        "with a plain stop": (["**2.1 Sources**.\t"], ["2.1 Sources."]),
        "with a word in another style": (["**2.1 The** *old* **lock.**"], ["2.1 The old lock."]),
        "a habit": (["**Sources.**", "**Springs.**"], ["Sources.", "Springs."]),
        "with accents": (["**Écluses.**", "**Marées.**"], ["Écluses.", "Marées."]),
        "once, beside stressed words": (["**Sources.**", "**Springs**"], []),
        "once": (["**Sources.**"], []),
        "an item's number": (["**2. Sources:**"], []),
        "a reference to a section": (["**Section 2.1:**"], []),
        "a number and no stop": (["**2.1 Sources**"], []),
        "no stop": (["**Sources**", "**Springs**"], []),
        "a small letter": (["**sources.**", "**springs.**"], []),
        "italics": (["*Sources.*", "*Springs.*"], []),
        "code": (["`2.1 sources.`"], []),
        "theorems": (["**Theorem 1.**", "**Proof.**"], []),
        "stressed sentences": (["**Do not go to sea on a windy day.**"] * 2, []),
        "a theorem among titles": (["**Sources.**", "**Springs.**", "**Proof.**"], ["Sources.", "Springs."]),
    },
)
def test_titles_that_run_in(openings, expected):
    assert titles(*opened(*openings)) == expected


def test_a_title_that_runs_in_leaves_its_text_whole():
    assert blocks(*opened("**Sources**"), bookmarks=[(1, "Sources", 1)]) == ["# Sources", f"{OPENS} {GOES_ON} {CLOSES}"]


def test_a_bookmark_gives_the_level_of_a_title_that_runs_in():
    pages = [section("Rivers", 14)], *opened("**Sources**", "**Springs**")
    bookmarks = [(1, "Rivers", 1), (2, "Sources", 2), (3, "Springs", 3)]
    assert headings(*pages, bookmarks=bookmarks) == ["# Rivers", "## Sources", "### Springs"]


def front(*rows, **options):
    """The headings of a first page with these rows, when a second page has a section."""
    page = [[row._replace(down=45) for row in rows], BODY, TEXT]
    return headings(page, section("Mouths", 14), **options)[:-1]


TITLE = Row("Northern Rivers", 20)


@cases(
    ("rows", "expected"),
    {
        "a journal's name": ([Row("Tides", 21, SANS), TITLE], ["# Northern Rivers"]),
        "a section above it": ([Row("Preface", 14), TITLE], ["# Preface", "# Northern Rivers"]),
        "a numbered line above it": ([Row("1 Tides", 12), TITLE], ["# 1 Tides", "# Northern Rivers"]),
        "authors": ([TITLE, Row("Ann Miller and Bob Baker", 12)], ["# Northern Rivers"]),
        "one author of a paper": (
            [TITLE, Row("Ann Miller", 12), Row("Abstract", 14)],
            ["# Northern Rivers", "## Abstract"],
        ),
        "a section like a name": ([TITLE, Row("Early Days", 12)], ["# Northern Rivers", "## Early Days"]),
        "a section of a paper": (
            [TITLE, Row("Abstract", 14), Row("Aims", 12)],
            ["# Northern Rivers", "## Abstract", "## Aims"],
        ),
        "a section like authors": (
            [TITLE, Row("Early Days and Nights", 14)],
            ["# Northern Rivers", "## Early Days and Nights"],
        ),
        "a long subtitle": (
            [Row("Rivers", 20), Row("Their course to the sea", 12)],
            ["# Rivers", "## Their course to the sea"],
        ),
    },
)
def test_what_stands_by_the_title_heads_nothing(rows, expected):
    assert front(*rows) == expected


def test_a_bookmark_keeps_a_heading_above_the_title():
    assert front(Row("Tides", 12), TITLE, bookmarks=[(1, "Tides", 1)]) == ["# Tides", "# Northern Rivers"]


def test_a_cover_has_no_sections():
    cover = [TITLE, Row("Yearly survey", 16, down=60)]
    assert headings(cover, section("Mouths", 14)) == ["# Northern Rivers", "## Mouths"]


def test_a_single_page_keeps_what_stands_above_its_largest_heading():
    assert headings([section("Tides", 14), section("Northern Rivers", 20)]) == ["# Tides", "# Northern Rivers"]


@cases(
    "first",
    {
        "numbered": [section("1 Rivers", 20)],
        "prefatory": [section("Contents", 20)],
        "one of several": [section("Rivers", 20), section("Lakes", 20)],
    },
)
def test_a_largest_heading_that_is_no_title_leaves_the_others_alone(first):
    assert headings([section("Tides", 12), first], section("Mouths", 14))[0] == "# Tides"


def test_a_bold_line_of_its_own_with_a_plain_stop_does_not_run_in():
    assert titles([TEXT, section("**2.1 Sources**.")]) == ["2.1 Sources."]


def test_a_bold_number_alone_opens_no_title():
    assert blocks([TEXT, "", "**2.1**"])[1] == "**2.1**"


def test_a_caption_s_bold_label_is_no_title():
    assert titles(*opened("**Figure 1.**", "**Figure 2.**")) == []


def test_a_title_that_runs_in_is_a_heading_though_it_is_plain_and_long():
    title = "2.1 The tide is highest at the pier in the spring of each and every year."
    assert titles([f"*{title}* It", OPENS.lower(), CLOSES]) == [title]


def test_a_title_that_runs_in_takes_no_level_from_its_style():
    pages = [TEXT, section("Rivers.", font=BOLD)], *opened("**Sources.**", "**Springs.**")
    assert headings(*pages, bookmarks=[(1, "Rivers", 1)]) == ["# Rivers.", "## Sources.", "## Springs."]


def test_bold_lines_of_a_bold_document_are_no_title_s():
    rows = [styled(TEXT * 3, font=BOLD), Row("Chapter 3", font=BOLD, down=30), Row("Rivers", font=BOLD, down=24)]
    assert blocks(rows)[1:] == ["Chapter 3", "Rivers"]
