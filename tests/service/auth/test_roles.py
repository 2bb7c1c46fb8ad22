import pytest

from support import matches
from support.services import refused
from tablejudge.clients.errors import ServiceError
from tablejudge.v1 import judge_pb2 as rpc
from tablejudge.v1 import match_pb2 as pb

ROLES = {
    "J": pb.ROLE_JUDGE,
    "C": pb.ROLE_SCRIBE,
    "A": pb.ROLE_SEAT,
    "T": pb.ROLE_TABLE_SCREEN,
    "S": pb.ROLE_SPECTATOR,
    "V": pb.ROLE_BROADCAST,
}
# Each call, and who may make it: judge, scribe (C), seat A, table screen, spectator, broadcast (V).
CALLS = {
    "create": (lambda c: c.create_match("m", matches.SEATS), "JC"),
    "get": (lambda c: c.match("m"), "JCATS"),
    "own play": (lambda c: c.declare("m", "A pass"), "JCA"),
    "another's play": (lambda c: c.declare("m", "B pass"), "JC"),
    "resolve": (lambda c: c.declare("m", "resolve"), "JC"),
    "set": (lambda c: c.declare("m", "set A life 40"), "JC"),
    "see": (lambda c: c.declare("m", "see A life 40"), "JC"),
    "define a card": (lambda c: c.declare("m", "card X: Generic Action"), "JC"),
    "fix": (lambda c: c.declare("m", "judge set A life 40"), "J"),
    "undo": (lambda c: c.call(c.stub.Undo, rpc.UndoRequest(match="m")), "JCA"),
    "rewind": (lambda c: c.call(c.stub.Rewind, rpc.RewindRequest(match="m", entry=2)), "J"),
    "state": (lambda c: c.state("m"), "JCATS"),
    "earlier state": (lambda c: c.state("m", 1), "JCAS"),
    "look": (lambda c: c.state("m", look=True), "JC"),
    "log": (lambda c: list(c.entries("m")), "JCAS"),
    "watch": (lambda c: next(c.watch("m")), "JCATS"),
    "own options": (lambda c: c.options("m", "A"), "JCA"),
    "another's options": (lambda c: c.options("m", "B"), "JC"),
    "life history": (lambda c: c.ask("m", "why B life"), "JCATS"),
    "other questions": (lambda c: c.ask("m", "show B deck"), "JCAS"),
    "export": (lambda c: c.export("m"), "JC"),
    "card names": (lambda c: c.card_names("m"), "JCATS"),
    "mark the pad": (lambda c: c.pad.mark_pad(match="m", seat="B", change=-1), "JCAT"),
    "take the pad": (lambda c: c.declare("m", "judge pad"), "J"),
    "call a judge": (lambda c: c.pad.call_judge(match="m"), "JCAT"),
    "broadcast": (lambda c: c.broadcast.get_broadcast(match="m"), "JCASV"),
    "grant": (lambda c: c.grant(pb.ROLE_SPECTATOR), ""),
    "list tokens": (lambda c: c.grants(), ""),
    "revoke": (lambda c: c.revoke("x"), ""),
}


def reason(call, client):
    try:
        call(client)
    except ServiceError as error:
        return error.reason
    return "OK"


@pytest.mark.parametrize("name", CALLS)
def test_who_may_make_each_call(service, name):
    service.table()
    service.table(match="other")
    call, allowed = CALLS[name]
    for letter, role in ROLES.items():
        client = service.role(role, seat="A" * (letter == "A"))
        assert reason(call, client) == ("OK" if letter in allowed else "NOT_PERMITTED"), letter
    assert reason(call, service.role(pb.ROLE_JUDGE, "other")) == "NOT_PERMITTED"
    assert reason(call, service.client("")) == reason(call, service.client("wrong")) == "BAD_TOKEN"


def test_tokens_outlive_a_restart_are_stored_hashed_and_can_be_revoked(service):
    service.table()
    granted = service.head.grant(pb.ROLE_SPECTATOR, "m")
    service.restart()
    client = service.client(granted.token)
    watch = client.watch("m", 1)
    assert next(watch).entry.number == 2
    assert service.head.grants() == [granted.grant]
    service.head.revoke(granted.grant.id)
    with refused("BAD_TOKEN"):
        next(watch)
    service.restart()
    with refused("BAD_TOKEN"):
        client.match("m")
    service.stop()
    assert granted.token.encode() not in service.db.read_bytes()
    assert granted.token not in service.log.getvalue()


def test_a_token_lists_only_its_match(service):
    service.table()
    service.table(match="other")
    assert [each.name for each in service.seats()[0].matches()] == ["m"]


def test_a_dealt_match_has_no_scribe(service):
    service.head.create_match("m", matches.dealt(1))
    scribe = service.role(pb.ROLE_SCRIBE, "")
    assert list(scribe.matches()) == []
    with refused("NOT_PERMITTED"):
        scribe.state("m")
    with refused("NOT_PERMITTED"):
        scribe.create_match("new", matches.dealt(1))


def test_a_seat_never_passes_for_another(service):
    service.table()
    a, b = service.seats()
    a.declare("m", "A play Skipping Stone")
    for client, line in (
        (a, "A play Pebble Toss"),
        (a, "A end"),
        (b, "B defend Breaker"),
        (b, "B pass"),
    ):
        assert not client.declare("m", line).entry.applied, line
    assert a.declare("m", "A pass").entry.applied


def test_a_table_screen_watches_the_present_and_no_log(service):
    service.table("A play Skipping Stone", "resolve")
    update = next(service.role(pb.ROLE_TABLE_SCREEN).watch("m"))
    assert (update.HasField("entry"), update.state.entry) == (False, 4)


def test_under_enforce_a_seat_cannot_help_itself_by_manual_text(service):
    service.table(header=matches.dealt(1, a="9 Siren's Bargain"))
    a, b = service.seats()
    assert not b.declare("m", "B use Siren's Bargain").entry.applied
    assert a.declare("m", "A play Siren").entry.applied
    assert b.declare("m", "B gain life 50; source Siren").entry.applied
    assert not b.declare("m", "B consent").entry.applied
    assert a.ask("m", "show B life").number == 20


def test_a_judge_may_try_a_rewind_across_a_record_that_only_a_look_would_show(service):
    # The pitch goes under the deck in a hidden order, and is known again when both are drawn.
    pitching = "A play Breaker; pitch Skipping Stone + Beachcomb"
    service.table("set A deck 3", pitching, "A end", "B end", "judge draw A 2")
    tried = service.head.declare("m", "judge rewind 6; repair same", dry_run=True).entry
    assert tried.takes_back == [6, 7]
