"""Thin clients. They hold no rules, and import only the API."""
