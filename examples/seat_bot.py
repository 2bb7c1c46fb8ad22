"""A player that knows no rules: it picks at random from the options that the service offers.

    TABLEJUDGE_TOKEN=<a seat's token> python examples/seat_bot.py MATCH [SEED]

Run one for each seat of a dealt match. Each prints the winner when the game ends.
"""

import random
import sys
from contextlib import suppress

from tablejudge.clients import Client, ConflictError
from tablejudge.v1.judge_pb2 import Option

# Left to pure chance, both sides would mostly pass and defend, and the game would never end.
EAGERNESS = {"play": 8, "use": 4, "pass": 1}


def pick(options: list[Option], chance: random.Random) -> Option:
    verbs = sorted({option.declaration.verb for option in options})
    (verb,) = chance.choices(verbs, [EAGERNESS.get(verb, 1) for verb in verbs])
    same = [option for option in options if option.declaration.verb == verb]
    return chance.choices(same, [0.15 ** len(option.declaration.objects) for option in same])[0]


def play(client: Client, match: str, chance: random.Random) -> str:
    me = client.match(match)
    for update in client.watch(match, me.match.receipt.entry - 1, with_state=True):
        if update.state.winner:
            return update.state.winner
        if me.seat in update.state.waiting_for:
            offered = client.options(match)
            # If the match has moved on already, the watch has another update for us.
            if offered.receipt.entry == update.receipt.entry and offered.options:
                line = pick(list(offered.options), chance).text
                with suppress(ConflictError):
                    answer = client.declare(match, line, seen=offered.receipt.revision)
                    if not answer.entry.applied:
                        raise SystemExit(f"The service offered `{line}` and then refused it.")
    raise SystemExit("The stream ended before the game did.")


if __name__ == "__main__":
    with Client(patience=60) as client:
        print(play(client, sys.argv[1], random.Random(" ".join(sys.argv[2:]) or None)))
