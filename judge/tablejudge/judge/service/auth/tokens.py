"""Role tokens. Grants and revocations are a stream in the store, which holds only hashes."""

import asyncio
import hashlib
import secrets
from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tablejudge.judge.desk.match import now
from tablejudge.judge.kernel.entry import Recorder, Role
from tablejudge.judge.kernel.facts import Stored
from tablejudge.judge.service.auth.guesses import Guesses
from tablejudge.judge.service.errors import ApiError, Reason
from tablejudge.judge.service.logs import Log
from tablejudge.judge.service.repository.streams import Streams
from tablejudge.judge.service.transport.network import StartError

STREAM = "tokens"
HEAD = "head"
"""The id of the head judge's token."""
MIN_LENGTH, MIN_DIFFERENT = 16, 6
UNGUESSABLE_LENGTH = 32
"""A token of this length is let in even from an address that is being slowed for its guesses."""


class Grant(Stored, frozen=True, tag_field="event", tag="granted"):
    who: Recorder
    hash: str
    match: str = ""
    """The one match that it opens, or "" for all."""
    time: int = 0
    database: str = ""
    """The identity of the database that it was granted in, which no copy shares."""
    delay: int = 0
    """The seconds that a broadcast is kept behind the table."""


class Revoked(Stored, frozen=True, tag_field="event", tag="revoked"):
    id: str
    time: int


class RevokedAll(Stored, frozen=True, tag_field="event", tag="revoked all"):
    """Ends every token so far. A restored log cannot know which were revoked after its backup."""

    time: int


class Named(Stored, frozen=True, tag_field="event", tag="named"):
    id: str
    name: str


Change = Grant | Revoked | RevokedAll | Named


def new_token() -> str:
    return "tj_" + secrets.token_urlsafe(24)


def check_head_token(token: str) -> None:
    if len(token) < MIN_LENGTH or len(set(token)) < MIN_DIFFERENT:
        raise StartError(
            f"The head judge's token is too easy to guess: it needs {MIN_LENGTH} characters, with"
            f" {MIN_DIFFERENT} different ones. Set TABLEJUDGE_TOKEN to a long random one. If that"
            " is unset and the data folder has no head-judge.token, one is made for you."
        )


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _named(grant: Grant, name: str) -> Grant:
    return replace(grant, who=replace(grant.who, name=name))


class Grants:
    """What the stream of tokens adds up to. Tokens go by their hashes."""

    def __init__(self, bodies: Iterable[bytes] = ()) -> None:
        self.standing: dict[str, Grant] = {}
        self.ids: dict[str, str] = {}
        """The hash of every token ever granted, by its id."""
        self.ended: set[str] = set()
        self.revoked: set[str] = set()
        """Those of the ended tokens that the head judge revoked one by one."""
        self.head_name = ""
        self.folded = 0
        self.fold(bodies)

    def fold(self, bodies: Iterable[bytes]) -> None:
        for body in bodies:
            match msgspec.json.decode(body, type=Change):
                case Grant() as grant if grant.hash not in self.revoked:
                    self.standing[grant.hash], self.ids[grant.who.id] = grant, grant.hash
                case Revoked(id=grant_id):
                    self.standing.pop(hashed := self.ids[grant_id], None)
                    self.ended.add(hashed)
                    self.revoked.add(hashed)
                case RevokedAll():
                    self.ended.update(self.standing)
                    self.standing.clear()
                case Named(id=grant_id, name=name) if grant_id == HEAD:
                    self.head_name = name
                case Named(id=grant_id, name=name) if self.ids[grant_id] in self.standing:
                    self.standing[self.ids[grant_id]] = _named(
                        self.standing[self.ids[grant_id]], name
                    )
            self.folded += 1


class Tokens:
    """The head judge's token is the one that the service was started with, and is not stored.

    A copy that is served elsewhere has another identity, and loses every token. One that is put
    back in the database's place has not, so the file `revoked_list` repeats every revocation.
    """

    def __init__(
        self, streams: Streams, head_token: str, database: str, revoked_list: Path | None, log: Log
    ) -> None:
        self._streams, self._database, self._log = streams, database, log
        self._head = Grant(Recorder(Role.HEAD_JUDGE, HEAD), _hash(head_token))
        self._head_is_unguessable = len(head_token) >= UNGUESSABLE_LENGTH
        self._grants, self._guesses = Grants(), Guesses()
        self._revoked_list = revoked_list
        self._listed: set[str] = set()

    async def load(self) -> None:
        """Read the grants, and end those that a restore has brought back."""
        if (path := self._revoked_list) and path.exists():
            try:
                self._listed = set(path.read_text("ascii", "replace").split())
            except OSError as error:
                raise StartError(f"Cannot read {path}: {error.strerror}.") from None

        def changes(bodies: Iterable[bytes]) -> list[Change]:
            standing = Grants(bodies).standing.values()
            if any(each.database not in ("", self._database) for each in standing):
                self._log.warning("this is a copy of the database: every token is revoked")
                return [RevokedAll(now())]
            # A grant that names no database is tied to this one, so that later copies lose it too.
            return [
                Revoked(each.who.id, now())
                if each.hash in self._listed
                else replace(each, database=self._database)
                for each in standing
                if each.hash in self._listed or each.database != self._database
            ]

        await self._streams.update(STREAM, lambda was: [*map(msgspec.json.encode, changes(was))])
        await self.refresh()

    async def refresh(self) -> None:
        """Take in what has been granted and revoked since the last call, through any service."""
        bodies = await self._streams.read(STREAM)
        if new := bodies[self._grants.folded :]:
            self._grants.fold(new)
            self._head = _named(self._head, self._grants.head_name)
            self._list_revoked(self._grants.revoked - self._listed)

    def _list_revoked(self, hashes: set[str]) -> None:
        if hashes and (path := self._revoked_list):
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("a", encoding="ascii") as file:
                    file.writelines(f"\n{each}" for each in hashes)
                self._listed |= hashes
            except OSError as error:
                # The database has the revocation, so the call that made it must not fail.
                self._log.error("revoked tokens", file=str(path), problem=error.strerror)

    def authenticate(self, token: str, address: str = "") -> Grant:
        """The grant of a token that came from that IP address."""
        if not token:
            message = "No token was given. Set TABLEJUDGE_TOKEN to one from the head judge."
            raise ApiError(Reason.BAD_TOKEN, message)
        hashed = _hash(token)
        # Granted tokens are random and long. Letting them in first means that somebody guessing
        # from behind the same router or proxy shuts nobody else out.
        if grant := self._grants.standing.get(hashed):
            return grant
        if hashed == self._head.hash and self._head_is_unguessable:
            return self._head
        if hashed not in self._grants.ended:
            self._guesses.admit(address, hashed)
            if hashed == self._head.hash:
                return self._head
            self._guesses.count_wrong(address, hashed)
        raise _bad_token()

    def check(self, grant: Grant) -> None:
        """Refuse a caller whose token was revoked while the call waited, as a stream does."""
        if grant.hash != self._head.hash and grant.hash not in self._grants.standing:
            raise _bad_token()

    def all(self) -> list[Grant]:
        return list(self._grants.standing.values())

    async def grant(
        self, role: Role, match: str, seat: str, name: str, delay: int = 0
    ) -> tuple[Grant, str]:
        token, who = new_token(), Recorder(role, secrets.token_hex(4), seat, name)
        grant = Grant(who, _hash(token), match, now(), self._database, delay)
        await asyncio.shield(self._write(grant))
        return grant, token

    async def set_name(self, grant_id: str, name: str) -> Grant:
        found = next((e for e in (self._head, *self.all()) if e.who.id == grant_id), None)
        if found is None:
            raise _unknown(grant_id)
        await asyncio.shield(self._write(Named(grant_id, name)))
        return _named(found, name)

    async def revoke(self, grant_id: str) -> None:
        """Revoking a token again succeeds, so that the retry of a lost answer does not fail."""
        if grant_id not in self._grants.ids:
            raise _unknown(grant_id)
        if self._grants.ids[grant_id] not in self._grants.revoked:
            await asyncio.shield(self._write(Revoked(grant_id, now())))

    async def _write(self, change: Change) -> None:
        await self._streams.update(STREAM, lambda _: [msgspec.json.encode(change)])
        await self.refresh()


def _unknown(grant_id: str) -> ApiError:
    message = f'No token has the id "{grant_id}". List the tokens to find it.'
    return ApiError(Reason.NOT_FOUND, message)


def _bad_token() -> ApiError:
    message = "The token is wrong or revoked. Set TABLEJUDGE_TOKEN to one from the head judge."
    return ApiError(Reason.BAD_TOKEN, message)
