"""The judge: kernel, notation, games, desk, service and command line."""
