"""The game's terms, as patterns over stems, and what each may change."""

import re

from ... import abilities as v

Terms = dict[str, tuple[v.Aspect, ...]]

OF_OBJECTS: Terms = {
    r"\{p\}(?! damage| counter)|piercing": ("power",),
    r"\{d\}(?! counter)": ("defense",),
    r"\bcost\b(?! of| \d| x)|rather than pay|without paying|rune gate": ("cost",),
    r"go again": ("go again",),
    r"dominate|overpower": ("dominate",),
    r"phantasm|stealth|spectra\b|blood debt|battleworn|blade break|temper\b|guardwell|mirage"
    r"|\b(get|gain|have|lose) (crank|boost|fragment|ephemeral)": ("keywords",),
    r"damage (plus|minus)|(that much|double|twice)[^,]* damage|can't be prevent": ("damage",),
    r"in addition to|\b(lose|gain|get|have) [^,]*\b(color|name|type|class|talent)\b"
    r"|\bis (a |also )?(draconic|illusionist|weapon|red|yellow|blue)\b": ("types",),
    r"(can't|can only|must|may|can|only) (only )?(be )?(\w+ or )?defend|as a defending card"
    r"|ambush": ("defenders",),
    r"as though|as a instant": ("timing",),
    r"\b(may|can) ([^,]* (and|or) )?(play|be played)\b(?![^,]*as though)|may play[^,]* from"
    r"|may play (it|them)|rune gate": ("place",),
    r"(additional|more) time|(attack|activate)[^,]* twice": ("limit",),
    r"can't [^,]*(play|activate|attack\b|pitch|target)|(can|may) only (be )?(play|attack|target)"
    r"|(play|activate) this (ability )?only|only [^,]* may play"
    r"|must (attack|target)|\bfreeze|frozen": ("restriction",),
}
FOR_GOOD: Terms = {
    r"\{p\} counter|sharpen": ("counters", "power"),
    r"\{d\} counter": ("counters", "defense"),
    r"\bcounter\b": ("counters",),
    r"\{[tu]\}|\b(un)?tap\b|\bturn [^,]*face (up|down)|\bunfreeze|\bawaken": ("status",),
}
"""These stay as they are when the turn ends."""
OF_HEROES: Terms = {
    r"\b(gain|lose|pay|set) [^,]*\{h\}|^\{h\}|\{h\} (is|become)|(lose|win) the game": ("life",),
    r"\b(gain|lose|pay) [^,]*\{[rc]\}|^\{[rcx]\}": ("resources",),
    r"\bpitch\b(?! zone| value)": ("resources", "pitch"),
    r"action point": ("actions",),
    r"\bdraw\b": ("hand", "deck"),
    r"\bdiscard\b": ("hand", "graveyard"),
    r"\bcharge\b": ("hand", "soul"),
    r"\breload\b": ("hand", "arsenal"),
    r"\btranscend\b": ("hand",),
    r"\bopt\b|\bshuffle\b": ("deck",),
    r"\bput\b[^,]* on (the )?top": ("top",),
}
EVENTS: dict[str, tuple[v.EventKind, ...]] = {
    r"\bdraw\b": ("drew",),
    r"\bgain [^,]*\{h\}": ("gained life",),
    r"\blose [^,]*\{h\}": ("lost life",),
    r"\bdeal\b[^,]*damage": ("deals", "lost life"),
    r"have hit": ("hits",),
    r"\bcreate\b": ("created", "enters"),
    r"\bdiscard\b": ("discarded", "put"),
    r"\bdestroy\b": ("destroyed", "put"),
    r"\bbanish\b": ("banished", "put"),
    r"\bcharge\b": ("charged", "put"),
    r"\bput\b[^,]* into": ("put",),
    r"\bintimidate\b": ("intimidated",),
    r"\btranscend\b": ("transcended",),
    r"\bsharpen\b": ("sharpened",),
    r"\bcheer\b": ("cheered",),
    r"\bboo\b": ("booed",),
    r"\bwager\b": ("wagered", "won wager"),
    r"\bclash\b": ("won clash",),
    r"\broll\b": ("rolled",),
}
"""Other text may trigger on these, or ask whether they have happened."""
ZONES: Terms = {
    **{
        rf"\b{each}\b": (each,)
        for each in ("hand", "deck", "arsenal", "graveyard", "soul", "arena")
    },
    "banished zone": ("banished",),
    "pitch zone": ("pitch",),
}
DURATIONS: dict[str, v.Until] = {
    r"rest of the game": "cleared",
    r"start of your next turn": "your turn starts",
    r"your next (turn|action phase|end phase)": "your turn ends",
    r"(their|'s) next (turn|action phase|end phase)": "their turn ends",
    r"this turn|end of turn": "turn",
    r"this chain link": "link",
    r"this combat chain": "chain",
}
BECOMES = r"\b(become|copy|trigger|negate)\b|\b(lose|gain|get|have)\b[^,]* ability\b"
"""After these, an object may be anything."""
PROTECTS = r"(?<!be )\bprevent|\bward\b|spellvoid|arcane barrier|arcane shelter|\bquell\b"
BREAKS = r"\bward\b|spellvoid|arcane shelter|\bquell\b"
"""Such a card is destroyed for the damage that it prevents."""
DECLARES = r"\btarget (?!(opposing |defending |attacking )?hero|opponent)\w|\bchoose [^.]*•"
"""A hero is always there to be targeted, but another object may not be."""
MOVES = (
    r"\b(banish|destroy|return|shuffle|equip|retrieve|steal|give|exchange|transform|add)\b"
    r"|\b(put|move)\b(?![^,]*counter)|(gain|take) control"
)
REACHES = r"any (opposing )?(hero|opponent)"
"""The wordings that reach past a neighbour (TRP 9.3). "Any target" is not one."""
CHANGES_NOTHING = (
    r"\b(choose|chose|reveal|look|name|guess|search|repeat|x is|x can't|contracted)\b"
    r"|^target [^,]*$|(have|include)[^,]* in your deck"
    r"|start the game with|specialization|\bhave \w+ (\w+ )?zone"
)
WAITS = (
    r"\b(when(ever)?(?! you do\b)|each time|(?<!is )the \w+ time|at the (start|beginning|end) of"
    r"|if(?= [^,]*\bwould\b| (this|it) (hit|deal)\b))\b"
)
ANYONE = (
    r"\b(each|all|any|every) (hero|arsenal|graveyard)|winner|(?<!hit )(?<!attack )\ba hero|^hero\b"
    r"|its (owner|control)|chosen hero|target hero (gain|draw|create)"
)
OTHERS = r"\b(opponent|opposing|any target|((an)?other|target|that|defending|attacking) hero)"


def found(terms: Terms, stems: str) -> tuple[v.Aspect, ...]:
    aspects = (each for term, some in terms.items() if re.search(term, stems) for each in some)
    return tuple(dict.fromkeys(aspects))
