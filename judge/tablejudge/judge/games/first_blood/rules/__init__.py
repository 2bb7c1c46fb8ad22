"""The rules, apart from how a line words them."""
