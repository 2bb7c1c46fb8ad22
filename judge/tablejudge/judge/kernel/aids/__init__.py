"""What a game may add to help a judge at a table, such as buttons and look-ups."""
