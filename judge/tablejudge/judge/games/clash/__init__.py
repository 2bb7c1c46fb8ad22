"""Clash!: one-against-one fights of stamina and momentum."""
