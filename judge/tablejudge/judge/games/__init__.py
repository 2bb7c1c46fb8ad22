"""One package a game. Each is found through the `tablejudge.games` entry point."""
