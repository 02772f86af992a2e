"""What the passes of layout draw on for one page, and what they make of it."""

from typing import NamedTuple

from ..model.backend import Notice
from ..model.blocks import Block
from ..model.clues import Clues
from ..model.content import PageContent
from ..model.geometry import Matrix
from ..model.limits import Budget
from ..model.result import SetAside
from .ends import Ends
from .margins.furniture import Furniture


class Job(NamedTuple):
    number: int
    content: PageContent
    budget: Budget
    reads_formulas: bool
    clues: Clues | None  # is filled for the view


class PageLayout(NamedTuple):
    """A page as far as it can be laid out without the pages before it. Plain data, which can leave the process."""

    blocks: list[Block]
    set_aside: list[SetAside]
    notices: list[Notice]
    clues: Clues
    furniture: Furniture
    ends: Ends
    skew: Matrix | None
