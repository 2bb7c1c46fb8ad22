"""Checking a dealt match against its opened seed. It shares no code with the dealer."""

import hashlib
import hmac
import json
from collections import Counter
from collections.abc import Iterator, Sequence

from tablejudge.v1 import evidence_pb2 as rpc


def order(seed: str, chance: rpc.Chance) -> list[int]:
    """The places from 0, as the seed and the nonces order them."""
    key = json.dumps([seed, *chance.nonces]).encode()
    about = f"{chance.purpose}/{chance.occurrence}"
    return sorted(
        range(chance.size), key=lambda n: hmac.digest(key, f"{about}/{n}".encode(), "sha256")
    )


def faults(deal: rpc.GetDealResponse, commitment: str = "") -> Iterator[str]:
    """`commitment` is the one that the caller kept from before the deal, if they kept it."""
    if hashlib.sha256(f"{deal.salt}:{deal.seed}".encode()).hexdigest() != (
        commitment or deal.commitment
    ):
        yield "The seed is not the one that was committed to."
    counts = {0: Counter[str]()}
    for entry, parent in enumerate(deal.parents, 1):
        counts[entry] = used = counts.get(parent, Counter()).copy()
        for chance in (each for each in deal.chances if each.entry == entry):
            where = f"Entry {entry}, {chance.purpose}:"
            if chance.occurrence != used[chance.purpose]:
                yield f"{where} it is number {used[chance.purpose]}, not {chance.occurrence}."
            elif order(deal.seed, chance)[: len(chance.outcome)] != chance.outcome:
                yield f"{where} the seed gives another outcome."
            elif not _is_applied(chance.cards_before, chance.outcome, chance.cards_after):
                yield f"{where} the cards were not put in the order that the seed gives."
            used[chance.purpose] += 1
    if any(each.entry not in counts for each in deal.chances):
        yield "A shuffle or roll belongs to no entry."


def _is_applied(before: Sequence[str], outcome: Sequence[int], after: Sequence[str]) -> bool:
    """A judge may shuffle one unbroken part of a deck, with some cards from its bottom."""
    size, cards = len(outcome), list(before)
    if not (before or after):
        return True
    for joining in range(size + 1 if size <= len(cards) else 0):
        rest, joined = cards[: len(cards) - joining], cards[len(cards) - joining :]
        for at in range(len(cards) - size + 1):
            part, below = rest[at : at + size - joining] + joined, rest[at + size - joining :]
            if [*rest[:at], *(part[place] for place in outcome if place < size), *below] == after:
                return True
    return False
