"""Three finders (tagged, ruled, aligned) feed one grid builder and one validator."""

from .finder import TableFinder
from .table import Table

__all__ = ["Table", "TableFinder"]
