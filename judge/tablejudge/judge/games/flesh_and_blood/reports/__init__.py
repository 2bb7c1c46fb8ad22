"""What the `cards` and `deck` commands print."""
