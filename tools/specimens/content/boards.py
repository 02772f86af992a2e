"""Pages and slides that are made of boxes: dashboards and cards."""

from ..model import Block, Document, PageBreak, Panel, Panels
from ..style import WIDE_SLIDE
from . import charts, tables
from .author import Author
from .fields import box_paint, in_a_row, stacked
from .figures import picture

INSET = 30  # what a panel's gap and padding take from its share of the width


def board(author: Author, kind: str, parts: list[list[Block]]) -> Document:
    """Each part has a heading, and a slide of its own if these are slides."""
    slides, body = author.style.page == WIDE_SLIDE, [author.title(author.words.new("phrase"), leading=1.2)]
    for index, part in enumerate(parts):
        body += [PageBreak()] * (slides and index > 0) + [author.heading(1, author.words.new("topic")), *part]
    return Document(kind, author.style, [], body) if slides else author.document(kind, [], body)


def key_figures(author: Author, rows: int) -> list[Block]:
    words, random = author.words, author.random
    count, paint, trends = random.randint(3, 4), box_paint(author), author.chance(0.5)
    look = (random.choice((1.6, 2, 2.4)), author.chance(0.5), random.choice(("left", "center")))
    groups = []
    for label in random.sample(words.all("indicator"), count * rows):
        short = words.amount(random.uniform(1, 99), 1) + random.choice(("%", "K", "M"))
        groups.append(
            stacked(author, (label, random.choice((short, words.amount(random.randint(90, 9999), 0)))), *look)
        )
        if trends:
            groups[-1].append(author.text("remark", words.any("trend"), author.style.small, align=look[2]))
    return [in_a_row(groups[at : at + count], paint) for at in range(0, len(groups), count)]


def chart_by_table(author: Author) -> Panels:
    words, random, paint = author.words, author.random, box_paint(author)
    chart = random.choice((charts.bars, charts.ring))(author, author.style.width / 2 - INSET, random.randint(125, 155))
    rows = [[city, *tables.figures(author, 2)] for city in random.sample(words.all("city"), random.randint(3, 5))]
    head = [words.all("columns")[0], *words.all("measures")[:2]]
    titled = author.chance(0.6)
    halves = random.sample((chart, tables.table(author, [head, *rows], [0.4, 0.3, 0.3], "lrr")), 2)
    return in_a_row([[author.label(words.new("noun"))] * titled + [half] for half in halves], paint)


def dashboard(author: Author) -> Document:
    rows = 1 if author.style.page == WIDE_SLIDE else author.random.randint(1, 2)
    steps = charts.process(author, author.style.width * author.random.uniform(0.8, 0.98))
    parts = [[*key_figures(author, rows), chart_by_table(author)], [author.paragraph(), steps, author.paragraph()]]
    return board(author, "dashboard", parts)


def grid(author: Author, rows: int) -> list[Block]:
    words, random, style = author.words, author.random, author.style
    count, paint = random.randint(2, 4 if style.page == WIDE_SLIDE else 3), box_paint(author)
    look = {"before": 0, "size": style.body.size + random.choice((0, 1, 2)), "bold": True}
    look["size"] = min(look["size"], style.headings[0].size - 1)
    if author.chance(0.45):
        look |= {"fill": style.accent, "colour": "FFFFFF", "align": random.choice(("left", "center"))}

    def card() -> list[Block]:
        title = author.heading(2, words.new("noun"), **look)
        text = author.text("paragraph", words.sentences(1, 2) if rows == 1 else words.new("clause") + ".")
        text.label = title.plain
        return [title, text] + [author.items(author.bullets[:1], "phrase")] * (rows == 1 and author.chance(0.25))

    return [in_a_row([card() for _ in range(count)], paint) for _ in range(rows)]


def flowing(author: Author) -> Panels:
    """The first paragraph is long enough to close again below what it flows round."""
    words, style, share = author.words, author.style, author.random.choice((0.3, 0.36, 0.42))
    if author.chance(0.5):
        image = charts.blank(author, style.width * share - 18, author.random.randint(50, 75))
        picture(author, image)
        aside = Panel(share, [image])
    else:
        text = author.text("paragraph", words.new("clause") + ".", style.small)
        text.floats = True
        aside = Panel(share, [author.label(words.new("noun")), text], author.fill, box_paint(author)[1])
    main = [author.text("paragraph", words.sentences(7, 9), style.body), author.paragraph()]
    return Panels([aside, Panel(1 - share, main)], author.random.choice(("left", "right")))


def cards(author: Author) -> Document:
    parts = [grid(author, 1), grid(author, 2)]
    if author.style.page != WIDE_SLIDE:
        parts[0].insert(0, author.paragraph())
        parts += [[flowing(author)] for _ in author.several(1, 2, short=1)]
        author.random.shuffle(parts)
    return board(author, "cards", parts)
