import msgspec

from tablejudge.judge.kernel.facts import Changed, Fact
from tablejudge.judge.kernel.records import PublicRecord, Records
from tablejudge.judge.kernel.state import State, evolve


class Mark(PublicRecord, frozen=True, omit_defaults=True):
    name: str
    cards: tuple[int, ...] = ()


def logged(state, record):
    """Put a record, and fold its facts as a replay would read them."""
    records = Records(state.records)
    records.changing(Mark)[record.id] = record
    facts = msgspec.json.decode(msgspec.json.encode(records.facts()), type=list[Fact])
    for fact in facts:
        evolve(state, fact)
    assert Records(state.records)[Mark] == {record.id: record}
    return facts


def test_only_a_records_net_change_is_logged_even_back_to_a_default():
    state = State()
    logged(state, Mark("x", (1, 2), id=7))
    assert logged(state, Mark("x", (1, 2), id=7)) == []
    assert logged(state, Mark("x", id=7)) == [Changed("Mark", 7, {"cards": []}, ("*",))]
