"""Headers and invented rosters for First Blood's tests."""

from support import scenarios

FIGHTER = "march 5; attack 3; clash 2; defense 2; resolve 3"
RED = f"""
card Lord
Aldric: warlord infantry; wounds 5; command 8; {FIGHTER}
card Spears
Sera: hero infantry; wounds 3; spellcaster 3; command 6; {FIGHTER}
2 Spear: infantry; wounds 2; {FIGHTER}
"""
BLUE = f"""
card Chief
Morrow: warlord infantry; wounds 4; command 8; {FIGHTER}
card Pack
Reed: leader infantry; wounds 2; {FIGHTER}
2 Raider: infantry; wounds 2; {FIGHTER}
"""
ROSTERS = (RED, BLUE)

QUIET = "zone red; B 1\nzone blue; A 1\n"
"""Under Reconnaissance this leaves the Encounter with nothing to pay."""


def header(elements="", rosters=(), zones=("red", "blue"), more="", **options):
    """`elements` is "MISSION TERRITORY ENCOUNTER", or as many of them as are fixed."""
    options |= zip(("mission", "territory", "encounter"), elements.split(), strict=False)
    rows = ["game: first-blood", f"seat A: {zones[0]}", f"seat B: {zones[1]}", more]
    rows += [f"option {name.strip('_')}: {value}" for name, value in options.items()]
    for seat, roster in zip("AB", rosters, strict=False):
        rows += [f"data roster {seat}: {row}" for row in roster.strip().splitlines()]
    return "\n".join(rows) + "\n"


def play(elements, lines, *rest, **options):
    return scenarios.play(header(elements, *rest, **options) + lines)


def score(match):
    return "-".join(str(scenarios.show(match, f"{seat} vp")) for seat in "AB")


def then(match, lines):
    """Go on, and return the score."""
    return score(scenarios.check(match, lines))


def warnings(match, line):
    verdict = scenarios.declare(match, line).verdict
    assert verdict.outcome == "legal", verdict
    return " ".join(f"{each.message} {each.rule}" for each in verdict.findings)


def causes(match):
    return " | ".join(step.cause for step in match.timeline[len(match.timeline)].steps)
