"""Thin mappings from other frameworks to the public interface. Nothing else in the package imports them."""
