"""How numbers, markers, amounts, dates and the ends of sentences are written, and what a document calls its parts.

It judges text alone, in every script. All that is particular to a language stands in `words`.
"""
