"""Making an event happen, by real plays of props."""

from msgspec.structs import replace

from tablejudge.judge.games.flesh_and_blood import abilities as v
from tablejudge.judge.games.flesh_and_blood.cards.card import card_of
from tablejudge.judge.kernel.declaration import Clause, Declaration
from tools.abilities import props, wishes
from tools.abilities.stage import other

BY_ATTACKING = ("attacks", "hits", "defended", "link resolves", "chain closes", "gains go again")
_SENT = {
    "pitched": ("hand", "pitch"),
    "discarded": ("hand", "discard"),
    "banished": ("graveyard", "banished"),
    "charged": ("hand", "charge"),
    "destroyed": ("arena", "destroy"),
    "leaves": ("arena", "destroy"),
    "enters": ("hand", "arena"),
}
_PAID = {"boosted": "boost", "scrapped": "scrap", "beat chest": "beat chest", "fused": "fusion"}
_ELEMENTS = ("earth", "ice", "lightning")
_EFFECTS = {
    "drew": v.Draw(1),
    "gained life": v.Gain("life", 2),
    "lost life": v.Gain("life", 1, lose=True),
    "intimidated": v.Intimidate("opponents"),
    "rolled": v.Repeat(12, (v.Roll(6),)),
}


class Director:
    blocks_for = 1

    def __init__(self, stage, wished):
        self.stage, self.wished = stage, wished

    def cast(self, seat, *effects):
        """Play an instant that does this, and let it resolve."""
        stage = self.stage
        if stage.priority(seat):
            stage.conjure(seat, "hand", spell := props.doing(*effects))
            stage.play(seat, spell)
            stage.settle()

    def dressed(self, kind, is_in_play=True):
        """With the counters and the state that the text wants other permanents to have."""
        counter = kind.counter or next(iter(self.wished.counters(on_this=False)), "")
        counter = counter or "suspense" * (kind.keyword == "suspense")
        states = ("sharpened",) * ("sharpened" in self.wished.words)
        return replace(kind, counter=counter, states=kind.states + states) if is_in_play else kind

    def launch(self, seat, definition, kind=None):
        """Play a card, or use a weapon or ally. It is left on the stack."""
        stage, card = self.stage, card_of(definition)
        if not stage.priority(seat):
            return False
        if card.activations and (card.is_equipped or props.is_weapon(definition)):
            if stage.first_of(stage.offered(seat, "use", definition.key)):
                return True
            stage.conjure(seat, "arena", definition, self.dressed(kind or v.Filter()))
            return stage.first_of(stage.offered(seat, "use", definition.key))
        states = kind.states if kind else ()
        zone = "arsenal" if "arrow" in card.types or "from arsenal" in states else "hand"
        if zone == "arsenal":
            stage.clear(seat, "arsenal")
        if "arrow" in card.types:
            self.arm(seat)
        if card.is_deck_card:
            stage.conjure(seat, zone, definition, kind)
        if not any(
            isinstance(each, v.Keyword) and each.word in _PAID.values() for each in card.abilities
        ):
            return not stage.play(seat, definition, zone)
        return stage.first_of(stage.offered(seat, "play", definition.key))

    def arm(self, seat):
        cards = (card_of(self.stage.t.definition(e)) for e in self.stage.t.zone(seat, "arena"))
        if not any("bow" in each.types for each in cards):
            self.stage.conjure(seat, "arena", props.make("Ranger Weapon Bow"))

    def defend(self, seat, kinds, cards=(), clauses=()):
        """One attempt with everything, and if that is refused, one with each card alone."""
        stage = self.stage
        for kind in kinds:
            cards += (props.fitting(kind, "defender", defense=self.blocks_for),)
            stage.conjure(seat, "arena" if card_of(cards[-1]).is_equipped else "hand", cards[-1])
        keys = tuple(each.key for each in cards)
        for chosen in dict.fromkeys((keys, *((key,) for key in keys))):
            refused = stage.say(Declaration(seat, "defend", chosen, clauses))
            stage.seen.append(bool(refused))
            if not refused:
                return True
        return False

    def attack(self, seat, kind, defenders=(), at=""):
        stage, prop = self.stage, props.fitting(kind, "attack")
        if stage.flow.seat != seat:
            return
        if at:
            stage.conjure(seat, "hand", prop)
            stage.play(seat, prop, "hand", Clause("target", (at,)))
        else:
            self.launch(seat, prop, kind)
        stage.reach(defend=lambda other: defenders and self.defend(other, defenders))

    def bring_about(self, event, own):
        """`own` is the card under test."""
        stage, what = self.stage, event.what
        is_anyones = event.by == "anyone" and what in ("played", "activated")
        seat = stage.flow.seat if is_anyones else wishes.seats(event.by)[0]
        if what == "put" and event.other:
            seat = wishes.seats(event.other.whose)[0]
        elif what in ("deals", "hits") and event.other and event.other.whose == "you":
            seat = "B"
        kind = self.wished.flat(event.subject.kind) if event.subject else v.Filter()
        owner = wishes.seats(event.subject.whose if event.subject else "anyone")
        owner = seat if seat in owner else owner
        in_play = what in ("destroyed", "leaves", "enters", "created", "activated")
        if what == "played" and stage.flow.seat != seat and not kind.words:
            kind = replace(kind, words=("instant",))
        subject = own if event.own else props.fitting(kind, "permanent" if in_play else "card")
        by_attack = what in BY_ATTACKING or (what == "deals" and "arcane" not in event.tags)
        if what == "state":
            mine = v.Selector(v.Filter(names=(own.name,)), whose="you")
            spent = (each.counter for each in v.within(event.condition, v.CountersOn))
            self.cast("A", *(v.PutCounters(mine, each, None, remove=True) for each in spent))
        elif event.own and event.other and "ally" in event.other.kind.words:
            stage.conjure("B", "arena", ally := props.make("Generic Action Ally", life=30))
            stage.conjure("A", "hand", own)
            stage.play("A", own, "hand", Clause("target", (ally.key,)))
            stage.reach()
        elif by_attack and stage.flow.seat == seat and not event.own:
            gains = (v.Apply(v.Next(v.ANY_ATTACK), (v.Keyword("go again"),)),)
            if what == "gains go again":
                self.cast(seat, *gains)
            self.attack(seat, kind, self.wished.defenders if what == "defended" else ())
        elif what == "deals" and not event.own:
            self.cast(seat, v.Deal(2, v.Hero("opponents"), "arcane" in event.tags))
        elif what in ("played", "activated") and not event.own:
            self._play(seat, subject, kind, what)
        elif what in _PAID or "boosting" in event.tags:
            self._pay(seat, event, subject)
        elif what in _SENT or what in ("put", "turned up"):
            self._move(seat, owner, event, subject)
        elif what == "created":
            stage.conjure(seat, "graveyard", subject)
            self.cast(seat, v.Create(subject.name if kind.names else "Might"))
        elif what == "won clash":
            stage.conjure(seat, "deck", subject)
            stage.conjure(other(seat), "deck", props.make("Generic Resource"))
            self.cast(seat, v.Clash("opponents"))
        elif what in _EFFECTS:
            self.cast(seat, _EFFECTS[what])
        elif what not in (*v.TURN_EVENTS, *BY_ATTACKING, "defends") and not event.own:
            self.cast(seat, v.Note(what, "attack" if event.subject else None))

    def _play(self, seat, subject, kind, what):
        card = card_of(subject)
        if what == "activated" and not card.activations:
            timing = card.timing if "reaction" in (card.timing or "") else "instant"
            use = v.Activated(timing, (v.Pay(0),), (v.Gain("life", 1),))
            subject = props.make(
                " ".join(("weapon", *kind.words[-1:] * (timing == "instant"))), (use,)
            )
        elif what == "activated" and not (card.is_equipped or props.is_weapon(subject)):
            self.stage.conjure(seat, "arena", subject)
            self.stage.first_of(self.stage.offered(seat, "use", subject.key))
            return self.stage.settle()
        if card.timing == "action" and not card.is_attack and what == "played":
            self.stage.close()
        if self.launch(seat, subject, kind):
            attacks = card.is_attack or props.is_weapon(subject)
            return self.stage.reach() if attacks else self.stage.settle()
        return None

    def _pay(self, seat, event, subject):
        stage = self.stage
        word = _PAID.get(event.what, "boost")
        top = subject if event.what == "banished" else props.make("Mechanologist Action")
        stage.conjure(seat, "deck", top)
        stage.conjure(seat, "hand", props.make(f"{' '.join(_ELEMENTS)} Action", power=6))
        stage.conjure(seat, "graveyard", props.make("Generic Action Item"))
        of = tuple(each for each in _ELEMENTS if each in event.tags) or ("earth",)
        keyword = v.Keyword(word, 1, of) if word == "fusion" else v.Keyword(word)
        attack = props.make("Mechanologist Action Attack", (keyword,), cost=0, power=4)
        if stage.flow.seat == seat and self.launch(seat, attack):
            stage.reach()

    def _move(self, seat, owner, event, subject):
        stage, tags = self.stage, event.tags
        zone, to = _SENT.get(event.what) or (
            "hand",
            next((e for e in tags if e in wishes.ZONES), "banished"),
        )
        zone = next((e.removeprefix("from ") for e in tags if e.startswith("from ")), zone)
        if to == "arsenal":
            stage.clear(owner, "arsenal")
        if event.what == "turned up":
            zone = "arsenal"
        if zone == "arena" and not props.can_stand(subject):
            return
        if "random" in tags:
            stage.clear(owner, zone)
        if zone != "arena" or not any(
            stage.t.thing(e).card == subject.key for e in stage.t.zone(owner, zone)
        ):
            stage.conjure(owner, zone, subject)
        where = v.Selector(
            v.Filter(names=(subject.name,)),
            () if zone == "arena" else (zone,),
            "you" if owner == seat else "opponents",
        )
        pick = (
            v.Pick(replace(where, kind=v.ANY_CARD), how="random")
            if "random" in tags
            else v.Pick(where, 1, 1, "top" if zone == "deck" else "all")
        )
        change = v.Send("picked", to, "up" * (to == "arsenal"))
        effects = (pick, v.Become("picked", "face up") if event.what == "turned up" else change)
        if "by action" in tags:
            stage.close()
            self.launch(seat, props.make("Generic Action", (v.OnResolve(effects),), cost=0))
            stage.settle()
        else:
            self.cast(seat, *effects)
