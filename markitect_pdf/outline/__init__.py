"""Which candidates are headings, and under which others: one decision for all the pages at hand."""
