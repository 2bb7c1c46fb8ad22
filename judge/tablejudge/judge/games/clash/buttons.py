"""A fight in a player's words, and the buttons with which a judge records one."""

from collections.abc import Iterator

from tablejudge.judge.kernel.aids.phrases import SUMMARY, Phrasebook
from tablejudge.judge.kernel.aids.suggestions import LastPlay, Move, Suggestions
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.table import Table

from .data import catalogue
from .rules import advantage, fight, momentum, reveal
from .rules.records import Training


def lists() -> dict[str, dict[str, str]]:
    """The preset's actions that must be learned, and its abilities, each with what it does."""
    basic = catalogue.of(tuple(catalogue.preset())).basic
    texts = [(each, dict(each.traits)["text"]) for each in catalogue.preset()]
    return {
        catalogue.ACTIONS: {
            each.name: "Known by name only" if text == "?" else text
            for each, text in texts
            if not each.variant and each.name not in basic
        },
        catalogue.ABILITIES: {each.name: text for each, text in texts if each.variant},
    }


def _in_context(t: Table, said: Declaration) -> dict[str, str]:
    if said.verb == "choose" and said.objects in (("high",), ("low",)):
        faces = momentum.faces(t)
        least = faces // 2 + 1 if said.objects == ("high",) else 1
        return {SUMMARY: f"You lead on {least}-{least + faces // 2 - 1}"}
    named = (e for e in t.state.definitions.values() if e.name in said.objects[:1])
    text = next((dict(each.traits)["text"] for each in named), "")
    return {SUMMARY: text.removeprefix("Basic, ").replace("?", "Known by name only")}


PHRASES = Phrasebook(
    verbs={
        "act": ("{}", "committed to {}"),
        "act ?": ("", "committed to an action"),
        "stop": ("End the combo", "ended the combo"),
        "choose high": ("Take the high half", "took the high half of the die"),
        "choose low": ("Take the low half", "took the low half of the die"),
        "coin": ("The coin shows {}", "saw the coin show {}"),
        "activate none": ("Use no ability", "set every ability aside"),
    },
    in_context=_in_context,
)


class Buttons(Suggestions):
    def moves(self, t: Table, last: LastPlay | None) -> tuple[Move, ...]:
        if t.over:
            return ()
        if wait := reveal.awaited(t):
            sides = advantage.COIN if wait.need is reveal.Need.COIN else ()
            return tuple(Move(each.title(), f"coin {each}", likely=True) for each in sides)
        return tuple(_acts(t))


def _acts(t: Table) -> Iterator[Move]:
    now = fight.now(t)
    known = {each.seat: each.actions for each in t.all(Training)}
    for seat in t.seats:
        names = known.get(seat, fight.catalogue(t).actions)  # A private sheet may have any.
        choices = tuple(Move(name, f"{seat} act {name}") for name in names)
        yield Move(f"{seat}'s action", choices=choices, likely=seat not in now.committed)
    if now.combo:
        yield Move("End the combo", f"{now.attacker} stop")
