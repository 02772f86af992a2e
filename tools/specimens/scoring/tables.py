"""The measures of tables."""

import re
from collections import Counter
from itertools import pairwise

from ..truth import key
from .matching import Check, Checks, having
from .reading import Found, Reading, places


def neighbours(cells: list[list]) -> Counter:
    """Each filled cell with the next filled one to its right, and the next below it."""
    filled = [cell for cell in cells if key(cell[-1])]
    # A section's title or a note may span its row or not.
    in_row = Counter(cell[0] for cell in filled)
    filled = [[*cell[:3], 1, cell[-1]] if cell[1] == 0 and in_row[cell[0]] == 1 else cell for cell in filled]
    grid = {place: index for index, cell in enumerate(filled) for place in places(cell)}
    pairs = set()
    for axis, direction in enumerate(("left of", "above")):
        for one, other in pairwise(sorted(grid, key=lambda place: (place[axis], place))):
            if one[axis] == other[axis] and grid[one] != grid[other]:
                pairs.add((grid[one], direction, grid[other]))
    return Counter(
        f"{key(filled[one][-1])} {direction} {key(filled[other][-1])}" for one, direction, other in sorted(pairs)
    )


def rejoined(cells: list[list], run_on: set[str]) -> list[list]:
    """A description that was printed across the columns may have a row of its own."""
    joined: list[list] = []
    for cell in cells:
        above = [each for each in joined if each[1] == cell[1] and key(each[-1])]
        if above and key(cell[-1]) in run_on:
            above[-1][-1] += cell[-1]
        else:
            joined.append(list(cell))
    return joined


def lines_up_fields(pair: str, fields: re.Pattern) -> bool:
    """Labels and values may be a table of their own, or more rows of the table above them."""
    one, direction, *_, other = pair.split()
    return bool(fields.fullmatch(other) and (direction == "above" or fields.fullmatch(one)))


def cells(truth: dict, reading: Reading) -> Checks:
    true = sum((neighbours(block["cells"]) for block in having(truth, "table")), Counter())
    run_on = {key(text) for block in having(truth, "table") for text in block.get("run_on", ())}
    found = sum((neighbours(rejoined(block.cells, run_on)) for block in reading.blocks), Counter())
    parts = {key(block.get(part, "")) for block in having(truth, "value", "remark") for part in ("text", "label")}
    fields = re.compile(f"(?:{'|'.join(parts)}){{1,3}}")
    false = Counter(pair for pair in (found - true).elements() if not lines_up_fields(pair, fields))
    for miss, pairs in (("", true & found), ("neighbours lost", true - found), ("false neighbours", false)):
        yield from (Check(miss, pair) for pair in pairs.elements())


def table_heads(truth: dict, reading: Reading) -> Checks:
    """Judged on the table that shares the most cells with the true one, if any does."""

    def texts(cells: list[list], rows: float = float("inf")) -> set[str]:
        return {key(cell[-1]) for cell in cells if cell[0] < rows} - {""}

    for block in having(truth, "table"):
        true, head = texts(block["cells"]), texts(block["cells"], block["header_rows"])
        best = max(reading.blocks, key=lambda found: len(true & texts(found.cells)), default=Found(""))
        if not true & texts(best.cells):
            yield Check("table not found", block["text"])
        else:
            miss = "wrong header" if head else "data taken as header"
            yield Check(miss * (head != texts(best.cells, best.header_rows)), block["text"])
