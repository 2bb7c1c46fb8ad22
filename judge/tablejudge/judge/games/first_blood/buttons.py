"""Keeping score by taps: the buttons for each place on the map, and for the rest of a round."""

from collections.abc import Iterator

from tablejudge.judge.kernel.aids.phrases import Phrasebook
from tablejudge.judge.kernel.aids.suggestions import LastPlay, Move, Offer, Suggestions
from tablejudge.judge.kernel.base import opponent
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.table import Table

from . import legal_moves
from .board import place_name, zone_name
from .rules import artefacts, battle, phases, sites, unknowns
from .rules.phases import Step
from .rules.records import Objective, ObjectiveKind, Phase, Presence

_WOUNDS = range(9)
_ROLES = ("warrior", "leader", "hero", "warlord", "monster")

_PASSES = {
    Step.SCOUT: "Let them choose",
    Step.FOG: "Redeploy nothing",
    Step.REROLL: "Keep the roll",
    Step.COMMAND: "Done with commands",
    Step.ACTION: "Done acting",
    Step.VICTORY: "Ready to score",
}


def _in_context(t: Table, said: Declaration) -> dict[str, str]:
    return {"": _PASSES.get(phases.due(t)[0], "")} if said.verb == "pass" else {}


PHRASES = Phrasebook(
    verbs={
        **{f"slay {role}": ("Slay a {}", "slew a {}") for role in _ROLES},
        "slay": ("Slay {}", "slew {}"),
        "destroy": ("Destroy the {} Target", "destroyed the {} Target"),
        "collapse": ("The {} Target fell", "lost the {} Target"),
        "seize": ("Seize an Artefact", "seized an Artefact"),
        "occupy": ("Occupy {}", "occupied {}"),
        "site": ("Count the {} Site", "counted the {} Site"),
        "zone": ("Count the {} Zone", "counted the {} Zone"),
        "score": ("Score the round", "scored the round"),
        "act": ("Act with {}", "acted with {}"),
        "duel": ("Duel with {}", "duelled with {}"),
        "carrier": ("Give the Artefact to {}", "gave the Artefact to {}"),
        "status": ("Break {}", "changed the status of {}"),
        "hit": ("Take a Hit on {}", "took a Hit on {}"),
        "stand": ("Stand with {}", "stood with {}"),
    },
    clauses={
        "do": "to {}",
        "in none": "into the open",
        "in": "into {}",
        "engaged": "engaging {}",
        "reposition": "repositioning",
        "seize": "seizing an Artefact",
        "wounds": "for {} Wounds",
        "die": "rolling {}",
        "duel": "in a Duel",
        "marked": "the last of the marked Card",
        "carrier": "who carried an Artefact",
        "last": "the last of its Card",
    },
    in_context=_in_context,
)


class Buttons(Suggestions):
    def moves(self, t: Table, last: LastPlay | None) -> tuple[Move, ...]:
        if t.over or battle.now(t).phase is Phase.END:
            return ()
        if phases.before(t, Step.TACTIC) or not all(battle.warband(t, s).zone for s in t.seats):
            return tuple(_setting_up(t))
        slain = (Move(f"{seat} slew…", choices=tuple(_kills(t, seat))) for seat in t.seats)
        seized = [Move(f"{seat} seized an Artefact", f"{seat} seize") for seat in t.seats]
        score = Move("Score the round", "score", row=1, likely=True)
        return (*slain, *seized * bool(artefacts.loose(t)), score)

    def offers(self, t: Table) -> tuple[Offer, ...]:
        """Each is about the place whose tile has its card's name."""
        too_early = phases.before(t, Step.SUPREMACY) and (t.own_seat or not battle.now(t).round)
        if too_early or battle.now(t).phase is Phase.END:
            return ()
        seats = [t.own_seat] if t.own_seat else t.seats
        found = [_target(each, seats) for each in battle.standing(t)]
        for seat in seats:
            for site in battle.objectives(t, ObjectiveKind.SITE):
                found.append(_tally(t, seat, site.name, place_name(site)))
            if battle.now(t).encounter == "Reconnaissance":
                colour = battle.warband(t, opponent(t, seat)).zone
                found.append(_tally(t, seat, colour, zone_name(colour)))
        return (*found, *(() if t.own_seat else _owed(t)))


def _setting_up(t: Table) -> Iterator[Move]:
    for seat in legal_moves.waiting_for(t):
        lines = [(e.verb, " + ".join(e.objects)) for e in legal_moves.options(t, seat).lines]
        choices = [Move(what or verb.title(), f"{seat} {verb} {what}") for verb, what in lines]
        if choices:
            yield Move(f"{seat} is to {lines[0][0]}…", choices=tuple(choices), likely=True)


def _kills(t: Table, seat: str) -> Iterator[Move]:
    enemy, now = opponent(t, seat), battle.now(t)
    if now.rostered:
        yield from (Move(e.name, f"{seat} slay {e.name}") for e in battle.on_table(t, enemy))
        return
    ways = {"": "", ", the last of its Card": "; last"}
    if now.encounter == "Vendetta":
        ways[", the last of the marked Card"] = "; marked"
    if now.encounter == "Conquest of Champions":
        ways[", in a Duel"] = "; duel"
    if artefacts.carried(t, enemy):
        ways[", with an Artefact"] = "; carrier"
    for row, (words, clause) in enumerate(ways.items()):
        for role in _ROLES:
            yield Move(role.title() + words, f"{seat} slay {role}{clause}", row=row)


def _target(target: Objective, seats: list[str] | tuple[str, ...]) -> Offer:
    moves = [Move(f"{seat} destroyed it", f"{seat} destroy {target.name}") for seat in seats]
    moves += [Move("Neither did", f"collapse {target.name}")] * (len(seats) > 1)
    name = place_name(target)
    return Offer(f"Was {target.title} destroyed?", tuple(moves), Definition(name), quiet=True)


def _tally(t: Table, seat: str, area: str, place: str) -> Offer:
    """Each button restates the seat's whole tally with one thing changed. `likely` is as it is."""
    now = sites.presence(t, seat, area)
    leader, lead = _leader(now), f"{seat} occupy {area} "

    def rest(leader: str = leader, carriers: int = now.carriers) -> str:
        return f" {leader}".rstrip() + f" {carriers} carriers" * bool(carriers)

    moves = [
        Move(str(n), lead + (f"{n}{rest()}" if n else "0"), row=n // 5, likely=n == now.wounds)
        for n in _WOUNDS
    ]
    more = f"{max(now.wounds, len(_WOUNDS))}…"
    moves.append(Move(more, lead, "number", rest(), row=1, likely=now.wounds not in _WOUNDS))
    if now.wounds:
        lead += str(now.wounds)
        leaders = {"": "No Character", "hero": "A Hero or Leader", "warlord": "The Warlord"}
        moves += [Move(v, lead + rest(k), row=2, likely=k == leader) for k, v in leaders.items()]
        for count in (
            range(battle.now(t).artefacts + 1) if battle.now(t).mission == "Ritual" else ()
        ):
            label, line = f"{count or 'No'} carrying", lead + rest(carriers=count)
            moves.append(Move(label, line, row=3, likely=count == now.carriers))
    return Offer(f"{seat}'s Wounds there", tuple(moves), Definition(place), quiet=True)


def _leader(there: Presence) -> str:
    return "warlord" if there.warlords else "hero" if there.character else ""


def _owed(t: Table) -> Iterator[Offer]:
    """The counts that the last round's score needs. A stale tally is mended on the map."""
    for each in unknowns.unknowns(t):
        counts = {text.split()[0]: None for verb, text in each.answers if verb == "count"}
        moves = [Move(f"Count {e}…", f"{each.seat} count {e} ", "number") for e in counts]
        if moves:
            yield Offer(each.message.partition(" Give `")[0], tuple(moves))
