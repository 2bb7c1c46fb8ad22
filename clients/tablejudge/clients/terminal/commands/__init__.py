"""The commands that talk to a running service. Each module has a Typer `app`."""
