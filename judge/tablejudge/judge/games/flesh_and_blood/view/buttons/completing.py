"""What a play still lacks: its modes, its target, an optional cost or its pitch."""

import re
from collections.abc import Iterator

from tablejudge.judge.kernel.aids.suggestions import Move, Offer
from tablejudge.judge.kernel.budget import Budget
from tablejudge.judge.kernel.declaration import UNNAMED, Declaration
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.table import Table

from ... import abilities as v
from ...cards.card import COLOURS, Card, card_of
from ...model import queries, seating
from ...model.records import Attack, Context, Shortfall
from ...play import price
from ...verbs.reading import announce, costs
from .. import offers
from ..phrases import mode_text


def complete(t: Table, line: str, said: Declaration, after: Table | None) -> Offer | None:
    if said.verb == "attack" and not said.clauses:
        moves = Move("Yes", f"{line}; gains go again", likely=True), Move("No", line, likely=True)
        return Offer("Did it have go again?", moves)
    if said.verb not in ("play", "use") or len(said.objects) != 1:
        return None
    try:
        definition = t.read_card(said.objects[0])
    except UnreadableError:
        return None
    card, seat = card_of(definition), said.actor
    if said.verb == "play" and card.timing is None and card.activations:
        return Offer("", (Move("Use it", f"{seat} use {card.key}"),), definition)
    if said.verb == "play" and not said.has("pitch") and (other := _other_side(t, card, seat)):
        sides = (
            Move(
                f"{t.name(queries.hero(t, each))} ({each})",
                each + line[len(seat) :],
                likely=each == other,
            )
            for each in (other, seat)
        )
        return Offer(f"Who played {card.name}?", tuple(sides), definition)
    if after is None:
        title, ways = _unsaid(t, line, said, card)
        return Offer(title, ways, definition) if len(ways) > 1 else None
    owed = [each for each in after.all(Shortfall) if each not in t.all(Shortfall)]
    unpaid = next((each.text for each in owed if "resource" in each.text), "")
    extras = () if said.has("pitch") else tuple(_optional_costs(t, line, said, card))
    if unpaid:
        lead = _adding(line, said, "pitch")
        colours = (Move(each.capitalize(), lead + each, likely=True) for each in COLOURS)
        others = (
            Move("A card", lead, "card", seat=seat, row=1),
            Move("Not seen", lead + UNNAMED, row=1),
            Move("No more" if said.has("pitch") else "No pitch", line, row=1),
        )
        title = f"{unpaid.partition(' unpaid')[0]} to pay for {card.name}. What was pitched?"
        return Offer(title, (*colours, *extras, *others), definition)
    if extras:
        return Offer(f"Was more paid for {card.name}?", (*extras, Move("No", line)), definition)
    # A judge is asked afterwards, and only if it matters. A seat cannot amend its line.
    if t.own_seat and (clause := _unnamed_cost(t, said, card)):
        lead = f"{line}; {clause} "
        named = Move("Name the card…", lead, "card", seat=seat, likely=True)
        title = f"Which card did you {clause} for {card.name}?"
        return Offer(title, (named, Move("Leave it unsaid", lead + UNNAMED)), definition)
    return None


def _unnamed_cost(t: Table, said: Declaration, card: Card) -> str:
    """The clause for one card that the play must give up in the open, if the line lacks it."""
    o = announce.pending(card, Context(said.actor, name=card.key))
    for extra in price.extra_costs(t, o) if said.verb == "play" else ():
        for place, pick in enumerate(() if extra.optional else extra.costs):
            if isinstance(pick, v.Pick) and pick.most == 1:
                clause = costs.clause_for(extra.costs, place, extra.mark)
                if clause in ("discard", "banish", "reveal") and not said.has(clause):
                    return clause
    return ""


def _other_side(t: Table, card: Card, seat: str) -> str:
    """The seat that could play this reaction, if it is the other one of the attack."""
    if not (attack := t.latest(Attack)) or attack.damage is not None:
        return ""
    sides = {"attack reaction": attack.seat, "defense reaction": attack.target}
    meant = sides.get(card.timing or "", "")
    return meant if meant != seat and seat in sides.values() else ""


def _adding(line: str, said: Declaration, clause: str) -> str:
    """The line with that clause last, and ready for one more object."""
    rest = re.sub(rf"(?i);\s*{clause}\b[^;]*", "", line)
    return f"{rest}; {clause} {''.join(f'{each} + ' for each in said.clause(clause))}"


def _unsaid(t: Table, line: str, said: Declaration, card: Card) -> tuple[str, tuple[Move, ...]]:
    """The choices that have no default, without which the line cannot be read."""
    seat = said.actor
    if not said.has("mode") and len(modes := _modes(t, said, card)) > 1:
        moves = (
            Move(label, f"{line}; mode {' + '.join(str(each + 1) for each in chosen)}", row=row)
            for row, (chosen, label) in enumerate(modes.items())
        )
        return f"What was chosen for {card.name}?", tuple(moves)
    if said.has("target"):
        return "", ()
    heroes = (
        Move(f"{t.name(queries.hero(t, each))} ({each})", f"{line}; target {each}")
        for each in seating.neighbours(t, seat)
    )
    return f"Whom does {card.name} target?", tuple(heroes)


def _modes(t: Table, said: Declaration, card: Card) -> dict[tuple[int, ...], str]:
    if said.verb == "use":
        ways: list[tuple[int, ...]] = [(each,) for each in range(len(card.activations))]
    else:
        ways = [*offers.modes_of(t, Budget(), card, Context(said.actor, name=card.key))]
    return {way: " and ".join(mode_text(card, said.verb, each) for each in way) for way in ways}


def _optional_costs(t: Table, line: str, said: Declaration, card: Card) -> Iterator[Move]:
    o = announce.pending(card, Context(said.actor, name=card.key))
    extras = dict.fromkeys(price.extra_costs(t, o)) if said.verb == "play" else ()
    for extra in (each for each in extras if each.optional):
        for clause in costs.clauses_of(extra.costs, extra.mark)[:1]:
            if said.has(clause):
                continue
            if clause == "boost":
                yield Move("Boost", f"{line}; boost", likely=True)
            else:
                unseen = Move("Not seen", f"{line}; {clause} {UNNAMED}")
                label = f"{clause.capitalize()} a card"
                yield Move(label, f"{line}; {clause} ", "card", choices=(unseen,), seat=said.actor)
        if any(isinstance(each, v.Pay) for each in extra.costs) and not said.has("pay"):
            yield Move("Pay more", f"{line}; pay ", "number")
