"""Documents that are laid out rather than written: invoices, statements, résumés, forms and slides."""

from ..model import Block, Cell, Document, PageBreak, Panel, Panels
from . import tables
from .author import Author
from .figures import figure


def letterhead(author: Author, name: str) -> list[Block]:
    words = author.words
    values = (words.reference(), words.date(), words.reference(), words.date())
    details = [f"{label}: {value}" for label, value in zip(words.all("details"), values, strict=True)]
    align = author.random.choice(("left", "right"))
    return [
        author.title(name),
        author.side_by_side([author.lines(words.address())], [author.lines(details, align=align)]),
    ]


def invoice(author: Author) -> Document:
    words = author.words
    parties = [
        [author.label(name), author.lines([words.any("person"), *words.address()])] for name in words.all("parties")
    ]
    items, net = tables.invoice_items(author)
    amounts = (words.amount(net * share) for share in (1, 0.2, 1.2))
    totals = [[Cell(name, bold=True), Cell(amount)] for name, amount in zip(words.all("totals"), amounts, strict=True)]
    body = [*letterhead(author, words.all("names")[1]), author.side_by_side(*parties), items]
    if author.chance(0.5):
        items.rows += [[Cell(""), Cell(""), Cell(""), *row] for row in totals]
    else:
        note = author.lines([words.any("company"), f"{words.all('details')[0]}: {words.reference()}"])
        sums = tables.table(author, totals, [0.5, 0.5], "lr", header_rows=0, rules="rows")
        body += [author.text("paragraph", words.sentences(1, 1)), Panels([Panel(0.56, [note]), Panel(0.44, [sums])])]
    return author.document("invoice", [], [*body, author.text("paragraph", words.sentences(2, 3), before=10)])


def statement(author: Author) -> Document:
    words = author.words
    if author.chance(0.55):
        closing = author.text("paragraph", words.sentences(1, 3))
        return author.document(
            "statement", [], [*letterhead(author, words.all("names")[2]), tables.ledger(author), closing]
        )
    body = [author.title(words.all("names")[3]), author.lines(words.address())]
    for name in words.all("accounts")[:3]:
        body += [author.heading(1, name), tables.accounts(author)]
    for index in author.several(2, 5, short=1):
        body += [author.heading(1, f"{words.all('parts')[3]} {index + 1}. {words.new('topic')}"), author.paragraph()]
    return author.document("statement", [], body)


def resume(author: Author) -> Document:
    words, year = author.words, 2026
    capitals = author.chance(0.5)
    profile, experience, education, skills = (
        author.heading(1, name.upper() if capitals else name) for name in words.all("resume")
    )
    main = [profile, author.text("paragraph", words.sentences(2, 3))]
    aside = author.chance(0.4)
    for heading, entries in ((experience, author.several(3, 3 if aside else 6, short=2)), (education, range(1))):
        main.append(heading)
        for _ in entries:
            start = year - author.random.randint(1, 5)
            post = author.label(words.any("job") if heading is experience else words.new("noun"), before=5)
            post.tail, year = f"{start} – {year}", start
            place = author.text("paragraph", f"{words.any('company')}, {words.any('city')}", italic=True, after=2)
            main += [post, place, author.items(author.bullets[:1], "phrase" if aside else "clause")]
    contact = author.lines([*words.address()[1:], f"{words.reference().lower()}@example.org"])
    listed = [skills, author.lines([words.new("noun") for _ in author.several(4, 7)])]
    body = (
        [Panels([Panel(0.34, [contact, *listed], author.fill), Panel(0.66, main)])]
        if aside
        else [contact, *main, *listed]
    )
    return author.document("resume", [], [author.title(words.any("person")), *body])


def form(author: Author) -> Document:
    words, (applicant, questions, declaration, yes, no, signature) = author.words, author.words.all("form")
    values = [
        words.any("person"),
        words.any("company"),
        words.any("street"),
        words.any("city"),
        words.date(),
        words.any("job"),
    ]
    fields = [[Cell(name, bold=True), value] for name, value in zip(words.all("fields"), values, strict=True)]
    if author.chance(0.5):
        pairs = [left + right for left, right in zip(fields[::2], fields[1::2], strict=True)]
        details = tables.table(author, pairs, [0.2, 0.3, 0.2, 0.3], "llll", header_rows=0, rules="grid")
    else:
        details = tables.table(
            author, fields, [0.3, 0.7], "ll", header_rows=0, rules=author.random.choice(("frame", "rows"))
        )
    body = [author.title(words.all("names")[4]), author.paragraph(), author.heading(1, f"1. {applicant}"), details]
    titles = [questions, *(words.new("topic") for _ in author.several(1, 3, short=0))]
    for number, title in enumerate(titles, 2):
        rows = [[words.new("question"), *author.random.sample(("X", ""), 2)] for _ in author.several(4, 7)]
        rules = author.random.choice(("grid", "rows"))
        asked = tables.table(
            author, [[words.all("columns")[1], yes, no], *rows], [0.78, 0.11, 0.11], "lcc", rules=rules, valign="middle"
        )
        body += [author.heading(1, f"{number}. {title}"), asked]
    blanks = ([author.lines(["_" * 24, name], before=20)] for name in (words.all("details")[1], signature))
    body += [author.heading(1, f"{len(titles) + 2}. {declaration}"), author.paragraph(), author.side_by_side(*blanks)]
    return author.document("form", [], body)


def slides(author: Author) -> Document:
    words = author.words

    def points() -> Block:
        made = author.items(author.bullets[:1], "clause")
        made.items[:] = [made.items[0]._replace(below=author.items(author.bullets[1:2], "phrase")), *made.items[1:3]]
        return made

    def comparison() -> Block:
        return author.side_by_side(
            *([author.label(words.new("noun")), author.items(author.bullets[:1], "phrase")] for _ in range(2))
        )

    others = [comparison, lambda: author.cards("clause"), lambda: tables.results(author), lambda: figure(author)]
    body = [author.title(words.new("title")), author.lines([words.any("person"), words.any("company"), words.date()])]
    for index in author.several(6, 12, short=2):
        content = author.random.choice(others)() if index % 2 else points()
        body += [PageBreak(), author.heading(1, words.new("topic"), before=0), content]
    return author.document("slides", [], body)
