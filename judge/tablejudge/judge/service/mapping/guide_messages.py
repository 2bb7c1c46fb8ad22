"""Public messages about a game's penalty guide."""

from tablejudge.judge.kernel.guide import Infraction, Sanction, Severity
from tablejudge.v1 import ruling_pb2 as pb


def level(severity: Severity) -> str:
    return str(Sanction.of(severity))


def infraction(each: Infraction) -> pb.Infraction:
    return pb.Infraction(
        name=each.name,
        title=each.title,
        rule=each.rule,
        level=level(each.ladder[0]),
        fix=each.fix,
        initials=next(iter(each.initials), ""),
        circumstances=[
            pb.Circumstance(name=found.name, summary=found.summary, level=level(found.severity))
            for found in each.circumstances
        ],
    )
