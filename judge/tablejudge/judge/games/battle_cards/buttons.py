"""The game in a player's words, and the buttons with which a judge records a table."""

from tablejudge.judge.kernel.aids.phrases import Phrasebook
from tablejudge.judge.kernel.aids.suggestions import LastPlay, Move, Suggestions
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.table import Table

from .cards import SHIELD, SWORD, card_of, plain
from .rules import elimination
from .rules.records import Stage, Step, open_attack, turn
from .settings import USUAL_MAX_VALUE


def lists() -> dict[str, dict[str, str]]:
    """The cards that a deck can hold when the organiser gives no card list."""
    values = range(1, USUAL_MAX_VALUE + 1)
    return {kind: {plain(kind, n).key: "" for n in values} for kind in (SWORD, SHIELD)}


def _in_context(t: Table, said: Declaration) -> dict[str, str]:
    attack = open_attack(t)
    if said.verb != "pass" or not attack:
        return {}
    return {"": "Take the hit" if attack.stage is Stage.DEFENSE else "Let the effect go by"}


PHRASES = Phrasebook(
    verbs={
        "defend": ("Defend with {}", "defended with {}"),
        "special": ("Set {} aside", "set {} aside as the special action card"),
        "effect": ("It did nothing more", "carried out an effect"),
        "pickup": ("Pick up {}", "picked up {}"),
    },
    clauses={"from": "from the {}", "lose": "losing {}", "move": "moving {}"},
    in_context=_in_context,
)


class Buttons(Suggestions):
    def moves(self, t: Table, last: LastPlay | None) -> tuple[Move, ...]:
        now, attack = turn(t), open_attack(t)
        if t.over or now.step is Step.SET_UP:
            return ()

        def cards(kind: str, lead: str) -> tuple[Move, ...]:
            keys = (key for key, each in t.library.cards.items() if card_of(each).kind == kind)
            return tuple(Move(key, lead + key) for key in keys)

        if attack and attack.stage is Stage.DEFENSE:
            shields = cards(SHIELD, f"{attack.target} defend ")
            defend = Move(f"{attack.target} defends…", choices=shields, likely=True)
            return defend, Move("No Shield", f"{attack.target} pass", likely=True)
        attacks = (
            Move(f"Attack {e}…", choices=cards(SWORD, f"{now.seat} attack {e}; with "), likely=True)
            for e in elimination.playing(t)
            if e != now.seat
        )
        return (
            *attacks,
            Move("Discard, and end…", f"{now.seat} end; discard ", "number", row=1),
            Move("End the turn", f"{now.seat} end", row=1),
        )
