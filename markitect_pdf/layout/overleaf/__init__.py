"""Tables and footnotes that go on over a page's end.

A page is laid out alone, so a row or two at its top or foot may look like text, and the first row of a table's rest
like its header. `ends` keeps what stands there. `rereading` reads it again in the `columns` of the page beside it,
and `resuming` decides whether the two are one table. `notes` does as much for the small print at the foot.
"""

from .ends import TableEnds, table_ends
from .resuming import LONGEST_TABLE, OpenTables

__all__ = ["LONGEST_TABLE", "OpenTables", "TableEnds", "table_ends"]
