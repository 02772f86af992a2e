"""Notices and reports in Chinese and Japanese."""

import re

from ..model import HAN_DIGITS, Block, Document, Item, Items, Span, Table, Text
from . import tables
from .author import Author


def with_ruby(text: str, readings: dict[str, str]) -> list[Span]:
    pieces = re.split(f"({'|'.join(readings)})", text) if readings else [text]
    return [Span(piece, "ruby", readings[piece]) if piece in readings else Span(piece) for piece in pieces if piece]


def counts(author: Author) -> Table:
    words = author.words
    rows = [[words.new("noun"), words.any("number"), *tables.figures(author, 1), words.any("actor")] for _ in range(4)]
    caption = author.text(
        "caption", words.any("caption"), author.caption_look, italic=False, font=author.style.body.font
    )
    return tables.table(author, [words.all("columns"), *rows], [0.3, 0.15, 0.25, 0.3], "lrrc", caption=caption)


def notice(author: Author, kind: str) -> Document:
    words, style, pick = author.words, author.style, author.random.choice
    readings = words.grammar.get("ruby", {}) if author.chance(0.8) else {}
    forms = pick(words.all("headings")).split("/")

    def heading(level: int, index: int, above: int = 0) -> Text:
        number = forms[level - 1].format(han=HAN_DIGITS[index], number=index + 1, above=above + 1)
        return author.heading(level, number + words.new("topic"))

    def paragraphs() -> list[Block]:
        texts = ("".join(words.new("sentence") for _ in author.several(2, 4, 2)) for _ in author.several(1, 3, 1))
        return [Text("paragraph", with_ruby(text, readings), style.body) for text in texts]

    def items() -> Items:
        entries = [Item([Span(words.new("item"))]) for _ in author.several(3, 5, short=3)]
        return Items(pick(words.all("markers")), entries, style.plain._replace(after=0))

    title = author.title(words.new("title"), align="center", size=style.headings[0].size + 3)
    issued = author.lines([words.any("issuer"), words.any("date")], align="right")
    body = [title, *paragraphs()]
    for index in author.several(3, 5, short=2):
        body += [heading(1, index), *paragraphs()]
        if index % 2:
            body += [block for inner in range(2) for block in (heading(2, inner, index), *paragraphs())]
        body.append(counts(author) if index == 1 else items())
    body.insert(pick((1, len(body))), issued)
    return Document(kind, style, [], body, page_number=pick(words.all("page_number")))


def chinese(author: Author) -> Document:
    return notice(author, "chinese")


def japanese(author: Author) -> Document:
    return notice(author, "japanese")
