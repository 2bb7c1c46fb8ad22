"""`python -m tablejudge.judge.cli` is the `tablejudge` command."""

from tablejudge.judge.cli.main import main

main()
