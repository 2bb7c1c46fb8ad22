"""Checking a database or an archive, with no service running and no catalogue."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Self

from tablejudge.judge.desk import deal_proof
from tablejudge.judge.desk.match import Match
from tablejudge.judge.desk.tournament.log import decode as decode_event
from tablejudge.judge.desk.tournament.state import Tournament, place_of
from tablejudge.judge.kernel import entry as entries
from tablejudge.judge.kernel.declaration import MAX_NUMBER
from tablejudge.judge.kernel.errors import FormatError
from tablejudge.judge.service.evidence import archive
from tablejudge.judge.service.repository import matches, tournaments, what_ifs
from tablejudge.store import chain
from tablejudge.store.chain import Link
from tablejudge.store.database import Location, open_database
from tablejudge.store.errors import BrokenChainError, StoreError

MIN_HASH_DIGITS = 24
"""A forger picks the salts, so a shorter receipt could be matched by trying many."""


class CannotVerifyError(Exception):
    """The database or the archive could not be read at all."""


@dataclass(frozen=True)
class Receipt:
    """A hash that somebody kept, or its beginning, and what it was kept for if that is known."""

    hash: str
    match: str = ""
    entry: int = 0

    @classmethod
    def read(cls, text: str) -> Self:
        *about, digits = (part.strip() for part in text.rsplit(":", 2))
        if len(about) == 2 and place_of(name := text.rpartition(":")[0].strip()):
            about = [name]  # The colon is part of an event's name.
        digits = "".join(digits.split()).lower()
        entry = about[1] if len(about) == 2 else "0"
        if (
            any(":" in each and not place_of(each) for each in about)
            or not re.fullmatch("[0-9]{1,9}", entry)
            or not re.fullmatch(f"[0-9a-f]{{{MIN_HASH_DIGITS},64}}", digits)
        ):
            raise CannotVerifyError(
                f'"{text[:200]}" is not a receipt. Give HASH, MATCH:HASH or MATCH:ENTRY:HASH,'
                f" with {MIN_HASH_DIGITS} to 64 hex digits of the hash."
            )
        return cls(digits, "".join(about[:1]), int(entry))


@dataclass(frozen=True)
class Report:
    """One stream, or a receipt that fits none. `problem` names the first bad entry."""

    stream: str
    entries: int
    head: str
    problem: str = ""
    receipted: int = 0
    """The last entry that a receipt vouches for."""


def verify(location: Location, receipts: Sequence[Receipt] = ()) -> Iterator[Report]:
    """Check every hash chain and replay every match. It writes nothing."""
    try:
        with closing(open_database(location, read_only=True)) as database:
            streams = ((name, database.read(name), None) for name in database.names())
            yield from _reports(streams, receipts)
    except StoreError as error:
        raise CannotVerifyError(f"{error.sentence} Check --db.") from None


def verify_archive(
    streams: Sequence[archive.Stream], receipts: Sequence[Receipt] = ()
) -> Iterator[Report]:
    return _reports(((each.listed.name, each.links, each.listed) for each in streams), receipts)


def _reports(
    streams: Iterable[tuple[str, list[Link], archive.Listed | None]], receipts: Sequence[Receipt]
) -> Iterator[Report]:
    unmet = sorted(set(receipts), key=lambda each: (each.entry, each.match, each.hash))
    for name, links, listed in streams:
        report = Report(
            name.replace("/", " ", 1), len(links), links[-1].hash.hex() if links else ""
        )
        try:
            _check(name, links)
            if listed:
                _check_length(links, listed)
        except BrokenChainError as error:
            moved = any(each.position == error.position for each in links)
            problem = (
                "is out of place" if moved and error.problem == "is missing" else error.problem
            )
            report = replace(report, problem=f"entry {error.position} {problem}")
        own = dict.fromkeys(each for each in unmet if _is_about(each, name, links))
        unmet = [each for each in unmet if each not in own]
        for receipt in own:
            report = _against(report, links, receipt)
        yield report
    for match in dict.fromkeys(each.match for each in unmet if each.match):
        yield Report(f"match {match}", 0, "", "entry 1 is missing, and so is the rest")
    for receipt in (each for each in unmet if not each.match):
        problem = "no entry has this hash, so its log was rewritten or cut short"
        yield Report(f"receipt {receipt.hash}", 0, "", problem)


def _is_about(receipt: Receipt, name: str, links: list[Link]) -> bool:
    if receipt.match:
        return name in (matches.PREFIX + receipt.match, receipt.match)
    return any(link.hash.hex().startswith(receipt.hash) for link in links)


def _against(report: Report, links: list[Link], receipt: Receipt) -> Report:
    if report.problem:
        return report
    among = links[receipt.entry - 1 : receipt.entry] if receipt.entry else links
    if found := next((e.position for e in among if e.hash.hex().startswith(receipt.hash)), 0):
        return replace(report, receipted=max(report.receipted, found))
    if receipt.entry > len(links):
        problem = f"entry {len(links) + 1} is missing: the receipt is for entry {receipt.entry}"
    elif receipt.entry:
        problem = f"entry {receipt.entry} is not the receipt's: it or an earlier one was rewritten"
    else:
        problem = f"entry {len(links)} ends a log that never had the receipt's hash"
    return replace(report, problem=problem)


def _check_length(links: list[Link], listed: archive.Listed) -> None:
    if len(links) < listed.entries:
        raise BrokenChainError(listed.name, len(links) + 1, "is missing")
    if len(links) > listed.entries or links[-1].hash.hex() != listed.head:
        raise BrokenChainError(listed.name, len(links), "is not the one that the archive ends with")


def _check(name: str, links: list[Link]) -> None:
    """Check the hashes, and also replay the stream, since a forger can compute valid hashes."""
    prefix, _, rest = name.partition("/")
    match, event = Match(), Tournament(rest)
    for link in chain.checked(links):
        try:
            match f"{prefix}/":
                case matches.PREFIX:
                    match.add(_entry(link))
                case tournaments.PREFIX:
                    event.add(decode_event(link.body))
                case what_ifs.PREFIX:
                    what_ifs.decode(link.body)
        except FormatError as error:
            raise BrokenChainError(name, link.position, str(error)) from error
        except Exception as error:
            problem = f"cannot be replayed ({type(error).__name__})"
            raise BrokenChainError(name, link.position, problem) from error
    if match.timeline.last and match.timeline.setup.dealt:
        _check_deal(name, match)


def _entry(link: Link) -> entries.Entry:
    entry = entries.decode(link.body)
    if not all(0 <= n < link.position for n in (entry.replaces, entry.amendment, entry.ruling)):
        raise FormatError("names an entry that does not come before it")
    return entry


def _check_deal(name: str, match: Match) -> None:
    at = 1
    try:
        for chance in deal_proof.chances(match.timeline):
            at = chance.entry
            if not 0 <= chance.size <= MAX_NUMBER or not chance.follows_from(
                match.timeline.setup.seed
            ):
                raise ValueError
    except (ValueError, KeyError):  # Also a nonce without text, in a log that no service wrote.
        raise BrokenChainError(name, at, "has a shuffle or roll that is not the seed's") from None
