"""Keywords that are shorthand for other abilities (CR 8.3). The rest are read where they apply."""

from functools import cache

from ..text import vocabulary as v

RULES = {
    "dominate": "CR 8.3.4",
    "overpower": "CR 8.3.22",
    "arcane barrier": "CR 8.3.8",
    "spellvoid": "CR 8.3.15",
    "ward": "CR 8.3.20",
    "combo": "CR 8.4.1",
}


def _after_defending(effect: v.Effect) -> v.Triggered:
    return v.Triggered(v.Event("chain closes"), (effect,))


@cache
def spelled_out(keyword: v.Keyword) -> v.Ability | None:
    match keyword.word:
        case "battleworn":
            return _after_defending(v.PutCounters("this", "-1{d}", 1))
        case "blade break":
            return _after_defending(v.Send("this", "destroy"))
        case "temper":
            return _after_defending(v.Wear("temper"))
        case "guardwell":
            return _after_defending(v.Wear("guardwell"))
        case "piercing":
            defended = v.DefendedBy(v.Kind(("equipment",)), v.Bound(1))
            return v.Static("this", (v.Stat("power", keyword.number),), defended)
        case "phantasm":
            popper = v.Kind(("attack", "action"), without=("illusionist",), power=v.Bound(6))
            return v.Triggered(v.Event("defended", other=popper), (v.Send("this", "destroy"),))
        case "blood debt":
            loss = v.Gain("life", 1, lose=True)
            return v.Triggered(v.Event("end phase"), (loss,), zone="banished")
        case "boost":
            top = v.Pick("deck", how="top"), v.Send("picked", "banished")
            go_again = v.Give("this", (v.Keyword("go again"),))
            return v.ExtraCost(
                top, True, (v.If(v.PaidWith(v.Kind(("mechanologist",))), (go_again,)),)
            )
    return None


def expanded(abilities: tuple[v.Ability, ...]) -> list[v.Ability]:
    meanings = [spelled_out(each) for each in abilities if isinstance(each, v.Keyword)]
    return [*abilities, *filter(None, meanings)]
