"""The `pypdf` backend: the parser and text extraction of pypdf, behind the same results."""
