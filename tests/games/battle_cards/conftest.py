import pytest

from support import scenarios
from support.needs import ROOT

EXAMPLES = ROOT / "examples" / "battle-cards"


@pytest.fixture
def examples():
    return EXAMPLES


@pytest.fixture
def play():
    """Plays lines for a Knight, A, and a Witch, B. `A #= 17/3/0` checks deck/hand/discard."""

    def expand(line):
        seat, mark, counts = (part.strip() for part in line.partition("#="))
        if not mark or "/" not in counts:
            return line
        zones = zip(("deck", "hand", "discard"), counts.split("/"), strict=True)
        return "\n".join(f"show {seat} {zone} #= {count}" for zone, count in zones)

    def run(text, policy="enforce"):
        header = f"game: battle-cards\npolicy: {policy}\nseat A: Knight\nseat B: Witch\n"
        lines = (expand(line.strip()) for line in text.splitlines())
        return scenarios.play(header + "\n".join(lines), EXAMPLES)

    return run
