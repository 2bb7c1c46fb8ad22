"""The game's description of itself: its values, zones, verbs, options and files."""

from dataclasses import replace

from tablejudge.judge.kernel import position
from tablejudge.judge.kernel.sheet import DocumentKind, Option, Seen, Sheet, Speaker, Verb, Zone

from .lines import fighting, setting
from .rules.scenario import COLOURS


def _seat(usage: str, summary: str, clauses: str = "", aliases: str = "") -> Verb:
    name = usage.replace(";", " ").split()[0]
    return Verb(
        name, Speaker.SEAT, f"SEAT {usage}", summary, tuple(clauses.split()), tuple(aliases.split())
    )


def _table(usage: str, summary: str, clauses: str = "", aliases: str = "") -> Verb:
    name = usage.replace(";", " ").split()[0]
    return Verb(name, Speaker.TABLE, usage, summary, tuple(clauses.split()), tuple(aliases.split()))


def _area(usage: str, summary: str) -> Verb:
    return replace(_table(usage, summary), clauses=tuple(COLOURS), seat_clauses=True)


_DEATH = "carrier last marked at"

_VERBS = (
    _area("site NAME; A WOUNDS; B WOUNDS character", "Say who is in a Site."),
    _area("zone COLOUR; A WOUNDS character", "Say what enemies are in a Zone."),
    _table("score", "Run the Victory Phase and begin the next round."),
    _seat("slay ROLE|WARRIOR; duel", "Slay an enemy.", f"duel {_DEATH}", "kill slays"),
    _seat("lose ROLE|WARRIOR", "Lose a Warrior to terrain, the scenario or a friend.", _DEATH),
    _seat("destroy TARGET", "Deal a Target its last Wound.", "", "destroys raze"),
    _table("collapse TARGET", "A Target is destroyed by neither player."),
    _seat("seize [WARRIOR]", "Pick up an Artefact.", "", "seizes"),
    _seat("occupy PLACE WOUNDS|WARRIORS", "Say what you have in a Site or Zone."),
    _seat("count characters N + cards N + lost N", "Give a count that scoring needs."),
    _seat("mark [CARD]", "Mark an enemy Card in Vendetta."),
    _table("scenario MISSION + TERRITORY + ENCOUNTER", "The organiser's three elements."),
    _table("terrain NAME; at X,Y; size N", "Put down or shift an Impassable piece.", "at size"),
    _table("artefact X,Y", "Say where a loose Artefact lies.", "", "artifact"),
    _seat("roll [DIE]", "Roll off, or roll for an element or for Supremacy."),
    _seat("reroll [DIE]", "Re-roll a Supremacy 6 with Impetus.", "", "re-roll"),
    _seat(
        "choose ANSWER",
        "Choose a chart, an advantage, a Tactic, a Zone or who has Supremacy.",
        aliases="take pick tactic",
    ),
    _seat("reserve CARD", "Secretly hold back the Relief Force."),
    _seat("scout CARD", "Choose the enemy's first Card (October 2026 revision)."),
    _seat("place CARD; at X,Y", "Place a Card face down.", "at neutral"),
    _seat("redeploy CARD; at X,Y", "Place a Card again with Fog of War.", "at"),
    _seat("reveal CARD; at POINTS", "Reveal a Card and Place its Warriors.", "at in"),
    _seat("carrier WARRIOR", "Name the starting carrier in Proving Grounds."),
    _seat("arrive; edge X,Y; at POINTS", "Bring on the Relief Force.", "edge at in"),
    _seat("attune WARRIOR; dice DICE", "Roll Attunement.", "dice empower"),
    _seat("command WARRIOR; ability NAME", "Use a Command Ability.", "ability"),
    _seat("duel WARRIOR; with ENEMY", "Challenge an enemy Character.", "with", "challenge"),
    _seat("accept; at X,Y", "Accept a Duel, and say where the challenger is Placed.", "at in"),
    _seat("decline", "Decline a Duel."),
    _seat("part WARRIOR", "End a Duel that both have survived."),
    _seat("activate CARD", "Activate a Card."),
    _seat(
        "move WARRIOR; to X,Y | in PLACES",
        "March, Reposition or be Placed.",
        "to in distance reposition placed vantage engaged seize",
    ),
    _seat("act WARRIOR; do ACTION", "Take an Action that is neither a move nor an attack.", "do"),
    _seat(
        "attack WARRIOR|TARGET; by WARRIOR; wounds N | dice DICE; blocks DICE",
        "Attack, giving the result or the dice.",
        "by ranged wounds dice keep reroll blocks reblock obscured heroism resolve",
    ),
    _seat("suffer WARRIOR; wounds N", "Take Wounds that no enemy dealt.", "wounds resolve"),
    _seat("hit WARRIOR; wounds N", "Take a Target's Hit in Desecration.", "wounds dice resolve"),
    _seat("heal WARRIOR; wounds N", "Regain Wounds.", "wounds"),
    _seat("test WARRIOR; die N", "Take an owed Resolve test.", "die"),
    _seat("status WARRIOR; broken", "Change a status.", " ".join(fighting.STATUSES)),
    _seat("retreat WARRIOR; to X,Y", "Be Driven Back.", "to in"),
    _seat("stand WARRIOR", "Refuse to be Driven Back, with Implacable."),
    _seat("remove WARRIOR", "Leave the table without being Slain.", "at"),
    _seat("pass", "End an activation, or your part in a phase."),
    _seat("concede", "Give up."),
    _table("resolve", "End the activation in progress, or a Tactic's window."),
    Verb("set", Speaker.TABLE, setting.USAGE, "State the position.", position=True),
    position.SEE,
    position.JUDGE_SET,
    Verb("winner", Speaker.JUDGE, "judge winner SEAT|draw", "Break a tie by the event's rules."),
)

_OPTIONS = (
    Option("mission", "A name such as seize-ground, or 1 to 6. Left out, it is generated."),
    Option("territory", "A name such as battleline, or 1 to 6. Left out, it is generated."),
    Option("encounter", "A name such as turn-the-tide, or 1 to 6. Left out, it is generated."),
    Option("table", "The side of the square table, in inches. 48 if left out."),
    Option("card-size", "A Card's footprint, as WIDTH x DEPTH. It has no default."),
    Option("generation", "How the scenario is generated.", ("casual", "organised")),
    Option("core-checks", "What a breach of the core rules gives.", ("warn", "off", "reject")),
    Option("map", "The community-sourced preset, or `file map:`.", ("community", "custom")),
    Option("geometry", "Whether scoring needs coordinates.", ("declared", "measured")),
    Option("rosters", "Whether a Warrior is public before its reveal.", ("open", "closed")),
    Option("scale-sites", "Whether Sites scale with the table.", ("no", "yes")),
    Option("broken-characters-seize", "Broken or elevated, in Seize Ground.", ("no", "yes")),
    Option("friendly-target-hits", "Whether your own Target Hits you.", ("yes", "no")),
    Option("neutral-deaths-count", "Whether deaths that no enemy dealt score.", ("yes", "no")),
    Option("vendetta-marks", "Whether marks are secret until both are in.", ("public", "sealed")),
    Option("tiebreak", "What level VP give.", ("draw", "organiser-ruling")),
    Option(
        "unarrived-reserve", "A Relief Force that never came.", ("ignored", "survives", "slain")
    ),
    Option("revision", "The later one is community-sourced.", ("source", "october-2026")),
)

SHEET = Sheet(
    name="first-blood",
    title="Conquest: First Blood",
    seats=range(2, 3),
    rules=("dynamic-scenarios",),
    values=("vp", "artefacts"),
    score="vp",
    zones=(
        *(Zone(each, Seen.BY_OWNER, settable=False) for each in ("waiting", "reserve", "placed")),
        *(Zone(each, Seen.BY_ALL, settable=False) for each in ("deployed", "slain", "removed")),
    ),
    verbs=_VERBS,
    questions=(
        _table(
            "show round|phase|mission|territory|encounter|supremacy|first player", "The battle."
        ),
        _table("show SEAT tactic|zone", "A seat's Tactic or Zone."),
        _table(
            "show site NAME | show SEAT tally NAME", "Who Seizes a Site; a seat's Wounds in it."
        ),
        _table("show target NAME | show allegiance site|target NAME", "Its Wounds; its owner."),
        _table("show loose | show hits", "Loose Artefacts; Hits that Targets are owed."),
        _table("show SEAT wounds|status|attack|march|spellcaster WARRIOR", "A Warrior as it is."),
        _table("why site NAME | why SEAT attack|march|spellcaster WARRIOR", "The working."),
    ),
    options=_OPTIONS,
    documents=(
        DocumentKind("roster", "A Warband's Cards and Warriors.", per_seat=True),
        DocumentKind("map", "The organiser's Zones, objectives and loose Artefacts."),
    ),
)
