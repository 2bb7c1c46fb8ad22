"""Binding the pronouns of one ability, and refusing what the engine would not carry out.

The grammar composes freely, so it reads many things that the engine would ignore or get wrong.
Everything here errs towards NotUnderstoodError, which leaves the text manual.
"""

from collections.abc import Callable
from typing import Any

from msgspec.structs import asdict, replace

from .. import abilities as v
from .grammar.shared import (
    AN_OPPONENT,
    ONE_OPPONENT,
    Again,
    Instead,
    Modes,
    Otherwise,
    Quoted,
    SendTo,
    only,
)
from .parser import NotUnderstoodError, require
from .pronouns import References
from .validate import HIDDEN, Mention, can_take, role_of, role_of_subject

_WAYS = {"discard": "discarded", "destroy": "destroyed", "charge": "charged"}
_CHOOSE_OPPONENT = v.Pick(ONE_OPPONENT.group)
_FOR_EQUIPMENT = ("destroy", "banished", "soul", "defending", "equipped")
_CREATED = v.Selector()
_THAT_MANY = v.Variable("that")
_KEPT = ("arsenal", "arena", "equipped", "defending")
_WITH_AMOUNT = ("deals", "hits", "gained life", "lost life")
_WITH_OTHER_HERO = ("attacks", "hits", "deals", "defends", "defended", "won clash", "wagered")


class Scope(References):
    """Walks one ability's effects in order."""

    def events(self, events: tuple[v.EventPattern, ...]) -> tuple[v.EventPattern, ...]:
        """Enter a trigger: its subject, its other object and its hero can now be spoken of."""
        bound = tuple(self.node(replace(each, condition=None)) for each in events)
        event = events[-1]
        if event.own:
            roles = {role_of_subject(each, self.bearer.role) for each in events}
            self.mention("this", roles.pop() if len(roles) == 1 else "card")
        if event.other and "hero" not in event.other.kind.words:
            self.mention("other", "attack" if event.what == "defends" else "defender")
            self.mentions.insert(-2, self.mentions.pop())
        if event.subject:
            self.mention("about", role_of_subject(event, role_of(event.subject)))
        elif not event.own and event.what in ("attacks", "hits", "boosted", "fused", "wagered"):
            self.mention("about", "attack")
        if event.what in _WITH_OTHER_HERO or event.by != "you":
            self.they = "they"
        if all(each.what in _WITH_AMOUNT for each in events):
            self.known |= {"dealt", "that"}
        return tuple(
            replace(new, condition=self.node(old.condition))
            for old, new in zip(events, bound, strict=True)
        )

    # Effects

    def effects(self, effects: tuple[Any, ...]) -> v.Effects:
        bound: list[v.Effect] = []
        for effect in self._regrouped(effects):
            match effect:
                case Instead(condition, then):
                    require(bound)
                    condition = self.node(condition)
                    require(not any(v.within(condition, v.Next)))
                    old = bound.pop()
                    bound.append(v.If(condition, _in_place_of(old, self.effects(then)), (old,)))
                case Otherwise(then):
                    if not (bound and isinstance(last := bound[-1], v.If) and not last.otherwise):
                        raise NotUnderstoodError
                    bound[-1] = replace(last, otherwise=self.effects(then))
                case Again(times):
                    start = bound.index(v.NameCard()) + 1 if v.NameCard() in bound else 0
                    require(bound[start:])
                    bound[start:] = [v.Repeat(times + 1, tuple(bound[start:]))]
                case _:
                    self._add(bound, self.effect(effect))
        return tuple(bound)

    def _regrouped(self, effects: tuple[Any, ...]) -> list[Any]:
        """Put a sentence where it belongs when that is inside the one before."""
        grouped: list[Any] = []
        for effect in effects:
            last = grouped[-1] if grouped else None
            match last, effect:
                case v.DelayedTrigger(), v.If(v.Did() | v.Not(v.Did())) | Otherwise():
                    grouped[-1] = replace(last, effects=(*last.effects, effect))
                case v.Apply(grants=(v.Prevention() as shield,)), v.If(did, then) if did == v.Did():
                    grouped[-1] = replace(last, grants=(replace(shield, then=then),))
                case v.If(v.Is("it")), v.If(v.Is("it", kind), then) if self.pick:
                    grouped.append(v.If(v.Is("picked", kind), then))  # The same card again.
                case v.If(v.Did() as one), v.If(v.Not(other), then) if one == other:
                    grouped.append(Otherwise(then))
                case _, v.If(condition, (Again(1),)):
                    grouped.append(v.If(condition, tuple(grouped)))
                case v.Shuffle(), v.Send("it" | "the card", "top"):
                    grouped[-1:] = v.Shuffle(spare=True), effect
                case _:
                    grouped += _with_one_opponent(effect)
        return grouped

    def _add(self, bound: list[v.Effect], effect: v.Effect) -> None:
        """More about "your next attack" is part of what that attack gets."""
        last = bound[-1] if bound else None
        if isinstance(last, v.Pick) and isinstance(effect, v.PutCounters):
            require(effect.amount != _THAT_MANY)  # It would count the card just picked.
        if isinstance(last, v.Apply) and isinstance(waiting := last.to, v.Next):

            def itself(node: v.Node) -> v.Node:
                return replace(node, **{k: "this" for k, x in asdict(node).items() if x is waiting})

            match effect:
                case v.Apply(to, grants) if to is waiting:
                    bound[-1] = replace(last, grants=last.grants + grants)
                    return
                case v.If(condition, (v.Apply(to, grants),), ()) if to is waiting:
                    if condition != v.Did():  # "If you do" is then if it is played that way.
                        about = _mapped(condition, itself)
                        require(about != condition)
                        grants = (v.Text(v.Static("this", grants, about)),)
                    bound[-1] = replace(last, grants=last.grants + grants)
                    return
            require(getattr(effect, "condition", None) != v.Did())  # That is for when it is played.
        waiting_ones = [m.ref for m in self.mentions if isinstance(m.ref, v.Next)]
        earlier = v.walk(bound, v.Next)
        for each in v.walk(effect, v.Next):
            require(not any(each is old and old in waiting_ones for old in earlier))
        given_to = [each.to for each in v.within(effect, v.Apply)]
        require(all(each in given_to for each in v.within(effect, v.Next)))
        require(not any(v.within([each.grants for each in v.within(effect, v.Apply)], v.Next)))
        bound.append(effect)

    def effect(self, effect: Any) -> v.Effect:
        bound: v.Effect = self._effect(effect)
        if not isinstance(bound, v.If | v.GoAgain):
            is_theirs = self.actor or (isinstance(bound, v.As) and bound.who != "you")
            self.others_acted = None if isinstance(bound, v.Unless | v.Unknown) else is_theirs
        if isinstance(bound, v.Unknown | v.DelayedTrigger | v.Apply) and not any(
            v.within(bound, v.Next)
        ):
            self.known.discard("did")
        elif not isinstance(bound, v.If | v.GoAgain):
            self.known.add("did")
        return bound

    def _effect(self, effect: Any) -> Any:
        match effect:
            case v.Unknown():
                # Nobody knows what it did or spoke of, so no later word can refer back.
                self.mentions, self.they, self.pick = self.mentions[:1], None, None
                self.known &= {"pitched"}
                return effect
            case v.Apply():
                return self.give(effect)
            case v.Pick():
                return self.picking(effect)
            case v.Send():
                return self.send(effect)
            case v.If(condition, then):
                return self.branch(condition, then)
            case v.May(effects):
                require(not any(isinstance(each, v.Apply) for each in effects[:1]) or effects[1:])
                return v.May(self.payable(effects), self.node(effect.only_if))
            case v.As(who, effects):
                return v.As(*self.instructed(who, effects, self.effects))
            case v.Unless(effects, who, payment):
                before = self.mentions.copy()
                done = self.effects(effects)
                if any(each.what in ("this", "it") for each in v.within(effects, v.Send)):
                    self.mentions = [*before, Mention("this", self.bearer.role)]  # Not gone yet.
                return v.Unless(done, *self.instructed(who, payment, self.payable))
            case v.Either(_, options):
                return replace(effect, options=tuple(map(self.effects, options)))
            case Modes(options):
                words = tuple(str(n) for n in range(1, len(options) + 1))
                return self._effect(v.Either(words, options, modal=True))
            case v.Create() if effect.whose == AN_OPPONENT:
                effect = replace(effect, whose=ONE_OPPONENT)
            case v.Repeat(times, effects):
                return v.Repeat(self.node(times), self.effects(effects))
            case v.DelayedTrigger(events, effects):
                return self.later(effect, events, effects)
            case v.Pay():
                require("offer" in self.known)  # Only an offer or a cost can ask for a payment.
                self.known.add("that")
            case v.GoAgain():
                require(self.activation)
            case v.Reveal(look):
                require(self.pick)
                self.known |= {"pool", "looked" if look else "revealed"}
                self.seen = not look
                if self.pick and self.pick.how == "all" and self.pick.group.zones == ("hand",):
                    self.known.add("their hand")
            case v.PutCounters(on):
                on = self.ref(on, lambda m: m.role in ("permanent", "armed", "card", "attack"))
                require(on != "this" or self.bearer.role != "other" or self.bearer.waits)
                effect = replace(effect, on=on, amount=self.node(effect.amount))
                self.known |= {"that"} if effect.remove else set()
                return effect
            case v.Deal(amount, to):
                source = self._ref_of(effect, "source", effect.source)
                to = self.ref(to, lambda m: m.role in ("hero", "armed"))
                if isinstance(to, v.Target):
                    self.they = to if to.group.kind == v.HERO and to.most == 1 else "victim"
                dealt = v.Deal(self.node(amount), to, effect.arcane, source)
                self.known |= {"dealt", "victim"}
                return dealt
            case v.Become(what, "negated") if isinstance(what, v.Target):
                effect = replace(
                    effect, what=replace(what, group=replace(what.group, zones=("stack",)))
                )
            case v.Become(v.Target(group) as what, "marked") if group.kind.names:
                kind = replace(group.kind, any_of=(v.HERO,))  # Only a hero can be (CR 8.5.50).
                effect = replace(effect, what=replace(what, group=replace(group, kind=kind)))
            case v.Become("picked", "face up"):
                self.seen = True
                self.mention("picked", "card")
            case v.Become("this", "transcended" | "negated"):
                require(self.bearer.role == "other" or self.bearer.played)
        bound = self.node(effect)
        self._note(bound)
        return bound

    def _note(self, effect: v.Effect) -> None:
        match effect:
            case v.Roll():
                self.known.add("roll")
            case v.NameCard():
                self.known.add("named")
            case v.Clash():
                self.known |= {"winner", "revealed"}
                self.owner = "you"
                self.mention("picked", "seen")
                self.pick, self.seen = v.Pick(v.Selector(zones=("deck",)), how="top"), True
            case v.Create() | v.Transform():
                self.known.add("created")
                self.pick, self.seen = v.Pick(_CREATED), True
                self.mention("picked", "card")

    def payable(self, effects: v.Effects) -> v.Effects:
        require(not any(isinstance(each, v.Pay) for each in effects[1:]))
        self.known.add("offer")
        bound = self.effects(effects)
        self.known.discard("offer")
        return bound

    def instructed(
        self, who: v.Who, effects: v.Effects, bind: Callable[[v.Effects], v.Effects]
    ) -> tuple[v.Who, v.Effects]:
        who = self.who(ONE_OPPONENT if who == AN_OPPONENT else who)
        before, was_actor = self.they, self.actor
        self.they, self.actor = (before if who == "you" else "actor"), who != "you"
        bound = bind(effects)
        self.they, self.actor = before, was_actor
        return who, bound

    def branch(self, condition: v.Condition, then: v.Effects) -> v.Effect:
        secret = self.pick and not self.seen and _reads_picked(condition)
        if self.pick and self.pick.group == _CREATED:
            condition = v.rewritten(condition, _besides_the_token)
        match condition:
            case v.Compare(v.ThisWay() as counted) if _THAT_MANY in v.within(then, v.Variable):
                then = v.rewritten(then, lambda node: counted if node == _THAT_MANY else node)
        bound = self.node(condition)
        effects = self.effects(then)
        if secret and isinstance(offer := effects[0], v.May) and len(effects) == 1:
            return replace(offer, only_if=bound)
        return v.If(bound, effects)

    def later(
        self, effect: v.DelayedTrigger, events: tuple[v.EventPattern, ...], effects: v.Effects
    ) -> v.DelayedTrigger:
        require(self.they or not effect.until.startswith("their"))
        before = self.mentions.copy(), self.they, self.known.copy()
        self.known -= {"did", "that"}
        bound = replace(effect, events=self.events(events), effects=self.effects(effects))
        self.mentions, self.they, self.known = before
        return bound

    def picking(self, pick: v.Pick) -> v.Pick:
        group = pick.group
        if not group.zones and "pool" in self.known and group.whose == "anyone":
            group = replace(group, zones=("pool",))  # "Look at 4 cards and choose a card."
        group = self.node(group)
        own = group.whose == "actor" or (group.whose == "you" and not self.actor)
        if group.zones == ("hand",) and not own and pick.how == "choose":
            require("their hand" in self.known)
            group = v.Selector(group.kind, ("pool",))
        zones = set(group.zones)
        require("pool" not in zones or "pool" in self.known)
        require("deck" not in zones or pick.how == "top" or (pick.how == "search" and own))
        require(len(zones) < 2 or own or not zones & HIDDEN)
        require(pick.how not in ("random", "all") or group.kind == v.ANY_CARD or not zones & HIDDEN)
        require(pick.how != "random" or len(zones) == 1)
        require(group.whose != "anyone" or not zones & HIDDEN)
        require(zones or not group.kind.card or group.kind.states or group.whose != "anyone")
        bound = replace(pick, group=group, least=self.node(pick.least), most=self.node(pick.most))
        self.pick, self.seen = bound, self.seen if "pool" in zones else not zones & HIDDEN
        if "pool" not in zones:
            self.owner = "you" if own and not self.actor else group.whose
        self.known.add("that")
        self.mention("picked", "seen" if zones & {"hand", "deck", "pool"} else role_of(group))
        return bound

    def send(self, send: v.Send) -> v.Send:
        what = self.ref(send.what, lambda m: m.role not in ("spent", "next", "hero"))
        require(send.to != "defending" or what == "picked" or self.bearer.equipped)
        require(what != "rest" or "pool" in self.known)
        require(not isinstance(send, SendTo) or self._is_owner(send.whose, what))
        if what == "this":
            require(not self.bearer.equipped or send.to in _FOR_EQUIPMENT)
            require("hero" not in self.bearer.types)
        if what == "picked" and self.pick:
            require(send.to != "discard" or set(self.pick.group.zones) <= {"hand", "pool"})
        public = send.to in ("discard", "destroy", "charge", "soul", "pitch", "arena", "graveyard")
        if public or send.face == "up" or (send.to == "banished" and send.face != "down"):
            self.seen |= what == "picked"
            self.known.add(_WAYS.get(send.to, send.to))
        kept = send.to in _KEPT or (send.to == "banished" and self.plays_later)
        self.mentions = [each for each in self.mentions if each.ref != what]
        self.mention(what, "card" if kept else "spent" if public else "seen")
        fields = {name: getattr(send, name) for name in v.Send.__struct_fields__}
        return replace(v.Send(**fields), what=what)

    def _is_owner(self, said: v.Who, what: v.Ref) -> bool:
        """Whether the hero whose zone the text names is the one to whom the card belongs."""
        owner = self.owner if what in ("picked", "rest") else "you" if what == "this" else "anyone"
        owner = what.group.whose if isinstance(what, v.Target) else owner
        if said == "you":
            return owner in ("you", "anyone")
        return said in ("owner", "anyone") or owner not in ("you", "anyone")

    def give(self, give: v.Apply) -> v.Apply:
        def suits(mention: Mention) -> bool:
            return all(can_take(mention, grant, self.activation) for grant in give.grants)

        give = _aimed_at_a_defender(give)
        if give.to == "this" and "hero" in self.bearer.types:
            give = replace(give, to=v.Hero()) if isinstance(give.grants[0], v.Prevention) else give
        to: v.Recipient
        if isinstance(give.to, v.Next):
            to = self.node(give.to)
            self.mention(to, "next")
        else:
            to = self.ref(give.to, suits, waiting=True)
        mention = self.mentions[-1] if self.mentions[-1].ref == to else Mention(to, "hero")
        require(suits(mention))
        require(not isinstance(to, v.Selector) or to.zones in ((), ("anywhere",)))
        if (
            to == "picked"
            and self.pick
            and any(e.from_there for e in v.within(give.grants, v.MayPlay))
        ):
            require(self.seen or self.pick.group.whose == "you" or "pool" in self.pick.group.zones)
        if give.until.startswith("their"):
            require(self.they)
        until = give.until
        if isinstance(to, v.Next) and not isinstance(give.to, v.Next):
            until = ""  # It is merged with, or replaces, the effect that it speaks of.
        grants: list[v.Grant] = []
        for grant in give.grants:
            if isinstance(grant, Quoted):
                grants += self.quote(grant.abilities, mention.holder)
            elif isinstance(grant, v.Stat) and grant.amount == v.Number("about", "ward"):
                grants.append(only(isinstance(to, v.Selector), grant))
            elif isinstance(grant, v.Prevention):
                paid, then = self.payable(grant.costs), self.effects(grant.then)
                grants.append(
                    replace(self.node(replace(grant, costs=(), then=())), costs=paid, then=then)
                )
            else:
                grants.append(grant if isinstance(grant, v.Text) else self.node(grant))
        return v.Apply(to, tuple(grants), until)


def _with_one_opponent(effect: Any) -> tuple[Any, ...]:
    """An instruction about "an opposing hero" is about one, who is no target (CR 1.8.5c)."""
    match effect:
        case v.Deal(to=v.Hero(whose)) if whose == AN_OPPONENT:
            return _CHOOSE_OPPONENT, replace(effect, to="picked")
        case v.Pick(group, most=most) if group.whose == AN_OPPONENT and group.zones and most != 1:
            theirs = replace(group, whose=v.SeatOf("picked"))
            return _CHOOSE_OPPONENT, replace(effect, group=theirs)
    return (effect,)


def _mapped(root: Any, change: Callable[[Any], Any]) -> Any:
    """Like `rewritten`, but outermost first, so that `change` sees the very nodes."""
    if isinstance(root, tuple):
        return tuple(_mapped(each, change) for each in root)
    if not isinstance(root, v.Node):
        return root
    node = change(root)
    return replace(node, **{name: _mapped(x, change) for name, x in asdict(node).items()})


def _aimed_at_a_defender(give: v.Apply) -> v.Apply:
    """An attack action card that is targeted only to be given defense is one that defends."""
    to, names = give.to, {getattr(each, "name", "") for each in give.grants}
    if not isinstance(to, v.Target) or names != {"defense"} or to.group.kind.states:
        return give
    if "attack" not in to.group.kind.words:
        return give
    kind = replace(to.group.kind, states=("defending",))
    return replace(give, to=replace(to, group=replace(to.group, kind=kind)))


def _besides_the_token(node: v.Node) -> v.Node:
    """After "create a token", the "other" auras are those other than that token."""
    if not (isinstance(node, v.Count) and isinstance(node.group, v.Selector)):
        return node
    kind = node.group.kind
    states = tuple("not the chosen" if each == "other" else each for each in kind.states)
    return v.Count(replace(node.group, kind=replace(kind, states=states)))


def _reads_picked(condition: v.Condition) -> bool:
    return any(each.what == "it" for each in v.within(condition, v.Is))


def _in_place_of(old: v.Effect, new: v.Effects) -> v.Effects:
    """What "instead" makes of an effect. It must plainly swap one amount for another."""
    match old, new:
        case v.Apply(grants=(v.Prevention() as shield,)), (
            v.Apply(grants=(v.Prevention(amount),)),
        ):
            return (replace(old, grants=(replace(shield, amount=amount),)),)
        case v.Apply(to, (v.Stat(name),)), (v.Apply(same, (v.Stat(other), *_) as grants),):
            require((to, name) == (same, other))
            return (replace(old, grants=grants),)
        case v.Deal(), (v.Deal(amount, to, arcane),):
            same_hero = isinstance(to, v.Hero) and to.whose in (old.to, "victim")
            require((same_hero or to == old.to) and arcane == old.arcane)
            return (replace(old, amount=amount),)
        case v.Intimidate(), (v.Repeat(times, (v.Intimidate(),)),):
            return (v.Repeat(times, (old,)),)
        case ((v.Draw() | v.Gain() | v.Create() | v.Opt() | v.PutCounters()), (other,)):
            require(type(other) is type(old))
            require(replace(old, amount=0) == replace(other, amount=0))
            return new
    raise NotUnderstoodError
