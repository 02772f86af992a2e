"""Blocks to Markdown and text. The only place that escapes or writes markup."""
