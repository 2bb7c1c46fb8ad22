"""Arguments that several commands take."""

from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="One JSON object a line.")]
MatchName = Annotated[str, typer.Argument(metavar="NAME", help="The match.")]
