"""What the desk runs a match with. A game needs none of it."""
