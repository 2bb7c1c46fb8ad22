"""The steps of combat (CR 7)."""

from collections.abc import Sequence

from tablejudge.judge.kernel.facts import Part
from tablejudge.judge.kernel.table import Table

from ..cards.card import Card
from . import board, conditions, continuous, damage, keywords, lasting, manual, moves, triggers
from .records import Attack, Damage, Defender, Step
from .triggers import Happened


def queued(t: Table) -> list[Attack]:
    return [each for each in t.all(Attack) if each.status == "queued" and not each.gone]


def begin_attack_step(t: Table, attack: Attack) -> None:
    link = len(board.links(t)) + 1
    t.because(f"{attack.context.name} became chain link {link}", "CR 7.2.2")
    attack = board.change_attack(t, attack.id, status="active", link=link)
    if not attack.weapon:
        moves.move(t, attack.card, "chain")
    board.enter_step(t, Step.ATTACK)
    triggers.announce(t, Happened("attacks", attack.seat, attack))


def limit_on_defenders(
    t: Table, link: Attack, new: Sequence[tuple[Card | None, str]]
) -> tuple[str, str] | None:
    """Why cards from those zones cannot join the defenders, and the rule; or None if they can."""
    old = [(board.card(t, d.card), d.came_from) for d in conditions.still_defending(t, link)]
    limits = {
        "dominate": ("card from hand", [zone == "hand" for _, zone in (*old, *new)]),
        "overpower": ("action card", [bool(c and "action" in c.types) for c, _ in (*old, *new)]),
    }
    for word, (what, counts) in limits.items():
        # Gaining the keyword late removes nobody, so only a newcomer that counts can break it.
        if sum(counts) > 1 and any(counts[len(old) :]) and continuous.has_keyword(t, link, word):
            message = f"{link.context.name} has {word}, so only one {what} can defend it."
            return message, keywords.RULES[word]
    unnamed = len(old) + len(new) > 1 and any(card is None for card, _ in (*old, *new))
    if unnamed and continuous.has_keyword(t, link, "overpower"):
        conditions.depends_on_unknown(t, "overpower")
    return None


def add_defenders(t: Table, link: Attack, defenders: Sequence[Defender]) -> None:
    from_hand = link.defended_from_hand or any(each.came_from == "hand" for each in defenders)
    seat = link.target
    link = board.change_attack(
        t, link.id, defenders=(*link.defenders, *defenders), defended_from_hand=from_hand
    )
    for defender in defenders:
        thing = defender.card
        if t.zone_of(thing) not in ("arena", "chain"):
            moves.move(t, thing, "chain")
        for effect, waits_for in lasting.awaiting(t, seat, defends=True):
            if effect.spares != thing:
                fits = conditions.thing_fits(t, thing, waits_for.only or waits_for.kind)
                if fits is None:
                    conditions.depends_on_unknown(t, effect.source)
                if fits:
                    lasting.attach(t, effect, thing)
                else:
                    t.drop(effect)
        if card := board.card(t, thing):
            manual.note(t, card, manual.ON_DEFENDING)
    for defender in defenders:
        triggers.announce(t, Happened("defends", seat, defender.card, link))
        triggers.announce(t, Happened("defended", link.seat, link, defender.card))


def begin_damage_step(t: Table, link: Attack) -> list[Damage]:
    board.enter_step(t, Step.DAMAGE)
    power, defense = continuous.power(t, link), continuous.defense(t, link)
    board.change_attack(t, link.id, power=power, defense=defense, damage=0)
    for card in (board.card(t, each.card) for each in link.defenders):
        if card:
            manual.note(t, card, manual.ON_DEFENDING)
    if not link.target:
        t.unverified(f"{link.context.name} attacked no hero. Declare what became of its target.")
        return []
    parts = (
        Part(continuous.total(power), "power", parts=power),
        Part(-continuous.total(defense), "defense", parts=defense),
    )
    return [damage.begin(t, Damage(link.target, parts, hit=True), link.context)]


def begin_resolution_step(t: Table, link: Attack) -> None:
    board.enter_step(t, Step.RESOLUTION)
    t.because(f"chain link {link.link} resolved", "CR 7.6.2")
    if continuous.has_keyword(t, link, "go again"):
        moves.gain(t, link.seat, "actions", 1, f"go again on {link.context.name}", "CR 8.3.5b")
    board.change_attack(t, link.id, status="resolved")
    lasting.end(t, lambda each: each.until == "link")


def begin_close_step(t: Table) -> None:
    board.enter_step(t, Step.CLOSE)
    t.because("the combat chain closed", "CR 7.7")
    for layer in board.stack(t):
        card = board.named(t, layer.context.name)
        if layer.kind == "card" and (card.timing or "").endswith("reaction"):
            moves.to_graveyard(t, layer.context.source)
    for link in board.links(t):
        manual.note(t, board.named(t, link.context.name), manual.ON_CLOSING)
        for defender in conditions.still_defending(t, link):
            if defending := board.card(t, defender.card):
                manual.note(t, defending, manual.ON_CLOSING)
            seat = t.thing(defender.card).owner
            triggers.announce(t, Happened("chain closes", seat, defender.card))


def clear_chain(t: Table) -> None:
    t.because("the combat chain closed", "CR 7.7")
    closing = [attack.id for attack in t.all(Attack) if attack.status != "closed"]
    for number in closing:
        board.change_attack(t, number, status="closed")
    for thing in (*t.zone("", "stack"), *t.zone("", "chain")):
        moves.to_graveyard(t, thing)
    lasting.end(t, lambda each: each.until in ("link", "chain") or each.on in closing)
    board.enter_step(t, Step.ACTION)
