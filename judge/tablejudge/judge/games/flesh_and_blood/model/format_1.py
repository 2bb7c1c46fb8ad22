"""Upgrading the records that format 1 stored, so that a match that was in mid-play plays on.

Each function takes the JSON of the old shape and gives that of the present one. The tags are the
stored names of nodes, which differ from the names of their classes.
"""

from typing import Any

from tablejudge.judge.kernel.ids import ObjectId

Json = dict[str, Any]

UNCOUNTED = -1
"""Format 1 did not count zone changes, so a reference that it stored matches any count."""
_PLAYED = {"is": "Kind", "card": True}
_RULES: dict[str, Json] = {
    "no draws": {"is": "Forbid", "action": "draw"},
    "no untap": {"is": "Forbid", "action": "untap", "kind": {"is": "Kind", "words": ["hero"]}},
    "no life gain": {"is": "Forbid", "action": "gain life"},
    "cannot play": {"is": "Forbid", "action": "play"},
    "cannot pitch": {"is": "Forbid", "action": "pitch"},
    "cannot defend": {"is": "Forbid", "action": "defend"},
    "most actions": {
        "is": "Forbid",
        "action": "play",
        "kind": {"is": "Kind", "states": ["action"]},
    },
    "most defenders": {"is": "Forbid", "action": "defend", "on_link": True},
    "no reactions": {"is": "Forbid", "action": "play", "on_link": True},
    "unpreventable": {"is": "Forbid", "action": "prevent"},
    "must defend": {"is": "Require", "action": "defend"},
    "playable": {"is": "MayPlay", "from_there": True},
    "as instant": {"is": "MayPlay", "as_instant": True},
    "defend from arsenal": {"is": "MayDefend"},
    "attack again": {"is": "MayActivate", "more": 1},
    "attack twice": {"is": "MayActivate", "total": 2},
    "no abilities": {"is": "Lose", "word": "abilities"},
    "frozen": {"is": "Trait", "word": "frozen", "how": "state"},
    "marked": {"is": "Trait", "word": "marked", "how": "state"},
    "extra die": {"is": "Replacement", "event": {"is": "Event", "what": "rolls"}, "plus": 1},
    "reroll": {
        "is": "Replacement",
        "event": {"is": "Event", "what": "rolled", "by": "anyone", "tags": ["6 sided"]},
        "costs": [{"is": "Send", "what": "this", "to": "destroy"}],
        "optional": True,
        "again": True,
    },
}


def upgrade(stored: Any) -> Any:
    if isinstance(stored, list):
        return [upgrade(each) for each in stored]
    if not isinstance(stored, dict):
        return stored
    old = {name: upgrade(value) for name, value in stored.items()}
    match old:
        case {"is": "Rule"}:
            return _rule(old)
        case {"is": "Extra"}:
            return _extra(old)
        case {"is": "Damage"}:
            return _damage(old)
        case {"is": "Task", "name": "aimed"}:
            return old | {"name": "declare"}
        case {"is": "Task", "name": "reroll"}:
            return _reroll(old)
        case {"todo": [*todo], "context": {"seat": seat} as context}:  # A reroll named no seat.
            lacking = (each for each in todo if each["is"] == "Proposal" and not each["seat"])
            for each in lacking:
                each["seat"] = context.get("actor", seat)
        case {"rests": _} | {"had": _}:
            return _context(old)
        case {"last_keywords": _}:
            return _attack(old)
        case {"ability": str(label)} if label.startswith("trigger "):
            return old | {"ability": "trigger 1"}  # It was a checksum of the ability.
    return old


def _rule(old: Json) -> Json:
    new = _RULES[old["name"]].copy()
    if "kind" in old:
        new["kind"] = old["kind"] | (_PLAYED if old["name"] == "no reactions" else {})
    return new | ({"beyond": old["amount"]} if "amount" in old else {})


def _extra(old: Json) -> Json:
    what, once = old["what"], old.get("once", False)
    event: Json = {
        "is": "Event",
        "what": {"tokens": "created", "sharpen": "sharpened"}.get(what, "deals"),
    }
    if event["what"] == "deals":  # Only a hero's was ever for the next event alone.
        event |= {"own": not once, "tags": ["arcane"] * (what == "arcane")}
    if "kind" in old:
        event["subject"] = {"is": "Group", "kind": old["kind"]}
    amounts: Json = {name: old[name] for name in ("plus", "times") if name in old}
    return {"is": "Replacement", "event": event, "once": once, **amounts}


def _damage(old: Json) -> Json:
    """Format 1's pending damage as a proposal. Its standard replacements were already applied."""
    keys = [e if e.startswith("effect") else f"{e.split()[0]} 0" for e in old.get("applied", ())]
    return {
        "is": "Proposal",
        "what": "deals",
        "seat": old["seat"],
        "parts": old["parts"],
        "subject": old.get("source", 0),
        "other": old.get("ally", 0),
        "tags": ["arcane"] * old.get("arcane", False) + ["physical"] * old.get("hit", False),
        "applied": keys,
        "preventing": True,
    }


def _reroll(old: Json) -> Json:
    tags = [] if old.get("seat") == "nobody" else ["6 sided"]
    origin = [{"is": "Roll", "sides": 6}]
    return {"is": "Proposal", "what": "rolled", "seat": "", "tags": tags, "origin": origin}


def _context(old: Json) -> Json:
    source, had = old.get("source", 0), old.pop("had", None)
    if old.pop("rests", ""):
        old["refs"] = [[source, UNCOUNTED]]
    if had:
        old["last_known"] = [_last_known(old, source) | {"counters": had}]
    return old


def _attack(old: Json) -> Json:
    marks = [f"is {each}" for each in old.pop("last_types", ())]
    known = {"keywords": old.pop("last_keywords"), "marks": marks}
    return old | {"last_known": _last_known(old["context"], old["id"]) | known}


def _last_known(context: Json, number: ObjectId) -> Json:
    thing, card = context.get("source", 0), context.get("name", "")
    return {"id": number, "thing": thing, "card": card, "seat": context["seat"]}
