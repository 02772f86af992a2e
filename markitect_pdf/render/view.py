"""One self-contained HTML page that shows how a PDF was read: each page's text and blocks beside its Markdown."""

from collections.abc import Mapping
from html import escape

from ..model.blocks import DOUBTS, Block, TextLine
from ..model.clues import Clue, Clues
from ..model.decisions import NO
from ..model.geometry import Box, union
from ..model.result import NormalizedMarkdownDocument, PageVerdict, Segment

_HEAD = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.4 system-ui, sans-serif; margin: 1.5em; color: #222; background: #f4f4f2 }
section { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 1fr); gap: 0 1.5em; align-items: start }
h2 { grid-column: 1 / -1; font-size: 1.1em; margin-top: 2em } h2 span { font-weight: normal }
svg { width: 100%; background: white; box-shadow: 0 1px 4px #0004; font-family: sans-serif }
svg rect { fill: var(--kind); fill-opacity: .07; stroke: var(--kind); stroke-width: .6 }
svg .number { fill: var(--kind); font-size: 9px; font-weight: bold; text-anchor: end }
ol { margin: 0 } li::marker { color: var(--kind); font-weight: bold }
pre { white-space: pre-wrap; overflow-wrap: anywhere; margin: 0 0 .5em; padding: .3em .5em; background: white;
  border-left: 3px solid var(--kind); font-size: 13px }
:target pre { background: #fff3bf }
* { --kind: inherit } .paragraph, .lines { --kind: #1c64b8 } .heading { --kind: #c2255c } .table { --kind: #2b8a3e }
.list_item { --kind: #7048e8 } .code { --kind: #b85c00 } .aside { --kind: #777 } .aside rect { stroke-dasharray: 2 }
.caption, .figure { --kind: #0b7285 } .footnote, .margin { --kind: #868e96 } .contents { --kind: #5f3dc4 }
.formula { --kind: #a61e4d } .aside text { fill: #888 } .doubt { color: #c92a2a } small { color: #555 }
small b { color: var(--kind) } label { margin-right: 1em }
svg .phrase { --kind: #f08c00 } svg .gutter { --kind: #12b886 } svg .line { --kind: #1c64b8 }
svg .row, svg .overleaf { --kind: #2b8a3e } svg .rule, svg .insert { --kind: #000 } svg .rejected { --kind: #f03e3e }
svg .phrase rect, svg .line rect { stroke-width: .3 } svg .gutter rect { fill-opacity: .3 }
svg .rejected rect { stroke-dasharray: 4 2 }
@media (max-width: 800px) { section { display: block } }
"""
_TRUSTED = ("text", "blank")
_SWITCHES = {
    "phrase": "phrases",
    "line": "breaks",
    "gutter": "gutters",
    "rule": "rules",
    "insert": "inserts",
    "row": "table rows",
    "rejected": "rejected headings, tables, figures and formulas",
}
_HIDING = "".join(f"body:has(#{kind}:not(:checked)) .{kind} {{ display: none }}\n" for kind in _SWITCHES)
_UNLISTED = ("phrase", "line")  # so many that only the pointer shows their notes
_LETTER = 612, 792  # points: the page of a backend that gives no size
_SIDEWAYS = 4  # characters from which a box that is taller than wide holds sideways text


def view(document: NormalizedMarkdownDocument, clues: Mapping[int, Clues]) -> str:
    """`clues` has what layout saw on each page, if that is to be shown."""
    title = escape(document.metadata.title or document.source_path or "PDF")
    segments = {segment.provenance.page: segment for segment in document.segments}
    warnings = "".join(f"<li>{escape(each.message)}</li>" for each in document.diagnostics)
    switches = [
        f'<label><input type="checkbox" id="{kind}" checked> {name}</label>' for kind, name in _SWITCHES.items()
    ]
    pages = [_page(each, segments.get(each.page), clues.get(each.page, [])) for each in document.quality.verdicts]
    top = f"<title>{title}</title>\n<h1>{title}</h1>\n<ul>{warnings}</ul>\n{''.join(switches) if clues else ''}"
    return f"{_HEAD}{_HIDING}</style>\n{top}{''.join(pages)}</html>\n"


def _page(verdict: PageVerdict, segment: Segment | None, clues: Clues) -> str:
    shapes, items, asides = list(map(_clue, clues)), [], []
    markdown, _, placed = segment._views.passage if segment else ("", "", ())
    for number, (element, start, end) in enumerate(placed, 1):
        block = element.block
        anchor, kind = f"p{verdict.page}-{number}", escape(block.kind)
        evidence = f"evidence: {block.evidence}" * (block.kind == "heading")
        doubted = block.doubt and f"{'likely wrong' if block.misleads else 'in doubt'}: {block.doubt}"
        why = "; ".join(
            filter(None, (str(block.reason) * (block.reason != NO), evidence, doubted, *map(DOUBTS.get, block.doubts)))
        )
        shapes.append(f'<a href="#{anchor}" class="{kind}">{_block(block, number)}</a>')
        label = f"<small><b>{kind}</b> {escape(why)}</small>"
        items.append(f'<li id="{anchor}" class="{kind}">{label}<pre>{escape(markdown[start:end])}</pre></li>')
    for aside in segment.set_aside if segment else ():
        shapes.append(f'<g class="aside">{_rectangle(aside.box)}{_text(aside.text, aside.box)}</g>')
        asides.append(f'<li class="aside">{escape(aside.reason)}<pre>{escape(aside.text)}</pre></li>')
    notes = [
        f'<li class="{kind}">{kind}: {escape(str(note))}</li>'
        for kind, _, note in clues
        if note != "" and kind not in _UNLISTED
    ]
    doubt = "" if verdict.verdict in _TRUSTED else ' class="doubt"'
    said = escape(f"{verdict.verdict}: {verdict.reason} (confidence {verdict.confidence:g})")
    return (
        f"<section><h2>Page {verdict.page} <span{doubt}>{said}</span></h2>\n"
        f'<svg viewBox="0 0 {verdict.width or _LETTER[0]:g} {verdict.height or _LETTER[1]:g}">{"".join(shapes)}</svg>\n'
        f"<div><ol>{''.join(items)}</ol>\n"
        f"{_listed('Set aside', asides)}{_listed('Seen by layout', notes)}</div></section>\n"
    )


def _listed(title: str, items: list[str]) -> str:
    return f"<h3>{title}</h3><ul>{''.join(items)}</ul>" if items else ""


def _clue(clue: Clue) -> str:
    return f'<g class="{clue.kind}"><title>{escape(str(clue.note) or clue.kind)}</title>{_rectangle(clue.box)}</g>'


def _block(block: Block, number: int) -> str:
    """A block that goes on in the next column gets a box in each."""
    lines = [*block.lines, *(line for cell in block.cells for line in cell.lines)]
    if block.marker and lines:
        lines[0] = TextLine(f"{block.marker} {lines[0].text}", lines[0].box)
    parts: list[list[Box]] = []
    for box in filter(None, [block.box] if block.box else [line.box for line in lines]):
        if not parts or (not block.cells and box[3] < parts[-1][-1][1]):
            parts.append([])
        parts[-1].append(box)
    boxes = list(map(union, parts))
    printed = "".join(_text(line.text, line.box) for line in lines if line.box)
    numbers = "".join(f'<text class="number" x="{box[0] - 3:g}" y="{box[1] + 8:g}">{number}</text>' for box in boxes)
    return "".join(map(_rectangle, boxes)) + printed + numbers


def _rectangle(box: Box) -> str:
    x0, y0, x1, y1 = box
    return f'<rect x="{x0 - 1:g}" y="{y0 - 1:g}" width="{x1 - x0 + 2:g}" height="{y1 - y0 + 2:g}"/>'


def _text(text: str, box: Box) -> str:
    """A line, stretched to its box. One that is taller than wide runs sideways."""
    x0, y0, x1, y1 = box
    length, size, place = x1 - x0, y1 - y0, f"translate({x0:g} {y0:g})"
    if len(text) > _SIDEWAYS and size > 2 * length:
        length, size, place = size, length, f"translate({x0:g} {y1:g}) rotate(-90)"
    fit = f'font-size="{0.9 * size:g}" textLength="{length:g}" lengthAdjust="spacingAndGlyphs"'
    return f'<text transform="{place}" y="{0.8 * size:g}" {fit}>{escape(text.strip())}</text>'
