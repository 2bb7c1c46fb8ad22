"""The lines: reading what was declared, judging it, and writing it down."""
