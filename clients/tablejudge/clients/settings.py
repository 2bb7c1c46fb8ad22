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


def ca() -> Path | None:
    """The certificate to trust at an https:// address."""
    given = os.environ.get("TABLEJUDGE_CA", "").strip()
    return Path(given) if given else None


def given_token() -> str:
    return checked(os.environ.get("TABLEJUDGE_TOKEN", ""), "TABLEJUDGE_TOKEN")


def checked(token: str, source: str = "A token") -> str:
    token = token.strip()
    if not (token.isascii() and token.isprintable()):
        raise ClientError(f"{source} may hold only printable ASCII. Copy the token again.")
    return token


def token(address: str) -> str:
    """The saved token is never sent to another machine."""
    if given := given_token():
        return given
    try:
        host = address.removeprefix("http://").removeprefix("https://").rpartition(":")[0]
        return token_file().read_text("ascii").strip() if host in _LOOPBACK else ""
    except (OSError, ValueError):
        return ""
