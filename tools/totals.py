"""Measure the check of totals and the context of tables: `python tools/totals.py COMMAND FILE...`.

faults   print each table anew with one row removed or one value moved, and count those that get a doubt
doubts   count the tables with doubts
context  count the chunks of tables with a line of units that carry it, and add up the primary statements
"""

import random
import re
import sys
from collections import Counter
from decimal import Decimal
from itertools import product
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from statements import PITCH, edges_of, statement
from typeset import document

import markitect_pdf

UNITS = re.compile(r"(?i)in (?:millions|thousands)|(?:millones|miles)(?: de euros| €)|单位：[元股]")
STATEMENT = re.compile(r"(?i)consolidated (?:condensed )?(?:statements? of|balance sheets?)|合并\w+表")
MENTION = re.compile(r"(?i)\b(?:the|our) (?:condensed )?consolidated")
TOTAL = re.compile(r"(?i)^(?:sub)?total(?!.*beginning)|^net cash|^cash (?:generated|used)|^ending|^gross|[合总小]计$")


def numbers_of(table):
    """By row and column."""
    rows = enumerate((list(each.values()) for each in table.to_records(number=Decimal)), table.header_rows)
    found = {row: {at: each for at, each in enumerate(own) if isinstance(each, Decimal)} for row, own in rows}
    return {row: own for row, own in found.items() if own}


def sums_of(table):
    """The rows that each total is exactly the sum of. This shares no code with the check that it measures."""
    rows = {
        row: amounts
        for row, own in numbers_of(table).items()
        if (amounts := {at: each for at, each in own.items() if not table.rows[row][at].endswith("%")})
    }
    sums, stack, less = {}, [], {row: -1 if table.rows[row][0].startswith("减") else 1 for row in rows}
    for row, own in rows.items():
        for count in range(1 if TOTAL.search(table.rows[row][0]) else 2, len(stack) + 1):
            terms = stack[-count:]
            signs = product([1], *[[1, -1]] * (count - 1)) if count <= 2 else [[less[term] for term in terms]]
            if any(own.values()) and any(_adds_up(own, [rows[term] for term in terms], each) for each in signs):
                sums[row], stack = terms, stack[:-count]
                break
        stack += [row] * (not table.rows[row][0].startswith("其中"))
    return sums


def _adds_up(total, terms, signs):
    return all(
        value == sum(sign * term.get(at, 0) for sign, term in zip(signs, terms, strict=True))
        for at, value in total.items()
    )


def has_units(doc, table):
    """In its first rows, or in the text just before it."""
    first = next(cell for cell in table.cells if cell.text)
    segment = next(each for each in doc.segments if each.provenance.page == table.pages[0])
    own = [each for each in segment.blocks if each.kind == "table" and each.boxes]
    block = min(own, key=lambda each: abs(each.boxes[0][1] - first.box[1]))
    before = segment.markdown[: block.start].rpartition("</table>")[2].rpartition(" |\n")[2][-200:]
    return bool(UNITS.search(f"{before} {table.rows[: table.header_rows + 1]}"))


def is_primary(table):
    title = f"{table.section[-1:]}\n{table.context}"
    return bool(STATEMENT.search(title) and not MENTION.search(title))


def is_doubted(table, rows):
    """When printed in plain columns, under a header of one line."""
    rows = [[f"Part {chr(65 + at)}" for at in range(len(table.rows[0]))], *rows[table.header_rows :]]
    rows = [[text[:160] for text in row] for row in rows]
    top = PITCH * len(rows) + 100
    file = document(statement(rows, y=top), entries=f"/MediaBox[0 0 {edges_of(rows)[-1] + 72} {top + 100}]")
    return any("total_mismatch" in each.doubts for each in markitect_pdf.read(file).tables)


def faults(doc, counts):
    chance = random.Random(0)
    for table in [each for each in doc.tables if has_units(doc, each)]:
        rows, numbers, sums = [list(row) for row in table.rows], numbers_of(table), sums_of(table)
        if is_doubted(table, rows):
            counts["tables in doubt with no fault", True] += 1
            continue
        terms, columns = {term for own in sums.values() for term in own}, sorted(set().union(*numbers.values()))
        for row, own in numbers.items():
            changes = {"removed": rows[:row] + rows[row + 1 :]}
            at = chance.choice(list(own))
            if others := [other for other in columns if rows[row][other] != rows[row][at]]:
                other, moved = min(others, key=lambda other: abs(other - at)), list(rows[row])
                moved[at], moved[other] = moved[other], moved[at]  # into an empty cell, or in exchange
                changes["moved"] = [*rows[:row], moved, *rows[row + 1 :]]
            for name, changed in changes.items():
                is_found = is_doubted(table, changed)
                kind = "a total" if row in sums else "an item of a total" if row in terms else "in no sum"
                for among in ["tables with units"] + ["primary statements"] * is_primary(table):
                    counts[f"{among}, {name}: {kind}", is_found] += 1
                    counts[f"{among}, {name}: any row", is_found] += 1


def doubts(doc, counts):
    for table in doc.tables:
        counts["any doubt", bool(table.doubts)] += 1
        for code in ("total_mismatch", "ambiguous_numbers"):
            counts[code, code in table.doubts] += 1


def context(doc, counts):
    for table in [each for each in doc.tables if has_units(doc, each)]:
        corners = {(cell.page, cell.box[:2]) for cell in table.cells if cell.box}
        for size in (2000, 500):
            for chunk in doc.chunks(size):
                if corners.intersection((page, box[:2]) for page, box in chunk.boxes):
                    counts[f"chunks of {size} with the units in their context", bool(UNITS.search(chunk.context))] += 1
        if is_primary(table):
            sums = sums_of(table)
            missed = [row for row in numbers_of(table) if TOTAL.search(table.rows[row][0]) and row not in sums]
            counts["primary statements that add up", bool(sums and not missed)] += 1
            for row in missed:
                print(f"{doc.source_path}, page {table.pages[0]}: {table.rows[row][0]}")


if __name__ == "__main__":
    command, *paths = sys.argv[1:]
    counts = Counter()
    for path in paths:
        {"faults": faults, "doubts": doubts, "context": context}[command](markitect_pdf.read(path), counts)
    for name in sorted({name for name, _ in counts}):
        found, all_of = counts[name, True], counts[name, True] + counts[name, False]
        print(f"{name}: {found} of {all_of} ({found / all_of:.1%})")
