"""Noticing, while a person is at the prompt, that the match has moved or the service is back."""

import threading
import time
from contextlib import suppress

from tablejudge.clients.client import Client
from tablejudge.clients.errors import ClientError, UnavailableError

_PROBE_SECONDS = 1.0


class Watcher:
    """Follows a match in the background. Its threads only read, and end with the client."""

    def __init__(self, client: Client, match: str) -> None:
        self._client, self._match = client, match
        self._watching = False
        self._probe: threading.Thread | None = None
        self.last_entry = 0

    def watch(self, after: int) -> None:
        if not self._watching:
            self._watching = True
            threading.Thread(target=self._watch, args=(after,), daemon=True).start()

    def _watch(self, after: int) -> None:
        # Whatever ends the watch will meet the next line too, and is reported there.
        with suppress(ClientError):
            for update in self._client.watch(self._match, after):
                self.last_entry = update.receipt.entry
        self._watching, self.last_entry = False, 0

    def lost(self) -> None:
        if not self.is_offline:
            self._probe = threading.Thread(target=self._wait_for_service, daemon=True)
            self._probe.start()

    def found(self) -> None:
        self._probe = None

    @property
    def is_offline(self) -> bool:
        return bool(self._probe and self._probe.is_alive())

    @property
    def is_back(self) -> bool:
        """Whether a service that was lost has answered."""
        return bool(self._probe and not self._probe.is_alive())

    def _wait_for_service(self) -> None:
        with suppress(ClientError):
            while True:
                time.sleep(_PROBE_SECONDS)
                with suppress(UnavailableError):
                    self._client.match(self._match)
                    return
