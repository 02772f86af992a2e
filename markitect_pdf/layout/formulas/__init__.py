"""Formulas, from the text layer alone. Only a page with mathematics loads this package.

lines      runs to printed lines, with all that is stacked on them
inline     the stretches of a line that are mathematics
displays   the lines that stand apart, with their numbers
shape      a formula's glyphs and rules to a tree
latex      the tree to LaTeX
"""

from .page import with_formulas

__all__ = ["with_formulas"]
