"""The committed specimens against their golden Markdown, and the parts of their tool that need no other program."""

import json
import re
from xml.etree import ElementTree

import pytest

from tools.specimens import golden
from tools.specimens.make import KINDS, ROUND, as_json, compose, indices, number_contents, page_texts, unprinted
from tools.specimens.producers import PRODUCERS
from tools.specimens.scoring import report
from tools.specimens.truth import key, truth_of

SPECIMENS = pytest.mark.parametrize("pdf", golden.PDFS, ids=lambda pdf: pdf.stem)


@SPECIMENS
def test_markdown_is_the_golden_file(pdf):
    assert golden.markdown_of(pdf) == golden.stored_for(pdf), "if meant: python -m tools.specimens refresh"


@SPECIMENS
def test_truth_is_on_the_pages(pdf):
    truth, pages = json.loads(pdf.with_suffix(".json").read_text(encoding="utf-8")), page_texts(pdf)
    assert (truth["pages"], unprinted(truth, pages)) == (len(pages), 0)
    assert unprinted(truth, pages[1:]) > 0


def test_fixtures_cover_every_kind_and_every_producer():
    _, kinds, producers = map(set, zip(*(pdf.stem.split("-") for pdf in golden.PDFS), strict=True))
    assert (kinds, producers) == ({kind.__name__ for kind in KINDS}, set(PRODUCERS))


def test_a_choice_of_kinds_keeps_their_numbers():
    assert indices([kind.__name__ for kind in KINDS], None) == list(range(len(ROUND)))
    assert indices(["paper"], 6) == [3, 4, 5, 6, len(ROUND) + 3, len(ROUND) + 4]


def test_a_seed_decides_the_document():
    assert compose(1, 0) == compose(1, 0)
    assert compose(1, 0) != compose(2, 0)


@pytest.mark.parametrize("index", range(len(ROUND)))
def test_each_source_holds_the_text_of_its_truth(index):
    _, producer, document = compose(1, index)
    source, truth = PRODUCERS[producer].write(document), truth_of(document, producer, 1)
    source = re.sub(r"<(rt|text:ruby-text)>.*?</\1>|</?ruby>", "", source)
    if source.startswith("<?xml"):
        source = " ".join(ElementTree.fromstring(source).itertext())
    letters = key(source)
    assert [word for block in truth["blocks"] for word in block["text"].split() if key(word) not in letters] == []
    assert json.loads(as_json(truth)) == truth


def test_contents_get_the_pages_of_their_headings():
    document = next(each for seed in range(20) if (each := compose(seed, 0).document).texts("contents"))
    titles = [entry.plain for entry in document.texts("contents")]
    wrapped = [title.replace(" ", "\r\n", 1) + "\r\nSome text." for title in titles]
    number_contents(document, ["\r\n".join(f"{title} ... 0" for title in titles), *wrapped])
    assert [int(entry.tail) for entry in document.texts("contents")] == list(range(2, len(titles) + 2))


def test_latex_ends_no_page_between_a_chapter_and_its_title():
    _, producer, document = compose(4711, 9)
    assert r"Chapitre 3\mbox{}\\*{}Perspectives" in PRODUCERS[producer].write(document)


def test_a_heading_that_is_on_no_page_is_named():
    document = compose(4711, 9).document
    with pytest.raises(SystemExit, match=document.texts("contents")[0].plain):
        number_contents(document, ["Some text."])


def test_the_report_rates_what_is_read():
    pdf = golden.PDFS[0]
    assert report.specimens_in(golden.FOLDER) == golden.PDFS
    assert report.summary([pdf], worst=1).splitlines()[-1].split() == report.explanation(pdf).splitlines()[1].split()
    assert report.Rated(pdf).scores["words"] > 0.95
