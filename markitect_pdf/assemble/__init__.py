"""From pages to a document: elements joined over page ends, in sections, and the views of them."""
