"""One self-contained HTML page that shows how a PDF was read: each page's text and blocks beside its Markdown."""

from html import escape
from typing import Unpack

from .model.geometry import Box, union
from .model.options import Keywords
from .model.result import Diagnostic, PageVerdict, Segment, SegmentBlock
from .reading.reader import read
from .reading.sources import Source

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
.aside text { fill: #888 } .doubt { color: #c92a2a }
@media (max-width: 800px) { section { display: block } }
</style>
"""
_TRUSTED = ("text", "blank")


def view(source: Source, **options: Unpack[Keywords]) -> tuple[str, tuple[Diagnostic, ...]]:
    options["max_segments"] = None
    document = read(source, **options)
    title = escape(document.metadata.title or document.source_path or "PDF")
    segments = {segment.provenance.page: segment for segment in document.segments}
    warnings = "".join(f"<li>{escape(each.message)}</li>" for each in document.diagnostics)
    pages = "".join(_page(verdict, segments.get(verdict.page)) for verdict in document.quality.verdicts)
    return (
        f"{_HEAD}<title>{title}</title>\n<h1>{title}</h1>\n<ul>{warnings}</ul>\n{pages}</html>\n",
        document.diagnostics,
    )


def _page(verdict: PageVerdict, segment: Segment | None) -> str:
    shapes, items, asides = [], [], []
    for number, block in enumerate(segment.blocks if segment else (), 1):
        assert segment is not None
        anchor, kind = f"p{verdict.page}-{number}", escape(block.kind)
        shapes.append(f'<a href="#{anchor}" class="{kind}">{_block(block, number, segment.markdown)}</a>')
        source = escape(segment.markdown[block.start : block.end])
        items.append(f'<li id="{anchor}" class="{kind}"><pre>{source}</pre></li>')
    for aside in segment.set_aside if segment else ():
        shapes.append(f'<g class="aside">{_rectangle(aside.box)}{_text(aside.text, aside.box)}</g>')
        asides.append(f'<li class="aside">{escape(aside.reason)}<pre>{escape(aside.text)}</pre></li>')
    doubt = "" if verdict.verdict in _TRUSTED else ' class="doubt"'
    said = escape(f"{verdict.verdict}: {verdict.reason} (confidence {verdict.confidence:g})")
    set_aside = f"<h3>Set aside</h3><ul>{''.join(asides)}</ul>" if asides else ""
    return (
        f"<section><h2>Page {verdict.page} <span{doubt}>{said}</span></h2>\n"
        f'<svg viewBox="0 0 {verdict.width or 612:g} {verdict.height or 792:g}">{"".join(shapes)}</svg>\n'
        f"<div><ol>{''.join(items)}</ol>{set_aside}</div></section>\n"
    )


def _block(block: SegmentBlock, number: int, markdown: str) -> str:
    """A block that goes on in the next column gets a box in each."""
    parts: list[list[Box]] = []
    for box in block.boxes:
        if not parts or (block.kind != "table" and box[3] < parts[-1][-1][1]):
            parts.append([])
        parts[-1].append(box)
    lines = "".join(_text(markdown[a:b], each) for (a, b), each in zip(block.ranges, block.boxes, strict=True))
    boxes = list(map(union, parts))
    numbers = "".join(f'<text class="number" x="{box[0] - 3:g}" y="{box[1] + 8:g}">{number}</text>' for box in boxes)
    return "".join(map(_rectangle, boxes)) + lines + numbers


def _rectangle(box: Box) -> str:
    x0, y0, x1, y1 = box
    return f'<rect x="{x0 - 1:g}" y="{y0 - 1:g}" width="{x1 - x0 + 2:g}" height="{y1 - y0 + 2:g}"/>'


def _text(text: str, box: Box) -> str:
    """A line, stretched to its box. One that is taller than wide runs sideways."""
    x0, y0, x1, y1 = box
    length, size, place = x1 - x0, y1 - y0, f"translate({x0:g} {y0:g})"
    if len(text) > 4 and size > 2 * length:
        length, size, place = size, length, f"translate({x0:g} {y1:g}) rotate(-90)"
    fit = f'font-size="{0.9 * size:g}" textLength="{length:g}" lengthAdjust="spacingAndGlyphs"'
    return f'<text transform="{place}" y="{0.8 * size:g}" {fit}>{escape(text.strip())}</text>'
