"""Thin clients. They hold no rules, and import only the API.

The names below are the Python SDK, and all of it that is promised to stay.
"""

from tablejudge.clients.async_client import AsyncClient
from tablejudge.clients.client import Client
from tablejudge.clients.errors import (
    BadRequestError,
    BadTokenError,
    ClientError,
    ConflictError,
    LogChangedError,
    NotFoundError,
    NotPermittedError,
    ServiceError,
    UnavailableError,
)
from tablejudge.clients.outbox import Outbox, Upload, WaitingLine
from tablejudge.clients.receipts import Receipts

__all__ = [
    "AsyncClient",
    "BadRequestError",
    "BadTokenError",
    "Client",
    "ClientError",
    "ConflictError",
    "LogChangedError",
    "NotFoundError",
    "NotPermittedError",
    "Outbox",
    "Receipts",
    "ServiceError",
    "UnavailableError",
    "Upload",
    "WaitingLine",
]
