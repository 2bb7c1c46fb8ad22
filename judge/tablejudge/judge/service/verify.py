"""Checking a database with no service running."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

from tablejudge.judge.service import matches
from tablejudge.store import chain
from tablejudge.store.database import Location, open_database
from tablejudge.store.errors import BrokenChainError, StoreError


class CannotVerifyError(Exception):
    """The database could not be read at all."""


@dataclass(frozen=True)
class Report:
    """One stream. `problem` names its first bad entry, if it has one."""

    stream: str
    entries: int
    head: str
    problem: str = ""


def verify(location: Location) -> Iterator[Report]:
    """Check every hash chain and replay every match. It needs no catalogue and writes nothing."""
    try:
        with closing(open_database(location, read_only=True)) as streams:
            for name in streams.names():
                links, problem = streams.read(name), ""
                try:
                    if name.startswith(matches.PREFIX):
                        matches.replay(links)
                    else:
                        list(chain.checked(links))
                except BrokenChainError as error:
                    problem = f"entry {error.position} {error.problem}"
                yield Report(name.replace("/", " ", 1), len(links), links[-1].hash.hex(), problem)
    except StoreError as error:
        raise CannotVerifyError(f"{str(error)[0].upper()}{str(error)[1:]}. Check --db.") from None
