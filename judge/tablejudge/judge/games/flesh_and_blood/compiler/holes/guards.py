"""The events that a trigger or a replacement effect may be waiting for, going by its words."""

import re
from typing import get_args

from ... import abilities as v

_CUES: dict[str, tuple[v.EventKind, ...]] = {
    r"(start|beginning) of .*\bturn": ("start of turn",),
    r"(start|beginning) of .*action phase": ("action phase",),
    r"(start|beginning) of .*end phase|end of .*\bturn": ("end phase",),
    r"reaction step": ("defends", "attacks"),
    r"chain close": ("chain closes",),
    r"link resolve": ("link resolves",),
    r"\bplay(ed)?\b": ("played",),
    r"\bactivate": ("activated",),
    r"\b(you|this|it|hero|opponent|they|weapon|ally|control|or) attack\b(?! action| reaction)": (
        "attacks",
    ),
    r"\bdefend\b|defending card": ("defends",),
    r"\bdefended\b": ("defended",),
    r"\bhit\b": ("hits",),
    r"\bdealt?\b": ("deals",),
    r"\bpitch(ed)?\b": ("pitched",),
    r"\bdiscard": ("discarded",),
    r"\bbanish(ed)?\b(?! zone)": ("banished",),
    r"\bdestroy|\bdie\b": ("destroyed",),
    r"\benter|\bequip": ("enters",),
    r"\bleave": ("leaves",),
    r"\b(is|be|or) put\b|\bput \w+ (card|into)": ("put",),
    r"turn(ed)? (\w+ )?face up": ("turned up",),
    r"\bcreate": ("created",),
    r"\bdraw": ("drew",),
    r"gain [^,]*\{h\}": ("gained life",),
    r"lose [^,]*\{h\}": ("lost life",),
    r"\broll": ("rolled",),
    r"\bclash": ("won clash",),
    r"\bwager": ("wagered", "won wager"),
    r"\btarget(ed)? (of|by|this)|is target": ("targeted", "played", "activated"),
    r"\bboost": ("boosted",),
    r"\bfuse": ("fused",),
    r"\bcharge": ("charged",),
    r"\bcrank": ("cranked",),
    r"\bintimidate": ("intimidated",),
    r"\btranscend": ("transcended",),
    r"\btransform": ("transformed", "enters"),
    r"\bsharpen": ("sharpened",),
    r"\bcheer": ("cheered",),
    r"\bboo(ed)?\b": ("booed",),
    r"\bfragment": ("fragments",),
    r"\bprotect": ("protected",),
    r"beat chest": ("beat chest",),
    r"complete (a|this) contract": ("banished", "hits"),
    r"you become this": ("enters", "end phase"),
}
_OPENING = r"(when(ever)?|if|each time|the \w+ time( each turn)?|once per turn)"
_OWN = re.compile(
    rf"{_OPENING} (this|it) (?!turn|'s|chain link)"
    r"|(with|play|discard|pitch|equip|banish) this\b(?! turn)"
)
_BY_YOU = re.compile(rf"{_OPENING} you (?!is |would be )|of (each of )?your (turn|action|end|next)")
_OF_THE_TURN = (*v.TURN_EVENTS, "chain closes")
ANY_EVENT = tuple(
    v.EventPattern(each, by="anyone") for each in get_args(v.EventKind) if each != "state"
)


def guard(head: str) -> tuple[v.EventPattern, ...]:
    """`head` is the stems of the words that say when. If they name no event, it may be any."""
    head = re.sub(r"(until (the )?end of|this|each|during [\w' ]+?) turn", "", head)
    kinds = [what for cue, whats in _CUES.items() if re.search(cue, head) for what in whats]
    if not kinds:
        return ANY_EVENT
    own = bool(_OWN.search(head)) and not re.search(r" or a|(is|be) dealt|and when", head)
    by: v.Who = (
        "you" if _BY_YOU.search(head) and not re.search(r"\bor\b|and when", head) else "anyone"
    )
    return tuple(
        v.EventPattern(what, own=True)
        if own and what not in _OF_THE_TURN
        else v.EventPattern(what, by=by)
        for what in dict.fromkeys(kinds)
    )
