"""OCR: a page is drawn and cleaned, an engine reads its words, and they join the page's own text for layout."""
