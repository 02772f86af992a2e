"""The order in which a batch converts its files, so that no core waits for a large one at the end."""

from ..reading.sources import size_of

_LARGE = 200_000  # bytes. A smaller file is soon done wherever it stands
_MOST_MOVED = 32  # a file with less than this part of all the bytes is done before the others are missed


def scheduled(paths: list[str]) -> tuple[list[str], list[str]]:
    """First those that each outweigh all after them, whose pages are better shared. Then the rest, large ones first."""
    sizes = {path: size_of(path) for path in paths}
    left = sum(sizes.values())
    least = max(_LARGE, left // _MOST_MOVED)
    order = sorted(paths, key=lambda path: -sizes[path] if sizes[path] > least else 0)
    count = 0
    for path in order:
        left -= sizes[path]
        if left and sizes[path] <= max(left, _LARGE):
            break
        count += 1
    return order[:count], order[count:]
