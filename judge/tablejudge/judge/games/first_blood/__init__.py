"""Conquest: First Blood, with the Dynamic Scenarios packet."""
