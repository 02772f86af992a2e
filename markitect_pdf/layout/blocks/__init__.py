"""Lines to blocks, each with its role: paragraphs, headings, lists, code, captions, figures and contents."""
