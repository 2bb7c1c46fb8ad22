"""The rules: what follows from a play, whoever declared it and however it was worded."""
