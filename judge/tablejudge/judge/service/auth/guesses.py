"""Slowing down a caller who tries one secret after another."""

import ipaddress
import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from tablejudge.judge.service.errors import ApiError, Reason

FREE_GUESSES = 10
SECONDS_PER_GUESS = 2
MAX_CALLERS = 10_000


@dataclass
class _Caller:
    forgiven_at: float = 0
    """When all of its wrong guesses so far will have been forgotten."""
    last_guess: str = ""


class Guesses:
    """Each address has a few wrong guesses for typos, and then earns them back slowly.

    Call `admit` before comparing a guess with the secret. Delaying only the answer would not do:
    a caller could send many guesses at once, and see which one came back first.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._callers: dict[str, _Caller] = {}

    def admit(self, address: str, guess: str) -> None:
        """Refuse a new guess from an address that has used up its wrong ones."""
        caller = self._callers.get(_network(address), _Caller())
        wait = caller.forgiven_at - self._clock() - (FREE_GUESSES - 1) * SECONDS_PER_GUESS
        if wait > 0 and guess != caller.last_guess:
            raise ApiError(
                Reason.RATE_LIMITED,
                "Too many wrong guesses have come from this address. Wait, then try again.",
                retry_after_ms=str(math.ceil(wait * 1000)),
            )

    def count_wrong(self, address: str, guess: str) -> None:
        """Count a wrong guess. Repeating one wrong token teaches nothing, so that counts once."""
        network = _network(address)
        caller = self._callers[network] = self._callers.pop(network, _Caller())
        if guess != caller.last_guess:
            caller.last_guess = guess
            caller.forgiven_at = max(caller.forgiven_at, self._clock()) + SECONDS_PER_GUESS
        if len(self._callers) > MAX_CALLERS:
            del self._callers[next(iter(self._callers))]


def _network(address: str) -> str:
    """The caller behind an address. One device can take any address of its IPv6 /64."""
    try:
        ip = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(ip.ipv4_mapped or int(ip) >> 64)
