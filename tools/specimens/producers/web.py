"""HTML and CSS for Chromium. It cannot set footnotes, so they close the document, under a short rule."""

import base64
import json
from html import escape

from ..model import Block, Code, Document, Figure, Items, PageBreak, Panel, Panels, Shape, Span, Table, Text
from ..style import GUTTER, PANEL_PADDING, Look, Style

TAGS = {"bold": "strong", "run-in": "strong", "italic": "em", "code": "code", "note": "sup"}


def write(document: Document) -> str:
    style = document.style
    page_number = json.dumps(document.page_number, ensure_ascii=False)
    page_number = page_number.replace("{page}", '" counter(page) "').replace("{pages}", '" counter(pages) "')
    places = {"top-left": f'"{document.header}"', "bottom-left": f'"{document.footer}"', "bottom-right": page_number}
    font = f"font: {style.small.size}pt '{style.body.font}'"
    margins = " ".join(f"@{place} {{ content: {content}; {font} }}" for place, content in places.items())
    notes = "".join(
        f'<p style="{css(style.small)}"><sup>{span.text}</sup> {escape(span.note)}</p>'
        for text in document.texts("paragraph")
        for span in text.spans
        if span.mark == "note"
    )
    rule = '<hr style="width: 30%; margin: 18pt 0 4pt">' if notes else ""
    columns = f"columns: {style.columns}; column-gap: {GUTTER}pt" if style.columns > 1 else ""
    return f"""<!doctype html><html lang="{style.language}"><meta charset="utf-8"><title>{document.kind}</title><style>
@page {{ size: {style.page[0]}pt {style.page[1]}pt; margin: {style.margin}pt; {margins} }}
body {{ margin: 0 }} code {{ font: 90% '{style.mono}' }} sup {{ line-height: 0; font-size: 70% }}
table {{ border-collapse: collapse; table-layout: fixed; margin: 6pt auto 10pt }}
tr, figure, pre {{ break-inside: avoid }}
th, td {{ padding: {style.cell_padding}pt 4pt }} figure {{ margin: 8pt 0; text-align: center }}
.leader {{ flex: 1; width: 0; overflow: hidden; white-space: nowrap; margin: 0 4pt; border-bottom: 1pt dotted }}
</style>{blocks(document.front, style)}
<div style="{columns}">{blocks(document.body, style)}{rule}{notes}</div></html>"""


def css(look: Look) -> str:
    return (
        f"font: {'italic ' * look.italic}{'bold ' * look.bold}{look.size}pt/{look.leading} '{look.font}'; "
        f"color: #{look.colour}; text-align: {look.align}; text-indent: {look.first_indent}pt; "
        f"margin: {look.before}pt 0 {look.after}pt {look.indent}pt; {'border-bottom: 0.75pt solid; ' * look.rule_below}"
    ) + f"background: #{look.fill}; padding: 4pt; " * bool(look.fill)


def layered(layer: int) -> str:
    """Chromium draws by z-index, whatever the order in the source and in the tags."""
    return f"position: relative; z-index: {layer}; " * bool(layer)


def span(given: Span) -> str:
    content, tag = escape(given.text), TAGS.get(given.mark)
    if given.mark == "ruby":
        return f"<ruby>{content}<rt>{given.note}</rt></ruby>"
    return f"<{tag}>{content}</{tag}>" if tag else content


def inline(spans: list[Span]) -> str:
    return "".join(map(span, spans)).replace("\n", "<br>")


def blocks(given: list[Block], style: Style) -> str:
    return "\n".join(block(each, style) for each in given)


def block(given: Block, style: Style) -> str:
    match given:
        case Text():
            return text(given, style)
        case Items():
            return f'<div style="margin: 4pt 0 7pt {given.look.indent}pt">{items(given)}</div>'
        case Code():
            listing = escape("\n".join(given.printed()))
            return f'<pre style="{css(given.look)} background: #f4f4f4; padding: 6pt; margin: 6pt 0">{listing}</pre>'
        case Table():
            return table(given, style)
        case Figure():
            caption = text(given.caption, style, "figcaption") if given.caption else ""
            return f"<figure>{drawing(given)}{caption}</figure>"
        case Panels(panels=[aside, main], side="left" | "right"):
            place = f"float: {given.side}; box-sizing: border-box; width: {aside.share:.0%}; margin: 3pt 10pt 4pt; "
            floated = panel(aside, style, f"{place}margin-{given.side}: 0")
            return f'<div style="display: flow-root; break-inside: avoid">{floated}{blocks(main.blocks, style)}</div>'
        case Panels():
            panels = "".join(panel(each, style, f"flex: {each.share}; min-width: 0") for each in given.panels)
            return f'<div style="display: flex; gap: 12pt; margin: 8pt 0; break-inside: avoid">{panels}</div>'
        case PageBreak():
            return '<div style="break-after: page"></div>'


def panel(given: Panel, style: Style, place: str) -> str:
    paint = f"background: #{given.fill}; " * bool(given.fill)
    paint += f"border: 0.75pt solid #{given.border}; border-radius: 5pt; " * bool(given.border)
    padding = f"padding: {PANEL_PADDING}pt" * bool(paint)
    return f'<div style="{place}; {paint}{padding}">{blocks(given.blocks, style)}</div>'


def text(given: Text, style: Style, tag: str = "p") -> str:
    rules, content = css(given.look) + layered(style.layer(given.rank)), inline(given.spans)
    if given.role in ("title", "heading"):
        tag, rules = f"h{given.level + 1}" if style.heading_styles else tag, rules + "break-after: avoid"
    if given.marker:
        width = -given.look.first_indent
        content = (
            f'<span style="display: inline-block; text-indent: 0; width: {width}pt">{given.marker}</span>{content}'
        )
    if given.tail:
        leader = '<span class="leader"></span>' * (given.role == "contents")
        content = f"<span>{content}</span>{leader}<span>{given.tail}</span>"
        rules += "display: flex; justify-content: space-between; align-items: baseline"
    return f'<{tag} style="{rules}">{content}</{tag}>'


def items(given: Items) -> str:
    tag, entries = "ol" if given.counter else "ul", []
    for marker, item in given.marked():
        kind = "disc" if marker == "•" else f"'{marker} '"
        below = items(item.below) if item.below else ""
        entries.append(
            f'<li style="{css(given.look._replace(indent=0))} list-style-type: {kind}">{inline(item.spans)}{below}</li>'
        )
    indent = (given.hang + 0.3) * given.look.size
    return f'<{tag} style="margin: 0; padding-left: {indent:.2f}pt">{"".join(entries)}</{tag}>'


def table(given: Table, style: Style) -> str:
    rows = ["<tr>"] * len(given.rows)
    for row, column, cell, look, borders, fill in given.placed():
        tag = "th" if row < given.header_rows else "td"
        rules = css(look) + "".join(f"border-{side}: 0.5pt solid #444; " for side in borders)
        rules += f"vertical-align: {given.valign_of(cell)}; " + f"background: #{fill}" * bool(fill)
        content = inline([Span(cell.text)])
        if layer := style.layer(column + 1):
            content = f'<div style="{layered(layer)}">{content}</div>'
        rows[row] += f'<{tag} rowspan={cell.rows} colspan={cell.columns} style="{rules}">{content}</{tag}>'
    total = sum(given.widths)
    columns = "".join(f'<col style="width: {width / total:.1%}">' for width in given.widths)
    caption = text(given.caption, style, "caption") if given.caption else ""
    head, body = "".join(rows[: given.header_rows]), "".join(rows[given.header_rows :])
    rules = f"width: {total:.1%}; {'break-inside: avoid' * bool(caption)}"
    return f'<table style="{rules}">{caption}{columns}<thead>{head}</thead><tbody>{body}</tbody></table>'


def drawing(given: Figure) -> str:
    size = f"width: {given.width}pt; height: {given.height}pt"
    if given.png:
        return f'<img style="{size}" src="data:image/png;base64,{base64.b64encode(given.png).decode()}">'
    font = f"font: {given.look.size}px '{given.look.font}'"
    shapes = "".join(map(shape, given.shapes))
    return f'<svg style="{size}; {font}" viewBox="0 0 {given.width} {given.height}">{shapes}</svg>'


def shape(given: Shape) -> str:
    kind, x, y, width, height, colour, label, points = given
    if kind == "polygon":
        corners = " ".join(f"{x + right:.1f},{y + down:.1f}" for right, down in points)
        return f'<polygon points="{corners}" fill="#{colour}"/>'
    if kind == "box":
        return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#{colour}"/>'
    if kind == "line":
        return f'<path d="M{x} {y}l{width} {height}" stroke="#{colour}" stroke-width="0.7"/>'
    at, anchor = (x, "start") if kind == "legend" else (x + width / 2, "middle")
    return f'<text x="{at}" y="{y + height / 2}" dy="0.35em" text-anchor="{anchor}">{escape(label)}</text>'
