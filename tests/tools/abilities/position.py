"""A position that suits a card, in one of many generated variations."""

import random

from msgspec.structs import replace

from tablejudge.judge.games.flesh_and_blood import abilities as v
from tablejudge.judge.games.flesh_and_blood.cards.card import COLOURS, card_of
from tablejudge.judge.games.flesh_and_blood.model import queries, records
from tablejudge.judge.kernel.facts import Defined
from tools.abilities import director, props, wishes
from tools.abilities.props import PLAIN
from tools.abilities.stage import Stage

_WANTS_DEFENDERS = {"Defenders", "defending", "defended", "dominate", "overpower", "most defenders"}


class Position(director.Director):
    """`printed` decides the position and the script. `definition` is that card, or a twin.

    Variation 0 suits the card best, in 1 it waits for the other's turn, 2 is bare, and the rest
    are random.
    """

    def __init__(self, printed, definition, variation):
        self.chance = chance = random.Random(variation)
        super().__init__(Stage(chance.random()), wishes.Wishes(card_of(printed).abilities, chance))
        self.definition, self.card = definition, card_of(printed)
        self.variation, self.has_entered = variation, False
        words = self.wished.words

        def either(first, usual=0.5):
            drawn = chance.random() < usual
            return (first, not first, drawn)[min(variation, 2)]

        def mostly():
            return (chance.random() < 0.8 or variation < 2) and variation != 2

        self.is_behind = either(True)
        self.is_defended = either(bool(words & _WANTS_DEFENDERS or self.wished.defenders))
        self.is_away = either(True)
        self.waits = either(False, 0.3) and variation != 2
        self.uses_on = ("AB", "AB", "AB", "", "B")[variation % 5]
        """Whose turns it is activated in."""
        self.is_left_alone = variation % 5 == 3
        self.blocks_for = 9 if variation % 4 == 3 else 1
        self.is_defended |= self.blocks_for > 1
        self.has_history = mostly()
        self.stocked = {zone: mostly() for zone in (*wishes.ZONES, "arena")}
        self.stocked["deck"] |= variation == 2
        self.is_pumped = mostly() and any(e.name == "power" for e in self.wished.of(v.Number))
        self.colour = COLOURS[(variation + 2) % 3]
        self.stage.declines = variation > 2 and not mostly()

    def set_up(self):
        stage, wished = self.stage, self.wished
        stage.arrange(lambda t: t.emit(Defined(self.definition)))
        words = {word for each in wished.heroes for word in each.words if self.has_history}
        # The heroes reward whatever the card gives or takes that does nothing by itself.
        kinds = [
            v.Filter((e.word,)) if e.how == "type" else v.Filter(colour="blue")
            for e in wished.of(v.Trait)
        ]
        kinds += [v.ANY_ATTACK] * ("abilities" in wished.words)
        abilities = tuple(
            v.Static(v.Selector(e, whose="you"), (v.Stat("power", 1),)) for e in kinds
        )
        hero = props.make(" ".join(sorted({"hero", *words})), abilities, life=40, intellect=4)
        for seat in "AB":
            stage.crown(seat, hero)
            stage.set(seat, life=200 - 50 * (self.is_behind == (seat == "A")))
        for name in [name for each in wished.heroes for name in each.names][:1]:
            stage.crown("B", props.real(name))
        for each in wished.of(v.Compare):
            if isinstance(each.amount, v.Life) and isinstance(each.bound.most, int):
                stage.set("A", life=each.bound.most)
        if "marked" in wished.words and self.has_history:
            stage.arrange(lambda t: t.put(records.Status(queries.hero(t, "B"), "marked")))
        self._fill_zones()
        self.stock((*wishes.ZONES, "arena"))

    def stock(self, zones):
        """Whatever the text counts, picks or targets there."""
        for group in self.wished.groups:
            if {*(group.zones or ("arena",))}.intersection(zones):
                self._stock(group)

    def _fill_zones(self):
        wished = self.wished
        loose = self.chance.sample(wished.loose, min(2, len(wished.loose)))
        kinds = [replace(each, colour=each.colour or self.colour) for each in loose or [PLAIN]]
        named = {zone for each in wished.groups for zone in each.zones}
        sizes = {"deck": 8, "hand": 2}
        sizes |= {z: 3 if z == "graveyard" else 1 for z in wishes.ZONES[2:] if z in named}
        picks_arsenal = any("arsenal" in each.group.zones for each in wished.of(v.Pick))
        for seat in "AB":
            cards = [props.fitting(each, "card", 7 if seat == "A" else 6) for each in kinds]
            cards = [e for e in cards if card_of(e).is_deck_card] or [props.fitting(PLAIN, "card")]
            for zone, size in sizes.items():
                if self.stocked[zone] and (zone != "arsenal" or seat == "B" or picks_arsenal):
                    for place in range(size):
                        self.stage.conjure(seat, zone, cards[place % len(cards)])

    def _stock(self, group):
        kind, zones = group.kind, [each for each in group.zones if each in wishes.ZONES]
        zone = zones[0] if zones else "arena"
        if not self.stocked[zone] or "hero" in kind.words:
            return
        if replace(kind, card=True) == v.ANY_CARD and zone in ("arsenal", "deck", "arena"):
            return
        kind = replace(kind, states=kind.states + ("from banished",) * (zone == "banished"))
        prop = props.fitting(kind, "card" if zones else "permanent")
        is_passing = wishes.is_attack(kind) or {"defending", "this", "ability"} & set(kind.states)
        if not zones and (group.zones or is_passing or not props.can_stand(prop)):
            return
        for seat in reversed(wishes.seats(group.whose)):
            if zone == "arsenal":
                self.stage.clear(seat, zone)
            for _ in range(1 if zone == "arsenal" else min(6, self.wished.enough(v.Count))):
                thing = self.stage.conjure(seat, zone, prop, self.dressed(kind, zone == "arena"))
                if "frozen" in kind.states:
                    self._freeze(thing)

    def _freeze(self, thing):
        frozen = records.ContinuousEffect(
            (v.Trait("frozen", "state"),), "the position", 0, "A", 99, on=thing
        )
        self.stage.arrange(lambda t: t.put(frozen))

    def refill(self):
        for seat in "AB":
            self.stage.set(seat, resources=12, chi=3 * ("chi" in self.wished.words))
        self.stage.set(self.stage.flow.seat, actions=12)

    def _own_counters(self):
        names = self.wished.counters(on_this=True) if self.has_history else []
        return v.Filter(counter=next(iter(names), "")), 3 if self.is_away else 1

    def enter_if_standing(self):
        """Put the card where it works, if that is not a matter of playing it."""
        stage, card = self.stage, self.card
        if self.has_entered or (card.timing and not card.is_equipped):
            return
        self.has_entered = True
        if "hero" in card.types:
            stage.crown("A", self.definition)
        elif "demi-hero" in card.types:
            stage.crown("A", self.definition)
            stage.arrange(lambda t: t.put(records.Face(queries.hero(t, "A"), "Bravo")))
        elif card.is_equipped or self._own_counters()[0].counter:
            stage.conjure("A", "arena", self.definition, *self._own_counters())
        elif not card.is_deck_card:
            self.bring_about(v.EventPattern("enters", own=True), self.definition)
        elif "mentor" in card.types:
            stage.clear("A", "arsenal")
            stage.conjure("A", "arsenal", self.definition)
            stage.first_of(stage.offered("A", "use", card.key))
        elif "resource" in card.types:
            self.bring_about(v.EventPattern("pitched", own=True), self.definition)
        else:
            self.has_entered = False

    def cover(self):
        """Put the card under an ally."""
        host = self.stage.conjure("A", "arena", props.fitting(v.Filter(("ally",)), "permanent"))
        thing = self.stage.conjure("A", "under", self.definition)
        self.stage.arrange(lambda t: t.put(records.Under(thing, host)))
        self.wished.followers.append((v.Filter(("ally",)), "A"))
        self.wished.defenders.append(PLAIN)

    def hold(self):
        """Give A the card, in a zone that its text speaks of. Returns that zone."""
        stage, words, zone = self.stage, self.wished.words, "hand"
        if self.is_away and {"from banished", "rune gate"} & words:
            zone = "banished"
        elif "arrow" in self.card.types:
            zone = "arsenal"
            self.arm("A")
        elif self.is_away and ("from arsenal" in words or {"PlayOnly", "from hand"} <= words):
            zone = "arsenal"
        if zone == "arsenal":
            stage.clear("A", zone)
        for _ in range((self.card.cost or 0) * ("rune gate" in words)):
            stage.conjure("A", "arena", props.real("Runechant"))
        stage.conjure("A", zone, self.definition, *self._own_counters() * (zone == "arsenal"))
        self.make_it_pitch()
        return zone

    def make_it_pitch(self):
        pitched = [each.kind for each in self.wished.of(v.ThisWay) if each.how == "pitched"]
        if pitched and self.has_history:
            self.stage.set("A", resources=0, chi=0)
            self.stage.clear("A", "hand", but=self.card.key)
            for kind in (*pitched, pitched[0]):
                self.stage.conjure("A", "hand", props.fitting(self.wished.flat(kind), "card"))
