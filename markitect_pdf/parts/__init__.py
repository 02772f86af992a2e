"""What is made of the written text on request: chunks, tables, figures, fields and the boxes of words."""
