"""The steps of combat (CR 7)."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import Part
from tablejudge.judge.kernel.table import Table

from ..cards.card import Card
from ..text import vocabulary as v
from . import (
    board,
    conditions,
    continuous,
    damage,
    keywords,
    lasting,
    manual,
    moves,
    objects,
    selecting,
    triggers,
)
from .history import Happened
from .records import Attack, Damage, Defender, Lasting, Step


def queued(t: Table) -> list[Attack]:
    return [each for each in t.all(Attack) if each.status == "queued" and not each.gone]


def begin_attack_step(t: Table, attack: Attack) -> None:
    target = selecting.target_of(t, attack)
    if target is None:
        t.because(f"{attack.context.name} had nothing left to attack", "CR 7.2.2c")
        if not attack.weapon:
            moves.to_graveyard(t, attack.card)
        board.change_attack(t, attack.id, status="closed")
        if not queued(t):
            begin_close_step(t)
        return
    link = len(board.links(t)) + 1
    t.because(f"{attack.context.name} became chain link {link}", "CR 7.2.2")
    attack = board.change_attack(t, attack.id, status="active", link=link)
    if not attack.weapon:
        moves.move(t, attack.card, "chain")
    board.enter_step(t, Step.ATTACK)
    triggers.announce(t, Happened("attacks", attack.seat, attack, target))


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
    for rule, context in continuous.rules(t, link, "most defenders"):
        kind = selecting.fixed(t, rule.kind or v.Kind(), context)
        answers = [_is_of(card, zone, kind) for card, zone in (*old, *new)]
        least, most = conditions.tally(answers)
        allowed = conditions.amount(t, rule.amount, context)
        if least > allowed and True in answers[len(old) :]:
            return f"{context.name} does not let those cards defend.", "CR 7.3.2b"
        if most > allowed and None in answers:
            conditions.depends_on_unknown(t, context.name)
    return None


def _is_of(card: Card | None, zone: str, kind: v.Kind) -> bool | None:
    if any(each.startswith("from ") and each != f"from {zone}" for each in kind.states):
        return False
    if card:
        return selecting.fits(card, kind)
    if "equipment" in kind.words:
        return False  # Equipment is always named.
    return (
        replace(kind, states=(), without=(), card=True) == v.ANY_CARD
        and (set(kind.without) <= {"equipment"})
    ) or None


def add_defenders(t: Table, link: Attack, defenders: Sequence[Defender]) -> None:
    from_hand = [each.card for each in defenders if each.came_from == "hand"]
    link = board.change_attack(
        t,
        link.id,
        defenders=(*link.defenders, *defenders),
        defended_from_hand=link.defended_from_hand or bool(from_hand),
    )
    for defender in defenders:
        thing = defender.card
        if t.zone_of(thing) not in ("arena", "chain"):
            moves.move(t, thing, "chain")
        for effect, waits_for in lasting.awaiting_defender(t, board.controller(t, thing)):
            if effect.spares != thing:
                _offer_effect(t, effect, waits_for, objects.of(t, thing))
        if card := board.card(t, thing):
            manual.note(t, card, manual.ON_DEFENDING)
    for place, defender in enumerate(defenders):
        thing, seat = defender.card, board.controller(t, defender.card)
        tags = ("alone",) * (len(defenders) == 1) + ("with hand",) * bool(set(from_hand) - {thing})
        tags += (f"from {defender.came_from}",)
        triggers.announce(t, Happened("defends", seat, thing, link, tags=tags))
        first = ("first",) * (place == 0)
        triggers.announce(t, Happened("defended", link.seat, link, thing, tags=first))
        if seat != link.target:
            triggers.announce(t, Happened("protected", seat, thing, board.hero(t, link.target)))


def _offer_effect(t: Table, effect: Lasting, waits_for: v.Next, defender: objects.Object) -> None:
    fits = selecting.matches(t, defender, waits_for.only or waits_for.kind, defender.context)
    if fits is None:
        conditions.depends_on_unknown(t, effect.source)
    if fits:
        lasting.attach(t, effect, defender.id)
    elif waits_for.only:
        t.drop(effect)


def begin_damage_step(t: Table, link: Attack) -> list[Damage]:
    board.enter_step(t, Step.DAMAGE)
    power, defense = continuous.power(t, link), continuous.defense(t, link)
    board.change_attack(t, link.id, power=power, defense=defense, damage=0)
    for card in (board.card(t, each.card) for each in link.defenders):
        if card:
            manual.note(t, card, manual.ON_DEFENDING)
    parts = (
        Part(continuous.total(power), "power", parts=power),
        Part(-continuous.total(defense), "defense", parts=defense),
    )
    return [damage.begin(t, Damage(link.target, parts, True, ally=link.aimed_at), link.context)]


def begin_resolution_step(t: Table, link: Attack) -> None:
    board.enter_step(t, Step.RESOLUTION)
    t.because(f"chain link {link.link} resolved", "CR 7.6.2")
    if continuous.has_keyword(t, link, "go again"):
        moves.gain(t, link.seat, "actions", 1, f"go again on {link.context.name}", "CR 8.3.5b")
    triggers.announce(t, Happened("link resolves", link.seat, link))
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
    seat = board.flow(t).seat
    for o in _on_the_chain_or_in_the_arena(t):
        triggers.tell_subject(t, Happened("chain closes", o.seat, o))
    triggers.announce(t, Happened("chain closes", seat))


def _on_the_chain_or_in_the_arena(t: Table) -> list[objects.Object]:
    attacks = [objects.of(t, each) for each in reversed(objects.live_attacks(t)) if each.link]
    things = [d.card for link in board.links(t) for d in conditions.still_defending(t, link)]
    things += [each for seat in board.in_turn_order(t) for each in board.permanents(t, seat)]
    attacking = {each.thing for each in attacks}
    return attacks + [objects.of(t, e) for e in dict.fromkeys(things) if e not in attacking]


def clear_chain(t: Table) -> None:
    t.because("the combat chain closed", "CR 7.7")
    closing = [attack.id for attack in t.all(Attack) if attack.status != "closed"]
    for thing in (*t.zone("", "stack"), *t.zone("", "chain")):
        moves.to_graveyard(t, thing)
    for number in closing:
        board.change_attack(t, number, status="closed")
    lasting.end(t, lambda each: each.until in ("link", "chain") or each.on in closing)
    board.enter_step(t, Step.ACTION)
