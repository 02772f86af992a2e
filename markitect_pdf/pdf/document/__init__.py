"""The page tree, metadata, labels, outline, structure tree, annotations and attachments."""
