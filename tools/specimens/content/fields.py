"""Labels with their values, side by side or one above the other, and a form that is made of them."""

from ..model import Block, Cell, Document, Panel, Panels, Table
from . import tables
from .author import Author

Field = tuple[str, str]
BORDER = "9AA5B1"


def lined_up(author: Author, fields: list[Field], aligns: str = "lr", rules: str = "none") -> Table:
    bold = author.chance(0.4)
    rows = [[Cell(label, bold=bold), value] for label, value in fields]
    return tables.table(author, rows, [0.5, 0.5], aligns, header_rows=0, rules=rules, pairs=True)


def stacked(author: Author, field: Field, scale: float, value_first: bool = False, align: str = "left") -> list[Block]:
    """A value that is larger than the body is bold, as a heading would be."""
    style = author.style
    label = author.text("label", field[0], style.small, colour="555555", align=align, after=2)
    look = style.small._replace(size=round(style.body.size * scale), bold=scale > 1, align=align, after=2)
    value = author.text("value", field[1], look, colour=style.accent)
    value.label = field[0]
    return [value, label] if value_first else [label, value]


def box_paint(author: Author) -> tuple[str, str]:
    """A fill and a border, of which either or both may be missing."""
    return author.random.choice(((author.fill, ""), ("", BORDER), (author.fill, BORDER), ("", "")))


def in_a_row(groups: list[list[Block]], paint: tuple[str, str]) -> Panels:
    return Panels([Panel(1 / len(groups), blocks, *paint) for blocks in groups])


def application(author: Author) -> Document:
    words, pick = author.words, author.random.choice
    personal = [*map(words.any, ("person", "company", "street", "city")), words.date(), words.any("job")]
    income = words.amount(author.random.uniform(900, 9000))
    more = [words.reference(), words.date(), income, *map(words.any, ("company", "person", "number"))]

    def boxed(fields: list[Field]) -> list[Block]:
        count, value_first = pick((2, 3)), author.chance(0.25)
        groups = [stacked(author, field, 1, value_first) for field in fields]
        return [in_a_row(groups[at : at + count], ("", BORDER)) for at in range(0, len(groups), count)]

    def on_rules(fields: list[Field]) -> list[Block]:
        cells = [[f"{label}:", Cell(value, rule_below=True)] for label, value in fields]
        rows = [left + right for left, right in zip(cells[::2], cells[1::2], strict=True)]
        widths, aligns = [0.2, 0.3, 0.24, 0.26], pick(("llll", "rlrl"))
        return [tables.table(author, rows, widths, aligns, header_rows=0, rules="none", pairs=True)]

    bar = pick(({}, {"fill": author.style.accent, "colour": "FFFFFF", "rule_below": False}))
    body = [author.title(words.all("names")[4]), author.paragraph()]
    parts = ((words.all("form")[0], "fields", personal), (words.new("topic"), "more_fields", more))
    for (title, labels, values), layout in zip(parts, author.random.sample((boxed, on_rules), 2), strict=True):
        body += [author.heading(1, title, **bar), *layout(list(zip(words.all(labels), values, strict=True)))]
    body += [author.heading(1, words.all("form")[2], **bar), author.paragraph()]
    return author.document("application", [], body)
