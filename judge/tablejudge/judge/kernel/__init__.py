"""State, facts, the fold, the timeline and redaction. Knows no game and does no I/O."""
