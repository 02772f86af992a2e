"""A page's first line is a running header or a heading, whatever its size and weight. Watermarks are neither."""

import pytest
from builder import Pdf, lines, simple, text
from pages import PROSE, SENTENCE, cells, grid, pipes, prose
from typeset import cases

import markitect_pdf

TOPICS = ["Berths", "Cranes", "Dredging", "Fuel", "Lights", "Moorings", "Pilots", "Tolls"]


def read(page, count=8, **options):
    return markitect_pdf.read(simple(*(page(n) for n in range(1, count + 1)), **options))


def headings(doc):
    return [line.lstrip("# ") for line in doc.markdown.splitlines() if line.startswith("#")]


def reasons(segment):
    return [each.reason for each in segment.set_aside]


def account(topic, y):
    return lines([f"The board has looked into its {topic.lower()} at some length this year.", *PROSE], 72, y)


def section(topic, y, gap=18, font="F2"):
    return text(topic, 72, y, font=font) + account(topic, y - gap)


@pytest.mark.parametrize("gap", [17, 24, 34])
@pytest.mark.parametrize("count", [8, 40])
def test_pages_that_each_open_with_a_heading_keep_it(gap, count):
    def title(n):
        return f"{TOPICS[n % 8]} of the {TOPICS[n // 8]}"

    doc = read(lambda n: section(title(n), 745, gap) + text(str(n), 300, 30), count)
    assert headings(doc) == [title(n) for n in range(1, count + 1)]


def test_a_heading_that_repeats_the_one_above_it_stays():
    def page(n):
        return section(TOPICS[n - 1], 745) + section(f"Note {n} - {TOPICS[n % 8]}", 500)

    assert [title for title in headings(read(page)) if title in TOPICS] == TOPICS


def test_a_heading_that_happens_to_open_several_pages_stays():
    def page(n):
        return section("Example", 745) if n in (2, 5, 7) else account(TOPICS[n - 1], 745)

    assert headings(read(page)) == ["Example"] * 3


def flowing(n):
    """A sentence runs over each page's end."""
    start = text(f"{TOPICS[n - 1].lower()} of the port were seen to.", 72, 700) * (n > 1)
    end = lines([*PROSE[:2], "and it is where the master and his mates came to look at all the"], 72, 200)
    return start + text(f"About {TOPICS[n - 1]}", 72, 660, 13, "F2") + account(TOPICS[n - 1], 640) + end


@cases(
    "header",
    {
        "bold": lambda n: text("Port Standard", 72, 755, 14, "F2"),
        "twice the size": lambda n: text("Port Standard", 72, 750, 19, "F2"),
        "huge, over numbered pages": lambda n: text("Port Standard", 72, 745, 26) + text(str(n), 300, 30),
        "huge, over text that runs on": lambda n: text("Port Standard", 72, 745, 26),
        "close to the text": lambda n: text("Port Standard", 72, 718, 14, "F2"),
        "in two lines": lambda n: text("Port Standard", 72, 760, 18) + text("Second edition", 72, 742, 12, "F2"),
        "on left pages only": lambda n: text("Port Standard", 72, 755, 14, "F2") * (n % 2 == 0),
        "mirrored": lambda n: cells([["Port Standard", "Draft"][:: n % 2 or -1]], [72, 450], 755, size=15),
        "a large footer": lambda n: text("Port Standard", 72, 30, 18, "F2"),
    },
)
def test_a_large_header_runs_and_cuts_nothing(header):
    doc = read(lambda n: header(n) + flowing(n))
    assert doc.text.count("Port Standard") <= 2
    assert [title for title in headings(doc) if "Port Standard" not in title][-7:] == [f"About {t}" for t in TOPICS[1:]]
    assert all(f"look at all the {topic.lower()} of the port" in doc.text for topic in TOPICS[1:])


def test_a_large_header_that_changes_with_the_chapter_is_no_heading():
    doc = read(lambda n: text(["Harbour Works", "River Works"][n > 4], 72, 755, 12, "F2") + flowing(n))
    assert "River Works" not in headings(doc) and doc.text.count("River Works") == 1


def test_the_title_stays_a_heading_where_later_pages_repeat_it():
    doc = read(lambda n: text("Port Standard", 72, 755, 16, "F2") + flowing(n))
    assert headings(doc)[0] == "Port Standard" and doc.text.count("Port Standard") == 1


def test_each_of_a_bundle_of_forms_keeps_its_title():
    assert headings(read(lambda n: text("Invoice", 72, 745, 24, "F2") + account(TOPICS[n - 1], 700))) == ["Invoice"] * 8


def test_a_header_keeps_its_place_on_a_page_that_lies_on_its_side():
    pdf = Pdf()
    for n in range(1, 9):
        height = 612 if n == 6 else 792
        content = text("Port Standard", 72, height - 60, 14) + account(TOPICS[n - 1], 400)
        pdf.page(content, entries=f"/MediaBox[0 0 {1404 - height} {height}]")
    assert reasons(markitect_pdf.read(pdf.build()).segments[5]) == ["running header"]


@pytest.mark.parametrize("form", ["Minutes of the harbour board {} /// 8", "{} of 8 Minutes of the harbour board"])
def test_a_title_beside_one_of_so_many_is_a_footer(form):
    doc = read(lambda n: account(TOPICS[n - 1], 600) + text(form.format(n), 72, 30))
    assert doc.text.count("Minutes") == 1


def test_a_table_s_header_of_several_lines_does_not_run():
    def page(n):
        head = cells([["Name of", "Depth at"], ["the site", "low water"]], [76, 304], 750, 11, font="F2")
        rows = [[f"{TOPICS[n - 1]} {side}", f"{n}.5"] for side in ("north", "south")]
        return grid([72, 300, 500], [762, 732, 690, 670]) + head + cells(rows, [76, 304], 698)

    doc = read(page)
    assert [len(table.to_records()) for table in doc.tables] == [16] and not any(map(reasons, doc.segments))


def slanted(words, x, y, size):
    return f"BT /F1 {size} Tf 0.866 0.5 -0.5 0.866 {x} {y} Tm ({words}) Tj ET\n"


def tiles(draw, *texts, size=14):
    places = [(x, y) for x in range(-30, 612, 170) for y in range(95, 792, 100)]
    return "".join(draw(words, x, y - 18 * at, size) for x, y in places for at, words in enumerate(texts))


ROWS = [["Site", "Depth", "Note"], ["Pier", "4.5", "calm"], ["Ramp", "2.0", "windy"]]
TABLE = grid([66, 194, 294, 390], [614, 594, 574, 554]) + cells(ROWS, [72, 200, 300])
CLEAR = "/ExtGState<</G<</ca 0.2>>>>"


@cases(
    "mark",
    {
        "slanted tiles": tiles(slanted, "Private copy"),
        "tiles of two lines": tiles(slanted, "Private copy", "for the board"),
        "pale upright tiles": "0.8 g " + tiles(text, "Private copy"),
        "clear upright tiles": "/G gs " + tiles(text, "Private copy", size=10),
        "one across the page": slanted("Private copy", 80, 480, 70),
        "one small and pale": "0.7 g " + slanted("Private copy", 100, 560, 12),
        "one upright": "1 0.7 0.7 rg " + text("Private copy", 72, 670, 60),
        "marked": f"/Artifact<</Type/Pagination/Subtype/Watermark>>BDC {tiles(slanted, 'Private copy')} EMC",
    },
)
def test_a_watermark_is_said_once_and_disturbs_nothing(mark):
    doc = read(lambda n: f"q {mark} Q " + prose() + TABLE + text(f"{TOPICS[n]} follow.", 72, 500), 3, resources=CLEAR)
    assert doc.text.count("Private copy") == doc.text.count("copy") == 1
    assert doc.segments[2].markdown == f"{SENTENCE}\n\n{pipes(ROWS)}\n\nFuel follow."
    assert "watermark" in reasons(doc.segments[2])


def test_a_watermark_that_changes_is_said_again():
    doc = read(lambda n: slanted(["Draft", "Final"][n > 2], 150, 400, 70) + account(TOPICS[n], 700), 4)
    assert [doc.text.count(word) for word in ("Draft", "Final")] == [1, 1]


@cases(
    ("content", "words", "count"),
    {
        "a chart's labels": ("".join(slanted("Spring", 100 + 60 * n, 300, 9) for n in range(6)), "Spring", 6),
        "a form's hints": ("0.7 g " + cells([["Your name"] * 2] * 6, [72, 400], 500, 60), "Your name", 12),
        "a pale title": ("0.7 g " + text("Harbour", 72, 500, 48), "Harbour", 1),
    },
)
def test_other_pale_or_slanted_text_is_no_watermark(content, words, count):
    [page] = read(lambda n: prose() + content, 1).segments
    assert page.text.count(words) == count and not page.set_aside
