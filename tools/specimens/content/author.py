"""Makes the blocks of text that documents share, in one document's style and language."""

from collections import Counter
from random import Random

from ..model import Block, Code, Document, Item, Items, PageBreak, Panel, Panels, Span, Text, flattened
from ..style import Look, Style
from .words import Words

BULLETS = (("•", "–", "•"), ("•", "•", "•"), ("–", "•", "–"))
NUMBERINGS = (("1.", "a)", "(i)"), ("1.", "•", "–"), ("1)", "–", "•"))
NAMES = ("limit", "queue", "batch", "route", "sensor", "report", "cache", "token", "window", "ledger", "worker")
LISTINGS = (
    "def load_{a}(path, {b}={n}):\n    {c} = open(path).read()\n    if len({c}) > {b}:\n"
    "        raise ValueError(path)\n    return parse({c})",
    "$ toolctl init --{a} {n}\n$ toolctl add {b} ./{c}.conf\n$ toolctl status",
    "{a}:\n  {b}: {n}\n  enabled: true\n  {c}:\n    - primary\n    - fallback",
    "for (int i = 0; i < {n}; i++) {{\n    {a}[i] = {b}(i);\n    total += {a}[i];\n}}\nflush({c});",
)
PANEL_FILLS = ("EEF2F7", "F5F1E8", "EDF5EE")


class Author:
    def __init__(self, random: Random, style: Style, short: bool) -> None:
        self.random, self.style, self.short = random, style, short
        self.words = Words(random, style.language)
        self.counts: Counter[str] = Counter()
        self.bullets, self.numbering = random.choice(BULLETS), random.choice(NUMBERINGS)
        self.fill = random.choice(PANEL_FILLS)
        self.caption_form = random.choice(("{} {}: ", "{} {}. ", "{} {} – "))
        self.caption_look = style.plain._replace(
            size=style.body.size - 1, italic=self.chance(0.4), align=random.choice(("left", "center")), before=5
        )

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def several(self, least: int, most: int, short: int | None = None) -> range:
        return range(short if self.short and short is not None else self.random.randint(least, most))

    def next_number(self, counter: str) -> int:
        self.counts[counter] += 1
        return self.counts[counter]

    def text(self, role: str, text: str, look: Look | None = None, **changes: object) -> Text:
        return Text(role, [Span(text)], (look or self.style.plain)._replace(**changes))

    def lines(self, lines: list[str], **changes: object) -> Text:
        return self.text("lines", "\n".join(lines), **changes)

    def title(self, text: str, **changes: object) -> Text:
        return self.text("title", text, self.style.title, **changes)

    def heading(self, level: int, text: str, **changes: object) -> Text:
        return Text("heading", [Span(text)], self.style.headings[level - 1]._replace(**changes), level)

    def label(self, text: str, **changes: object) -> Text:
        return self.text("label", text, bold=True, after=2, **changes)

    def paragraph(self, notes: float = 0) -> Text:
        spans = [Span(self.words.sentences(1, 2 if self.short else 4))]
        if self.chance(notes):
            spans.append(Span(str(self.next_number("note")), "note", self.words.sentences(1, 2)))
        words = self.words.sentences(1, 2).split(" ")
        at = self.random.randint(1, len(words) - 2)
        mark = self.random.choice(("bold", "italic", "", "", "", ""))
        spans += [Span(f" {' '.join(words[:at])} "), Span(words[at], mark), Span(f" {' '.join(words[at + 1 :])}")]
        return Text("paragraph", spans, self.style.body)

    def run_in(self) -> Text:
        spans = [Span(self.words.new("topic") + ".", "run-in"), Span(" " + self.words.sentences(2, 3))]
        return Text("paragraph", spans, self.style.body._replace(first_indent=0, before=self.style.body.size * 0.6))

    def items(self, markers: tuple[str, ...] = (), entry: str = "") -> Items:
        """A list, nested as deep as it has markers."""
        markers = markers or self.random.choice((self.bullets, self.numbering))
        entry = entry or self.random.choice(("phrase", "clause", "sentence"))
        items = []
        for _ in self.several(2, 4):
            below = self.items(markers[1:], entry) if markers[1:] and self.chance(0.2) else None
            items.append(Item([Span(self.words.new(entry) + "." * (entry in ("sentence", "duty")))], below))
        return Items(markers[0], items, self.style.plain._replace(after=self.style.body.size * 0.2))

    def code(self) -> list[Block]:
        a, b, c = self.random.sample(NAMES, 3)
        listing = self.random.choice(LISTINGS).format(a=a, b=b, c=c, n=self.words.any("number"))
        spans = [Span(self.words.new("clause") + " ("), Span(f"{a}_{b}", "code"), Span("):")]
        look = Look(self.style.mono, self.style.body.size - 1.5)
        return [Text("paragraph", spans, self.style.body), Code(listing.split("\n"), look, self.chance(0.3))]

    def caption(self, of_figure: bool) -> Text:
        name = self.words.all("captions")[of_figure]
        start = Span(self.caption_form.format(name, self.next_number(name)), "" if self.caption_look.italic else "bold")
        return Text("caption", [start, Span(self.words.new("title"))], self.caption_look)

    def side_by_side(self, *groups: list[Block]) -> Panels:
        return Panels([Panel(1 / len(groups), blocks) for blocks in groups])

    def call_out(self) -> Panels:
        blocks = [self.label(self.words.all("apparatus")[3]), self.text("paragraph", self.words.sentences(1, 2))]
        return Panels([Panel(1, blocks, self.fill)])

    def cards(self, entry: str = "sentence") -> Panels:
        count, fill = self.random.randint(2, 3), self.random.choice((self.fill, self.fill, ""))
        size = self.style.body.size
        cards = [
            [
                self.heading(2, self.words.new("noun"), before=0, size=size, bold=True),
                self.text("paragraph", self.words.new(entry) + "."),
            ]
            for _ in range(count)
        ]
        return Panels([Panel(1 / count, blocks, fill) for blocks in cards])

    def sidebar(self) -> Panels:
        size = self.style.body.size - 1
        aside = [self.label(self.words.new("noun")), self.text("paragraph", self.words.sentences(1, 2), size=size)]
        return Panels([Panel(0.66, [self.paragraph(), self.paragraph()]), Panel(0.34, aside, self.fill)])

    def contents(self, body: list[Block]) -> list[Block]:
        """The page numbers are filled in once the document has been printed."""
        entries: list[Block] = [self.text("label", self.words.all("apparatus")[0], self.style.headings[0])]
        for block in flattened(body):
            if isinstance(block, Text) and block.role == "heading" and block.level < 3:
                look = self.style.plain._replace(indent=14 * (block.level - 1), after=3)
                entries.append(Text("contents", [Span(block.plain.replace("\n", " "))], look, block.level, tail="0"))
        return [*entries, PageBreak()]

    def document(self, kind: str, front: list[Block], body: list[Block]) -> Document:
        words = self.words
        header = f"{words.any('company')} – {words.new('phrase')}" if self.chance(0.6) and kind != "slides" else ""
        footer = f"{words.reference()}, {words.date()}" if self.chance(0.5) else ""
        page_number = self.random.choice(words.all("page_number")) if self.chance(0.85) else ""
        return Document(kind, self.style, front, body, header, footer, page_number)
