"""How a document looks: its page, fonts, sizes and spacing, drawn at random within what people use."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

SERIF = ("Liberation Serif", "Caladea", "DejaVu Serif")
SANS = ("Liberation Sans", "Carlito", "DejaVu Sans")
MONO = ("Liberation Mono", "DejaVu Sans Mono")
CJK = {"chinese": ("zh", "SC"), "japanese": ("ja", "JP")}  # by kind: the language, and its cut of Noto
ACCENTS = ("000000", "1F3864", "2F5496", "7B1E1E", "1E5C45", "44546A")
A4, LETTER, SLIDE = (595, 842), (612, 792), (720, 405)
WIDE_SLIDE, TILL_ROLL = (960, 540), (227, 620)
REORDERED = ("receipt", "account", "application", "dashboard", "cards")
GUTTER = 20
PANEL_PADDING = 8


class Look(NamedTuple):
    font: str
    size: float
    bold: bool = False
    italic: bool = False
    colour: str = "000000"
    align: str = "left"  # or center, right, justify
    leading: float = 1.2
    before: float = 0
    after: float = 0
    indent: float = 0
    first_indent: float = 0
    rule_below: bool = False
    fill: str = ""  # a bar behind the text


@dataclass
class Style:
    language: str
    page: tuple[int, int]
    margin: int
    columns: int
    body: Look
    title: Look
    headings: tuple[Look, Look, Look]
    mono: str
    accent: str
    rules: str
    cell_padding: float
    tagged: bool
    bookmarks: bool
    heading_styles: bool  # False where the author made headings by hand, so that tags call them paragraphs
    line_numbers: bool = False
    drawing: int = 0  # 0 draws as one reads; 1 all labels and then all values, or column by column; -1 the reverse

    def layer(self, rank: int) -> int:
        """Higher layers are drawn later. What has no rank is drawn first, as it is read."""
        return 20 + rank * self.drawing if rank and self.drawing else 0

    def retype(self, font: str, display: str, size: float) -> None:
        """Titles and headings take the `display` font, and keep their proportion to the body."""
        scale = size / self.body.size
        self.body = self.body._replace(font=font, size=size)
        self.title, *headings = (
            look._replace(font=display, size=round(look.size * scale, 1)) for look in (self.title, *self.headings)
        )
        self.headings = tuple(headings)

    @property
    def width(self) -> float:
        return self.page[0] - 2 * self.margin

    @property
    def column_width(self) -> float:
        return (self.width - GUTTER * (self.columns - 1)) / self.columns

    @property
    def plain(self) -> Look:
        return self.body._replace(align="left", first_indent=0, after=0.6 * self.body.size)

    @property
    def small(self) -> Look:
        return Look(self.body.font, round(self.body.size * 0.8))


def choose_style(random: Random, kind: str, producer: str) -> Style:
    style, pick = paper_style(random, kind, producer), random.choice
    if kind in REORDERED and producer in ("chromium", "impress"):
        style.drawing = pick((0, 1, -1))
    if kind in CJK:
        style.language, cut = CJK[kind]
        font, display = (f"Noto {pick(('Serif', 'Sans'))} CJK {cut}" for _ in range(2))
        size = pick((10.5, 12, 14))
        style.retype(font, display, size)
        indent = size * (2 if kind == "chinese" else 1)
        style.body = style.body._replace(
            align=pick(("left", "justify")), leading=pick((1.7, 1.9, 2.2)), first_indent=indent, after=pick((0, 0, 6))
        )
    elif kind == "receipt" and random.random() < 0.45:
        font = pick(MONO + SANS[:2])
        style.page, style.margin, style.cell_padding = TILL_ROLL, pick((10, 14)), 1
        style.retype(font, font, pick((8, 8.5)))
    elif kind in ("dashboard", "cards") and random.random() < {"impress": 1, "writer": 0}.get(producer, 0.35):
        font = pick(SANS)
        style.page, style.margin = WIDE_SLIDE, pick((36, 48))
        style.retype(font, font, pick((12, 13, 14)))
    return style


def paper_style(random: Random, kind: str, producer: str) -> Style:
    pick = random.choice
    slides, formal = kind == "slides", kind in ("paper", "contract")
    columns = 2 if random.random() < {"paper": 0.6, "report": 0.2, "contract": 0.2}.get(kind, 0) else 1
    font = pick(SANS if slides else SERIF if kind == "paper" else SERIF + SANS)
    size = pick((16, 18) if slides else (9, 10) if columns > 1 else (10, 10.5, 11, 12) if formal else (9.5, 10, 11))
    size -= font.startswith("DejaVu")  # it runs wide
    indented = kind == "paper" or (kind == "report" and random.random() < 0.25)
    body = Look(
        font,
        size,
        align="justify"
        if random.random() < (0.8 if formal else 0.3 if kind in ("report", "manual") else 0)
        else "left",
        leading=1.2 if slides else pick((1.2, 1.2, 1.3, 1.45)),
        after=0 if indented else size * pick((0.5, 0.7, 1)),
        first_indent=1.5 * size if indented else 0,
    )
    accent = pick(ACCENTS)
    first = Look(pick((font, pick(SANS))), size, True, colour="000000" if formal else accent)
    scales = (1.6, 1.1) if slides else pick(((1.2, 1), (1.4, 1.2)) if formal else ((1.6, 1.25), (1.4, 1.15), (1.3, 1)))
    light = scales[1] > 1.2 and random.random() < 0.4
    headings = (
        first._replace(size=round(size * scales[0]), bold=not light, before=1.6 * size, after=0.6 * size),
        first._replace(size=round(size * scales[1], 1), bold=not light, before=1.2 * size, after=0.4 * size),
        first._replace(bold=scales[1] > 1 and random.random() < 0.6, italic=True, before=size, after=0.3 * size),
    )
    if not formal and random.random() < 0.3:
        headings = (headings[0]._replace(rule_below=True), *headings[1:])
    title = first._replace(
        size=round(size * pick((1.9, 2.1, 2.4))),
        align="center" if formal else "left",
        leading=pick((1.15, 1.2, 1.6)),
        after=size,
    )
    tagged = producer != "latex" and random.random() < 0.4
    heading_styles = random.random() < 0.85
    can_bookmark = heading_styles and (tagged or producer != "chromium")  # Chromium makes bookmarks from its tags
    return Style(
        language=pick(("en", "en", "en", "de", "fr")),
        page=SLIDE if slides else pick((A4, LETTER)),
        margin=40 if slides else pick((50, 57, 64) if columns > 1 else (50, 57, 72, 80)),
        columns=columns,
        body=body,
        title=title,
        headings=headings,
        mono=pick(MONO),
        accent=accent,
        rules=pick(
            ("booktabs", "booktabs", "grid") if kind == "paper" else ("grid", "rows", "booktabs", "stripes", "none")
        ),
        cell_padding=pick((1.5, 2.5, 4)),
        tagged=tagged,
        bookmarks=can_bookmark and random.random() < 0.5,
        heading_styles=heading_styles,
        line_numbers=kind == "paper" and columns == 1 and producer != "chromium" and random.random() < 0.6,
    )
