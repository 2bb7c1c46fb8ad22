"""Flesh and Blood by the Comprehensive Rules, cited as CR."""
