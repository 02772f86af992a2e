import pytest
from builder import simple, text
from pages import SENTENCE, cells, grid, prose

import markitect_pdf

WORDS = ["North", "East", "South", "West", "Upper", "Lower"]


def read(page, count=4, **options):
    return markitect_pdf.read(simple(*(page(n) for n in range(1, count + 1))), **options)


def body(n):
    return prose(y=500) + text(f"{WORDS[n - 1]} comes last.", 72, 440)


def aside(segment):
    return [(each.text, each.reason) for each in segment.set_aside]


def furnished(n):
    return text("Harbour Report", 72, 760) + body(n) + text(f"Page {n} of 4", 280, 30)


def test_running_lines_are_set_aside():
    third = read(furnished).segments[2]
    assert third.markdown == f"{SENTENCE}\n\nSouth comes last."
    assert aside(third) == [("Harbour Report", "running header"), ("Page 3 of 4", "page number")]
    assert third.set_aside[0].box == pytest.approx((72, 24, 141, 34), abs=1)


def test_text_mode_keeps_them():
    assert read(furnished, structure=False).segments[0].text.splitlines()[::5] == ["Harbour Report", "Page 1 of 4"]


def test_headers_that_alternate_and_carry_the_page_number():
    def page(n):
        left, right = (str(n + 10), "The Book") if n % 2 else (f"{WORDS[n - 1]} Chapter", str(n + 10))
        return cells([[left, right]], [72, 500], 760) + body(n)

    firsts = [segment.markdown.split("\n")[0] for segment in read(page, 6).segments]
    assert firsts == ["The Book", "East Chapter", SENTENCE, "West Chapter", SENTENCE, "Lower Chapter"]


def test_roman_page_numbers():
    segments = read(lambda n: body(n) + text(["iii", "iv", "v", "vi"][n - 1], 300, 40)).segments
    assert aside(segments[1]) == [("iv", "page number")]


def test_a_pagination_artifact_runs_wherever_it_stands_and_its_first_copy_stays():
    marked = f"/Artifact<</Type/Pagination>>BDC {text('Draft 3', 72, 560)} EMC " + prose()
    first, second = markitect_pdf.read(simple(marked, marked)).segments
    assert (first.markdown, aside(first)) == (f"Draft 3\n\n{SENTENCE}", [])
    assert (second.markdown, aside(second)) == (SENTENCE, [("Draft 3", "pagination artifact")])


@pytest.mark.parametrize(
    "top",
    [
        lambda n: text(str([7, 19, 23, 51][n - 1]), 72, 760),
        lambda n: text(f"Item {[7, 19, 23, 51][n - 1]}", 72, 760),
        lambda n: text(f"{WORDS[n - 1]} side", 72, 760),
        lambda n: text("Agenda", 72, 750, 24),
        lambda n: (
            grid([72, 200, 300, 500], [774, 746, 718, 690])
            + cells(
                [["Site", "Depth", "Note"], [WORDS[n - 1], "4", "dry"], [WORDS[n], "5", "wet"]], [76, 204, 304], 756, 28
            )
        ),
    ],
    ids=["item numbers", "numbered items", "other words", "slide title", "table header"],
)
def test_a_place_in_the_margin_is_no_evidence(top):
    assert [segment.set_aside for segment in read(lambda n: top(n) + body(n)).segments] == [()] * 4


@pytest.mark.parametrize("y", [760, 700, 470, 40])
@pytest.mark.parametrize("words", ["This page has text of its own.", "The text of page {}"])
def test_a_page_s_only_text_is_never_a_running_line(words, y):
    pages = read(lambda n: text(words.format(n), 72, y)).segments
    assert [segment.markdown for segment in pages] == [words.format(n) for n in (1, 2, 3, 4)]


def test_a_body_that_repeats_is_still_the_body():
    pages = read(lambda n: text("Harbour Report", 72, 760) + prose() + text(f"Page {n} of 4", 280, 30)).segments
    assert [segment.markdown for segment in pages] == [f"Harbour Report\n\n{SENTENCE}", *[SENTENCE] * 3]
