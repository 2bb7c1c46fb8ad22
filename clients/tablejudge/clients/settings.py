"""Where the service is, and who is calling."""

import os
from pathlib import Path

from platformdirs import user_data_path

from tablejudge.clients.errors import ClientError

DEFAULT_PORT = 7420
_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")


def home() -> Path:
    return Path(os.environ.get("TABLEJUDGE_HOME") or user_data_path("tablejudge"))


def token_file() -> Path:
    """Where `serve` leaves the head judge's token when it is not given one."""
    return home() / "head-judge.token"


def server() -> str:
    return os.environ.get("TABLEJUDGE_SERVER", "").strip() or f"127.0.0.1:{DEFAULT_PORT}"


def given_token() -> str:
    token = os.environ.get("TABLEJUDGE_TOKEN", "").strip()
    if not (token.isascii() and token.isprintable()):
        raise ClientError("TABLEJUDGE_TOKEN may hold only printable ASCII. Copy the token again.")
    return token


def token(address: str) -> str:
    """The saved token is never sent to another machine."""
    if given := given_token():
        return given
    try:
        return (
            token_file().read_text("ascii").strip()
            if address.rpartition(":")[0] in _LOOPBACK
            else ""
        )
    except (OSError, ValueError):
        return ""
