"""`see link`: a number that the players announced for an attack, compared with the record's."""

from tablejudge.judge.kernel.base import implied
from tablejudge.judge.kernel.declaration import Declaration, number
from tablejudge.judge.kernel.errors import RefusedError, UnreadableError
from tablejudge.judge.kernel.facts import Origin
from tablejudge.judge.kernel.ids import NO_OBJECT
from tablejudge.judge.kernel.names import one_of
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.wording import OBJECTS

from .. import abilities as v
from ..model import defaults, queries
from ..model.instructions import QuestionKind
from ..model.records import Attack, AttackStatus, ContinuousEffect
from ..objects import amounts, characteristics, doubts
from .reading import passes

USAGE = "see link power|defense|damage N"


def _is_settled(attack: Attack) -> bool:
    return attack.damage is not None or attack.status is AttackStatus.CLOSED or attack.gone


def _recorded(t: Table, attack: Attack, name: str) -> int | None:
    """The record's power, defense or damage for an attack. None for damage not yet dealt."""
    if name == "damage":
        return attack.damage or 0 if _is_settled(attack) else None
    if _is_settled(attack):
        return characteristics.total(getattr(attack, name))
    working = characteristics.power if name == "power" else characteristics.defense
    return characteristics.total(working(t, attack))


def see(t: Table, d: Declaration) -> None:
    d.only("one number")
    _, name, text = d.words(USAGE, 3)
    name = one_of(name, ("power", "defense", "damage"), "something that a link has")
    seen, latest = number(text, f"The {name}"), t.latest(Attack)
    if latest is None:
        raise UnreadableError("There is no attack to see.")
    t.line.say(OBJECTS, f"link {name} {seen}")

    def recorded() -> int | None:
        return _recorded(t, queries.attack(t, latest.id), name)

    def arrived() -> bool:
        asked = queries.question(t)
        if name == "damage":
            return recorded() is not None and not asked
        return (
            recorded() == seen
            or passes.settled(t)
            or bool(asked and asked.kind is QuestionKind.DEFEND)
        )

    if implied(t):
        passes.pass_until(t, arrived)
    attack, found = queries.attack(t, latest.id), recorded()
    if found is None:
        t.refuse(f"{attack.context.name} has not dealt its damage yet.", "CR 7.5.2")
    t.because(f"the table shows the link's {name} at {seen}", origin=Origin.OBSERVED)
    if found != seen:
        _differ(t, attack, name, seen, found)


def _differ(t: Table, attack: Attack, name: str, seen: int, found: int) -> None:
    """Report that the table's number differs from the record's.

    Before the damage step the table's number is then taken, so that the damage follows from it.
    """
    message = f"The table shows the link's {name} at {seen}, but the record has {found}."
    defenders = [each.card for each in amounts.still_defending(t, attack)]
    of_power = doubts.on(t, attack, "power") if name != "defense" else []
    of_defense = [e for each in defenders if name != "power" for e in doubts.on(t, each, "defense")]
    if in_doubt := of_power + of_defense:
        t.warn(f"{message} {in_doubt[0].card}'s manual text may account for that.")
    else:
        rely_on_defaults(t, attack, name)
        t.contradiction(message)
    if t.setup.dealt:
        raise RefusedError
    bearer = attack.id if name == "power" else next(iter(defenders), NO_OBJECT)
    if bearer and not _is_settled(attack):
        change = v.Stat("power" if name == "power" else "defense", seen - found)
        effect = ContinuousEffect(
            (change,), "the table", t.entry, attack.seat, attack.turn, until="chain", on=bearer
        )
        t.put(effect)


def rely_on_defaults(t: Table, attack: Attack, name: str) -> None:
    """An attack's number rests on its turn's defaults. Only a defense rests on the defenders'."""
    worn = {defaults.counters_subject(each.card, "-1{d}") for each in attack.defenders}
    for relied in (each for each in t.all(defaults.Relied) if each.turn == attack.turn):
        for subject in relied.subjects:
            if not subject.startswith("-1{d}") or (subject in worn and name != "power"):
                t.rely_on(subject)
