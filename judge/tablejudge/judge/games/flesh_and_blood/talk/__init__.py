"""Flesh and Blood as it is spoken. `phrases.grammar` has the words, and the rest their sense."""

from importlib.resources import files

from tablejudge.judge.talk.passage import Framing
from tablejudge.judge.talk.reader import Talk

from . import (
    blocking,
    combat,
    corrections,
    effects,
    framing,
    life_totals,
    moments,
    naming,
    passing,
    playing,
    position,
    questions,
    retelling,
    spoken_names,
    staging,
    suspicions,
    upshot,
)

TALK = Talk(
    (files(__package__) / "phrases.grammar").read_text("utf-8"),
    blocking.MEANINGS
    | combat.MEANINGS
    | effects.MEANINGS
    | life_totals.MEANINGS
    | naming.MEANINGS
    | passing.MEANINGS
    | position.MEANINGS
    | {"ask": questions.ask, "series": playing.series},
    cards=spoken_names.indexes,
    is_likely=spoken_names.is_likely,
    echoes=retelling.echoes,
    suspicions=suspicions.suspicions,
    text_of=retelling.text_of,
    seat_names=spoken_names.seat_names,
    pronoun=spoken_names.pronoun,
    likely_speaker=moments.likely_speaker,
    too_early=moments.too_early,
    changes=corrections.changes,
    framing=Framing(framing.opening, framing.closes_at, framing.closing),
    stagings=staging.stagings,
    upshot=upshot.upshot,
    example="{0} plays a red attack with go again, pitching a blue, and {1} blocks for 3.",
)
