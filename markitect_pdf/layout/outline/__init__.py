"""Headings and their levels. Each page names its candidates, and the document decides among all of them."""
