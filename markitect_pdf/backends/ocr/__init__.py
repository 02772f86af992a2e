"""OCR: a page is drawn and cleaned, Tesseract finds its words, and they join the page's own text for layout."""
