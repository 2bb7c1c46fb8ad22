"""Arguments that several commands take."""

from typing import Annotated

import typer

MAX_NUMBER = 2**31 - 1
"""The most that a field of the API can hold."""

AsJson = Annotated[bool, typer.Option("--json", help="One JSON object a line.")]
MatchName = Annotated[str, typer.Argument(metavar="NAME", help="The match.")]
