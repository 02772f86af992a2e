"""One table printed over as many pages as it needs, in a style that a seed chooses."""

import random
from textwrap import wrap
from typing import NamedTuple

from builder import lines, simple, text
from pages import PROSE, stroke
from sketches import width

TOP, FOOT, LEFT, PITCH = 730, 470, 72, 12  # short pages, so that few rows fill several
GOODS = ["Rope", "Anchor chain", "Tar", "Sail cloth", "Oak planks", "Lamp oil", "Copper nails", "Varnish"]
WORDS = "brought by the morning barge from the upper yard and checked against its note before the store closed"


class Column(NamedTuple):
    title: str
    width: int
    is_amount: bool = False


class Style(NamedTuple):
    rules: str  # grid, rows, ends, stripes or none
    header: str  # repeated, once, plain or none
    columns: tuple[str, ...]
    cuts: bool  # a page's end may fall inside a row
    padding: int
    has_total: bool
    has_margins: bool  # a running header and page numbers


COLUMNS = {
    "item": Column("Item", 110),
    "code": Column("Code", 60),
    "remark": Column("Remark", 170),
    "count": Column("Qty", 50, True),
    "rebate": Column("Rebate", 60, True),
    "amount": Column("Amount", 70, True),
}
SHAPES = [
    ("item", "amount"),
    ("item", "count", "amount"),
    ("item", "code", "count", "rebate", "amount"),
    ("item", "remark", "amount"),
    ("code", "item", "remark", "amount"),
]


def style_of(seed):
    chance = random.Random(seed)
    return Style(
        ("grid", "rows", "ends", "stripes", "none")[seed % 5],
        ("repeated", "once", "plain", "none")[seed % 4],
        chance.choice(SHAPES),
        chance.random() < 0.7,
        chance.choice([4, 6, 10]),
        chance.random() < 0.4,
        chance.random() < 0.5,
    )


def body(style, count, seed):
    chance, rows = random.Random(seed), []
    for n in range(count):
        values = {
            "item": f"{chance.choice(GOODS)} {n + 1}",
            "code": f"HB-{chance.randrange(100, 999)}",
            "remark": " ".join(WORDS.split()[: chance.choice([3, 9, 14, 18])]).capitalize(),
            "count": str(chance.randrange(1, 90)),
            "rebate": f"{chance.randrange(1, 9)}.00" * (n % 3 == 0),
            "amount": f"{chance.randrange(100, 90000) / 100:.2f}",
        }
        rows.append([values[name] for name in style.columns])
    if style.has_total:
        rows.append(["Total", *[""] * (len(style.columns) - 2), f"{sum(float(row[-1]) for row in rows):.2f}"])
    return rows


def titles(style):
    return [] if style.header == "none" else [COLUMNS[name].title for name in style.columns]


class _Printer:
    def __init__(self, style, y):
        self.style, self.y, self.pages, self.count = style, y, [""], 0
        self.columns = [COLUMNS[name] for name in style.columns]
        self.xs = [LEFT + sum(column.width for column in self.columns[:at]) for at in range(len(self.columns) + 1)]

    def rule(self, kinds):
        self.pages[-1] += stroke(LEFT, self.y, self.xs[-1], self.y) * (self.style.rules in kinds)

    def turn(self, is_header):
        self.rule(["ends"])
        self.pages.append("")
        self.y = TOP
        self.rule(["grid", "rows", "ends"])
        if self.style.header in ("repeated", "plain") and not is_header:
            self.header()

    def header(self):
        self.row(titles(self.style), "F1" if self.style.header == "plain" else "F2")
        self.rule(["ends"])

    def row(self, texts, font="F1"):
        cells = [wrap(words, 32) for words in texts]
        while height := max(map(len, cells)):
            room = (self.y - FOOT - self.style.padding) // PITCH
            if room < (1 if self.style.cuts else height):
                self.turn(texts == titles(self.style))
            else:
                self.band([cell[:room] for cell in cells], font)
                cells = [cell[room:] for cell in cells]
        self.count += 1

    def band(self, cells, font):
        top, self.y = self.y, self.y - PITCH * max(map(len, cells)) - self.style.padding
        if self.style.rules == "stripes" and self.count % 2 == 0:
            self.pages[-1] += f"q 0.9 g {LEFT} {self.y} {self.xs[-1] - LEFT} {top - self.y} re f Q "
        for column, x, cell in zip(self.columns, self.xs, cells, strict=False):
            left = x + column.width - 4 - width(cell[0]) if column.is_amount and cell else x + 4
            self.pages[-1] += lines(cell, left, top - 9 - self.style.padding / 2, font=font)
        self.pages[-1] += "".join(stroke(x, top, x, self.y) for x in self.xs) * (self.style.rules == "grid")
        self.rule(["grid", "rows"])


def printed(style, rows, lead):
    """`lead` lines of prose stand before the table, and push it down its first page."""
    printer = _Printer(style, TOP - PITCH * lead - 16)
    printer.pages[0] += lines([PROSE[n % 3] for n in range(-lead, 0)], y=TOP - 9)
    printer.rule(["grid", "rows", "ends"])
    if style.header != "none":
        printer.header()
    for row in rows:
        printer.row(row)
    printer.rule(["ends"])
    printer.pages[-1] += lines(PROSE, y=printer.y - 30) * (printer.y > FOOT + 60)
    margins = text("Stores of the Harbour Board", LEFT, 770, 8) * style.has_margins
    return simple(
        *(margins + page + text(str(n), 300, 30) * style.has_margins for n, page in enumerate(printer.pages, 1))
    )
