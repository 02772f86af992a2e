"""Tables: find candidates, build each one's grid, and keep those that read better as a table than as anything else.

| Step | Modules |
|---|---|
| Candidates | `tagged`, `ruled` (`lattices` and stacks), `headed` (a header on a rule), `unruled` (gaps in line) |
| The grid | `building`, which runs `signs`, `gaps`, `columns`, `header`, `rows` and `spans` in turn |
| What it is | `readings`, with the measures of `alternatives`; then `seams`, for two tables side by side |

A *line* is what stands on one baseline across a table, and a *row* is one or more lines. A *band* lies between two
horizontal rules. The *stub* is the first column, which labels the rows. Lengths are in em: of the text at hand, and of
the page's usual text for rules.
"""

from .finder import TableFinder
from .table import Table

__all__ = ["Table", "TableFinder"]
