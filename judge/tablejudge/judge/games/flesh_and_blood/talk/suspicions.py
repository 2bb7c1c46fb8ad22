"""Lines that are legal, and yet more often come from a misreading than from the table."""

from collections.abc import Iterator

from tablejudge.judge.kernel.declaration import UNNAMED
from tablejudge.judge.talk.scene import Scene


def suspicions(scene: Scene) -> Iterator[str]:
    plays = [each for each in scene.lines if each.verb in ("play", "use")]
    is_any_paid = any({*each.clause("pitch")} - {UNNAMED} for each in plays)
    for line in scene.lines:
        if line.clause("source") == (UNNAMED,) and plays:
            yield f"No card in the record gives that `{line.verb}`."
        if line.verb == "attack" and any(each.has("target") for each in plays):
            yield "Name the card that attacks."
    # Whoever tells one pitch tells them all, so a card that nobody paid for may not be a play.
    for name in scene.unpaid:
        if is_any_paid or scene.disagreements:
            yield f"Nobody said what was pitched for {name}."
