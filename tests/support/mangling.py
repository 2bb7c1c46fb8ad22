"""Lines as tired people type them, and worse: from a game's own usages and words, by a seed."""

import re

USUAL = [*"0123456789"] * 4
NUMBERS = ["0", "1", "2", "3", "5", "-1", "+2", "40", "300", "999999", "2147483648", "9" * 30]
NUMBERS += [
    "1.5",
    "1e9",
    "nan",
    "inf",
    "²",
    "٣",
    "½",
    "1_0",
    "0,0",
    "12,7",
    "1:30",
    "0:99",
    "9" * 4400,
]
MARKS = [*";+#:?[](),|{}%\\'\"\0\t", "\u200b", "\u202e", "ß", "İ", "🂡", "; ;", "none", "%s", "{0}"]


class Mangler:
    def __init__(self, chance, verbs, kinds, samples):
        """`kinds` has the words for a usage's capitals. Sound lines lend their words to all."""
        self.chance, self.verbs, self.samples = chance, verbs, samples
        self.kinds = kinds | dict.fromkeys(("N", "REF", "REQUEST", "MINUTES"), USUAL + NUMBERS)
        self.words = sorted({word for line in samples for word in re.findall(r"[^\s;]+", line)})

    def line(self, near=()):
        """`near` are lines that would be sound now, whose damaged forms get furthest."""
        pick = self.chance.choice
        sound = pick(pick([near or self.samples, self.samples]))
        line = pick([sound, self.invent(), self.invent()])
        return pick([self.damage, self.renumber, str, str])(line)

    def renumber(self, line):
        numbers = USUAL[:10] + NUMBERS
        return re.sub(
            r"\d+", lambda n: self.chance.choice([n[0], self.chance.choice(numbers)]), line
        )[:9_000]

    def invent(self):
        verb = self.chance.choice(self.verbs)
        head, *clauses = self.chance.choice(verb.usage.split(" | ")).split(";")
        clauses += [f" {name} ANY" for name in verb.clauses]
        kept = self.chance.sample(clauses, min(len(clauses), self.chance.choice([0, 1, 1, 2, 3])))
        return re.sub(r"[^\s;]+", lambda word: self._fill(word[0]), ";".join([head, *kept]))

    def _fill(self, word):
        pick, colon = self.chance.choice, ":" * word.endswith(":")
        kind = pick(word.strip("[]:").split("|"))
        if not kind.isupper():
            return kind + colon
        if kind == "LINE":
            return self.line()
        known = self.kinds.get(kind) or pick([self.kinds["CARD"], self.words, USUAL, [""]])
        return " + ".join(pick(known) for _ in range(pick([1] * 20 + [2, 3]))) + colon

    def damage(self, line):
        pick, parts = self.chance.choice, re.findall(r"\w+|\W", line) or [""]
        for _ in range(pick([1, 1, 1, 2, 4])):
            at = self.chance.randrange(len(parts))
            other = pick(pick([self.words, NUMBERS, MARKS, *self.kinds.values()]))
            parts[at : pick([at + 1] * 5 + [len(parts)])] = [
                pick([other, other, "", f"{parts[at]} {other} ", parts[at] * 2, parts[at][:-1]])
            ]
        return "".join(parts)[:9_000]
