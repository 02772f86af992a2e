"""Reading order: columns, margins, footnotes, and paragraphs that these cut."""
