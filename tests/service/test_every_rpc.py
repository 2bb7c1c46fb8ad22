"""Each RPC is tried by every role, and with another match's token, a revoked token and none."""

from contextlib import closing

import pytest
from google.protobuf.message_factory import GetMessageClass

from support import matches, services
from tablejudge.clients.errors import ServiceError
from tablejudge.judge.service.transport import routes
from tablejudge.store.database import open_database
from tablejudge.v1 import match_pb2 as pb

METHODS = {each.name: each for each in routes.methods()}
MATCH, OTHER = "e/1/1", "e/1/2"
ROLES = {
    "judge": pb.ROLE_JUDGE,
    "scribe": pb.ROLE_SCRIBE,
    "seat": pb.ROLE_SEAT,
    "spectator": pb.ROLE_SPECTATOR,
    "screen": pb.ROLE_TABLE_SCREEN,
    "broadcast": pb.ROLE_BROADCAST,
}

# Who may make each call besides the head judge, by the tables in the docs. A call that names no
# match takes a token for the whole service, unless it tells only of games or of the token itself.
_OF_THE_MATCH = {
    "judge scribe seat spectator screen": (
        "GetMatch GetState Watch Explain Draw ListCardNames GetDocket WatchPad"
    ),
    "judge scribe seat screen": "MarkPad CallJudge",
    "judge scribe seat spectator broadcast": "GetBroadcast WatchBroadcast",
    "judge scribe seat spectator": (
        "ListEntries GetOutline Replay Compare Audit PreviewRewind GetReport GetDeal"
    ),
    "judge scribe seat": (
        "Declare DeclareBatch DeclareStream Undo ListOptions GetOutlook CompleteLine Transcribe"
    ),
    "judge scribe": "CreateMatch Export Recheck ExportArchive",
    "judge": "Rewind WhatIf ListWhatIfs SuggestPenalty",
}
_OF_THE_SERVICE = {
    "judge scribe spectator": "ListEvents GetEvent GetFloor WatchFloor",
    "judge scribe": "OpenTables ExportResults",
    "judge": (
        "SetClock ExtendTable GivePenalty ServePenalty ListPenalties ExportPenalties LogCall"
        " StrikeCall AppealCall ListCalls ExportCalls SetTableStatus PickTables ListPlayers"
        " GetDecklist WatchDisputes StrikePenalty"
    ),
    "": (
        "GrantToken ListTokens RevokeToken EncodeQr ImportArchive"
        " CreateEvent UpdateEvent UpdateRound ImportPairings"
        " IdentifyFile DeleteRound DecideReferral ImportPlayers ImportDecklists"
    ),
}
_FOR_ANY_TOKEN = (
    "ListMatches ListGames DescribeGame ListHeroes ListInfractions ListFormats CheckDeck GetCaller"
    " GetRule SearchRules GetCard SearchCards GetHero WorkBack Ask"
)


def allowed(name):
    """The callers, as the fixture names them. None for a call that the tables above lack."""
    if name in ("SetName", "ConvertLog"):
        return {
            "head",
            *(f"{r} of {m}" for r in ("judge", "scribe") for m in (MATCH, OTHER, "all")),
        }
    for roles, names in _OF_THE_MATCH.items():
        if name in names.split():
            return {"head", *(f"{r} of {where}" for r in roles.split() for where in (MATCH, "all"))}
    for roles, names in _OF_THE_SERVICE.items():
        if name in names.split():
            return {"head", *(f"{role} of all" for role in roles.split())}
    return None


_FIELDS = {
    "match": MATCH,
    "event": "e",
    "round": 1,
    "table": 1,
    "game": "flesh-and-blood",
    "seat": "A",
    "line": {"text": "A pass"},
    "lines": [{"text": "A pass"}],
    "question": "show A life",
    "player": "One",
    "infraction": "tardiness",
    "delay": "2:00",
    "text": "1x Breaker",
    "csv": b"1,One,Two\n2,Three,Four",
}
_BY_CALL = {
    "CreateMatch": {"header": matches.SEATS},
    "CreateEvent": {"header": "game: flesh-and-blood", "level": pb.LEVEL_CASUAL, "request_id": "a"},
    "OpenTables": {"heroes": ["Wren", "Osk"]},
    "Rewind": {"entry": 3},
    "MarkPad": {"change": -1},
    "CallJudge": {"withdraw": True},
    "ConvertLog": {
        "source": "talishar",
        "text": "Player 1 played Pebble Toss",
        "heroes": ["Wren", "Osk"],
    },
    "CompleteLine": {"line": "A play Breaker"},
    "Ask": {"words": "Wren plays Breaker"},
    "GetRule": {"citation": "7.5.2"},
    "SearchRules": {"words": "hit"},
    "GetCard": {"name": "Breaker"},
    "GetHero": {"hero": "Wren"},
    "WorkBack": {
        "attacker": "Wren",
        "defender": "Osk",
        "played": ["Breaker"],
        "before": 9,
        "totals": [3],
    },
    "SetClock": {"reset": True},
    "Compare": {"first": 1, "second": 2},
    "PreviewRewind": {"entry": "3"},
    "WhatIf": {"entry": "3", "strike": True},
    "ExportArchive": {"event": None},
    "GrantToken": {"grant": {"role": pb.ROLE_SPECTATOR}},
}
# Calls that get past the guards, and then find that this match has no such thing.
_THEN_REFUSED = {
    *("ServePenalty", "DecideReferral", "StrikeCall", "AppealCall", "DeleteRound"),
    *("GetDecklist", "ImportPlayers", "ImportDecklists"),
    "Draw",
    "Transcribe",
    "GetDeal",
    "GetReport",
    "RevokeToken",
    "ImportArchive",
    "StrikePenalty",
}
_THEN_REFUSED |= {"GetRule", "SearchRules"}  # No rules are installed.


def attempt(client, name, **fields):
    method = METHODS[name]
    request, response = map(GetMessageClass, (method.input_type, method.output_type))
    usual = {k: v for k, v in _FIELDS.items() if k in method.input_type.fields_by_name}
    asked = request(**(usual | _BY_CALL.get(name, {}) | fields))
    path = f"/{method.containing_service.full_name}/{name}"
    coding = request.SerializeToString, response.FromString
    try:
        if method.client_streaming:
            next(client.declare_stream([asked]))
        elif method.server_streaming:
            with closing(client.stream(client.channel.unary_stream(path, *coding), asked)) as sent:
                next(sent)
        else:
            client.call(client.channel.unary_unary(path, *coding), asked)
    except ServiceError as error:
        return error.reason
    return "OK"


@pytest.fixture
def callers(service):
    head = service.head
    for name in ("CreateEvent", "ImportPairings", "OpenTables"):
        assert attempt(head, name) == "OK", name
    assert attempt(head, "OpenTables", table=2) == "OK"
    head.declare_batch(MATCH, ["set turn 5 A", "A play Skipping Stone"])
    found = {"head": head}
    for name, role in ROLES.items():
        bound = role in (pb.ROLE_SEAT, pb.ROLE_TABLE_SCREEN)
        for match in (MATCH, OTHER) if bound else (MATCH, OTHER, ""):
            found[f"{name} of {match or 'all'}"] = service.role(role, match, "A" * (name == "seat"))
    return found


def log(service):
    with closing(open_database(service.db, read_only=True)) as database:
        return database.lengths(database.names())


def test_every_call_is_in_the_tables_above():
    assert [
        name for name in METHODS if not allowed(name) and name not in _FOR_ANY_TOKEN.split()
    ] == []


def test_no_call_is_answered_without_a_standing_token(service):
    revoked = service.head.grant(pb.ROLE_JUDGE)
    assert attempt(service.client(revoked.token), "ListGames") == "OK"
    service.head.revoke(revoked.grant.id)
    for token in ("", "wrong", revoked.token, services.TOKEN[:-1]):
        client = service.client(token)
        assert {attempt(client, name) for name in METHODS} == {"BAD_TOKEN"}


def test_each_call_is_refused_to_all_but_its_roles_and_leaves_no_trace(service, callers):
    before, let_in = log(service), []
    for name in METHODS:
        for caller in callers.keys() - (allowed(name) or callers.keys()):
            if (result := attempt(callers[caller], name)) != "NOT_PERMITTED":
                let_in.append((name, caller, result))
    assert let_in == []
    assert log(service) == before


def test_each_call_is_open_to_its_roles(callers):
    kept_out = []
    for name in METHODS:
        admitted = callers.keys() if name in _FOR_ANY_TOKEN.split() else allowed(name) or set()
        fine = ("OK", "NOT_FOUND", "BAD_REQUEST") if name in _THEN_REFUSED else ("OK",)
        for caller in sorted(admitted & callers.keys()):
            if (result := attempt(callers[caller], name)) not in fine:
                kept_out.append((name, caller, result))
    assert kept_out == []
