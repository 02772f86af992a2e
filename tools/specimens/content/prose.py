"""Documents of running text in sections: reports, papers, manuals, contracts and brochures."""

from collections.abc import Callable, Sequence

from ..model import Block, Document, Item, Items, PageBreak, Span, Text, roman
from .author import Author
from .figures import figure
from .tables import any_table

Extra = Callable[[], Block | list[Block]]
NESTED_IF_SHORT = ((2,), (2, 2))


class Sections:
    """Writes a tree of sections. Extras take turns, so that a short document has some of each."""

    def __init__(self, author: Author, extras: Sequence[Extra], notes: float, numbering: str) -> None:
        self.author, self.notes, self.numbering = author, notes, numbering
        self.extras = author.random.sample(extras, len(extras))
        self.capitals = author.chance(0.2)

    def write(self, titles: Sequence[str], above: tuple[int, ...] = ()) -> list[Block]:
        author, blocks = self.author, []
        for index, title in enumerate(titles, 1):
            path = (*above, index)
            name = self.number(path) + title
            blocks.append(author.heading(len(path), name.upper() if self.capitals and not above else name))
            blocks += [author.paragraph(self.notes) for _ in author.several(1, 3, short=1)]
            if author.chance(0.7):
                extra = self.extras[author.next_number("extra") % len(self.extras)]()
                blocks += [*(extra if isinstance(extra, list) else [extra]), author.paragraph()]
            if len(path) < 3 and (path in NESTED_IF_SHORT if author.short else author.chance(0.6 / len(path) ** 1.5)):
                blocks += self.write(
                    [author.words.new("topic") for _ in author.several(2, 3, short=3 - len(path))], path
                )
            elif author.chance(0.12):
                blocks += [author.run_in(), author.run_in()]
        return blocks

    def number(self, path: tuple[int, ...]) -> str:
        decimal, (part, _, chapter, _) = ".".join(map(str, path)), self.author.words.all("parts")
        match self.numbering, len(path):
            case ("decimal", _) | ("chapters", 2 | 3):
                return f"{decimal} "
            case "dotted", _:
                return f"{decimal}. "
            case "chapters", 1:
                return f"{chapter} {decimal}\n"
            case "parts", 1:
                return f"{part} {roman(path[0])}: "
            case "roman", level:
                return (f"{roman(path[-1])}. ", f"{chr(64 + path[-1])}. ", f"{path[-1]}) ")[level - 1]
        return ""


def topics(author: Author) -> list[str]:
    return [author.words.new("topic") for _ in author.several(4, 6, short=3)]


def opening_pages(author: Author, title: str, body: list[Block]) -> list[Block]:
    cover = not author.short and author.chance(0.4)
    front = [author.title(title, before=160 * cover), author.lines([author.words.any("company"), author.words.date()])]
    return front + [PageBreak()] * cover + (author.contents(body) if cover or author.chance(0.5) else [])


def report(author: Author) -> Document:
    extras = [author.items, lambda: any_table(author), lambda: figure(author)]
    extras.append(author.sidebar if author.style.columns == 1 else author.call_out)
    numbering = author.random.choice(("", "", "decimal", "dotted", "parts"))
    body = Sections(author, extras, 0.2, numbering).write(topics(author))
    return author.document("report", opening_pages(author, author.words.new("title"), body), body)


def manual(author: Author) -> Document:
    extras = [author.items, author.code, author.items, author.code, author.call_out, lambda: any_table(author)]
    body = Sections(author, extras, 0, author.random.choice(("", "decimal", "chapters"))).write(topics(author))
    title = f"{author.words.all('names')[5]}: {author.words.new('phrase')}"
    return author.document("manual", opening_pages(author, title, body), body)


def paper(author: Author) -> Document:
    words, (_, abstract, references, _) = author.words, author.words.all("apparatus")
    front = [
        author.title(words.new("title")),
        author.text(
            "paragraph",
            ", ".join(words.any("person") for _ in range(3)),
            align="center",
            size=author.style.body.size + 2,
        ),
        author.lines([words.any("company"), words.date()], align="center", italic=True),
        author.label(abstract, align="center", before=8),
        author.text("paragraph", words.sentences(3, 5), align="justify", size=author.style.body.size - 1, after=12),
    ]
    names = words.all("paper")
    chosen = sorted(author.random.sample(range(1, len(names) - 1), len(author.several(3, 6, short=2))))
    extras = [lambda: any_table(author), lambda: figure(author), lambda: any_table(author), author.items]
    sections = Sections(author, extras, 0.15, author.random.choice(("decimal", "dotted", "roman", "")))
    body = sections.write([names[index] for index in (0, *chosen, -1)])
    cited = [
        Item(
            [
                Span(f"{words.any('person')}. {words.new('title')}. "),
                Span(words.new("noun"), "italic"),
                Span(f", {words.any('year')}."),
            ]
        )
        for _ in author.several(5, 12, short=3)
    ]
    body.append(author.heading(1, references.upper() if sections.capitals else references))
    return author.document("paper", front, [*body, Items("[1]", cited, author.style.small._replace(after=2))])


def contract(author: Author) -> Document:
    words, size = author.words, author.style.body.size
    article = words.all("parts")[1].upper()
    form = author.random.choice(("{number}. {title}", article + " {roman}\n{title}", "§ {number} {title}"))
    align = "center" if "\n" in form else "left"
    front = [author.title(words.all("names")[0]), author.lines(words.address()), author.lines(words.address())]
    body: list[Block] = [author.paragraph()]
    look = author.style.body._replace(indent=3 * size, first_indent=-3 * size)
    for index in author.several(7, 14, short=4):
        name = form.format(number=index + 1, roman=roman(index + 1), title=words.new("topic"))
        body.append(author.heading(1, name, size=size, align=align))
        for clause in author.several(2, 5, short=2):
            text = f"{words.new('duty')}. {words.sentences(0, 2)}".strip()
            body.append(Text("paragraph", [Span(text)], look, marker=f"{index + 1}.{clause + 1}"))
            if author.chance(0.25):
                body.append(author.items(("(a)", "(i)"), "sentence"))
                body[-1].look = body[-1].look._replace(indent=2 * size)
    signatures = [[words.any("person"), words.any("job"), words.date()] for _ in range(2)]
    body.append(author.side_by_side(*([author.lines(lines, before=24)] for lines in signatures)))
    return author.document("contract", front, body)


def brochure(author: Author) -> Document:
    words, size = author.words, author.style.body.size
    body = [author.title(words.new("title")), author.text("paragraph", words.sentences(1, 2), size=size + 2)]
    for index, topic in enumerate(topics(author)):
        body += [author.heading(1, topic), author.paragraph()]
        if index % 3 == 1:
            quote = author.text(
                "paragraph", f"“{words.new('clause')}.”", size=size + 5, italic=True, align="center", before=10
            )
            body += [author.sidebar(), quote, figure(author)]
        else:
            body += [author.cards() for _ in author.several(1, 2)]
    return author.document("brochure", [], body)
