"""What the terminal keeps in the data folder: receipts and outboxes."""

import hashlib
from pathlib import Path

from tablejudge.clients import disk, settings
from tablejudge.clients.client import Client
from tablejudge.clients.connection import TIMEOUT_SECONDS
from tablejudge.clients.outbox import Outbox, found_in
from tablejudge.clients.receipts import Receipts


def connect(*, patience: float | None = None, timeout: float = TIMEOUT_SECONDS) -> Client:
    """A client that keeps every receipt."""
    return Client(patience=patience, timeout=timeout, receipts=receipts())


def receipts() -> Receipts:
    return Receipts(settings.home() / "receipts" / disk.file_name(settings.server()))


def outbox(match: str) -> Outbox:
    """The outbox for a match and this token.

    It goes by token, so that two seats can share a machine and a service can change address.
    """
    caller = hashlib.sha256(b"outbox " + settings.token(settings.server()).encode()).hexdigest()
    return Outbox(_outboxes() / f"{disk.file_name(match)}.{caller[:8]}.json", match)


def waiting_outboxes() -> list[Outbox]:
    """The outboxes that hold unsent lines, whichever token typed them."""
    return [each for each in found_in(_outboxes()) if each.waiting()]


def _outboxes() -> Path:
    return settings.home() / "outbox"
