"""Slides for LibreOffice Impress: a title, and one block below it."""

from html import escape

from ..model import Block, Document, Figure, Items, Panels, PlacedCell, Table
from ..style import PANEL_PADDING
from .odf import Odf, borders, box

TITLE_TOP, BODY_TOP, BODY_HEIGHT, CARD_GAP = 24, 100, 250, 12


class Deck(Odf):
    def cell_style(self, given: Table, placed: PlacedCell) -> str:
        """Impress takes a cell's fill from its graphic properties, and its borders from its paragraph's."""
        return self.styled("table-cell", graphic=f'{filled(placed.fill)} fo:padding="4pt"', paragraph=borders(placed))

    def header_rows(self, rows: str) -> str:
        return rows

    def frame(self, content: str, place: str, fill: str = "", title: bool = False) -> str:
        family, role = (
            ("presentation", 'presentation:class="title" presentation:user-transformed="true"')
            if title
            else ("graphic", "")
        )
        properties = f'draw:stroke="none" {filled(fill)} fo:padding="{PANEL_PADDING}pt" draw:auto-grow-height="false"'
        name = f'{"presentation" if title else "draw"}:style-name="{self.styled(family, graphic=properties)}"'
        return f"<draw:frame {name} {role} {place}><draw:text-box>{content}</draw:text-box></draw:frame>"

    def flow(self, blocks: list[Block]) -> str:
        return "".join(
            self.items(each) if isinstance(each, Items) else self.paragraph(self.inline(each.spans), each.look)
            for each in blocks
        )

    def content(self, given: Block, top: float) -> str:
        left, width = self.style.margin, self.style.width
        match given:
            case Table():
                used = width * sum(given.widths)
                place = box(left + (width - used) / 2, top, used, 24 * len(given.rows))
                return f"<draw:frame {place}>{self.table(given, width)}</draw:frame>"
            case Figure():
                caption = self.frame(self.flow([given.caption]), box(left, top + given.height - 20, width, 50))
                return self.drawing(given, left + (width - given.width) / 2, top - 20) + caption
            case Panels():
                step = width / len(given.panels)
                return "".join(
                    self.frame(self.flow(blocks), box(left + index * step, top, step - CARD_GAP, BODY_HEIGHT), fill)
                    for index, (_, blocks, fill, _) in enumerate(given.panels)
                )
        return self.frame(self.flow([given]), box(left, top, width, BODY_TOP + BODY_HEIGHT - top))


def filled(colour: str) -> str:
    return f'draw:fill="solid" draw:fill-color="#{colour}"' if colour else 'draw:fill="none"'


def write(document: Document) -> str:
    deck, style = Deck(document), document.style
    place = box(style.margin, style.page[1] - 38, style.width, 34)
    footer = deck.frame(deck.paragraph(escape(document.footer), style.small), place)
    footer += deck.frame(deck.paragraph(deck.page_number(), style.small._replace(align="right")), place)
    pages = []
    for title, content in document.slides():
        top = 260 if title.role == "title" else BODY_TOP
        heading = deck.frame(
            deck.flow([title]), box(style.margin, TITLE_TOP, style.width, top - 20 - TITLE_TOP), title=True
        )
        body = deck.content(content, top)
        pages.append(f'<draw:page draw:master-page-name="Standard">{heading}{body}{footer}</draw:page>')
    return deck.file("presentation", "\n".join(pages))
