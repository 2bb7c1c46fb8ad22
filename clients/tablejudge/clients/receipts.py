"""Kept receipts, against which a log is tamper-evident."""

import re
from pathlib import Path

from tablejudge.clients import disk
from tablejudge.clients.errors import ClientError
from tablejudge.v1 import match_pb2 as pb

# A crash can leave half a line, which the next one then follows. So this matches in mid-line too.
_LINE = re.compile(r"(?m)entry (\d{1,9}) revision (\d{1,9}) hash ([0-9a-f]{64})$")


class Receipts:
    """A folder with a text file for each match of one service.

    None is ever overwritten: a receipt given after a log was rewritten would vouch for the forgery.
    """

    def __init__(self, folder: Path | str) -> None:
        self._folder = Path(folder)

    def path(self, match: str) -> Path:
        """The file of a match, for handing to somebody else."""
        return self._folder / f"{disk.file_name(match)}.receipts"

    def keep(self, match: str, receipt: pb.Receipt) -> None:
        """A client that is given these `receipts` does this at every acknowledgement."""
        line = f"entry {receipt.entry} revision {receipt.revision} hash {receipt.hash}\n"
        try:
            disk.append(self.path(match), line)
        except OSError as error:
            raise ClientError(
                f"Cannot keep the receipt in {self.path(match)}: {error.strerror}."
            ) from None

    def kept(self, match: str) -> list[pb.Receipt]:
        """The receipts that are kept for a match, without repeats and in order of entry."""
        try:
            text = self.path(match).read_text("utf-8", "replace")
        except FileNotFoundError:
            return []
        except OSError as error:
            raise ClientError(f"Cannot read {self.path(match)}: {error.strerror}.") from None
        found = {(int(entry), int(revision), head) for entry, revision, head in _LINE.findall(text)}
        return [pb.Receipt(entry=e, revision=r, hash=head) for e, r, head in sorted(found)]
