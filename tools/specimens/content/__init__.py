"""Seeded documents of each kind, as the model describes them."""
