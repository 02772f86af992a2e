"""What is printed around and over the text: headers, footers, page numbers, line numbers and watermarks."""
