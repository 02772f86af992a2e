"""The measures of tables."""

from collections import Counter
from itertools import pairwise

from ..truth import key
from .matching import Check, Checks, having
from .reading import Found, Reading, places


def neighbours(cells: list[list]) -> Counter:
    """Each filled cell with the next filled one to its right, and the next below it."""
    filled = [cell for cell in cells if key(cell[-1])]
    grid = {place: index for index, cell in enumerate(filled) for place in places(cell)}
    pairs = set()
    for axis, direction in enumerate(("left of", "above")):
        for one, other in pairwise(sorted(grid, key=lambda place: (place[axis], place))):
            if one[axis] == other[axis] and grid[one] != grid[other]:
                pairs.add((grid[one], direction, grid[other]))
    return Counter(
        f"{key(filled[one][-1])} {direction} {key(filled[other][-1])}" for one, direction, other in sorted(pairs)
    )


def cells(truth: dict, reading: Reading) -> Checks:
    true = sum((neighbours(block["cells"]) for block in having(truth, "table")), Counter())
    found = sum((neighbours(block.cells) for block in reading.blocks), Counter())
    for miss, pairs in (("", true & found), ("neighbours lost", true - found), ("false neighbours", found - true)):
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
