"""A result as a user's program sees it: its Markdown, parsed by CommonMark's rules, and the kinds of its blocks."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from html import unescape
from html.parser import HTMLParser
from itertools import count

from markdown_it import MarkdownIt

from ..truth import key

PARSER = MarkdownIt("commonmark").enable("table").disable("reference")  # `[^1]: Note` is no link definition
NOTE_MARK = re.compile(r"\[\^\w+\]:?|[⁰¹²³⁴-⁹]+|<sup>\d+</sup>")
MARKUP = re.compile(NOTE_MARK.pattern + r"|</?\w+>|\]\(\S+\)")  # what has letters but is not text
CJK = "ぁ-ゖァ-ヺー一-鿿"
KINDS = {"p": "paragraph", "li": "list_item", "pre": "code", "table": "table"} | {
    f"h{n}": "heading" for n in range(1, 7)
}


@dataclass(eq=False)
class Found:
    kind: str
    level: int = 0
    text: str = ""
    path: tuple[str, ...] = ()  # the keys of the headings above
    cells: list[list] = field(default_factory=list)  # as in the truth: row, column, rows, columns, text
    header_rows: int = 0

    @cached_property
    def key(self) -> str:
        return key(self.text)


class Blocks(HTMLParser):
    """Reads the rendered Markdown, in which pipe tables and HTML tables are alike."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[Found] = []
        self.open: Found | None = None
        self.depth = self.row = -1
        self.taken: set[tuple[int, int]] = set()

    def handle_starttag(self, tag: str, attributes: list) -> None:
        if tag in ("ul", "ol"):
            self.depth += 1
        elif tag == "br":
            self.handle_data("\n")
        elif tag == "tr":
            self.row += 1
        elif tag in ("th", "td"):
            self.start_cell(tag, dict(attributes))
        elif tag == "p" and self.open and self.open.kind == "list_item" and not self.open.text.strip():
            pass  # the paragraph of an item in a loose list
        elif tag in KINDS:
            self.open = Found(KINDS[tag], int(tag[1]) if KINDS[tag] == "heading" else self.depth)
            self.found.append(self.open)
            self.row, self.taken = -1, set()

    def start_cell(self, tag: str, attributes: dict) -> None:
        rows, columns = int(attributes.get("rowspan", 1)), int(attributes.get("colspan", 1))
        column = next(each for each in count() if (self.row, each) not in self.taken)
        self.taken |= set(places([self.row, column, rows, columns]))
        self.open.cells.append([self.row, column, rows, columns, ""])
        if tag == "th" and self.row == self.open.header_rows:
            self.open.header_rows += 1

    def handle_endtag(self, tag: str) -> None:
        if tag in ("ul", "ol"):
            self.depth -= 1
        elif tag in KINDS:
            self.open = None

    def handle_data(self, data: str) -> None:
        if self.open:
            self.open.text += data
            if self.open.cells:
                self.open.cells[-1][-1] += data


def places(cell: list) -> list[tuple[int, int]]:
    row, column, rows, columns = cell[:4]
    return [(row + down, column + right) for down in range(rows) for right in range(columns)]


def parse(markdown: str) -> list[Found]:
    blocks = Blocks()
    notes_apart = re.sub(r"^(?=\[\^\w+\]:)", "\n", markdown, flags=re.MULTILINE)
    blocks.feed(PARSER.render(NOTE_MARK.sub("", notes_apart)))
    set_paths(blocks.found)
    return blocks.found


def set_paths(blocks: list[Found]) -> None:
    above: list[Found] = []
    for block in blocks:
        if block.kind == "heading":
            above = [*(each for each in above if each.level < block.level), block]
        block.path = tuple(each.key for each in above)


def words(text: str) -> list[str]:
    """In Chinese and Japanese, a word is all that stands between two stops, digits or spaces."""
    return re.findall(rf"[{CJK}]+|[^\W_{CJK}]+", NOTE_MARK.sub(" ", text).casefold())


class Reading:
    def __init__(self, markdown: str, text: str, pages: list[str], kinds: list[tuple[str, str]]) -> None:
        """`pages` has each page's plain text, and `kinds` each block's kind and Markdown."""
        self.blocks, self.text, self.pages = parse(markdown), text, pages
        self.kinds = [Found(kind, text=unescape(MARKUP.sub("", source))) for kind, source in kinds]

    @classmethod
    def of(cls, result) -> "Reading":
        kinds = [
            (block.kind, each.markdown[block.start : block.end]) for each in result.segments for block in each.blocks
        ]
        return cls(result.markdown, result.text, [each.text for each in result.segments], kinds)
