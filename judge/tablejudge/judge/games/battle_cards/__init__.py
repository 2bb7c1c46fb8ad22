"""Coloring Battle Cards: Swords, Shields, and a deck that is its owner's life."""
