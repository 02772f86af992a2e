"""A draft to its block, which no longer knows of phrases and fonts."""

from ..model.blocks import Block
from .blocks.code import listing_lines
from .blocks.contents import without_leader
from .draft import Draft
from .text.joining import Spellings, flowing
from .text.splitting import without


def finished(draft: Draft, spellings: Spellings) -> Block:
    if draft.block:
        return draft.block
    if draft.table:
        return draft.table.block(draft.frame, spellings)
    if draft.role == "code":
        return Block("code", listing_lines(draft), reason=draft.reason)
    lines = [line.printed for line in (draft.labels if draft.role == "figure" else draft.lines)]
    if draft.marker:
        lines[0] = without(lines[0], 0, len(draft.marker))
    elif draft.role == "contents":
        lines[-1] = without_leader(lines[-1])
    lines = flowing(lines, spellings) if lines else lines
    return Block(
        draft.role, lines, draft.level, draft.marker.strip(), reason=draft.reason, box=draft.box, alt=draft.alt
    )
