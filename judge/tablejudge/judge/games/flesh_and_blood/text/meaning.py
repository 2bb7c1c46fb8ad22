"""What a reading means on its card, and whether the engine really carries that out.

The grammar composes freely, so it reads many things that the engine would ignore or get wrong.
Everything here errs towards NotUnderstoodError, which leaves the text manual.
"""

from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from . import vocabulary as v
from .phrases import NotUnderstoodError

Bearer = Literal["attack", "weapon", "equipment", "permanent", "aura", "defense", "other"]
"""What bears the text. `aura` is any permanent that is played; `defense` a defense reaction."""

Effects = tuple[v.Effect, ...]

_IN_PLAY = ("weapon", "equipment", "permanent", "aura")
_ATTACKS = ("attack", "weapon")
_COMBAT_KEYWORDS = ("dominate", "overpower", "phantasm", "piercing")
_KEYWORD_BEARERS = {
    **dict.fromkeys(_COMBAT_KEYWORDS, _ATTACKS),
    **dict.fromkeys(("battleworn", "blade break", "temper", "guardwell"), ("equipment",)),
    **dict.fromkeys(("ward", "spellvoid", "arcane barrier"), _IN_PLAY),
}
_ATTACK_EVENTS = ("attacks", "hits", "deals")
_ABOUT_THIS_ATTACK = (v.LastAttack, v.DefendedBy, v.LinkNumber)


def require(understood: object) -> None:
    if not understood:
        raise NotUnderstoodError


def meaning(
    ability: v.Ability, bearer: Bearer, earlier: tuple[v.Ability, ...] = ()
) -> tuple[v.Ability, ...]:
    """Bind the pronouns of one ability and check it. `earlier` are the card's abilities so far."""
    discards = any(
        send.to == "discard" and not cost.optional
        for cost in v.within(earlier, v.ExtraCost)
        for send in v.within(cost.costs, v.Send)
    )
    scope = _Scope(bearer, discarded=discards)
    match ability:
        case v.Keyword(word):
            require(bearer in _KEYWORD_BEARERS.get(word, (bearer,)))
            require(word != "boost" or not _has_extra_cost(earlier))
            return (ability,)
        case v.Static():
            return (scope.static(ability),)
        case v.Triggered():
            # Uses are counted by card and event, so two such limits would share one count.
            require(not (ability.once and any(e.once for e in v.within(earlier, v.Triggered))))
            effects, keywords = _lift_go_again(ability.effects)
            return scope.triggered(replace(ability, effects=effects)), *keywords
        case v.Activated():
            return (scope.activated(ability),)
        case v.ExtraCost():
            require(not _has_extra_cost(earlier))
            return (scope.extra_cost(ability),)
        case v.Modal(modes):
            require(bearer not in _IN_PLAY)
            require(not any(isinstance(each, v.Modal | v.OnResolve) for each in earlier))
            bound = [[a for each in mode for a in meaning(each, bearer, earlier)] for mode in modes]
            others = v.Keyword | (v.Static | v.Triggered if bearer == "attack" else v.OnResolve)
            require(all(isinstance(each, others) for mode in bound for each in mode))
            return (v.Modal(tuple(map(tuple, bound))),)
        case v.OnResolve(effects):
            effects, keywords = _lift_go_again(effects)
            require(not effects or not list(v.within(earlier, v.Modal)))
            # On a card that is never played, it can only be the tail of the activation above.
            never_played = bearer in ("equipment", "permanent")
            require(not (keywords and never_played and list(v.within(earlier, v.Activated))))
            return *(scope.statement(effects) if effects else ()), *keywords
    return (ability,)


def _has_extra_cost(abilities: tuple[v.Ability, ...]) -> bool:
    """A play pays only one."""
    return v.Keyword("boost") in abilities or bool(list(v.within(abilities, v.ExtraCost)))


def _lift_go_again(effects: Effects) -> tuple[Effects, tuple[v.Keyword, ...]]:
    """A closing "Go again" is the card's keyword, not part of the sentence before it."""
    if effects[-1] == v.GoAgain():
        return effects[:-1], (v.Keyword("go again"),)
    return effects, ()


def _is_attack(kind: v.Kind) -> bool:
    return kind.attack or bool({"attack", "weapon"} & set(kind.words))


@dataclass
class _Scope:
    """Walks one ability's effects in order, tracking what its words can refer to."""

    bearer: Bearer
    discarded: bool = False
    event: v.Event | None = None
    it: v.Ref | v.Target | None = None
    that: str = ""
    picked: v.Pick | None = None
    revealed: bool = False
    sent: bool = False
    rolled: bool = False
    offered: bool = False
    activation: bool = False

    def statement(self, effects: Effects) -> tuple[v.Ability, ...]:
        """A paragraph with no trigger or cost: a static ability, or what resolving does."""
        condition: v.Condition | None = None
        body = effects
        if len(effects) == 1 and isinstance(first := effects[0], v.If) and not first.instead:
            condition, body = first.condition, first.then
        if self.bearer not in ("defense", "other") and len(body) == 1:
            match body[0]:
                case v.Give(v.Each() as each, grants, ""):
                    return (self.static(v.Static(each, grants, condition)),)
                case v.Give("this" | "it" as to, grants, ""):
                    require(to == "this" or self._mentions_this(condition))
                    return (self.static(v.Static("this", grants, condition)),)
        if self.bearer == "attack":
            # Old attacks word as plain text what now triggers on attacking (CR 7.2.2).
            return (self.triggered(v.Triggered(v.Event("attacks"), effects)),)
        require(self.bearer in ("aura", "defense", "other"))
        return (v.OnResolve(self.effects(effects)),)

    def static(self, ability: v.Static) -> v.Static:
        require(ability.to == "this" or self.bearer in _IN_PLAY)
        require(self.bearer not in ("defense", "other"))
        if ability.condition:
            # Only the attack that bears it still knows how it was played and paid for.
            self.condition(ability.condition, played=self.bearer == "attack")
        return replace(ability, grants=self.grants(ability.to, ability.grants, static=True))

    def triggered(self, ability: v.Triggered) -> v.Triggered:
        event = self.event = ability.event
        if event.kinds or event.what in v.TURN_EVENTS:
            require(self.bearer in _IN_PLAY)
            if event.what == "hits":
                require(all(_is_attack(kind) and not kind.power for kind in event.kinds))
            if self._about_attack():
                self.it = "attack"
        else:
            require(event.what not in _ATTACK_EVENTS or self.bearer in _ATTACKS)
            require(event.what != "enters" or self.bearer in ("aura", "permanent"))
            require(not (event.other and event.other.power))
            self.it = None if event.other else "this"
        if event.what not in (*_ATTACK_EVENTS, "played") or event.kinds:
            self.discarded = False
        if event.condition:
            self.condition(event.condition, self._played())
        effects = self.effects(ability.effects)
        require(not list(v.within(effects, v.Target)))  # They would be declared on stacking.
        require(all(deal.who != "target" for deal in v.within(effects, v.Deal)))
        return replace(ability, effects=effects)

    def activated(self, ability: v.Activated) -> v.Activated:
        require(self.bearer in _IN_PLAY)
        self.activation, self.discarded = True, False
        if ability.attack:
            require(self.bearer == "weapon" and ability.effects in ((), (v.GoAgain(),)))
            require(v.Send("this", "destroy") not in ability.costs)
        for cost in v.within(ability.costs, v.PutCounters):
            require(cost.on == "this" and cost.amount)
        if ability.condition:
            self.condition(ability.condition, played=False)
        effects = self.effects(ability.effects)
        if v.Send("this", "destroy") in ability.costs:
            require(not list(v.within(effects, v.HasCounters)))  # They left with the card.
        return replace(ability, effects=effects)

    def extra_cost(self, ability: v.ExtraCost) -> v.ExtraCost:
        match ability.costs:
            case (v.Pay(amount),):
                self.that = "paid" if amount is None else ""
            case (v.Pick("hand" | "graveyard", _, 1, 1, "you", "choose" | "random") as pick, then):
                require(pick.how == "choose" or pick.kind == v.ANY_CARD)
                sent = isinstance(then, v.Send) and then.to in ("discard", "banished", "bottom")
                require(sent or then == v.Reveal())
            case _:
                raise NotUnderstoodError
        if ability.condition:
            require(isinstance(ability.condition, v.LastAttack) and self.bearer == "attack")
        then_effects = self.effects(ability.then)
        require(not list(v.within(then_effects, v.Target)))
        return replace(ability, then=then_effects)

    # Effects

    def effects(self, effects: Effects) -> Effects:
        bound: list[v.Effect] = []
        for effect in effects:
            effect = self.effect(effect)
            if isinstance(effect, v.If) and effect.instead:
                require(bound and len(effect.then) == 1 and _alike(bound[-1], effect.then[0]))
                effect = v.If(effect.condition, effect.then, (bound.pop(),))
            bound.append(effect)
            self.offered = isinstance(effect, v.May) and _is_one_deed(effect.effects)
        targets = set(v.within(bound, v.Target))
        require(len(targets) == len({target.place for target in targets}))
        # A layer holds one targeted hero. The two sides of an "instead" are one target.
        aimed = [e for e in bound if any(d.who == "target" for d in v.within(e, v.Deal))]
        require(len(aimed) <= 1)
        return tuple(bound)

    def effect(self, effect: v.Effect) -> v.Effect:
        match effect:
            case v.Give():
                return self.give(effect)
            case v.Draw() | v.Gain() | v.Deal():
                self.who(effect.who)
                return replace(effect, amount=self.amount(effect.amount))
            case v.Roll(sides):
                require(1 < sides <= 20)
                self.rolled = True
            case v.Pick():
                return self.pick(effect)
            case v.Send():
                return self.send(effect)
            case v.Reveal():
                require(self.picked)
                self.revealed = True
            case v.PutCounters():
                on = self.ref(effect.on)
                require(on == "picked" or (on == "this" and self.bearer in _IN_PLAY))
                require(on == "this" or (self.picked and self.picked.zone == "arena"))
                amount = None if effect.amount is None else self.amount(effect.amount)
                return replace(effect, on=on, amount=amount)
            case v.Shuffle():
                # At a table, a shuffle loses track of which card was found.
                if self.picked and self.picked.zone == "deck" and not self.sent:
                    self.picked = self.it = None
            case v.Pay():
                raise NotUnderstoodError  # Only an offer can ask for a payment.
            case v.GoAgain():
                require(self.activation)
            case v.If():
                self.condition(effect.condition, self._played())
                return replace(effect, then=self.effects(effect.then))
            case v.May((v.Pay(amount),)):
                require(amount)
            case v.May():
                return v.May(self.effects(effect.effects))
        return effect

    def give(self, give: v.Give) -> v.Give:
        to = self.ref(give.to) if isinstance(give.to, str | v.Target) else give.to
        if isinstance(to, v.Next | v.Hero):
            self.who(to.whose)
        if give.until.startswith("their"):
            self.who("they")
        if isinstance(to, v.Next):
            require(to.kind.card or to.kind.attack or to.kind == v.Kind(("action",)))
            require(not to.kind.power)
            self.it = None
        elif isinstance(to, v.Each):
            self.it = None
        return replace(give, to=to, grants=self.grants(to, give.grants))

    def grants(
        self, to: v.Recipient, grants: tuple[v.Grant, ...], static: bool = False
    ) -> tuple[v.Grant, ...]:
        bound: list[v.Grant] = []
        for grant in grants:
            require(self._can_take(to, grant, static))
            if isinstance(grant, v.Stat):
                grant = replace(grant, amount=self.amount(grant.amount))
            elif isinstance(grant, v.Text):
                grant = v.Text(_quoted(grant.ability))
            bound.append(grant)
        return tuple(bound)

    def _can_take(self, to: v.Recipient, grant: v.Grant, static: bool) -> bool:
        kind = to.kind if isinstance(to, v.Target | v.Each | v.Next) else None
        if isinstance(to, v.Target | v.Each) and to.kind.power:
            return False  # That would mean its present power, which depends on this very effect.
        defending = bool(self.event and self.event.what == "defends")
        attacks = (
            to == "attack"
            or (to == "this" and self.bearer in _ATTACKS and not defending)
            or bool(kind and _is_attack(kind) and not (isinstance(to, v.Next) and to.defends))
        )
        match grant:
            case v.Stat("power") | v.Text() | v.Rule("double damage"):
                return attacks
            case v.Keyword("go again"):
                played = to == "this" and self.bearer in ("other", "aura") and self._played()
                return attacks or played or (isinstance(to, v.Next) and not to.defends)
            case v.Keyword(word):
                return attacks and word in _COMBAT_KEYWORDS
            case v.Stat("defense"):
                return (
                    (to == "this" and (self.bearer in ("defense", "equipment") or defending))
                    or (isinstance(to, v.Each) and not to.kind.attack)
                    or (isinstance(to, v.Next) and to.defends)
                    or (isinstance(to, v.Target) and to.place != "attack")
                )
            case v.Stat("cost"):
                return isinstance(to, v.Next)
            case v.Rule("playable"):
                return to == "picked" and self.revealed
            case v.Rule("attack again"):
                return to == "attack"
        return isinstance(to, v.Hero) and not static

    def pick(self, pick: v.Pick) -> v.Pick:
        self.who(pick.whose)
        require(not pick.kind.attack and (pick.how != "random" or pick.kind == v.ANY_CARD))
        require(pick.zone != "deck" or pick.how in ("search", "top"))
        if pick.how == "by you":
            require(pick.zone == "arena" or (pick.zone == "arsenal" and pick.kind == v.ANY_CARD))
        most = None if pick.most is None else self.amount(pick.most)
        bound = replace(pick, least=self.amount(pick.least), most=most)
        self.picked, self.it, self.that, self.revealed = bound, "picked", "picked", False
        self.sent = False
        return bound

    def send(self, send: v.Send) -> v.Send:
        what = self.ref(send.what)
        require(what != "attack" and not (isinstance(what, v.Target) and what.place == "attack"))
        if what == "this":
            require(self.bearer != "weapon" or send.to == "destroy")
            require(self.event not in (v.Event("played"), v.Event("pitched")))
        if what == "picked" and self.picked:
            # The order of several cards put on a deck is a choice that is not asked yet.
            require(self.picked.most == 1 or send.to not in ("top", "bottom", "top or bottom"))
            require(self.picked.most == 1 or send.to != "arsenal")
            self.sent, self.revealed = True, send.to == "banished"
            self.discarded = send.to == "discard" and self.picked.most == 1
        return v.Send(what, send.to)

    def condition(self, condition: v.Condition, played: bool) -> None:
        match condition:
            case v.Did():
                require(self.offered)
            case v.Rolled():
                require(self.rolled)
            case v.PaidWith():
                require(self.discarded)
            case v.PickedIs():
                require(self.revealed and self.picked and self.picked.most == 1)
            case v.PlayedFrom():
                require(played)
            case v.HitsInARow():
                require(self.event and self.event.what == "hits")
            case v.HitsThisTurn(_, None):
                require(self.bearer == "weapon")
            case v.HitsThisTurn(_, v.Kind(power=power)):
                require(not power)
            case v.Holds(zone, kind):
                require(not kind.attack)
                require(kind == v.ANY_CARD or zone not in ("hand", "deck", "arsenal"))
            case _ if isinstance(condition, _ABOUT_THIS_ATTACK):
                require(self.bearer in _ATTACKS and not self.activation)
                require(not self.event or self._about_attack())
        if self._mentions_this(condition):
            self.it = "this"

    # References

    def ref(self, ref: v.Ref | v.Target) -> v.Ref | v.Target:
        found = self.it if ref == "it" else ref
        if found is None:
            raise NotUnderstoodError
        require(found != "attack" or self._about_attack())
        if isinstance(found, v.Target) and found.place == "arena":
            require({"weapon", "equipment", "aura", "item"} & set(found.kind.words))
        self.it = found
        return found

    def who(self, who: v.Who) -> None:
        if who == "they":
            require(self.event and self.event.what in _ATTACK_EVENTS)

    def amount(self, amount: v.Amount) -> v.Amount:
        if isinstance(amount, int):
            return amount
        if amount.of == "that":
            require(self.that)
            return replace(amount, of=self.that)
        require(amount.of != "roll" or self.rolled)
        require(amount.of != "picked" or self.revealed)
        require(amount.of not in ("hand", "deck", "arsenal") or amount.kind == v.ANY_CARD)
        return amount

    def _about_attack(self) -> bool:
        """Whether the trigger's event is something that happens to an attack."""
        if self.event and self.event.what == "played":
            kinds = self.event.kinds
            return all(map(_is_attack, kinds)) if kinds else self.bearer == "attack"
        return bool(self.event and self.event.what in _ATTACK_EVENTS)

    def _played(self) -> bool:
        """Whether this runs as part of the card's own play, and so knows where it came from."""
        if self.event:
            return not self.event.kinds and self.event.what in (*_ATTACK_EVENTS, "played")
        return not self.activation

    @staticmethod
    def _mentions_this(condition: v.Condition | None) -> bool:
        return isinstance(condition, v.PlayedFrom | v.LinkNumber | v.HasCounters | v.DefendedBy)


def _quoted(ability: v.Static | v.Triggered) -> v.Static | v.Triggered:
    """Text that an effect gives to an attack."""
    scope = _Scope("attack")
    if isinstance(ability, v.Static):
        require(not any(isinstance(grant, v.Text) for grant in ability.grants))
        return scope.static(ability)
    require(ability.event.what in _ATTACK_EVENTS and not ability.once)
    return scope.triggered(ability)


def _is_one_deed(effects: Effects) -> bool:
    """Whether accepting the offer means that it was done, which "if you do" relies on."""
    match [each for each in effects if not isinstance(each, v.Pick)]:
        case [v.Send(_, to)]:
            return to != "arsenal"  # It may be full.
        case [v.PutCounters(_, _, amount)]:
            return isinstance(amount, int) and amount > 0  # There may be none to remove.
        case [v.Pay() | v.Reveal()]:
            return True
    return False


def _alike(old: v.Effect, new: v.Effect) -> bool:
    """Whether "instead" plainly swaps one amount for another."""
    match old, new:
        case v.Give(to, (v.Stat(name),), until), v.Give(same, (v.Stat(other),), as_long):
            return (to, name, until) == (same, other, as_long)
        case (v.Draw(), v.Draw()) | (v.Deal(), v.Deal()) | (v.Gain(), v.Gain()):
            return replace(old, amount=0) == replace(new, amount=0)
    return False
