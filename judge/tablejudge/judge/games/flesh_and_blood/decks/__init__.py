"""Decklists, and the formats that they are checked against."""
