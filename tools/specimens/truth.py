"""What a careful reader can tell from a printed document, as JSON-ready builtins.

`NAME.json` has `kind`, `producer`, `language`, `tagged`, `bookmarks`, `pages`, `running` (the header and footer),
`page_number` (such as "Page {page} of {pages}") and `blocks`, in reading order. Each block has a `role` and a `text`:

title, heading    A heading has `level` and `run_in`. The text includes the number.
label             May be read as a heading or not: "Abstract", "Bill to". `tail` is a date at the right edge.
value             `label` is the text of the block before it, or after it if that is printed below.
remark            A line under a key figure.
paragraph         Has `marker`, a clause's number; `label`, its card's title; `floats`. No footnote marks and no ruby.
lines, code       Line feeds part the lines.
list_item         Has `level`, from 0, and `marker`.
table             Has `header_rows`, and `cells`, each filled one as [row, column, rows, columns, text]. `run_on` has
                  the ends of cells that are printed across the table.
caption, figure   A figure's text is its labels. Line feeds part those of a diagram with arrows.
footnote          Has `marker`. It follows the paragraph that has its mark.
contents          One for each entry, with `level`, and its page in `tail`.
"""

from collections.abc import Iterator

from .model import Block, Code, Document, Figure, Items, Table, Text

OPENING = 40  # letters and digits: enough to tell one sentence from all others


def key(text: str) -> str:
    """Text as it is compared: spacing, punctuation and case do not count."""
    return "".join(filter(str.isalnum, text.casefold()))


def opening(text: str) -> str:
    return key(text)[:OPENING]


def truth_of(document: Document, producer: str, pages: int) -> dict:
    style = document.style
    return {
        "kind": document.kind,
        "producer": producer,
        "language": style.language,
        "tagged": style.tagged,
        "bookmarks": style.bookmarks,
        "pages": pages,
        "running": [line for line in (document.header, document.footer) if line],
        "page_number": document.page_number,
        "blocks": [entry for block in document.walk() for entry in entries(block)],
    }


def entries(block: Block | None) -> Iterator[dict]:
    match block:
        case Text():
            yield from text_entries(block)
        case Items():
            yield from item_entries(block, 0)
        case Code():
            yield {"role": "code", "text": "\n".join(block.lines)}
        case Table(pairs=True):
            texts = [cell.text for row in block.rows for cell in row if cell.text]
            for label, value in zip(texts[::2], texts[1::2], strict=True):
                yield {"role": "label", "text": label}
                yield {"role": "value", "text": value, "label": label}
        case Table():
            yield from entries(block.caption)
            yield table_entry(block)
        case Figure():
            labels = (shape.text for shape in block.shapes if shape.text)
            yield {"role": "figure", "text": ("\n" if block.apart else " ").join(labels)}
            yield from entries(block.caption)


def table_entry(block: Table) -> dict:
    cells, run_on = [], []
    for row, column, cell, *_ in block.placed():
        text = " ".join(cell.text.split())
        if cell.runs_on:
            run_on.append(text)
            next(above for above in reversed(cells) if above[1] == column)[-1] += f" {text}"
        elif text:
            cells.append([row - len(run_on), column, cell.rows, cell.columns, text])
    entry = {"role": "table", "text": " ".join(cell[-1] for cell in cells), "header_rows": block.header_rows}
    return entry | {"cells": cells} | ({"run_on": run_on} if run_on else {})


def text_entries(block: Text) -> Iterator[dict]:
    text, first = block.plain, block.spans[0]
    if first.mark == "run-in":
        yield {"role": "heading", "text": first.text, "level": 4, "run_in": True}
        text = text.removeprefix(first.text).strip()
    details = {"level": block.level, "marker": block.marker, "tail": block.tail}
    details |= {"label": block.label, "floats": block.floats}
    yield {"role": block.role, "text": text} | {name: value for name, value in details.items() if value}
    for span in block.spans:
        if span.mark == "note":
            yield {"role": "footnote", "text": span.note, "marker": span.text}


def item_entries(block: Items, level: int) -> Iterator[dict]:
    for marker, item in block.marked():
        yield {"role": "list_item", "text": "".join(span.text for span in item.spans), "level": level, "marker": marker}
        if item.below:
            yield from item_entries(item.below, level + 1)
