"""Compose documents from a seed, print them, and write each one's truth beside it."""

import json
import re
import shutil
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from typing import NamedTuple
from unicodedata import normalize

import pypdfium2

from .content import boards, business, cjk, fields, payments, prose
from .content.author import Author
from .model import Document
from .producers import PRODUCERS
from .style import choose_style
from .truth import key, truth_of

EVERYWHERE = ("chromium", "writer", "latex")
KINDS = {
    prose.report: EVERYWHERE,
    prose.paper: (*EVERYWHERE, "latex"),
    prose.manual: EVERYWHERE,
    prose.contract: EVERYWHERE,
    prose.brochure: ("chromium", "writer"),
    business.invoice: (*EVERYWHERE, "calc"),
    business.statement: (*EVERYWHERE, "calc"),
    business.resume: EVERYWHERE,
    business.form: (*EVERYWHERE, "calc"),
    business.slides: ("impress", "chromium", "latex", "impress"),
    payments.receipt: (*EVERYWHERE, "calc", "chromium"),
    payments.account: (*EVERYWHERE, "calc"),
    fields.application: EVERYWHERE,
    boards.dashboard: (*EVERYWHERE, "impress", "chromium", "impress"),
    boards.cards: (*EVERYWHERE, "impress", "chromium"),
    cjk.chinese: ("chromium", "writer"),
    cjk.japanese: ("chromium", "writer"),
}
ROUND = [(kind, producer) for kind, producers in KINDS.items() for producer in producers]


class Specimen(NamedTuple):
    name: str
    producer: str
    document: Document


def compose(seed: int, index: int, short: bool = False) -> Specimen:
    kind, producer = ROUND[index % len(ROUND)]
    random = Random(f"{seed}/{index}")
    author = Author(random, choose_style(random, kind.__name__, producer), short)
    return Specimen(f"{index:03}-{kind.__name__}-{producer}", producer, kind(author))


def indices(kinds: list[str], count: int | None) -> list[int]:
    """One round of these kinds unless there is a count. A specimen keeps its number whatever else is made."""
    chosen = [index for index, (kind, _) in enumerate(ROUND) if kind.__name__ in kinds]
    places = (divmod(at, len(chosen)) for at in range(len(chosen) if count is None else count))
    return [turn * len(ROUND) + chosen[at] for turn, at in places]


def make(folder: Path, seed: int, numbers: list[int], short: bool) -> None:
    specimens = [compose(seed, index, short) for index in numbers]
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        print_all(specimens, scratch)
        with_contents = [each for each in specimens if each.document.texts("contents")]
        for each in with_contents:
            number_contents(each.document, page_texts(scratch / f"{each.name}.pdf"))
        print_all(with_contents, scratch)
        for each in specimens:
            pdf = scratch / f"{each.name}.pdf"
            pages = page_texts(pdf)
            truth = truth_of(each.document, each.producer, len(pages))
            if missing := unprinted(truth, pages):
                raise SystemExit(f"{each.name}: {missing} characters of its truth are not on its pages")
            shutil.copy(pdf, folder)
            (folder / f"{each.name}.json").write_text(as_json(truth), encoding="utf-8")


def print_all(specimens: list[Specimen], scratch: Path) -> None:
    batches: dict = {}
    for each in specimens:
        suffix, write, printer = PRODUCERS[each.producer]
        source = scratch / (each.name + suffix)
        source.write_text(write(each.document), encoding="utf-8")
        batches.setdefault(printer, {})[source] = each.document
    for printer, sources in batches.items():
        printer(sources)


def page_texts(pdf: Path) -> list[str]:
    """From PDFium, so that the truth owes nothing to the reader that it judges."""
    pages = pypdfium2.PdfDocument(pdf.read_bytes())
    return [normalize("NFKC", page.get_textpage().get_text_bounded()) for page in pages]


def unprinted(truth: dict, pages: list[str]) -> int:
    """A producer drops in silence what does not fit on a page."""
    asked = [block["text"] for block in truth["blocks"]] + truth["running"] * len(pages)
    return (Counter(key("".join(asked))) - Counter(key("".join(pages)))).total()


def number_contents(document: Document, pages: list[str]) -> None:
    """A heading is on the last page where it fills whole lines. Its entry does not, as a number follows it."""
    lines = [re.sub("[ \r]", "", page) for page in pages]
    for entry in document.texts("contents"):
        pattern = re.compile("^" + "\n?".join(map(re.escape, entry.plain.replace(" ", ""))) + "$", re.MULTILINE)
        if not (numbers := [number for number, page in enumerate(lines, 1) if pattern.search(page)]):
            raise SystemExit(f"no page has the whole heading {entry.plain!r}")
        entry.tail = str(numbers[-1])


def as_json(truth: dict) -> str:
    """One line for each block."""
    blocks = ",\n".join(json.dumps(block, ensure_ascii=False) for block in truth["blocks"])
    return json.dumps(truth | {"blocks": []}, ensure_ascii=False).removesuffix("]}") + f"\n{blocks}\n]}}\n"
