"""The `tablejudge` command."""
