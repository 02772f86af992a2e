"""The measures. Each yields one check for each thing that the truth asks, and one for each thing that we made up."""

import re
from collections import Counter
from itertools import pairwise

from ..truth import OPENING, key, opening
from .matching import Check, Checks, exactly, having, spellings, start_of, why_not
from .pairs import pairs
from .reading import NOTE_MARK, Found, Reading, set_paths, words
from .tables import cells, table_heads

ROLES = ("caption", "footnote", "figure", "contents")
NUMBER = re.compile(r"(?:(?<![\w-])-)?\d+(?:[.,:/]\d+)*")


def optional_headings(truth: dict) -> set[str]:
    return {each for block in having(truth, "label") for each in spellings(block)}


def is_diagram(block: dict) -> bool:
    return block["role"] == "figure" and "\n" in block["text"]


def paths(truth: dict, reading: Reading) -> Checks:
    """The title and the labels may be in a path or not."""
    ignored = optional_headings(truth) | {key(block["text"]) for block in having(truth, "title")}
    true = [Found(block["role"], block.get("level", 0), block["text"]) for block in truth["blocks"]]
    set_paths(true)
    for block, expected in zip(truth["blocks"], true, strict=True):
        if block["role"] in ("paragraph", "list_item") and (found := start_of(block, reading)):
            path = tuple(each for each in found.path if each in expected.path or each not in ignored)
            miss = "wrong parents" if path[-1:] == expected.path[-1:] else "wrong section"
            yield Check(miss * (path != expected.path), f"{'/'.join(path)} for {'/'.join(expected.path)}")


def headings(truth: dict, reading: Reading) -> Checks:
    left = [found for found in reading.blocks if found.kind == "heading"]
    for block in having(truth, "title", "heading"):
        if found := exactly(block, left):
            left.remove(found)
        name = "run-in heading" if block.get("run_in") else block["role"]
        yield Check("" if found else f"{name} {why_not(block, reading)}", block["text"])
    optional = optional_headings(truth)
    yield from (Check("false heading", found.text) for found in left if found.key not in optional)


def paragraphs(truth: dict, reading: Reading) -> Checks:
    """A numbered clause may be a list item, and a run-in heading that was not found costs only as a heading."""
    prose = [found for found in reading.blocks if found.kind in ("paragraph", "list_item")]
    for above, block in pairwise([{}, *truth["blocks"]]):
        if block["role"] == "paragraph":
            whole = exactly(block | {"marker": above["text"]} if above.get("run_in") else block, prose)
            yield Check("" if whole else why_not(block, reading), block["text"])


def lines(truth: dict, reading: Reading) -> Checks:
    """Lines that the author broke: each of an address, each label of a diagram, and a listing as one block of code."""
    outside = [found for found in reading.blocks if found.kind not in ("table", "code")]
    kept = {key(line) for found in outside for line in found.text.split("\n")}
    for block in having(truth, "lines"):
        for line in filter(key, block["text"].split("\n")):
            yield Check("" if key(line) in kept else f"line {why_not({'text': line}, reading)}", line)
    apart = kept | {key(cell[-1]) for found in reading.blocks for cell in found.cells}
    for labels in (block["text"].split("\n") for block in filter(is_diagram, truth["blocks"])):
        yield from (Check("diagram's label not a line" * (key(label) not in apart), label) for label in labels)
    listings = [found.text.strip("\n").split("\n") for found in reading.blocks if found.kind == "code"]
    for block in having(truth, "code"):
        true = [key(line) for line in block["text"].split("\n")]
        whole = any(len(each) == len(true) and all(map(str.endswith, map(key, each), true)) for each in listings)
        yield Check("" if whole else "listing not one block of code", block["text"])


def order(truth: dict, reading: Reading) -> Checks:
    """What may float, such as a table or a note, has no place in the order."""
    text = "".join(found.key for found in reading.blocks)
    passages = (block for block in having(truth, "paragraph", "list_item", "lines") if not block.get("floats"))
    starts = [(opening(block["text"]), block["text"]) for block in passages]
    placed = [
        (text.index(start), subject) for start, subject in starts if len(start) == OPENING and text.count(start) == 1
    ]
    for (before, _), (place, subject) in pairwise(placed):
        yield Check("too early" * (place < before), subject)


def lists(truth: dict, reading: Reading) -> Checks:
    items = [found for found in reading.blocks if found.kind == "list_item"]
    base = 0
    for block in truth["blocks"]:
        if block["role"] == "paragraph":
            clause = exactly(block, items)
            base = clause.level + 1 if clause else 0  # a clause that is read as an item may hold the list below it
        elif block["role"] == "list_item":
            if found := exactly(block, items):
                items.remove(found)
                yield Check("wrong depth" * (found.level - block["level"] not in (0, base)), block["text"])
            else:
                yield Check(why_not(block, reading), block["text"])


def true_words(truth: dict, *parts: str) -> Counter:
    return Counter(word for block in truth["blocks"] for part in parts for word in words(block.get(part) or ""))


def word_f1(truth: dict, reading: Reading) -> float:
    """Markers and one copy of each running line may be in the text or not."""
    true, found = true_words(truth, "text", "tail"), Counter(words(reading.text))
    made_up = found - true - true_words(truth, "marker") - Counter(words(" ".join(truth["running"])))
    right = (true & found).total()
    return 2 * right / (true.total() + right + made_up.total())


def kept_words(truth: dict, reading: Reading) -> Checks:
    true, found = true_words(truth, "text", "tail"), Counter(words(reading.text))
    for miss, counted in (("", true & found), ("lost or broken", true - found)):
        yield from (Check(miss, word) for word in counted.elements())


def exact_numbers(truth: dict, reading: Reading) -> Checks:
    """With their signs and separators, which the measures pass over."""

    def numbers(text: str) -> Counter:
        return Counter(NUMBER.findall(re.sub("[−–]", "-", NOTE_MARK.sub(" ", text))))

    true = numbers(" ".join(block.get(part) or "" for block in truth["blocks"] for part in ("text", "tail")))
    for miss, counted in (("", true & numbers(reading.text)), ("lost or changed", true - numbers(reading.text))):
        yield from (Check(miss, number) for number in counted.elements())


def margins(truth: dict, reading: Reading) -> Checks:
    """Only repetition shows that a line runs, so one page asks nothing, and one copy may stay."""
    if truth["pages"] == 1:
        return
    body, text = key("".join(block["text"] for block in truth["blocks"])), key(reading.text)
    for line in truth["running"]:
        left = text.count(key(line)) - body.count(key(line))
        yield from (Check("running line left" * (copy < left), line) for copy in range(1, truth["pages"]))
    for number, page in enumerate(reading.pages if truth["page_number"] else [], 1):
        label = truth["page_number"].format(page=number, pages=truth["pages"])
        forms = {key(line + label) for line in ("", *truth["running"])}
        printed = page.strip().split("\n")
        yield Check("page number left" * any(key(line) in forms for line in (printed[0], printed[-1])), label)


def roles(truth: dict, reading: Reading) -> Checks:
    """A figure without labels, or a diagram whose labels may be lines, is not asked for. It excuses a figure block."""
    optional = optional_headings(truth)
    unclaimed = [found for found in reading.kinds if found.kind in ROLES and found.key not in optional]
    for block in sorted(having(truth, *ROLES), key=lambda block: not block["text"]):
        role = block["role"]
        among = [found for found in reading.kinds if found.kind == role]
        if role == "contents":
            matches = [found for found in among if key(block["text"]) in found.key]
        elif role == "figure":
            labels = Counter(words(block["text"]))
            fitting = (found for found in among if found in unclaimed and labels <= Counter(words(found.text)))
            matches = sorted(fitting, key=lambda found: len(found.text))[:1]
        else:
            matches = [found for found in among if found.key in spellings(block)]
        unclaimed = [found for found in unclaimed if found not in matches]
        if block["text"] and not is_diagram(block):
            yield Check("" if matches else f"{role} missed", block["text"])
    yield from (Check(f"false {found.kind}", found.text) for found in unclaimed)


MEASURES = {
    "paths": paths,
    "headings": headings,
    "paragraphs": paragraphs,
    "lines": lines,
    "order": order,
    "lists": lists,
    "cells": cells,
    "heads": table_heads,
    "pairs": pairs,
    "words": kept_words,
    "margins": margins,
    "roles": roles,
}


def check(truth: dict, reading: Reading) -> dict[str, list[Check]]:
    """Without the measures that have nothing to ask of this document."""
    return {name: checks for name, measure in MEASURES.items() if (checks := list(measure(truth, reading)))}
