"""OCR: PDFium renders a page, Tesseract finds its words, and our own layout makes blocks of them."""
