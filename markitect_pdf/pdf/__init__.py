"""All that knows the PDF format: from bytes to what a page draws."""
