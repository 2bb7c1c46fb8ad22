"""Numbers, ranges, and the phrases that count something."""

from msgspec.structs import replace

from ... import abilities as v
from .shared import X, first, merged, only, plain, plus, rule, rules, state, times, words

words("sign", {"+": 1, "-": -1})
words("ordinal", {"first": 1, "second": 2, "third": 3, "fourth": 4})
words("how often", {"once": 1, "twice": 2, "thrice": 3})
rule("how often", "<digits> time")
rule("resources", "{r} [<resources>]", lambda more: 1 + (more or 0))
rule("chi", "{c} [<chi>]", lambda more: 1 + (more or 0))
rule("number", "<digits>")
rule("number", "x [+ <digits>]", lambda more: plus(X, more) if more else X)
rule("count", "<number>")
words("count", {"a": 1, "(that many | that much)": v.Variable("that")})
rules(
    "some",
    {
        "<count>": lambda count: (count, count),
        "up to <count>": lambda count: (0, count),
        "any number of": lambda: (0, None),
    },
)

rule("term", "(<number> | <amount!>)", first)
rules(
    "bound",
    {
        "<number>": lambda n: v.Bound(n, n),
        "<number> or more": lambda n: v.Bound(n),
        "<number> or less": lambda n: v.Bound(None, n),
        "<resources> or less": lambda n: v.Bound(None, n),
        "<digits> or <digits>": lambda a, b: only(b == a + 1, v.Bound(a, b)),
        "less than <term>": lambda n: v.Bound(None, plus(n, -1)),
        "more than <term>": lambda n: v.Bound(plus(n, 1)),
        "at least <term>": lambda n: v.Bound(n),
        "(less than or equal to | equal to or less than) <term>": lambda n: v.Bound(None, n),
        "(more than or equal to | equal to or more than) <term>": lambda n: v.Bound(n),
        "equal to <term>": lambda n: v.Bound(n, n),
    },
)
rule("quantity", "<bound> <group>", lambda bound, group: (bound, group))
rule("quantity", "<a group>", lambda group: (v.Bound(1), group))
rule("quantity", "no <group>", lambda group: (v.Bound(0, 0), group))

words("way", ("discarded", "banished", "revealed", "destroyed", "charged", "pitched"))


def _done(
    who: v.Who,
    hero_action: tuple[tuple[v.EventPattern, ...], v.Bound],
    span: v.Span,
    subject: v.Selector | None,
) -> v.Done:
    events = (replace(each, by=who, subject=subject or each.subject) for each in hero_action[0])
    return v.Done(only(hero_action[1] == v.Bound(1), tuple(events)), span)


def _dealt(tag: str, to: v.Who | None, by: v.Selector | None, span: v.Span) -> v.Done:
    hero = v.Selector(v.HERO, whose=to) if to else None
    return v.Done(
        (v.EventPattern("deals", subject=by, other=hero, tags=(tag,) * bool(tag)),), span, "total"
    )


rules(
    "counted",
    {
        "<group>": lambda group: only("pool" not in group.zones, v.Count(group)),
        "<group> <way> this way": lambda group, how: v.ThisWay(how, plain(group)),
        "<group> defending it": lambda group: v.Defenders("it", plain(group)),
        "<counter> on <pronoun>": lambda counter, on: v.CountersOn(on, counter),
        "<counter> on <group>": lambda counter, on: v.CountersOn(on, counter),
        "attack that have hit this combat chain": lambda: v.Count(
            merged(v.Selector(v.ANY_ATTACK, ("links",)), state("hit"))
        ),
        "time <hero> have <hero action> <span>": lambda who, hero_action, span: _done(
            who, hero_action, span, None
        ),
        "<noun> <hero> have <handled> <span>": lambda group, who, what, span: v.Done(
            (v.EventPattern(what, subject=group, by=who),), span
        ),
        "hero who have lost {h} this turn": lambda: v.Done(
            (v.EventPattern("lost life", by="anyone"),), measure="heroes"
        ),
        "[<counter> | counter] removed this way": lambda _: v.Variable("that"),
    },
)
rule("for each", "for each <counted>")
rules(
    "amount",
    {
        "[the] [total] number of <counted>": lambda amount: amount,
        "the number rolled": lambda: v.Variable("roll"),
        "the [amount of] damage dealt (by this | this way)": lambda: v.Variable("dealt"),
        "the [total | amount of] <damage> you have dealt [to <hero>] [with <noun>] <span>": _dealt,
        "the [total | amount of] {h} you have gained this turn": lambda: v.Done(
            (v.EventPattern("gained life"),), measure="total"
        ),
        "the <property> of <pronoun>": lambda name, of: v.Number(of, name),
        "<pronoun> 's <property>": lambda of, name: v.Number(of, name),
        "its <property>": lambda name: v.Number("it", name),
        "twice its base": lambda: times(2, v.Number("it", "base power")),
        "half <amount> , rounded down": lambda amount: v.Sum((amount,), over=2),
        "twice <amount>": lambda amount: times(2, amount),
        "<digits> plus <amount>": lambda number, amount: v.Sum((number, amount)),
        "<digits> minus <amount>": lambda number, amount: v.Sum((number, times(-1, amount))),
    },
)
rule("where", "[,] where x is <amount>")
rule(
    "where",
    "[,] where x is <digits> if <condition> (. | ,) otherwise [,] x is <digits>",
    lambda then, condition, otherwise: v.Whether(condition, then, otherwise),
)
words("damage", {"damage": "", "arcane damage": "arcane", "{p} [damage]": "physical"})
words("span", {"this turn": "turn", "this combat chain": "chain", "this chain link": "link"})
