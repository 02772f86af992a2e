"""What a reader needs beside a table: its title or the sentence that leads to it, and its line of units."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, tee
from typing import NamedTuple

from ..lexicon.headers import announces, names_tables, names_units
from ..lexicon.labels import label_of
from ..lexicon.quantities import quantity_of
from ..lexicon.sentences import SENTENCE_BREAK, ends_sentence
from ..model.blocks import ASIDES, Block, header_rows_of
from ..model.elements import Element, Passage
from .sections import Place, in_sections

_MOST_LINES = 4  # over a table: a company, a title, its units and "(Unaudited)"
_LONGEST_LINE, _LONGEST_SENTENCE = 200, 500  # characters
_LAST_SENTENCES = 3  # of a paragraph: the one that announces a table is often followed by a remark or two


class Placed(NamedTuple):
    element: Element
    place: Place
    context: tuple[str, ...]  # a table's


def in_context(passages: Iterable[Passage]) -> Iterator[list[Placed]]:
    """The elements of each passage."""
    passages, again = tee(passages)
    places = in_sections(again)
    before: deque[Placed] = deque(maxlen=_MOST_LINES + 1)
    last: tuple[str, ...] = ()  # the context of the table before
    standing: Placed | None = None  # a sentence that gives the units of several tables in its section
    for passage in passages:
        own, found = list(islice(places, len(passage.placed))), []
        for at, (element, place) in enumerate(own):
            block = element.block
            if block.kind == "table":
                after = [each for each, _ in own[at + 1 : at + 2]]
                if not (block.continued and last):
                    last = _context(block, before, after)
                if (
                    standing
                    and place.path[: len(standing.place.path)] == standing.place.path
                    and not any(map(names_units, last))
                ):
                    last = (*standing.context, *last)
            elif block.kind == "paragraph" and names_tables(element.text[-_LONGEST_SENTENCE:]):
                sentences = [
                    clipped(each) for each in _lead_in(element.text) if names_tables(each) and names_units(each)
                ]
                standing = Placed(element, place, tuple(sentences))
            found.append(Placed(element, place, last if block.kind == "table" else ()))
            if block.kind not in ASIDES and element.text:
                before.append(found[-1])
        yield found


def clipped(text: str, longest: int = _LONGEST_SENTENCE) -> str:
    """On one line, and cut between words."""
    text = " ".join(text.split())
    return text if len(text) <= longest else text[:longest].rsplit(" ", 1)[0] + " …"


def _context(table: Block, before: Sequence[Placed], after: list[Element]) -> tuple[str, ...]:
    above, inside = _lines_above(table, before), _units_inside(table)
    lines = [table.caption, *[line for line in above if not table.caption or names_units(line)], *inside]
    if not any(map(names_units, lines)):
        lines += [each.text for each in after if _is_remark(each) and names_units(each.text)]
    return tuple(dict.fromkeys(map(clipped, filter(None, lines))))


def _is_remark(element: Element) -> bool:
    """Under a table. A title with units is the next table's."""
    text, kind = element.text, element.block.kind
    label = label_of(text) if text else None
    is_set_off = kind == "footnote" or text[:1] in "(（[" or (label.names == "source" if label else ends_sentence(text))
    return (
        kind in ("paragraph", "footnote", "caption")
        and len(text) < _LONGEST_LINE
        and is_set_off
        and not announces(text)
    )


def _lines_above(table: Block, before: Sequence[Placed]) -> list[str]:
    """Up to a heading, a sentence or another table."""
    lines: list[str] = []
    for element, _, context in reversed(before):
        text, kind = element.text, element.block.kind
        if kind == "table":  # one sentence may announce several
            return lines[::-1] or [*filter(announces, context)] * (not table.caption)
        if kind == "heading":
            lines.append(text)
            if text[0] in "(（" or (names_units(text) and len(lines) == 1 and not label_of(text)):
                continue  # a line of units in bold stands under the title
            break
        if kind == "caption":
            if text.split() != table.caption.split():
                break
        elif kind not in ("paragraph", "list_item") or label_of(text) == ("source", True):
            break
        elif len(text) < _LONGEST_LINE and (not ends_sentence(text) or (text[0] in "(（" and names_units(text))):
            lines.append(text)
        else:
            lines += _lead_in(text)
            if len(text) > _LONGEST_LINE or announces(text) or not names_units(text):
                break
    return lines[::-1]


def _lead_in(text: str) -> list[str]:
    """Of a paragraph's last sentences, backwards: those that give units, up to the one that announces the table."""
    tail = text[-_LAST_SENTENCES * _LONGEST_SENTENCE :]
    starts = [0, *[found.end() for found in SENTENCE_BREAK.finditer(tail)]]
    sentences = [tail[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True) if tail[start:end]]
    found: list[str] = []
    for sentence in sentences[: -_LAST_SENTENCES - 1 : -1]:
        if announces(sentence):
            return [*found, sentence]
        if names_units(sentence):
            found.append(sentence)
    return found


def _units_inside(table: Block) -> list[str]:
    """In its header, or in a row of their own just under it. A piece of the table might lack them, or hide them."""
    header_rows = header_rows_of(table)
    cells = [(cell.row, "".join([line.text for line in cell.lines])) for cell in table.cells if cell.row <= header_rows]
    has_amounts = any(quantity_of(text.strip()) for row, text in cells if row == header_rows)
    texts = [text for row, text in cells if (row < header_rows or not has_amounts) and len(text) < _LONGEST_LINE]
    return [*dict.fromkeys(filter(names_units, texts))][:_MOST_LINES]
