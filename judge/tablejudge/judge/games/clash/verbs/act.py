"""`act`: committing an action in secret, and revealing both once they are in."""

import re

from tablejudge.judge.kernel.base import opponent
from tablejudge.judge.kernel.declaration import Declaration, number
from tablejudge.judge.kernel.entry import Policy
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import EVERYONE, Origin
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import listing
from tablejudge.judge.kernel.wording import OBJECTS

from .. import cite
from ..data.abilities import DECLARED, Ability, Form
from ..data.catalogue import read_name
from ..data.traits import MAX_AMOUNT
from ..rules import fight, legality, reveal
from ..rules.records import Boost, Choice, Commitment, Revealed

WITH = "with"


def act(t: Table, d: Declaration) -> None:
    seat, choice = d.actor, _read_choice(t, d)
    reveal.refuse_while_waiting(t)
    if unrolled := [each for each in t.seats if fight.fighter(t, each).must_roll]:
        message = f"{listing(unrolled, 'and')} must first `roll` for starting stamina."
        t.refuse(message, cite.decision(2))
    second = opponent(t, seat) in fight.now(t).committed
    # One mask stands for the whole choice, so that not even the use of an ability shows.
    audience = EVERYONE if second else (seat,)
    t.line.confide(OBJECTS, choice.action, audience)
    for boost in choice.boosts:
        t.line.confide(OBJECTS, boost.words, audience, masked="")

    faults = legality.faults(t, seat, choice)
    if second or t.setup.policy is Policy.ENFORCE:
        # Either both actions are face up now, or the line is refused and only its sender is told.
        for fault in faults:
            t.illegal(*fault)
    elif faults:
        message = f"{seat}'s commitment breaks a rule. The reveal will say which."
        t.illegal(message, cite.COMBAT, (seat,))

    again = seat in fight.now(t).committed
    t.because(f"{seat} committed{' again' * again}", cite.COMBAT, Origin.DECLARED)
    t.drop(*(each for each in t.all(Commitment) if each.seat == seat))
    if second:
        _reveal(t, seat, choice)
    else:
        t.put(Commitment(seat, choice))
        fight.change(t, committed=(seat,))


def _reveal(t: Table, seat: str, choice: Choice) -> None:
    t.withhold()
    (first,) = t.all(Commitment)
    for fault in legality.faults(t, first.seat, first.choice):
        # This line is not to blame for it.
        t.warn(f"{first.seat}'s commitment was illegal: {fault.message}", fault.rule)
    t.drop(first)
    fight.change(t, committed=())
    t.put(Revealed(first.seat, first.choice))
    t.put(Revealed(seat, choice))
    shown = [f"{side.seat}'s {' with '.join(side.choice.words)}" for side in fight.revealed(t)]
    t.because(f"clash {fight.now(t).clash}: {' met '.join(shown)}", cite.COMBAT)
    reveal.go_on(t)


def _read_choice(t: Table, d: Declaration) -> Choice:
    if not d.objects:
        raise UnreadableError(f"Name the action, as in `{d.actor} act ACTION`.")
    action = fight.catalogue(t).action(d.objects[0], fight.training(t, d.actor).actions)
    texts = list(d.objects[1:])
    for clause in d.clauses:
        lead = "" if clause.name == WITH else f"{clause.name} "
        texts += [lead + each for each in clause.objects or ("",)]
    boosts = sorted((_read_boost(t, text) for text in texts), key=lambda each: each.ability)
    if len({boost.ability for boost in boosts}) < len(boosts):
        raise UnreadableError("An ability is used once with an action.")
    return Choice(action.name, tuple(boosts))


def _read_boost(t: Table, text: str) -> Boost:
    """`ABILITY N` or `ABILITY TRAIT`. The longest beginning that names an ability is the name."""
    offered = {n: each for n, each in fight.catalogue(t).abilities.items() if each.form in DECLARED}
    words = text.split()
    for cut in range(len(words) - 1, 0, -1):
        typed = fold(" ".join(words[:cut]))
        if typed and any(fold(name).startswith(typed) for name in offered):
            ability = offered[read_name(" ".join(words[:cut]), offered, "ability")]
            return _boost(ability, " ".join(words[cut:]))
    forms = [
        f"`{name} {'N' if each.form is Form.PAY_IN_HP else 'TRAIT'}`"
        for name, each in offered.items()
    ]
    advice = f"Use {listing(forms)}." if forms else "This match has none."
    raise UnreadableError(f'"{text.strip()}" is not a use of an ability with an action. {advice}')


def _boost(ability: Ability, text: str) -> Boost:
    if ability.form is Form.PAY_IN_HP:
        return Boost(ability.name, number(text, "The stamina paid in hp", MAX_AMOUNT, 1))
    for trait in ability.traits:
        typed = fold(re.sub(rf" {trait.amount}$", "", text))
        if typed == fold(trait.name):
            return Boost(ability.name, trait=trait.name)
    offered = listing([str(trait) for trait in ability.traits])
    raise UnreadableError(f'{ability.name} adds {offered}, not "{text}".')
