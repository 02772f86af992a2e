"""One page as layout gets it, and as it leaves it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from ..model.backend import Notice
from ..model.blocks import Block
from ..model.clues import Clues
from ..model.content import PageContent
from ..model.geometry import Matrix
from ..model.limits import Budget
from ..model.result import SetAside
from .ends import Ends
from .margins.furniture import Furniture

if TYPE_CHECKING:
    from .formulas.reading import Seen


class Job(NamedTuple):
    number: int
    content: PageContent
    budget: Budget
    formulas: Callable[[], "Seen"] | None  # gives what the read knows of them; None if they are off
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
