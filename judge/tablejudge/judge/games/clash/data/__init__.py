"""Actions, abilities and characters, as the preset and a table's files give them."""
