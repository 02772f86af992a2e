"""A small typesetter for tests of layout's rules, in any script.

Every character is half an em wide and a space a quarter, so a test can tell where a line ends. In a line, `**bold**`,
`*italic*`, `` `code` ``, `^raised^` and `~lowered~` change the type, and a tab is a gap of one em.
"""

import re
from typing import NamedTuple

import pytest
from builder import Pdf, literal, stream
from font_builder import composite_font, to_unicode, utf16

import markitect_pdf

LEFT, TOP, PITCH = 72, 600, 1.2
BOLD, ITALIC, MONO, SANS, MEDIUM = "Serif-Bold", "Serif-Italic", "Courier", "Sans", "Sans-Medium"
RED = "0.8 0 0"

# Full lines, 250 points wide: one that opens a sentence, one from its middle, and one that closes it.
OPENS = "The river rises in the northern hills and it runs south"
GOES_ON = "through a wide valley where the farms have stood, until"
CLOSES = "it reaches the sea at a harbour that never freezes over."
TEXT = (OPENS, GOES_ON, CLOSES)
SAID = " ".join(TEXT)

_STYLED = re.compile(r"(\t)|\*\*(.+?)\*\*|\*(\w.*?)\*|`(.+?)`|\^(.+?)\^|~(\w+)~|(.[^\t*`^~]*)")
_SCRIPT = 0.7


class Row(NamedTuple):
    words: str
    size: float = 10
    font: str = "Serif"
    indent: float = 0
    down: float | None = None  # from the baseline above, in place of the usual pitch
    color: str = "0 0 0"
    tag: str = ""  # a role; rows with a name after it, as in "P first", are one element


def width(words, size=10):
    return size * (len(words) / 2 - words.count(" ") / 4)


def put(words, x=LEFT, y=TOP, size=10, font="Serif", color="0 0 0", tag=""):
    shown = ""
    for found in _STYLED.finditer(words):
        piece, kind = found[found.lastindex], found.lastindex
        own = size * _SCRIPT if kind in (5, 6) else size
        face, rise = {2: BOLD, 3: ITALIC, 4: MONO}.get(kind, font), {5: 0.35, 6: -0.2}.get(kind, 0) * size
        if piece != "\t":
            shown += f"BT /{face} {own:g} Tf {x:g} {y + rise:g} Td {utf16(piece)} Tj ET "
        x += size if piece == "\t" else own * len(piece) / 2 if face == MONO else width(piece, own)
    return f"/P<</Element({tag})>>BDC {color} rg {shown}EMC\n" if tag else f"{color} rg {shown}\n"


def flush_right(words, x, y, size=10, **style):
    return put(words, x - width(words, size), y, size, **style)


def _flat(rows):
    for row in rows:
        yield from [Row(row)] if isinstance(row, str) else [row] if isinstance(row, Row) else _flat(row)


def column(*rows, x=LEFT, y=TOP):
    """Rows, plain strings, or sequences of them, from the baseline `y` down. An empty string is an empty line."""
    content = ""
    for at, row in enumerate(_flat(rows)):
        y -= (PITCH * row.size if row.down is None else row.down) if at else 0
        content += put(row.words, x + row.indent, y, row.size, row.font, row.color, row.tag)
    return content


def styled(lines, **style):
    return [Row(line, **style) for line in lines]


def section(title, size=10, font="Serif", **style):
    """A line with room above it, and a paragraph under it."""
    return Row(title, size, font, **{"down": 20 + size, **style}), Row(OPENS, down=18), GOES_ON, CLOSES


def _tagged(pdf, content):
    """The content with its marks numbered, and the element of each."""
    named, owners = {}, []

    def mark(found):
        role, _, name = found[1].partition(" ")
        owners.append(named.setdefault(found[1] if name else len(owners), pdf.add(f"<</S/{role}>>")))
        return f"/MCID {len(owners) - 1}"

    return re.sub(r"/Element\((.*?)\)", mark, content), " ".join(owners)


def _bookmarks(pdf, bookmarks, level=1):
    """The first of the siblings that the list opens with, which are taken off it."""
    if not bookmarks or bookmarks[0][0] != level:
        return "null"
    _, title, page = bookmarks.pop(0)
    first, following = _bookmarks(pdf, bookmarks, level + 1), _bookmarks(pdf, bookmarks, level)
    return pdf.add(f"<</Title{literal(title)}/Dest[{pdf.pages[page - 1]}/Fit]/First {first}/Next {following}>>")


def document(*pages, bookmarks=(), entries=""):
    """A page is its content, or the rows of one column. A bookmark is a level, a title and a page."""
    pdf, parents = Pdf(), ""
    contents = [page if isinstance(page, str) else column(page) for page in pages]
    codes = {
        int(code, 16) for each in re.findall("<(\\w+)> Tj", "".join(contents)) for code in re.findall("....", each)
    }
    mapped = f"/ToUnicode {pdf.add(stream(to_unicode({code: chr(code) for code in sorted(codes)}, 4)))}>>"
    fonts = "".join(
        f"/{face} "
        + pdf.add(composite_font(pdf, name=face, child="/DW 500" + "/W[32[250]]" * (face != MONO))[:-2] + mapped)
        for face in sorted(set(re.findall(r"BT /([\w-]{3,})", "".join(contents))))
    )
    for number, content in enumerate(contents):
        content, owners = _tagged(pdf, content)
        pdf.page(content, fonts, entries=f"/StructParents {number}{entries}")
        parents += f"{number}[{owners}]" * bool(owners)
    tree = f"/StructTreeRoot<</ParentTree<</Nums[{parents}]>>>>" * bool(parents)
    return pdf.build(f"{tree}/Outlines<</First {_bookmarks(pdf, list(bookmarks))}>>")


def read(*pages, bookmarks=(), entries="", **options):
    result = markitect_pdf.read(document(*pages, bookmarks=bookmarks, entries=entries), **options)
    assert "source.pdf.structure_lost" not in [each.code for each in result.diagnostics]
    return result


def blocks(*pages, **options):
    """The Markdown of each block."""
    return [block for _, block in kinds(*pages, **options)]


def kinds(*pages, **options):
    """The kind of each block, with its Markdown."""
    segments = read(*pages, **options).segments
    return [(block.kind, each.markdown[block.start : block.end]) for each in segments for block in each.blocks]


def of_kind(kind, *pages, **options):
    return [block for found, block in kinds(*pages, **options) if found == kind]


def headings(*pages, **options):
    return of_kind("heading", *pages, **options)


def printed(*pages, **options):
    """The lines of text mode."""
    return read(*pages, structure=False, **options).text.splitlines()


def cases(names, table):
    """Parametrize a test from a dictionary of rule and arguments."""
    return pytest.mark.parametrize(names, list(table.values()), ids=list(table))
