"""The rules as a machine that runs until a player must act. It names no card."""
