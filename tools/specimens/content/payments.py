"""Receipts, and statements of a card's account."""

from ..model import Block, Cell, Document, Panel, Panels, Table
from ..style import TILL_ROLL
from . import tables
from .author import Author
from .fields import box_paint, in_a_row, lined_up, stacked


def header(author: Author, names: list[str]) -> list[str]:
    """Broken into two lines, or left to wrap."""
    return names if author.chance(0.5) else [name.replace("\n", " ") for name in names]


def purchases(author: Author, narrow: bool) -> tuple[Table, float]:
    words, random = author.words, author.random
    rows, total = [header(author, words.all("receipt_columns"))], 0.0
    more = random.choice(("", "in its column", "across"))
    for _ in range(random.choice((1, 1, 2, 3, 5))):
        quantity, price = random.randint(1, 4), random.randint(150, 9000 if narrow else 24000) / 100
        total += quantity * price
        text = words.new("noun") + f"\n{words.new('phrase' if narrow else 'sentence')}" * (more == "in its column")
        rows.append([text, str(quantity), words.amount(price), words.amount(quantity * price)])
        if more == "across":
            details = words.new("clause") if narrow else words.sentences(1, 2)
            rows.append([Cell(details, columns=4, runs_on=True)])
    widths = [0.41, 0.14, 0.23, 0.22] if narrow else random.choice(([0.58, 0.1, 0.16, 0.16], [0.4, 0.16, 0.22, 0.22]))
    rules = random.choice(("head", "head", "none", "none", "booktabs"))
    return tables.table(author, rows, widths, "lrrr", rules=rules), total


def receipt(author: Author) -> Document:
    words, pick, narrow = author.words, author.random.choice, author.style.page == TILL_ROLL
    name, payer, thanks = words.all("receipt")
    values = (words.reference(), words.date(), words.any("forename"), words.reference())
    details = list(zip(words.all("receipt_details"), values, strict=True))
    items, net = purchases(author, narrow)
    tendered = (net * 1.2 // 10 + 1) * 10
    amounts = map(words.amount, (net, net * 0.2, net * 1.2, tendered, tendered - net * 1.2))
    sums = list(zip(words.all("totals") + words.all("settled"), amounts, strict=True))[: pick((3, 5))]
    totals, align = lined_up(author, sums), "center" if narrow else "left"
    body: list[Block] = [author.title(name, align=align)]
    seller = author.lines(words.address(), align=align)
    if narrow:
        body += [seller, lined_up(author, details), items, totals]
    else:
        buyer = [author.label(payer), author.lines([words.any("person"), *words.address()[1:]])]
        heads = (
            [author.side_by_side([seller], [lined_up(author, details, pick(("ll", "lr")))]), *buyer],
            [lined_up(author, details), author.side_by_side([seller], buyer)],
            [seller, in_a_row([stacked(author, each, 1) for each in details], box_paint(author)), *buyer],
        )
        body += [*pick(heads), items, pick((totals, author.side_by_side([], [totals])))]
    return Document("receipt", author.style, [], [*body, author.text("paragraph", thanks, align=align, before=8)])


def transactions(author: Author) -> Table:
    """In titled sections, with a note across the table, and a column of fees that is nearly empty."""
    words, random = author.words, author.random
    rows, month = [header(author, words.all("account")[3:])], random.randint(1, 12)
    fill = random.choice(("", "E4E4E4"))
    for title in words.all("account_sections")[: len(author.several(2, 4, short=2))]:
        rows.append([Cell(title, columns=4, bold=True, fill=fill)])
        for day in sorted(random.sample(range(1, 29), len(author.several(1, 9, short=4)))):
            rows.append([f"{day:02}/{month:02}", words.any("company"), "", words.amount(random.uniform(3, 1500))])
    entries = [row for row in rows[1:] if len(row) > 1]
    for row in random.sample(entries, random.randint(1, 2)):
        row[2] = words.amount(random.uniform(1, 9))
    if author.chance(0.7):
        rows.insert(rows.index(random.choice(entries)) + 1, [Cell(words.sentences(1, 1), columns=4)])
    widths = random.choice(([0.14, 0.54, 0.14, 0.18], [0.2, 0.4, 0.18, 0.22]))
    return tables.table(author, rows, widths, "llrr", rules=random.choice(("head", author.style.rules)))


def account(author: Author) -> Document:
    words, pick = author.words, author.random.choice
    name, summary, movements = words.all("account")[:3]
    sums = [
        (label, f"{words.grammar['currency']} {words.amount(author.random.uniform(20, 9000))}")
        for label in words.all("account_sums")
    ]
    paint, scale = box_paint(author), pick((1.3, 1.6))
    listed = [author.label(summary), lined_up(author, sums[:4], rules=pick(("none", "rows")))]
    large = [stacked(author, each, scale) for each in sums[4:]]
    boxes = (
        [Panels([Panel(0.62, listed, *paint), Panel(0.38, [block for each in large for block in each], *paint)])],
        [in_a_row(large, paint), *listed],
        [in_a_row([listed, [author.label(words.new("noun")), lined_up(author, sums[4:])]], paint)],
    )
    body = [author.title(name), author.lines([words.any("person"), *words.address()[1:]]), *pick(boxes)]
    body += [author.heading(1, movements), transactions(author), author.paragraph()]
    return author.document("account", [], body)
