"""Lines of Flesh and Blood in plain words."""

import re

from tablejudge.judge.kernel.aids.phrases import SUMMARY, Phrasebook
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import listing

from ..cards.card import Card, card_of
from ..model import queries
from ..model.instructions import QuestionKind
from ..model.match_records import Request
from . import stops

_ANSWERS = {
    QuestionKind.ARSENAL: ("Put {} in arsenal", "No arsenal"),
    QuestionKind.BOTTOM: ("{}", "None"),
    QuestionKind.TARGET: ("Target {}", "No target"),
}


def mode_text(card: Card, verb: str, mode: int) -> str:
    """The printed words of a mode, or of an activated ability, counted from 0."""
    rows = [each.replace("**", "").strip() for each in card.text.splitlines()]
    if verb == "use":
        texts = [each for each in rows if re.search(r"(Action|Instant|Reaction) -", each)]
    else:
        texts = [each.lstrip("-* ") for each in rows if each.startswith(("- ", "* "))]
        texts = texts or [each.name for each in card.sides.values()]
    return texts[mode] if mode < len(texts) else f"Mode {mode + 1}"


def _in_context(t: Table, said: Declaration) -> dict[str, str]:
    if said.verb == "choose" and (asked := queries.question(t)) and asked.kind in _ANSWERS:
        return {"": _ANSWERS[asked.kind][said.objects == ("none",)]}
    if said.verb == "present" and (left := [e for e in said.clause("without") if e != "none"]):
        return {SUMMARY: f"Without {listing(left, 'and')}"}
    if said.verb == "pass":
        return {"": stops.passing(t, said.actor)}
    if said.has("mode") and (found := t.state.definitions.get(said.objects[0].partition(" @")[0])):
        modes = (int(each) - 1 for each in said.clause("mode") if each.isdecimal())
        return {"mode": " and ".join(mode_text(card_of(found), said.verb, e) for e in modes)}
    return {}


PHRASES = Phrasebook(
    verbs={
        "defend": ("Defend with {}", "defended with {}"),
        "defend ": ("No block", "did not defend"),
        "defend N": ("Defend for {}", "defended for {}"),
        "attack": ("Attack for {}", "attacked for {}"),
        "react": ("React for {}", "reacted for {}"),
        "order": ("Resolve {} in that order", "ordered the triggers of {}"),
        "close": ("Close the combat chain", "closed the combat chain"),
        "present": ("Present this deck", "presented a deck"),
        "begin": ("Begin the next game", "began the next game"),
        "missed": ("Say that {} was missed", "missed the trigger of {}"),
        "consent": ("Allow it", "allowed the effect"),
        "object": ("Refuse it", "refused the effect"),
        "take": ("Take {} damage", "took {} damage"),
        "counter": ("Change counters: {}", "changed counters: {}"),
        "token": ("Create {}", "created {}"),
        "nothing": ("Let it do nothing", "had no effect to carry out"),
        "modify": ("Modify {}", "modified {}"),
        "card": ("Define {}", "defined {}"),
    },
    clauses={
        "pitch": "pitching {}",
        "target": "targeting {}",
        "mode": "with mode {}",
        "pay": "paying {}",
        "respond": "in response",
        "reveal": "revealing {}",
        "banish": "banishing {}",
        "destroy": "destroying {}",
        "boost": "boosting",
        "charge": "charging {}",
        "fuse": "fusing {}",
        "scrap": "scrapping {}",
        "tap": "tapping {}",
        "bottom": "putting {} on the bottom",
        "top": "putting {} on top",
        "arsenal": "putting {} in arsenal",
        "gains": "with {}",
        "equip": "equipping {}",
        "equip ?": "",
        "without ?": "",
        "without none": "",
    },
    fixes={
        "draw": ("{seat} makes a missed draw", "Make a missed draw"),
        "reveal": ("{seat} shows {}", "Show cards"),
        "turn": ("Turn {seat}'s {} over", "Turn a card over"),
        "counter": ("Correct the counters on {seat}'s {}", "Correct a card's counters"),
        "shuffle": ("Shuffle {seat}'s deck", "Shuffle a deck"),
        "rechoose": ("{seat} chooses again for {}", "Make a choice again"),
        "trigger": ("Put {seat}'s missed {} on the stack", "Put a missed trigger on the stack"),
        "lose": ("{seat} loses the game", "A player loses the game"),
        "standing": ("{seat} has the higher standing", "Name the higher standing"),
    },
    in_context=_in_context,
    asking="ask",
)


def request(asked: Request) -> str:
    """A manual effect that waits for consent. Its record holds only the line's public text."""
    head, *clauses = asked.text.replace(" + ", " and ").split("; ")
    _, verb, *objects = head.split(" ", 2)
    order = PHRASES.verbs.get(verb, (f"{verb} {{}}",))[0].replace("{}", "".join(objects)).strip()
    details = (re.sub("^source", "because of", each) for each in clauses)
    what = ", ".join([order[0].lower() + order[1:], *details])
    return f"{asked.seat} asks to {what}. That needs consent from {listing(asked.awaited, 'and')}."
