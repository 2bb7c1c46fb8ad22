"""Append-only, salted, hash-chained streams of opaque bytes."""
