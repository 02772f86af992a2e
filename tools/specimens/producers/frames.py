"""Slides on which each text has a frame of its own in Impress, placed from the top down and drawn in any order."""

from textwrap import wrap
from typing import NamedTuple

from ..model import Block, Document, Figure, Items, Panels, Table, Text
from ..style import PANEL_PADDING, Look
from .impress import CARD_GAP, Deck, filled
from .odf import box

CHARACTER_WIDTH = 0.6  # in em, on the wide side


class Drawn(NamedTuple):
    layer: int
    source: str


def height_of(text: str, look: Look, width: float) -> float:
    room = int(width / (look.size * CHARACTER_WIDTH))
    return sum(len(wrap(line, room)) for line in text.split("\n")) * look.size * look.leading + look.after


class Board(Deck):
    def rectangle(self, content: str, place: str, fill: str = "", border: str = "") -> str:
        stroke = f'draw:stroke="solid" svg:stroke-color="#{border}"' if border else 'draw:stroke="none"'
        padding = f'fo:padding="{4 * bool(fill)}pt" fo:wrap-option="wrap" draw:textarea-vertical-align="top"'
        name = self.styled("graphic", graphic=f'{stroke} {filled(fill)} {padding} draw:auto-grow-height="false"')
        return f'<draw:frame draw:style-name="{name}" {place}><draw:text-box>{content}</draw:text-box></draw:frame>'

    def stack(self, blocks: list[Block], left: float, top: float, width: float) -> tuple[list[Drawn], float]:
        """What is drawn, and the height at which it ends."""
        drawn: list[Drawn] = []
        for block in blocks:
            more, top = self.place(block, left, top, width)
            drawn += more
        return drawn, top

    def place(self, given: Block, left: float, top: float, width: float) -> tuple[list[Drawn], float]:
        match given:
            case Text(look=look):
                top, height = top + look.before / 2, height_of(given.plain, look, width) + 8 * bool(look.fill)
                content = self.paragraph(self.inline(given.spans), look._replace(before=0, after=0, fill=""))
                frame = self.rectangle(content, box(left, top, width, height - look.after), look.fill)
                return [Drawn(self.style.layer(given.rank), frame)], top + height
            case Items(look=look):
                height = sum(height_of(item.spans[0].text, look, width - 2.3 * look.size) + 1 for item in given.items)
                source = self.rectangle(self.items(given), box(left, top, width, height))
            case Table():
                height = len(given.rows) * (given.look.size * 1.2 + 9)
                source = f"<draw:frame {box(left, top, width, height)}>{self.table(given, width)}</draw:frame>"
            case Figure(height=height):
                source = self.drawing(given, left + (width - given.width) / 2, top)
            case Panels():
                return self.row(given, left, top, width)
        return [Drawn(0, source)], top + height + 6

    def row(self, given: Panels, left: float, top: float, width: float) -> tuple[list[Drawn], float]:
        room, bottom, drawn, boxes = width - CARD_GAP * (len(given.panels) - 1), top, [], []
        for share, blocks, fill, border in given.panels:
            inset = PANEL_PADDING * bool(fill or border)
            inner, end = self.stack(blocks, left + inset, top + inset, room * share - 2 * inset)
            drawn, bottom = drawn + inner, max(bottom, end + inset)
            boxes += [(left, room * share, fill, border)] * bool(inset)
            left += room * share + CARD_GAP
        behind = [Drawn(0, self.rectangle("", box(x, top, wide, bottom - top), *paint)) for x, wide, *paint in boxes]
        return behind + drawn, bottom + CARD_GAP


def write(document: Document) -> str:
    board, style, pages = Board(document), document.style, []
    for blocks in document.slides():
        drawn, _ = board.stack(blocks, style.margin, style.margin, style.width)
        content = "".join(each.source for each in sorted(drawn, key=lambda each: each.layer))
        pages.append(f'<draw:page draw:master-page-name="Standard">{content}</draw:page>')
    return board.file("presentation", "\n".join(pages))
