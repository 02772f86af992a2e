"""How far a result can be trusted: verdicts on pages, diagnostics, and their summary."""
