"""The dealer of a dealt match. Outcomes are a pure function of the seed, so undo is no re-roll."""

import hashlib
import hmac
import json
from collections.abc import Sequence


def commitment(salt: str, seed: str) -> str:
    """A hash of the seed.

    It is published before any nonce is taken, so that the seed cannot be changed afterwards.
    """
    return hashlib.sha256(f"{salt}:{seed}".encode()).hexdigest()


def permutation(
    seed: str, nonces: Sequence[str], purpose: str, occurrence: int, size: int
) -> tuple[int, ...]:
    """The places 0 to size - 1 in a uniformly random order."""
    secret = json.dumps([seed, *nonces]).encode()

    def rank(place: int) -> bytes:
        return hmac.digest(secret, f"{purpose}/{occurrence}/{place}".encode(), "sha256")

    return tuple(sorted(range(size), key=rank))
