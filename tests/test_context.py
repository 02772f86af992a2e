"""What a table and a chunk carry, to be understood alone: context, doubts and overlap."""

import random

import pytest
from builder import Pdf, text
from given import Given
from promises import check_chunks
from statements import rows_of, statement
from typeset import BOLD, SAID, TEXT, Row, cases, column, document, read, section

import markitect_pdf as mp
from markitect_pdf import Block, TextLine

STORES = rows_of("Item|2024|2023\nRope|$210|$105\nTar|345|298\nOil|872|911\nTotal|1,427|1,314")
LONG = [STORES[0], *([f"Yard {at}", f"{at}.5", f"{at}.25"] for at in range(1, 31))]
TITLE = Row("Harbour Accounts", 22, BOLD)


def under(*lines, rows=STORES):
    return column(*lines, y=700) + statement(rows, y=560)


def gap(words, **style):
    return Row(words, down=24, **style)


@cases(
    "lines, context",
    {
        "a title and its units": (
            [TEXT, gap("Stores", size=14, font=BOLD), gap("(In millions)")],
            "Stores\n(In millions)",
        ),
        "a lead-in": (
            [TEXT, gap("Trade was good. Stores were as follows (in thousands):")],
            "Stores were as follows (in thousands):",
        ),
        "German": (
            [TEXT, gap("Die folgende Tabelle zeigt die Vorräte."), gap("Angaben in Tsd. €")],
            "Die folgende Tabelle zeigt die Vorräte.\nAngaben in Tsd. €",
        ),
        "Chinese": ([TEXT, gap("单位：万元")], "单位：万元"),
        "prose about something else": ([TEXT, gap("The harbour cost $3 million to build.")], ""),
    },
)
def test_what_stands_over_a_table(lines, context):
    assert read(under(*lines)).tables[0].context == context


def test_a_caption_and_units_in_the_header():
    rows = [["(in € million)", "2024", "2023"], *STORES[1:]]
    page = column(TEXT, y=700) + column("Table 3: Stores at the year's end", y=578) + statement(rows, y=560)
    assert read(page).tables[0].context == "Table 3: Stores at the year's end\n(in € million)"


def test_units_under_a_table():
    page = under(TEXT) + column("All amounts are in thousands of euros.", y=480)
    assert read(page).tables[0].context == "All amounts are in thousands of euros."


def test_one_sentence_gives_the_units_of_the_tables_in_its_section_only():
    first = under(TITLE, section("Stores", 14, BOLD), gap("The following tables are in millions."))
    second = under(TEXT, gap("The other yard held less."))
    doc = read(first, second, under(section("Staff", 14, BOLD)))
    assert ["in millions" in each.context for each in doc.tables] == [True, True, False]


def test_each_piece_of_a_table_has_the_title_the_path_and_the_units():
    doc = read(under(TITLE, section("Stores", 14, BOLD), gap("They were as follows (in millions):"), rows=LONG))
    pieces = [each for each in check_chunks(doc, 300) if "| Yard" in each.markdown]
    assert len(pieces) > 2
    assert {each.context for each in pieces} == {"Harbour Accounts\nStores\nThey were as follows (in millions):"}


def test_the_title_is_the_printed_one_whichever_pages_are_read():
    pdf = Pdf()
    pdf.page(text("Harbour Accounts", y=700, size=22) + text(SAID[:80], y=660) + text(SAID[:80], y=648))
    pdf.page(text("The tide came in.", y=700))
    file = pdf.build(trailer="/Info<</Title(final_v2.docx)>>")
    for pages in (None, "2"):
        assert mp.read(file, page_range=pages).chunks(60)[-1].context == "Harbour Accounts"


@pytest.mark.parametrize(("stated", "title"), [("Tides of the North Pier",) * 2, ("Tides elsewhere", "Gazette")])
def test_the_metadata_tells_a_printed_title_from_a_journal_s_name(stated, title):
    pdf = Pdf()
    body = "".join(text(SAID[:80], y=y) for y in (620, 608, 596))
    pdf.page(text("Gazette", y=730, size=28) + text("Tides of the North Pier", y=660, size=18) + body)
    doc = mp.read(pdf.build(trailer=f"/Info<</Title({stated})>>"))
    assert doc.chunks(150)[-1].context.splitlines()[0] == title


def test_the_first_of_several_sections_is_no_title():
    doc = read([section("Stores", 14, BOLD), section("Staff", 14, BOLD)], section("Ships", 14, BOLD))
    assert [each.context for each in doc.chunks(200)] == ["Stores", "Staff", "Ships"]


def test_the_headings_of_a_cover_make_one_title():
    cover = [Row("Annual Return", 18, BOLD), gap(""), TEXT, Row("Harbour Board", 18, BOLD, down=40), gap(""), TEXT]
    doc = read(cover, section("Stores", 14, BOLD), section("Ships", 14, BOLD))
    assert doc.chunks(200)[-1].context.splitlines()[0] == "Annual Return Harbour Board"


def test_a_chunk_has_the_footnotes_that_it_cites():
    body = column(TEXT, gap("The gauge was read each week.^1^"), gap(""), TEXT, gap(""), TEXT)
    chunks = read(body + column(Row("^1^ Except in winter.", 8), y=80)).chunks(180)
    assert ["Except in winter." in each.context for each in chunks] == ["week" in each.text for each in chunks]
    assert sum("week" in each.text for each in chunks) == 1 < len(chunks)


def test_a_piece_of_a_table_has_only_its_own_notes():
    rows = [*LONG[:2], ["Old yard^(1)^", "1.5", "2.5"], *LONG[2:], ["New yard (2)", "3.5", "4.5"]]
    notes = column(Row("(1) Sold in May.", 8), gap("(2) Bought in June.", size=8), y=110)
    chunks = read(under(TEXT, rows=rows) + notes).chunks(300)
    found = [("Sold" in each.context, "Bought" in each.context) for each in chunks]
    assert found == [("Old yard" in each.text, "New yard" in each.text) for each in chunks]
    assert {(True, False), (False, True)} < set(found)


def test_a_chunk_names_its_doubtful_table():
    chunks = read(under(TEXT, rows=STORES[:2] + STORES[3:])).chunks(180)
    assert [each.doubts for each in chunks] == [(), ("doubtful_table", "total_mismatch")]


def test_a_chunk_names_its_doubtful_section():
    titles = ["1 Stores", "2 Staff", "3 Ships", "6 Tides", "7 Lights"]
    doc = read([section(title, 14, BOLD) for title in titles])
    doubtful = [each.path for each in doc.sections if each.doubtful]
    assert doubtful and [each.section for each in doc.chunks(220) if each.doubts == ("doubtful_section",)] == doubtful


def test_a_chunk_names_the_bad_verdicts_of_its_pages():
    class Garbling(Given):
        def page(self, number):
            return super().page(number)._replace(verdict="garbled" if number == 2 else "text")

    options = {"backend": Garbling(*[[Block("paragraph", [TextLine(SAID)])]] * 3)}
    chunks = mp.read(b"", **options).chunks(200)
    assert [each.doubts for each in chunks] == [(), ("garbled",), ()]
    assert tuple(mp.stream(b"", **options).chunks(200)) == chunks


def test_a_stream_gives_the_same_context():
    file = document(under(TITLE, section("Stores", 14, BOLD), gap("(In millions)"), rows=LONG), under(TEXT))
    doc = mp.read(file)
    assert tuple(mp.stream(file).chunks(300, overlap=80)) == doc.chunks(300, overlap=80)
    assert tuple(mp.stream(file).tables()) == doc.tables


def numbered_text(seed):
    """Each word occurs once."""
    chance, count = random.Random(seed), iter(range(10**6))

    def sentence():
        return " ".join(f"W{next(count)}" for _ in range(chance.randint(2, 30))) + "."

    kinds = chance.choices(["paragraph", "list_item", "heading"], [6, 3, 1], k=40)
    texts = [" ".join(sentence() for _ in range(chance.randint(1, 8))) for _ in kinds]
    blocks = [
        Block(kind, [TextLine(words.split()[0] if kind == "heading" else words)], level=1)
        for kind, words in zip(kinds, texts, strict=True)
    ]
    return mp.read(b"", backend=Given(blocks))


@pytest.mark.parametrize("seed", range(10))
def test_a_chunk_repeats_the_end_of_the_one_before_within_its_size(seed):
    doc, (max_size, overlap) = numbered_text(seed), [(300, 60), (500, 250), (120, 10)][seed % 3]
    chunks, seen, repeats = doc.chunks(max_size, overlap=overlap), [], []
    for before, chunk in zip([None, *chunks], chunks, strict=False):
        words = [word for word in chunk.text.split() if word[0] == "W"]
        again = [word for word in words if word in seen]
        assert len(chunk.markdown) <= max_size and len(" ".join(again)) <= overlap
        assert again == words[: len(again)] == seen[len(seen) - len(again) :]
        if before and not chunk.markdown.startswith("#"):
            repeats.append(bool(again))
        else:
            assert not again
        seen += words[len(again) :]
    assert seen == [word for word in doc.text.split() if word[0] == "W"]
    assert sum(repeats) > 0.9 * len(repeats) and len({each.id for each in chunks}) == len(chunks)


def test_rows_are_not_repeated():
    doc = read(under(TEXT, rows=LONG))
    assert "".join(each.markdown for each in doc.chunks(300, overlap=100)).count("| Yard") == 30


@pytest.mark.parametrize("overlap", [-1, 151, 1.5, "9", None])
def test_a_bad_overlap_is_refused(overlap):
    with pytest.raises(mp.InvalidOptionError, match="overlap"):
        read(TEXT).chunks(300, overlap=overlap)
