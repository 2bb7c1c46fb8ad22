"""A dealt table on which cards can be conjured, and whose seats take up whatever is offered."""

from collections import Counter
from functools import cache

from support import scenarios
from tablejudge.judge.games.flesh_and_blood import abilities as v
from tablejudge.judge.games.flesh_and_blood.cards.card import card_of
from tablejudge.judge.games.flesh_and_blood.model import queries, records
from tablejudge.judge.games.flesh_and_blood.model.instructions import QuestionKind
from tablejudge.judge.games.flesh_and_blood.model.records import Step
from tablejudge.judge.kernel import facts
from tablejudge.judge.kernel.declaration import Clause, Declaration
from tablejudge.judge.kernel.facts import EVERYONE
from tablejudge.judge.kernel.state import evolve

HEADER = """game: flesh-and-blood
cards: dealt
seed: 1
seat A: Bravo
seat B: Bravo
deck A: 4 Wounding Blow (blue)
deck B: 4 Wounding Blow (blue)
"""
MAX_LINES = 600
_DECLINING = (("no",), ("none",))
_NOTICED = ("cheered", "booed")
"""These change nothing on the table, and other cards ask about them."""


@cache
def _empty():
    match = scenarios.create(HEADER)
    scenarios.check(match, "set turn 5 A")
    state = match.timeline.state.copy()
    for thing in [each for each in state.things.values() if not each.zone.endswith("hero")]:
        evolve(state, facts.Removed(thing.id))
    return match.referee, state


def other(seat):
    return "B" if seat == "A" else "A"


class Stage:
    def __init__(self, salt):
        self.referee, state = _empty()
        self._state, self._is_arranged = state.copy(), False
        self.salt = salt
        """It settles every choice, so a twin that is asked one question fewer goes on the same."""
        self.t = self.referee.table(self.state)
        self.seen = []
        """What was shown, accepted or refused since the last picture."""
        self.lines = []
        self.declines = False

    # Arranging

    def arrange(self, change):
        """Changes pile up on one table, and are folded in when a line is next judged."""
        self._is_arranged = True
        return change(self.t)

    @property
    def state(self):
        if self._is_arranged:
            self._is_arranged = False
            self._apply(self.t.steps())
        return self._state

    def _apply(self, steps):
        for fact in (fact for step in steps for fact in step.facts):
            evolve(self._state, fact)
            if isinstance(fact, facts.Shown) and fact.thing in self._state.things:
                self.seen.append((self._state.things[fact.thing].card, fact.audience))
            elif isinstance(fact, facts.Chanced):
                self.seen.append(fact.purpose)
        self.t = self.referee.table(self.state)

    def conjure(self, seat, zone, definition, kind=None, counters=2):
        zone = records.INVENTORY if zone == "inventory" else zone

        def create(t):
            if definition.key not in t.state.definitions:
                t.emit(facts.Defined(definition, homemade=True))
            thing = t.create(seat, zone, definition)
            states = kind.states if kind else ()
            if zone == "deck":
                t.move(thing, zone, top=True)
            elif "face up" in states:
                t.move(thing, zone, audience=EVERYONE)
            elif zone == "arena" and "cloaked" in card_of(t.definition(thing)).keywords:
                t.move(thing, zone, audience=(seat,))
            for name in {"tapped", "sharpened"}.intersection(states):
                t.put(records.Status(thing, name))
            held = {kind.counter: counters} if kind and kind.counter else {}
            if zone == "arena":
                given = v.within(card_of(definition).abilities, v.EntersWith)
                held |= {e.counter: e.amount for e in given if isinstance(e.amount, int)}
            for name, count in held.items():
                t.put(records.Counters(thing, name, count))
            return thing

        return self.arrange(create)

    def crown(self, seat, definition):
        def change(t):
            t.emit(facts.Identified(queries.hero(t, seat), t.pin(definition)))

        self.arrange(change)

    def set(self, seat, **values):
        self.arrange(lambda t: [t.set_value(seat, name, n) for name, n in values.items()])

    def clear(self, seat, zone, but=""):
        things = [each for each in self.t.zone(seat, zone) if self.t.thing(each).card != but]
        self.arrange(lambda t: [t.remove(each) for each in things])

    # Playing

    @property
    def flow(self):
        return queries.flow(self.t)

    def say(self, line):
        """Returns the reason, if the line is refused."""
        decision = self.referee.decide(self.state, line, len(self.lines) + 3, line.actor)
        if decision.error:
            raise decision.error
        self.lines.append((line, decision.verdict.findings))
        if not decision.applied:
            return decision.verdict.findings[0].message
        self._apply(decision.steps)
        return ""

    def offered(self, seat, verb, key=""):
        lines = self.referee.game.options(self.referee.table(self.state), seat).lines
        return [
            each
            for each in lines
            if not verb or (each.verb == verb and each.objects[0].partition(" @")[0] == key)
        ]

    def first_of(self, lines):
        """Takes a line that does much, such as paying an optional cost. Whether there was one."""
        salt = self.salt

        def eagerness(line):
            size = len(line.objects) + sum(1 + bool(each.objects) for each in line.clauses)
            is_no = line.objects in _DECLINING
            return is_no == self.declines, size * (salt < 0.7), _scrambled(line, salt)

        return any(not self.say(each) for each in sorted(lines, key=eagerness, reverse=True)[:12])

    def play(self, seat, definition, zone="hand", *clauses):
        origin = (Clause("from", (zone,)),) if zone != "hand" else ()
        return self.say(Declaration(seat, "play", (definition.key,), (*origin, *clauses)))

    def run(self, until, defend=None, showing=""):
        """Pass and answer until something holds. `defend` declares the defenders."""
        for _ in range(MAX_LINES):
            asked = queries.question(self.t)
            if self.state.winner or (not asked and until()):
                return
            seat = asked.seat if asked else self.flow.priority
            if asked and asked.kind is QuestionKind.DEFEND:
                if not (defend and defend(seat)):
                    self._any_defense(seat)
            elif asked and asked.kind is QuestionKind.ARSENAL:
                if not (showing and self._heave(seat, showing)):
                    assert not self.say(Declaration(seat, "choose", ("none",)))
            elif asked:
                assert self.first_of(self.offered(seat, "")), f"{seat} is stuck at {asked.text}"
            else:
                refused = self.say(Declaration(seat, "pass"))
                assert not refused, refused
        raise AssertionError("the passing never ends")

    def _heave(self, seat, key):
        self.set(seat, resources=12)
        return self.first_of(self.offered(seat, "use", key))

    def _any_defense(self, seat):
        if self.say(Declaration(seat, "defend")):
            assert self.first_of(self.offered(seat, "")), f"{seat} can declare no defenders"

    def is_quiet(self):
        return not queries.stack(self.t)

    def settle(self):
        self.run(self.is_quiet)

    def reach(self, *steps, defend=None):
        """Go on to one of these steps, or else to where the turn player may act."""
        ends = (*steps, Step.ACTION, Step.RESOLUTION)
        self.run(lambda: self.is_quiet() and self.flow.step in ends, defend)

    def priority(self, seat):
        if self.flow.priority == other(seat) and not self.flow.passes:
            self.say(Declaration(other(seat), "pass"))
        return self.flow.priority == seat

    def close(self):
        self.run(lambda: self.is_quiet() and self.flow.step is Step.ACTION)

    def next_turn(self, showing=""):
        """`showing` is a card in hand that has a use at the end of the turn."""
        turn = self.flow.turn

        def has_begun():
            return self.flow.turn > turn and self.is_quiet() and self.flow.step is Step.ACTION

        self.run(has_begun, showing=showing)

    # Looking

    def picture(self):
        """What players could point to. Effects that are merely waiting are not in it."""
        things, t = self.state.things, self.t

        def name(thing):
            return (things[thing].card, things[thing].zone) if thing in things else ""

        seen, self.seen = self.seen, []
        return (
            {
                zone: [(things[each].card, things[each].audience) for each in held]
                for zone, held in self.state.zones.items()
                if held
            },
            {name: amount for name, amount in self.state.values.items() if amount},
            Counter((name(e.card), e.name, e.count) for e in t.all(records.Counters) if e.count),
            Counter(
                (name(each.card), each.name, each.count)
                for each in t.all(records.Status)
                if each.name != "counted"
            ),
            [
                (sum(p.amount for p in e.power), sum(p.amount for p in e.defense), e.damage)
                for e in t.all(records.Attack)
            ],
            [(each.what, each.seat) for each in t.all(records.PastEvent) if each.what in _NOTICED],
            seen,
        )


def _scrambled(line, salt):
    return sum(repr(line).encode()) * salt * 1000 % 1
