"""A text document for LibreOffice Writer. Panels are tables without rules, as people make them there."""

from html import escape

from ..model import Block, Code, Document, Figure, Items, PageBreak, Panel, Panels, Table, Text
from ..style import GUTTER, PANEL_PADDING
from .odf import Odf, characters

UNNUMBERED = 'text:number-lines="false"'
KEEP = 'fo:keep-with-next="always"'


def write(document: Document) -> str:
    odf, style = Odf(document), document.style
    front, body = blocks(odf, document.front, style.width), blocks(odf, document.body, style.column_width)
    if style.columns > 1:
        columns = f'<style:columns fo:column-count="{style.columns}" fo:column-gap="{GUTTER}pt"/>'
        name = odf.define(
            "style:style", f'style:family="section"><style:section-properties>{columns}</style:section-properties>'
        )
        body = f'<text:section text:style-name="{name}" text:name="Body">{body}</text:section>'
    footer = odf.paragraph(
        f"{escape(document.footer)}<text:tab/>{odf.page_number()}", style.small, UNNUMBERED, right_tab(style.width)
    )
    header = odf.paragraph(escape(document.header), style.small, UNNUMBERED)
    master = f"<style:header>{header}</style:header><style:footer>{footer}</style:footer>"
    styles = "".join(
        f'<style:style style:name="Heading {level}" style:family="paragraph" style:default-outline-level="{level}"/>'
        for level in (1, 2, 3)
    )
    styles += '<style:style style:name="Frame" style:family="graphic"/>'
    if style.line_numbers:
        styles += '<text:linenumbering-configuration text:number-lines="true" text:increment="1" text:offset="12pt"/>'
    return odf.file("text", front + body, master, styles)


def right_tab(position: float, dotted: bool = False) -> str:
    leader = 'style:leader-style="dotted" style:leader-text="."' * dotted
    return f'<style:tab-stop style:position="{position:.1f}pt" style:type="right" {leader}/>'


def blocks(odf: Odf, given: list[Block], width: float) -> str:
    return "\n".join(block(odf, each, width) for each in given)


def block(odf: Odf, given: Block, width: float) -> str:
    gap = odf.paragraph("", odf.style.small._replace(size=4), UNNUMBERED)
    match given:
        case Text():
            return text(odf, given, width)
        case Items():
            return odf.items(given) + gap
        case Code():
            look, fill = given.look._replace(indent=8), 'fo:background-color="#F4F4F4"'
            return "".join(odf.paragraph(characters(line), look, fill) for line in given.printed()) + gap * 2
        case Table():
            caption = text(odf, given.caption, width, KEEP) if given.caption else ""
            return caption + odf.table(given, width, table_style(odf, width * sum(given.widths), not caption))
        case Figure():
            name = odf.styled("graphic", graphic='style:vertical-pos="top" style:vertical-rel="baseline"')
            drawing = odf.drawing(given, 0, 0, f'text:anchor-type="as-char" draw:style-name="{name}"')
            look = odf.style.small._replace(align="center", before=8, after=0 if given.caption else 8)
            caption = text(odf, given.caption, width) if given.caption else ""
            return odf.paragraph(drawing, look, KEEP * bool(caption)) + caption
        case Panels(side="left" | "right"):
            return flowing(odf, given, width)
        case Panels():
            return panels(odf, given, width)
        case PageBreak():
            return odf.paragraph("", odf.style.small, 'fo:break-after="page"')


def text(odf: Odf, given: Text, width: float, more: str = "", anchored: str = "") -> str:
    content, tabs = anchored + odf.inline(given.spans), ""
    if given.marker:
        content = f"{given.marker}<text:tab/>{content}"
    if given.tail:
        content, tabs = (
            f"{content}<text:tab/>{given.tail}",
            right_tab(width - given.look.indent, given.role == "contents"),
        )
    if given.role == "heading" and odf.style.heading_styles:
        name = odf.paragraph_style(given.look, KEEP, parent=f"Heading {given.level}")
        return f'<text:h text:style-name="{name}" text:outline-level="{given.level}">{content}</text:h>'
    return odf.paragraph(content, given.look, KEEP if given.role in ("heading", "label") else more, tabs)


def table_style(odf: Odf, width: float, breakable: bool) -> str:
    properties = f'style:width="{width:.1f}pt" table:align="center" fo:margin-top="4pt" fo:margin-bottom="10pt"'
    name = odf.styled("table", table=f'{properties} style:may-break-between-rows="{str(breakable).lower()}"')
    return f'table:style-name="{name}"'


def painted(panel: Panel) -> str:
    border = f"0.75pt solid #{panel.border}" if panel.border else "3pt solid #FFFFFF" if panel.fill else "none"
    fill = f'fo:background-color="#{panel.fill}"' * bool(panel.fill)
    return f'fo:padding="{PANEL_PADDING}pt" fo:border="{border}" {fill}'


def flowing(odf: Odf, given: Panels, width: float) -> str:
    """A frame that is anchored in the first paragraph."""
    aside, main = given.panels
    place = f'style:wrap="parallel" style:horizontal-pos="{given.side}" style:horizontal-rel="paragraph" '
    place += 'style:vertical-pos="top" style:vertical-rel="paragraph" fo:margin-bottom="4pt" '
    place += f'fo:margin-{"left" if given.side == "right" else "right"}="10pt"'
    place += ' style:background-transparency="100%"' * (not aside.fill)  # or the frame hides a picture in it
    name = odf.styled("graphic", 'style:parent-style-name="Frame"', graphic=f"{place} {painted(aside)}")
    content = blocks(odf, aside.blocks, aside.share * width - 2 * PANEL_PADDING)
    frame = (
        f'<draw:frame draw:style-name="{name}" text:anchor-type="paragraph" svg:width="{aside.share * width:.1f}pt">'
        f'<draw:text-box fo:min-height="20pt">{content}</draw:text-box></draw:frame>'
    )
    first, *rest = main.blocks
    return text(odf, first, width, anchored=frame) + blocks(odf, rest, width)


def panels(odf: Odf, given: Panels, width: float) -> str:
    cells, widths = [], []
    gap = PANEL_PADDING * any(panel.border for panel in given.panels)
    for panel in given.panels:
        if cells and gap:  # an empty column keeps the borders apart
            cells.append("<table:table-cell/>")
            widths.append(gap)
        widths.append(panel.share * (width - gap * (len(given.panels) - 1)))
        name = odf.styled("table-cell", table_cell=painted(panel))
        content = blocks(odf, panel.blocks, widths[-1] - 2 * PANEL_PADDING)
        cells.append(f'<table:table-cell table:style-name="{name}">{content}</table:table-cell>')
    columns = odf.columns(widths)
    row = f"<table:table-row>{''.join(cells)}</table:table-row>"
    return f"<table:table {table_style(odf, width, False)}>{columns}{row}</table:table>"
