import pytest

from support import scenarios

HEADER = "game: clash\nseat A: Boxer\nseat B: Wrestler\n"


class Bout:
    """A fight on a d8 with A high. A state reads `A's hp/stamina B's hp/stamina die`."""

    def __init__(self, start="", *header, policy="enforce", knows="", **options):
        lines = [HEADER, f"policy: {policy}", *header]
        lines += [f"option {name}: {value}" for name, value in options.items()]
        lines += [f"set {seat} knows {knows}" for seat in "AB" if knows]
        if start:
            *sides, die = start.split()
            for seat, side in zip("AB", sides, strict=True):
                hp, stamina = side.split("/")
                lines += [f"set {seat} hp {hp}", f"set {seat} stamina {stamina}"]
            lines += ["set turn 2 A", f"set momentum {die}"]
        self.match = scenarios.play("\n".join(lines))

    def say(self, *lines):
        scenarios.check(self.match, "\n".join(lines))
        return self

    def clash(self, a, b):
        return self.say(f"A act {a}", f"B act {b}").state

    def show(self, what):
        return scenarios.show(self.match, what)

    @property
    def state(self):
        sides = [f"{self.show(f'{seat} hp')}/{self.show(f'{seat} stamina')}" for seat in "AB"]
        return " ".join([*sides, str(self.show("momentum"))])


@pytest.fixture
def bout():
    """Makes fights. Afterwards each one's export must replay, and each working must add up."""
    made = []

    def make(*arguments, **named):
        made.append(Bout(*arguments, **named))
        return made[-1]

    yield make
    for each in made:
        again = scenarios.play(scenarios.export.export(each.match, scenarios.EVERYTHING))
        assert scenarios.picture(again) == scenarios.picture(each.match)
        for subject in ("A hp", "B hp", "A stamina", "B stamina", "momentum"):
            for change in scenarios.ask(each.match, f"why {subject}").working:
                added = sum(part.amount for part in change.parts)
                assert not change.parts or (change.before or 0) + added == change.value, change
