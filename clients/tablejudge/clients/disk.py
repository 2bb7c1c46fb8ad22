"""Private files that survive a crash."""

import hashlib
import os
import re
from pathlib import Path
from typing import TextIO


def file_name(name: str) -> str:
    """Readable, and distinct for distinct names on any file system."""
    digest = hashlib.sha256(name.encode(errors="backslashreplace")).hexdigest()[:8]
    return f"{re.sub(r'[^A-Za-z0-9]+', '-', name)[:60].strip('-')}.{digest}".lstrip(".")


def append(path: Path, text: str) -> None:
    is_new = not path.exists()
    with _private(path, "a") as file:
        _write(file, text)
    if is_new:
        _sync_folder(path.parent)


def replace(path: Path, text: str) -> None:
    """After a crash the file is whole, with its old text or its new."""
    draft = path.with_name(f"{path.name}.new")
    with _private(draft, "w") as file:
        _write(file, text)
    draft.replace(path)
    _sync_folder(path.parent)


def _private(path: Path, mode: str) -> TextIO:
    path.parent.mkdir(parents=True, exist_ok=True)
    flags = os.O_WRONLY | os.O_CREAT | (os.O_APPEND if mode == "a" else os.O_TRUNC)
    return os.fdopen(os.open(path, flags, 0o600), "w", encoding="utf-8")


def _write(file: TextIO, text: str) -> None:
    file.write(text)
    file.flush()
    os.fsync(file.fileno())


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
