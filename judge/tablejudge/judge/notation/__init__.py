"""The plain-text notation: text to declarations, and back."""
