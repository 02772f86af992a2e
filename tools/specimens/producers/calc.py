"""A sheet for LibreOffice Calc. It has a column edge wherever any block needs one, and merges cells between them."""

import math
from html import escape
from itertools import pairwise, zip_longest
from typing import NamedTuple

from ..model import Block, Document, Panels, Table, Text
from ..style import Look
from .odf import ALIGNS, Odf, font

AT_TOP = 'style:vertical-align="top"'
CHARACTER_WIDTH = 0.56  # in em, on the wide side: Calc does not fit a row's height to a merged cell


class Entry(NamedTuple):
    left: float
    right: float
    text: str
    look: Look
    properties: str  # of the cell
    padding: float = 1

    @property
    def height(self) -> float:
        room = (self.right - self.left - 8) / (self.look.size * CHARACTER_WIDTH)
        lines = sum(math.ceil(len(line) / room) or 1 for line in self.text.split("\n"))
        return lines * self.look.size * 1.22 + 2 * self.padding


def write(document: Document) -> str:
    odf = Odf(document)
    rows = lay_out(odf, document.body, 0, document.style.width - 2)
    edges = sorted({round(edge) for row in rows for entry in row for edge in (entry.left, entry.right)})
    sheet = odf.styled("table", 'style:master-page-name="Standard"')
    columns = odf.columns([right - left for left, right in pairwise(edges)])
    content = "".join(row(odf, each, edges) for each in rows)
    body = f'<table:table table:name="Sheet1" table:style-name="{sheet}">{columns}{content}</table:table>'
    small = odf.styled("text", text=font(document.style.small))

    def region(side: str, content: str) -> str:
        line = f'<text:p><text:span text:style-name="{small}">{content}</text:span></text:p>'
        return f"<style:region-{side}>{line}</style:region-{side}>"

    footer = region("left", escape(document.footer)) + region("right", odf.page_number())
    master = (
        f"<style:header>{region('left', escape(document.header))}</style:header><style:footer>{footer}</style:footer>"
    )
    return odf.file("spreadsheet", body, master)


def lay_out(odf: Odf, blocks: list[Block], left: float, width: float) -> list[list[Entry]]:
    rows: list[list[Entry]] = []
    for block in blocks:
        match block:
            case Text():
                rows += [[Entry(left, left + width, line, block.look, AT_TOP)] for line in block.plain.split("\n")]
            case Table():
                rows += table_rows(odf, block, left, width)
            case Panels():
                start, groups = left, []
                for panel in block.panels:
                    groups.append(lay_out(odf, panel.blocks, start, width * panel.share))
                    start += width * panel.share
                rows += [[entry for part in parts for entry in part] for parts in zip_longest(*groups, fillvalue=[])]
        if not isinstance(block, Panels) and getattr(block, "role", "") not in ("label", "heading", "value"):
            rows.append([])
    return rows


def table_rows(odf: Odf, table: Table, left: float, width: float) -> list[list[Entry]]:
    rows: list[list[Entry]] = [[] for _ in table.rows]
    for placed in table.placed():
        start, end = (
            left + width * sum(table.widths[:at]) for at in (placed.column, placed.column + placed.cell.columns)
        )
        properties = odf.cell_properties(table, placed)
        rows[placed.row].append(Entry(start, end, placed.cell.text, placed.look, properties, odf.style.cell_padding))
    return rows


def row(odf: Odf, entries: list[Entry], edges: list[int]) -> str:
    cells = ["<table:table-cell/>"] * (len(edges) - 1)
    for left, right, text, look, properties, _ in entries:
        first, end = edges.index(round(left)), edges.index(round(right))
        name = odf.styled(
            "table-cell",
            table_cell=f'fo:wrap-option="wrap" style:text-align-source="fix" {properties}',
            paragraph=f'fo:text-align="{ALIGNS.get(look.align, look.align)}"',
            text=font(look),
        )
        lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in text.split("\n"))
        cells[first:end] = [
            f'<table:table-cell table:style-name="{name}" office:value-type="string" '
            f'table:number-columns-spanned="{end - first}" table:number-rows-spanned="1">{lines}</table:table-cell>',
            *[f'<table:covered-table-cell table:style-name="{name}"/>'] * (end - first - 1),
        ]
    height = max((entry.height for entry in entries), default=13)
    name = odf.styled("table-row", table_row=f'style:row-height="{height:.1f}pt" style:use-optimal-row-height="false"')
    return f'<table:table-row table:style-name="{name}">{"".join(cells)}</table:table-row>\n'
