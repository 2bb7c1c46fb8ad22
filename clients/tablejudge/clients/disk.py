"""Reading the files that a user names, and writing private files that survive a crash."""

import hashlib
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from tablejudge.clients.errors import ClientError


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise ClientError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def file_name(name: str) -> str:
    """A readable file name that differs for different names, even where case is ignored."""
    digest = hashlib.sha256(name.encode(errors="backslashreplace")).hexdigest()[:8]
    return f"{re.sub(r'[^A-Za-z0-9]+', '-', name)[:60].strip('-')}.{digest}".lstrip(".")


def append(path: Path, text: str) -> None:
    is_new = not path.exists()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(mode=0o600)
    _write(path, "ab", text.encode())
    if is_new:
        _sync_folder(path.parent)


def replace(path: Path, content: str | bytes) -> None:
    """Overwrite a file so that a crash leaves its old content or its new. The folder must exist."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".tablejudge-") as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        _write(draft, "wb", content.encode() if isinstance(content, str) else content)
        draft.replace(path)
    _sync_folder(path.parent)


def _write(path: Path, mode: str, content: bytes) -> None:
    with path.open(mode) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
