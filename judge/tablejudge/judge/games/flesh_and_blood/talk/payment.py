"""What was said of a play's pitch, its other costs and its targets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product

from tablejudge.judge.kernel.declaration import UNNAMED
from tablejudge.judge.kernel.entry import Finding, Outcome
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.talk.grammar import Phrase
from tablejudge.judge.talk.plays import Play
from tablejudge.judge.talk.scene import Scene

from .. import abilities as v
from ..cards.card import COLOURS, Card
from . import moments, spoken_names
from .spoken_names import Meant

Clauses = dict[str, Sequence[str]]
_COSTS = {"fuse": "reveal", "fusion": "reveal", "scrap": "banish", "put": "bottom"}
_COSTS |= dict.fromkeys(("bin", "ditch"), "discard")
_COSTS |= dict.fromkeys(("tuck", "sink", "send", "under"), "bottom")
_COSTS |= {each: each for each in ("discard", "reveal", "banish", "charge", "bottom", "destroy")}
_UNPAID = ("CR 5.1.7a", "CR 1.14.2c")


def is_a_pitch(t: Table, seat: str, named: Phrase, play: Play) -> bool:
    """A lone colour, as in "Dawnblade, blue", is what paid for a card that needs none said."""
    shades = [
        each for each in play.details if each.kind == "shade" and len(each.text().split()) < 3
    ]
    shades = [each for each in shades if each.start > named.start]
    if not shades or play.take("pitch") or shades[0].says("in", "one", "version", "the", "be"):
        return False
    meant = spoken_names.cards(t, seat, named)
    return len(meant) == 1 and (meant[0].card.cost != 0)


def pitched(t: Table, seat: str, play: Play) -> list[list[Meant | str]]:
    """For each card that was pitched, what it may have been."""
    slots: list[list[Meant | str]] = []
    for one, other in pairwise(play.take("pitch")):
        if one.end == other.start and one.parts[-1].value == other.parts[-1].value == "pitch":
            raise UnreadableError(f"Say whether {other.quoted} corrects {one.quoted}.")
    for each in play.take("pitch"):
        is_bare = each.first.value == "with" and len(each.parts) == 2 and each.one("named")
        is_likely = each.says("blue", "yellow") and each.start == play.head.end
        if is_bare and not (is_likely or play.head.says("pay")):
            raise UnreadableError(f"Say what is done with {each.quoted}.")
        if each.parts[-1].typed.casefold() == "pitching" and each.one("named"):
            raise UnreadableError(f"Say what is pitched in {each.quoted}.")
    for part in (part for each in play.take("pitch") for part in each.parts):
        if worth := part.one("worth"):
            blues, rest = divmod(min(worth.number or 0, 30), 3)
            slots += ([each] for each in ["blue"] * blues + [COLOURS[rest - 1]] * bool(rest))
        elif part.kind in ("unnamed", "several", "another"):
            slots += [[spoken_names.colour(part) or UNNAMED]] * spoken_names.count(part)
        elif part.kind == "named":
            meant = spoken_names.cards(t, seat, part, lambda card: card.pitch)
            if not all(each.card.pitch for each in meant):
                raise UnreadableError(f"{part.quoted} cannot be pitched.")
            slots += [[*meant]] * spoken_names.count(part)
    return slots


def paying(scene: Scene, seat: str, card: Card, play: Play) -> Iterator[tuple[Scene, Clauses]]:
    """The clauses for a play's costs and targets, in each way that their cards can be read."""
    t, fixed = scene.t, dict[str, Sequence[str]]()
    slots = [("pitch", each) for each in pitched(t, seat, play)]
    name = play.head.one("named")
    if is_a_pitch(t, seat, name, play) if name else play.head.one("gear") or play.head.one("hero"):
        slots += [("pitch", [spoken_names.colour(each)]) for each in play.take("shade")]
    play.take("floating")
    if (amount := play.number("pay")) is not None:
        offers = any(v.within(list(v.within(card.abilities, v.ExtraCost)), v.Pay))
        if card.x_costs or (offers and amount != card.cost):
            fixed["pay"] = [str(amount)]
        elif card.is_attack and amount != card.cost:
            scene = scene.straining(f"{card.name} has a printed cost of {card.cost}, not {amount}.")
        if not slots and amount > t.value(seat, "resources"):
            slots = [("pitch", [UNNAMED])] * min(9, -((t.value(seat, "resources") - amount) // 3))
    boosts = [e for e in play.take("boost") if not e.says("no", "without", "not", "decline")]
    for each in (*boosts, *play.head.all("boosting"), *play.take("cost")):
        clause = next((_COSTS[e] for e in each.text().split() if e in _COSTS), "")
        clause = (
            "boost" if each.kind != "cost" or ("boost" in fixed and clause == "banish") else clause
        )
        if clause == "boost" and each.kind == "boost" and not card.mentions("boost"):
            scene = scene.guessing(f"{each.quoted} was taken to be for {card.name}.")
        fixed[clause] = ()
        for part in each.all("named"):
            cards = _by_name(spoken_names.cards(t, seat, part))
            slots += [(clause, cards)] * spoken_names.count(part)
    if play.head.one("aimed"):
        slots.append(("target", [*_aimed(t, seat, card, play)]))
    for each in play.take("target"):
        if named := each.one("named"):
            owner = moments.defender(t) if card.power is not None else seat
            meant, link = spoken_names.cards(t, owner or seat, named), moments.open_attack(t)
            if card.power is not None and any(each.card.is_attack for each in meant):
                raise UnreadableError(f"An attack cannot be aimed {each.quoted}.")
            worn = all("equipment" in each.card.types for each in meant)
            if worn and not card.mentions("equipment"):
                raise UnreadableError(f"{card.name} cannot be aimed {each.quoted}.")
            if card.power is None and "target" not in card.text.casefold():
                there = [e for side in t.seats for e in spoken_names.in_arena(t, side)]
                is_held = all(e.card.is_deck_card and e.card not in there for e in meant)
                if each.says("into") or (is_held and not link):
                    raise UnreadableError(f"{card.name} cannot be aimed {each.quoted}.")
                scene = scene.straining(by=0.1)
            if not (link and any(each.card.key == link.context.name for each in meant)):
                slots.append(("target", _by_name(meant)))
        elif worn_as := each.one("gear"):
            # "On the dagger" is the attack itself, and "on the helmet" is a defender.
            if gear := spoken_names.gear(t, moments.defender(t) or seat, worn_as, "equipment"):
                slots.append(("target", [*gear]))
        elif each.says("it", "that", "this", "attack"):
            continue
        elif len(t.seats) > 2 or (_aims_at_heroes(card) and not play.head.one("aimed")):
            own = each.says("me") and scene.pronouns.get("i") == seat
            others = scene.named(each) or ([seat] if own else scene.others(seat))
            slots.append(("target", [*others]))
    for chosen in product(*(options for _, options in slots)):
        paid, clauses = scene, dict(fixed)
        for (clause, _), one in zip(slots, chosen, strict=True):
            paid = one.on(paid) if isinstance(one, Meant) else paid
            text = one.text if isinstance(one, Meant) else one
            clauses[clause] = [*clauses.get(clause, ()), text]
        yield paid, dict(sorted(clauses.items(), key=lambda each: each[0] != "pitch"))


def _by_name(meant: list[Meant]) -> list[Meant | str]:
    """A card whose colour nobody said goes by its name. The record asks, if the colour matters."""
    if len({each.card.name for each in meant}) == 1 < len(meant):
        return [meant[0]._replace(any_colour=True)]
    return [*meant]


def _aims_at_heroes(card: Card) -> bool:
    aims = "target" in card.text.casefold()
    return aims and card.power is None and card.timing != "attack reaction"


def _aimed(t: Table, seat: str, card: Card, play: Play) -> list[Meant]:
    """In "flick the dagger" one card's name is the verb, and another card is its target."""
    aimed = play.head.one("aimed")
    assert aimed
    if "target" not in card.text.casefold() or card.power is not None:
        raise UnreadableError(f"{card.name} cannot be aimed at {aimed.quoted}.")
    if aimed.one("CARD"):
        return spoken_names.cards(t, seat, aimed)
    return spoken_names.gear(t, seat, aimed, "weapon")


def paid_for(
    scene: Scene, play: Play | None, seat: str, verb: str, card: Card, **said: Sequence[str] | None
) -> Scene:
    """Add a play's line. If nobody spoke of paying, it has the fewest unseen pitches that pay."""
    as_said = tried = scene.then(seat, verb, card.key, **said)
    spoken = play and (play.take("pitch") or play.take("floating"))
    if spoken or said.get("pitch") or scene.strict or scene.t.setup.dealt:
        return as_said
    pitches: list[str] = []
    while any(each.rule in _UNPAID for each in findings(tried, Outcome.ILLEGAL)):
        pitches.append(UNNAMED)
        tried = scene.then(seat, verb, card.key, pitch=pitches, **said)
        odd, already = (len(findings(e, Outcome.CONTRADICTION)) for e in (tried, as_said))
        if len(pitches) > len(scene.t.zone(seat, "hand")) or odd > already:
            return as_said
    if not pitches:
        return as_said
    note = f"Nobody said what was pitched for {card.name}, so it is taken as paid. Say the pitch"
    tried = replace(tried, unpaid=(*tried.unpaid, card.name))
    return tried.straining(f"{note} next to have it checked.", 0.3)


def findings(scene: Scene, outcome: Outcome) -> list[Finding]:
    return [each for each in scene.trials[-1].verdict.findings if each.outcome is outcome]
