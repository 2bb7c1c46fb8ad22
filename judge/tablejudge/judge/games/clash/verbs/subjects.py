"""What `set`, `judge set` and `see` can speak of, and how each is read and changed."""

import re
from dataclasses import dataclass

from msgspec.structs import replace

from tablejudge.judge.kernel.base import opponent
from tablejudge.judge.kernel.declaration import MAX_NUMBER, Declaration, number
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.names import fold, one_of
from tablejudge.judge.kernel.state import key
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.wording import OBJECTS

from .. import cite
from ..data.characters import HIGH, LOW, read_abilities, read_actions
from ..data.dice import read_dice, write_dice
from ..data.traits import MAX_AMOUNT
from ..rules import fight, momentum
from ..rules.fight import HP, MOMENTUM, STAMINA
from .activate import check_limit

TURN, ATTACKER, COMBO = "turn", "attacker", "combo"
MAX_HP, DICE = "max hp", "dice"
NUMBERS = (HP, STAMINA, MOMENTUM)
OF_THE_TABLE = (MOMENTUM, TURN, ATTACKER, COMBO)
_OF_A_SEAT = (
    *(HP, STAMINA, MAX_HP, DICE, fight.HALF),
    *("knows", "abilities", "active", "exhausted", "discombobulate"),
)
_SPELLINGS = {"health": HP, "actions": "knows", "die": DICE, "discombobulated": "discombobulate"}
_YES = {"": True, "yes": True, "no": False}


@dataclass(frozen=True)
class Statement:
    seat: str
    """Empty for something of the table's."""
    name: str
    text: str

    @property
    def subject(self) -> str:
        return key(self.seat, self.name)

    def say(self, t: Table, value: object) -> None:
        t.line.say(OBJECTS, f"{self.subject} {value}")


def read(t: Table, d: Declaration) -> Statement:
    head, _, rest = ", ".join(d.objects).partition(" ")
    if rest and fold(head) in OF_THE_TABLE:
        return Statement("", fold(head), rest)
    if not rest:
        raise UnreadableError(f"The form is `{d.verb} SEAT VALUE N` or `{d.verb} momentum N`.")
    seat = one_of(head, (*t.seats, *OF_THE_TABLE), "a seat")
    word, _, text = re.sub(r"(?i)^max(imum)? ", "max", rest).partition(" ")
    name = _SPELLINGS.get(fold(word)) or one_of(word, _OF_A_SEAT, "something that a seat has")
    return Statement(seat, name, text)


def amount(t: Table, said: Statement) -> int:
    """The number in a statement about hp, stamina or the die."""
    owes = said.name == STAMINA and t.setup.option("negative_stamina") == "keep"
    value = number(said.text, said.name, least=-MAX_NUMBER if owes else 0)
    said.say(t, value)
    if said.name == MOMENTUM and not 1 <= value <= momentum.faces(t):
        t.refuse(f"A d{momentum.faces(t)} cannot show {value}.", cite.MOMENTUM)
    return value


def apply(t: Table, said: Statement) -> None:
    """Carry out a statement about anything but hp, stamina or momentum, which each verb sets."""
    if said.seat:
        _about_a_seat(t, said)
    elif said.name == TURN:
        count, _, seat = said.text.partition(" ")
        if not seat:
            raise UnreadableError("The form is `set turn N SEAT`, where the seat is the attacker.")
        clash, seat = number(count, "The turn", least=1), t.seat(seat)
        said.say(t, f"{clash} {seat}")
        fight.change(t, clash=clash)
        if clash > 1:  # In the first clash nobody attacks yet.
            _set_attacker(t, seat)
    elif said.name == ATTACKER:
        said.say(t, t.seat(said.text))
        _set_attacker(t, t.seat(said.text))
    else:
        count, _, rest = said.text.partition(" ")
        count = {"open": "1", "none": "0"}.get(fold(count), count)
        length = number(count, "The actions in the combo", MAX_AMOUNT)
        bare = bool(rest and one_of(rest, ("unopened",), "a kind of combo"))
        said.say(t, f"{length}{' unopened' * bare}")
        fight.change(t, combo=length, opened=bool(length) and not bare)


def _set_attacker(t: Table, seat: str) -> None:
    fight.tell(t, ATTACKER)
    fight.change(t, attacker=seat)


def _about_a_seat(t: Table, said: Statement) -> None:
    seat, text = said.seat, said.text
    if said.name == MAX_HP:
        most = number(text, MAX_HP, least=1)
        said.say(t, most)
        fight.change_fighter(t, seat, max_hp=most)
    elif said.name == DICE:
        said.say(t, write_dice(read_dice(text)))
        fight.change_fighter(t, seat, dice=read_dice(text))
    elif said.name == fight.HALF:
        half = one_of(text, (HIGH, LOW), "a half of the die")
        said.say(t, half)
        fight.change(t, high=seat if half == HIGH else opponent(t, seat))
    elif said.name == "exhausted":
        exhausted = _YES[text and one_of(text, ("yes", "no"), "an answer")]
        said.say(t, "yes" if exhausted else "no")
        fight.change_fighter(t, seat, exhausted=exhausted)
    elif said.name == "discombobulate":
        extra = number(text, "The extra cost", MAX_AMOUNT)
        said.say(t, extra)
        fight.change_fighter(t, seat, discombobulated=extra)
    else:
        _train(t, said)


def _train(t: Table, said: Statement) -> None:
    """Known actions and abilities are added to. The active ones are replaced."""
    if not said.text:
        raise UnreadableError(f"`{said.name}` needs names after it, joined by `+`.")
    training, lead = fight.training(t, said.seat), f"{said.subject} "
    reader = read_actions if said.name == "knows" else read_abilities
    names = reader(said.text, fight.catalogue(t))
    first, *rest = names or ("none",)
    if said.name == "active":
        t.line.say(OBJECTS, lead + first, *rest)
        check_limit(t, names)
        fight.change_fighter(t, said.seat, active=names)
    else:
        t.line.confide(OBJECTS, lead + first, training.audience(), f"{lead}?")
        for name in rest:
            t.line.confide(OBJECTS, name, training.audience(), masked="")
    if said.name == "knows":
        t.put(replace(training, actions=tuple(dict.fromkeys(training.actions + names))))
    else:
        t.put(replace(training, abilities=tuple(dict.fromkeys(training.abilities + names))))
