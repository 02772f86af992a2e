"""Bytes to objects: tokenizer, cross-references, repair, filters and decryption."""
