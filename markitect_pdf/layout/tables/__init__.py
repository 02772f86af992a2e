"""Tables: find candidates, build each one's grid, and keep those that read better as a table than as anything else.

| Step | Modules |
|---|---|
| Candidates | `tagged`, `lattices` (rules that cross), `stacks` (horizontal rules of one width), `unruled` (gaps) |
| The grid | `grid`, which runs `signs`, `gaps`, `columns`, `header`, `headings`, `rows`, `spans` and `groups` in turn |
| The verdict | `validator`, with the other readings in `rivals` and `charts` |

A *line* is what stands on one baseline across a table, and a *row* is one or more lines. A *band* lies between two
horizontal rules. The *stub* is the first column, which labels the rows. Lengths are in em unless they say otherwise.
"""

from .finder import TableFinder
from .table import Table

__all__ = ["Table", "TableFinder"]
