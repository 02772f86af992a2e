"""What holds for the views of any document."""

import re
from html.parser import HTMLParser

from markdown_it import MarkdownIt

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def tokens(markdown):
    """Like a tokenizer: not additive, and never 0."""
    return 2 + len(re.findall(r"\w{1,4}|[^\w\s]+|\n+", markdown))


def ink(text):
    return "".join(text.replace("^", "").split())


def check_chunks(doc, max_size, size=len):
    """The chunks are the text, in order and within their size. Only cells of tables may come again."""
    chunks = doc.chunks(max_size, size)
    assert all(size(each.markdown) <= max_size and each.text.strip() for each in chunks)
    assert len({each.id for each in chunks}) == len(chunks)
    whole, found = ink(doc.text), ink("".join(each.text for each in chunks))
    if doc.tables:
        rest = iter(found)
        assert all(character in rest for character in whole)
    else:
        assert found == whole
    return chunks


class _Tables(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tables, self._places = [], []
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        if tag == "table":
            self.tables.append({})
            self._row = -1
        elif tag == "tr":
            self._row += 1
        elif tag in ("td", "th"):
            grid, row = self.tables[-1], self._row
            rows, columns = (int(dict(attrs).get(name, 1)) for name in ("rowspan", "colspan"))
            column = next(at for at in range(999) if (row, at) not in grid)
            self._places = [(row + r, column + c) for r in range(rows) for c in range(columns)]
            grid.update(dict.fromkeys(self._places, ""))

    def handle_endtag(self, tag):
        self._places = [] if tag in ("td", "th") else self._places

    def handle_data(self, data):
        for place in self._places:
            self.tables[-1][place] += data


def check_tables(doc):
    """A parser finds the same tables in the Markdown. Pipes need a header, so one of none has an empty row first."""
    parsed = _Tables(PARSER.render(doc.markdown)).tables
    assert len(parsed) == len(doc.tables)
    for grid, table in zip(parsed, doc.tables, strict=True):
        blank = max(grid)[0] + 1 - len(table.rows)
        assert blank in (0, not table.header_rows)
        own = {(r + blank, c): ink(words) for r, row in enumerate(table.rows) for c, words in enumerate(row)}
        found = {place: ink(words) for place, words in grid.items() if place[0] >= blank}
        assert found.keys() == own.keys()
        assert all(words == own[place] or "$" in words for place, words in found.items())  # LaTeX is not plain text
