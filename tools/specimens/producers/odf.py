"""What Writer, Calc and Impress share of flat OpenDocument: styles, paragraphs, lists, tables and drawings."""

import base64
import re
from html import escape
from itertools import count

from ..model import Document, Figure, Items, PlacedCell, Shape, Span, Table
from ..style import Look

OASIS = "urn:oasis:names:tc:opendocument:xmlns"
NAMESPACES = {name: name for name in ("office", "style", "text", "table", "presentation")} | {
    "draw": "drawing",
    "fo": "xsl-fo-compatible",
    "svg": "svg-compatible",
}
BOLD, ITALIC = 'fo:font-weight="bold"', 'fo:font-style="italic"'
PAGE_FIELDS = {"page": "<text:page-number>1</text:page-number>", "pages": "<text:page-count>1</text:page-count>"}
FULL_SIZE = '<style:text-properties fo:font-size="100%"/>'  # Impress shrinks markers otherwise
COUNTERS = {"①": "①, ②, ③, ...", "一": "一, 二, 三, ..."}
ALIGNS = {"left": "start", "right": "end"}


def box(x: float, y: float, width: float, height: float) -> str:
    return f'svg:x="{x:.1f}pt" svg:y="{y:.1f}pt" svg:width="{width:.1f}pt" svg:height="{height:.1f}pt"'


def characters(text: str) -> str:
    spaced = re.sub(" +(?= )|^ ", lambda found: f'<text:s text:c="{len(found[0])}"/>', escape(text))
    return spaced.replace("\n", "<text:line-break/>")


def font(look: Look) -> str:
    face = f"{BOLD * look.bold} {ITALIC * look.italic}"
    if "CJK" in look.font:
        language, country = ("ja", "JP") if look.font.endswith("JP") else ("zh", "CN")
        face += f' style:font-family-asian="{look.font}" style:font-size-asian="{look.size}pt"'
        face += f' style:language-asian="{language}" style:country-asian="{country}"'
        face += ' style:font-weight-asian="bold"' * look.bold
    return f'fo:font-family="{look.font}" fo:font-size="{look.size}pt" fo:color="#{look.colour}" {face}'


def borders(placed: PlacedCell) -> str:
    sides = ("top", "bottom", "left", "right")
    return " ".join(
        f'fo:border-{side}="{"0.5pt solid #444444" if side in placed.borders else "none"}"' for side in sides
    )


def list_level(given: Items, depth: int, look: Look) -> str:
    kind, form, hang = "bullet", f'text:bullet-char="{given.numbering}"', given.hang * look.size
    if given.counter:
        prefix, counter, suffix = given.numbering.partition(given.counter)
        counter = COUNTERS.get(counter, counter)
        kind, form = "number", f'style:num-format="{counter}" style:num-prefix="{prefix}" style:num-suffix="{suffix}"'
    place = f'text:space-before="{look.indent + hang * (depth - 0.8):.1f}pt" text:min-label-width="{hang:.1f}pt"'
    tag = f"text:list-level-style-{kind}"
    return f'<{tag} text:level="{depth}" {form}><style:list-level-properties {place}/>{FULL_SIZE}</{tag}>'


class Odf:
    """One file in the making. It gathers the automatic styles that its content asks for."""

    def __init__(self, document: Document) -> None:
        self.document, self.style = document, document.style
        self.definitions: dict[tuple[str, str], str] = {}

    def define(self, element: str, rest: str) -> str:
        return self.definitions.setdefault((element, rest), f"s{len(self.definitions)}")

    def styled(self, family: str, attributes: str = "", inside: str = "", **properties: str) -> str:
        """The name of a style. Each keyword is one group of properties: `text` is style:text-properties."""
        groups = "".join(
            f"<style:{group}-properties {values}>{inside * (group == 'paragraph')}</style:{group}-properties>"
            for group, values in ((name.replace("_", "-"), values) for name, values in properties.items())
        )
        return self.define("style:style", f'style:family="{family}" {attributes}>{groups}')

    def paragraph_style(self, look: Look, more: str = "", tabs: str = "", parent: str = "Standard") -> str:
        paragraph = (
            f'fo:text-align="{ALIGNS.get(look.align, look.align)}" fo:line-height="{look.leading / 1.2:.0%}" '
            f'fo:margin-top="{look.before:.1f}pt" fo:margin-bottom="{look.after:.1f}pt" fo:margin-right="0pt" '
            f'fo:margin-left="{look.indent}pt" fo:text-indent="{look.first_indent}pt" '
            f'fo:orphans="2" fo:widows="2" {more}'
        )
        if look.rule_below:
            paragraph += f' fo:border-bottom="0.75pt solid #{look.colour}"'
        if look.fill:
            paragraph += f' fo:background-color="#{look.fill}"'
        inside = f"<style:tab-stops>{tabs}</style:tab-stops>"
        return self.styled(
            "paragraph", f'style:parent-style-name="{parent}"', inside, paragraph=paragraph, text=font(look)
        )

    def paragraph(self, content: str, look: Look, more: str = "", tabs: str = "") -> str:
        return f'<text:p text:style-name="{self.paragraph_style(look, more, tabs)}">{content}</text:p>'

    def inline(self, spans: list[Span]) -> str:
        faces = {"bold": BOLD, "run-in": BOLD, "italic": ITALIC, "code": f'fo:font-family="{self.style.mono}"'}
        pieces = []
        for text, mark, note in spans:
            if mark == "ruby":
                name = self.styled("ruby", ruby='style:ruby-align="center" style:ruby-position="above"')
                pieces.append(
                    f'<text:ruby text:style-name="{name}"><text:ruby-base>{text}</text:ruby-base>'
                    f"<text:ruby-text>{note}</text:ruby-text></text:ruby>"
                )
            elif note:
                body = self.paragraph(escape(note), self.style.small._replace(indent=12, first_indent=-12))
                pieces.append(
                    f'<text:note text:note-class="footnote"><text:note-citation>{text}</text:note-citation>'
                    f"<text:note-body>{body}</text:note-body></text:note>"
                )
            elif mark:
                name = self.styled("text", text=faces[mark])
                pieces.append(f'<text:span text:style-name="{name}">{characters(text)}</text:span>')
            else:
                pieces.append(characters(text))
        return "".join(pieces)

    def items(self, given: Items) -> str:
        """The outermost list's style defines the markers of all levels."""
        levels, level, look = "", [given], given.look
        for depth in count(1):
            levels += list_level(level[0], depth, look)
            if not (level := [item.below for each in level for item in each.items if item.below]):
                break
        name = self.define("text:list-style", f">{levels}")
        return f'<text:list text:style-name="{name}">{self.entries(given)}</text:list>'

    def entries(self, given: Items) -> str:
        spacing = f'fo:margin-bottom="{given.look.after + 1:.1f}pt"'
        name = self.styled("paragraph", paragraph=spacing, text=font(given.look))
        return "".join(
            f'<text:list-item><text:p text:style-name="{name}">{self.inline(spans)}</text:p>'
            + (f"<text:list>{self.entries(below)}</text:list>" if below else "")
            + "</text:list-item>"
            for spans, below in given.items
        )

    def table(self, given: Table, width: float, attributes: str = "") -> str:
        rows = [["<table:covered-table-cell/>"] * len(given.widths) for _ in given.rows]
        for placed in given.placed():
            content = self.paragraph(characters(placed.cell.text), placed.look)
            rows[placed.row][placed.column] = (
                f'<table:table-cell table:style-name="{self.cell_style(given, placed)}" '
                f'table:number-rows-spanned="{placed.cell.rows}" table:number-columns-spanned="{placed.cell.columns}">'
                f"{content}</table:table-cell>"
            )
        whole = self.styled("table-row", table_row='fo:keep-together="always"')
        lines = [f'<table:table-row table:style-name="{whole}">{"".join(row)}</table:table-row>' for row in rows]
        head, body = "".join(lines[: given.header_rows]), "".join(lines[given.header_rows :])
        columns = self.columns([share * width for share in given.widths])
        return f"<table:table {attributes}>{columns}{self.header_rows(head)}{body}</table:table>"

    def header_rows(self, rows: str) -> str:
        return rows and f"<table:table-header-rows>{rows}</table:table-header-rows>"

    def columns(self, widths: list[float]) -> str:
        names = (self.styled("table-column", table_column=f'style:column-width="{each:.1f}pt"') for each in widths)
        return "".join(f'<table:table-column table:style-name="{name}"/>' for name in names)

    def cell_properties(self, given: Table, placed: PlacedCell) -> str:
        padding = self.style.cell_padding
        return (
            f'{borders(placed)} style:vertical-align="{given.valign_of(placed.cell)}" fo:padding-left="4pt" '
            f'fo:padding-right="4pt" fo:padding-top="{padding}pt" fo:padding-bottom="{padding}pt" '
            + f'fo:background-color="#{placed.fill}"'
            * bool(placed.fill)
        )

    def cell_style(self, given: Table, placed: PlacedCell) -> str:
        return self.styled("table-cell", table_cell=self.cell_properties(given, placed))

    def drawing(self, given: Figure, x: float, y: float, attributes: str = "") -> str:
        if given.png:
            image = f"<office:binary-data>{base64.b64encode(given.png).decode()}</office:binary-data>"
            place = box(x, y, given.width, given.height)
            return f"<draw:frame {attributes} {place}><draw:image>{image}</draw:image></draw:frame>"
        shapes = (self.shape(each._replace(x=each.x + x, y=each.y + y), given.look) for each in given.shapes)
        return f"<draw:g {attributes}>{''.join(shapes)}</draw:g>"

    def shape(self, given: Shape, look: Look) -> str:
        kind, x, y, width, height, colour, label, points = given
        if kind == "line":
            name = self.styled(
                "graphic", graphic=f'draw:stroke="solid" svg:stroke-color="#{colour}" svg:stroke-width="0.7pt"'
            )
            ends = f'svg:x1="{x:.1f}pt" svg:y1="{y:.1f}pt" svg:x2="{x + width:.1f}pt" svg:y2="{y + height:.1f}pt"'
            return f'<draw:line draw:style-name="{name}" {ends}/>'
        fill = f'draw:fill="solid" draw:fill-color="#{colour}"' if not label else 'draw:fill="none"'
        name = self.styled(
            "graphic", graphic=f'draw:stroke="none" {fill} draw:textarea-vertical-align="middle" fo:padding="0pt"'
        )
        if kind == "polygon":
            corners = " ".join(f"{right * 100:.0f},{down * 100:.0f}" for right, down in points)
            outline = f'svg:viewBox="0 0 {width * 100:.0f} {height * 100:.0f}" draw:points="{corners}"'
            return f'<draw:polygon draw:style-name="{name}" {box(x, y, width, height)} {outline}/>'
        look = look._replace(align="left" if kind == "legend" else "center")
        content = self.paragraph(escape(label), look) if label else ""
        return f'<draw:rect draw:style-name="{name}" {box(x, y, width, height)}>{content}</draw:rect>'

    def page_number(self) -> str:
        return self.document.page_number.format(**PAGE_FIELDS)

    def file(self, kind: str, body: str, master: str = "", styles: str = "") -> str:
        """`kind` is text, spreadsheet or presentation, and `master` is what stands on every page."""
        (width, height), margin = self.style.page, self.style.margin
        top, bottom = (max(0, margin - 24 * (f"<style:{part}" in master)) for part in ("header", "footer"))
        margins = f'fo:margin-left="{margin}pt" fo:margin-right="{margin}pt" '
        margins += f'fo:margin-top="{top}pt" fo:margin-bottom="{bottom}pt"'
        bands = "".join(
            f'<style:{part}-style><style:header-footer-properties fo:min-height="24pt" fo:margin-{side}="12pt"/>'
            f"</style:{part}-style>"
            for part, side in (("header", "bottom"), ("footer", "top"))
        )
        namespaces = " ".join(f'xmlns:{prefix}="{OASIS}:{name}:1.0"' for prefix, name in NAMESPACES.items())
        automatic = "\n".join(
            f'<{tag} style:name="{name}" {rest}</{tag}>' for (tag, rest), name in self.definitions.items()
        )
        return f"""<?xml version="1.0" encoding="UTF-8"?>
<office:document {namespaces} office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.{kind}">
<office:styles><style:style style:name="Standard" style:family="paragraph"/>{styles}</office:styles>
<office:automatic-styles>{automatic}<style:page-layout style:name="page">
<style:page-layout-properties fo:page-width="{width}pt" fo:page-height="{height}pt" {margins}/>{bands}
</style:page-layout></office:automatic-styles><office:master-styles>
<style:master-page style:name="Standard" style:page-layout-name="page">{master}</style:master-page>
</office:master-styles><office:body><office:{kind}>{body}</office:{kind}></office:body></office:document>"""
