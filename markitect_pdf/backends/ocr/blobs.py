"""Measures on a mask of pixels: its runs, and its connected parts."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Grey = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Numbers = NDArray[np.int64]
Rectangle = tuple[int, int, int, int]  # in pixels; its right and bottom lie outside it
INKED = 96  # of ink from 0 to 255, from which a pixel is part of a letter


class Blobs(NamedTuple):
    """One entry in each array for each connected part."""

    left: Numbers
    top: Numbers
    right: Numbers
    bottom: Numbers
    pixels: Numbers

    @property
    def width(self) -> Numbers:
        return self.right - self.left

    @property
    def height(self) -> Numbers:
        return self.bottom - self.top

    @property
    def fullness(self) -> NDArray[np.float64]:
        return self.pixels / (self.width * self.height)

    def where(self, chosen: Mask) -> list[Rectangle]:
        return list(zip(*(side[chosen].tolist() for side in self[:4]), strict=True))


def window(box: Rectangle, margin: int = 0) -> tuple[slice, slice]:
    left, top, right, bottom = box
    return slice(max(0, top - margin), max(0, bottom + margin)), slice(max(0, left - margin), max(0, right + margin))


def _runs(mask: Mask) -> tuple[Numbers, Numbers]:
    """Where each run starts and ends, counted along rows that are one pixel longer than the mask's."""
    edges = np.flatnonzero(np.diff(mask, axis=1, prepend=False, append=False))
    return edges[::2], edges[1::2]


def stretches(row: Mask) -> list[tuple[int, int]]:
    """The start and end of each run in one row."""
    return list(zip(*(edges.tolist() for edges in _runs(row[None])), strict=True))


def long_runs(mask: Mask, least: float) -> Mask:
    """The pixels in horizontal runs of at least that length."""
    (height, width), (starts, ends) = mask.shape, _runs(mask)
    steps, long = np.zeros(height * (width + 1), np.int8), ends - starts >= least
    steps[starts[long]], steps[ends[long]] = 1, -1
    return steps.cumsum(dtype=np.int8).reshape(height, -1)[:, :-1] > 0


def bridged(mask: Mask, gap: float) -> Mask:
    """With the shorter gaps in its rows filled."""
    return ~long_runs(~mask, gap)


def blobs(mask: Mask) -> Blobs:
    starts, ends = _runs(mask)
    stride = mask.shape[1] + 1
    _, part = np.unique(_roots(starts, ends, stride), return_inverse=True)
    order = np.argsort(part, kind="stable")
    firsts = np.flatnonzero(np.diff(part[order], prepend=-1))
    (rows, lefts), lengths = np.divmod(starts[order], stride), (ends - starts)[order]
    return Blobs(
        np.minimum.reduceat(lefts, firsts),
        rows[firsts],
        np.maximum.reduceat(lefts + lengths, firsts),
        np.maximum.reduceat(rows, firsts) + 1,
        np.add.reduceat(lengths, firsts),
    )


def _roots(starts: Numbers, ends: Numbers, stride: int) -> Numbers:
    """For each run, the first that it is connected to: union and find, on all touching pairs at once."""
    first = np.searchsorted(ends, starts + stride)
    counts = np.maximum(0, np.searchsorted(starts, ends + stride, "right") - first)
    upper = np.repeat(np.arange(len(starts)), counts)
    lower = np.repeat(first - counts.cumsum() + counts, counts) + np.arange(len(upper))
    roots = np.arange(len(starts))
    while (apart := roots[upper] != roots[lower]).any():
        upper, lower = roots[upper[apart]], roots[lower[apart]]
        np.minimum.at(roots, np.maximum(upper, lower), np.minimum(upper, lower))
        while not np.array_equal(jumped := roots[roots], roots):
            roots = jumped
    return roots
