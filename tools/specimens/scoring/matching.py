"""Find a block of the truth among those that were read."""

from collections.abc import Iterator
from typing import NamedTuple

from ..truth import key, opening
from .reading import Found, Reading

RECOGNISABLE = 25  # letters and digits: a shorter text may stand inside another by chance


class Check(NamedTuple):
    miss: str  # its kind; empty if all is well
    subject: str


Checks = Iterator[Check]


def having(truth: dict, *roles: str) -> list[dict]:
    return [block for block in truth["blocks"] if block["role"] in roles]


def spellings(block: dict) -> set[str]:
    """Markdown may take a marker as its own, and a date may stand in its label's block or not."""
    return {key(block.get("marker", "") + block["text"] + block.get("tail", "")), key(block["text"])}


def exactly(block: dict, among: list[Found]) -> Found | None:
    keys = spellings(block)
    return next((found for found in among if found.key in keys), None)


def start_of(block: dict, reading: Reading) -> Found | None:
    """The block that it is, or else the one that it starts in."""
    start = opening(block["text"])
    inside = (found for found in reading.blocks if len(start) >= RECOGNISABLE and start in found.key)
    return exactly(block, reading.blocks) or next(inside, None)


def why_not(block: dict, reading: Reading) -> str:
    """Why no block of the right kind is this one."""
    if found := exactly(block, reading.blocks):
        return f"read as {found.kind}"
    whole = key(block["text"])
    if found := next((found for found in reading.blocks if whole in found.key), None):
        return f"inside a longer {found.kind}"
    return "cut or interrupted"
