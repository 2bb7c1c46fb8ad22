"""Every name that the user docs of 0.1.0 show, so that a program which follows them keeps working.

Adding a name, or an optional argument at the end, needs no change here. Removing or reordering one
breaks users' programs, and needs an upgrade step in the changelog.
"""

import inspect
from functools import reduce
from importlib import import_module
from importlib.metadata import entry_points

import pytest
from google.protobuf import descriptor_pb2

import tablejudge.clients as sdk
from support import matches, scenarios
from support.commands import COMMANDS, ROOT
from support.needs import ROOT as CHECKOUT
from tablejudge.clients import settings
from tablejudge.judge.desk import registry
from tablejudge.judge.kernel.backdating import Backdating
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.service.auth.limits import Limits
from tablejudge.judge.service.transport import routes

ERRORS = """ClientError ServiceError BadRequestError BadTokenError ConflictError LogChangedError
    NotFoundError NotPermittedError UnavailableError"""

# Each name has its arguments in order, or None if it is not called with any.
CLIENT = {
    "__init__": "address token ca patience timeout receipts",
    "create_match": "match header files",
    "match": "match",
    "matches": "",
    "declare": "match text request_id seen dry_run",
    "declare_batch": "match lines seen dry_run",
    "upload": "outbox",
    "state": "match entry look",
    "entries": "match after look",
    "watch": "match after with_state",
    "options": "match seat",
    "ask": "match question entry request_id",
    "export": "match",
    "draw": "match entry",
    "check_receipts": "match receipts",
    "games": "",
    "game": "game",
    "card_names": "match",
    "grant": "role match seat",
    "grants": "",
    "revoke": "grant_id",
    "call": "method request",
    "stream": "method request reopen",
    "close": "",
    **dict.fromkeys(["deck", "event", "evidence", "inquiry", "join", "ruling"]),
}
SDK = {
    **{f"{kind}.{name}": CLIENT[name] for kind in ("Client", "AsyncClient") for name in CLIENT},
    **dict.fromkeys(ERRORS.split()),
    "Outbox": "path match",
    "Outbox.add": "text seen",
    "Outbox.waiting": "",
    "Outbox.seen": "",
    "Outbox.release": "seen",
    "Outbox.drop": "line",
    "Upload": "answers stopped_by",
    "WaitingLine": "text request_id in_doubt",
    "Receipts": "folder",
    "Receipts.kept": "match",
    "ConflictError.revision": None,
    "LogChangedError.entry": None,
    "UnavailableError.request_ids": None,
}

KERNEL = {
    "position.SET": None,
    "position.SEE": None,
    "position.JUDGE_SET": None,
    "position.set_position": "t d in_deck",
    "position.see": "t d",
    "position.judge_set": "t d",
    "declaration.JUDGE": None,
    "declaration.Declaration": "actor verb objects clauses",
    "declaration.number": "text what most least",
    "entry.Setup": "game seats policy dealt rules options documents after_nonces seed salt secret"
    " level",
    "facts.Audience": None,
    "facts.Ended": "winner",
    "facts.Part": "amount source rule entry parts",
    "game.Board": "status waiting_for prompt panels notes brief spans",
    "game.Options": "lines complete candidates least most",
    "names.Library": "cards variants advice",
    "records.Record": "id",
    "records.Record.audience": None,
    "records.PublicRecord": "id",
    "sheet.Sheet": "name title seats rules values score zones verbs questions options documents"
    " shared_values guide",
    "sheet.Speaker.SEAT": None,
    "sheet.Speaker.TABLE": None,
    "sheet.Speaker.JUDGE": None,
    "sheet.Verb": "name speaker usage summary clauses aliases seat_clauses position lasting",
    "wording.OBJECTS": None,
    "wording.Wording.say": None,
    "wording.Wording.confide": None,
    "knowledge.shuffle": "t seat zone",
    "table.Table": "state setup sheet library entry own_seat sees",
}
TABLE = {
    "warn": "message rule",
    "illegal": "message rule audience",
    "unverified": "message rule",
    "contradiction": "message rule",
    "refuse": "message rule",
    "rests_on": "",
    "because": "cause rule origin",
    "aside": "cause origin",
    "passed": "",
    "emit": "fact",
    "steps": "",
    "facts": "",
    "savepoint": "",
    "seat": "text",
    "value": "seat name",
    "set_value": "seat name value working",
    "add_value": "seat name working",
    "over": None,
    "zone": "seat name",
    "thing": "thing",
    "zone_of": "thing",
    "definition": "thing",
    "name": "thing",
    "read_card": "text known",
    "pin": "definition",
    "create": "seat zone definition count",
    "move": "thing zone top audience",
    "show": "thing audience",
    "remove": "thing",
    "withhold": "",
    "chance": "purpose size wanted",
    "roll": "purpose sides told",
    "get": "kind number",
    "latest": "kind",
    "put": "record",
    "drop": "records",
}
# The methods of a game, and what serves each use in the "For / Use" table of adding-a-game.md.
USES = {
    "game": """Game.decide Game.board Game.options Game.prepare Game.library Game.set_up Game.deal
        Game.answer Game.draw""",
    "knowledge": "Mix blur could_be find find_unnamed identify forget settle certain known take"
    " add_unrecorded",
    "names": "fold nearest one_of",
    "guide": "Circumstance Infraction Suggestion Guide",
    "penalties": "Penalty RuledResult TimeCalled Penalising.penalise end_by_ruling result offenders"
    " give award",
    "landmarks": "Landmark Landmarks Investigable",
    "decks": "Problem DeckQuery DeckReport FormatSummary Decks HasDecks",
    "backdating": "Backdating.backdate Backdating.laid_out",
}

# Each command has the least and the most arguments that it takes, and its flags.
RELEASED_COMMANDS = {
    "archive": (2, 2, "--event --force"),
    "audit": (1, 1, "--pad --branch --look --json"),
    "backup": (1, 1, "--db"),
    "cards coverage": (0, 1, "--phrases --json"),
    "cards show": (1, 1, "--json"),
    "cards update": (0, 0, "--version --file --url"),
    "check-deal": (1, 1, "--commitment --json"),
    "compare": (2, 3, "--side --look --json"),
    "copy": (1, 1, "--db"),
    "deck check": (1, 1, "--format --hero --date --set --bans --json"),
    "deck formats": (0, 0, "--date"),
    "demo": (0, 0, ""),
    "docket": (1, 1, "--json"),
    "draw": (1, 1, ""),
    "event create": (1, 1, "--game --level --time-zone --minutes --option --header"),
    "event extend": (3, 3, "--round --deck-check"),
    "event floor": (1, 1, "--round --json"),
    "event ledger": (1, 2, "--csv"),
    "event list": (0, 0, ""),
    "event open": (1, 1, "--round --table --hero"),
    "event pair": (2, 2, "--round"),
    "event penalty": (3, 3, "--level --circumstance --reason --round --next --dry-run"),
    "event results": (1, 1, "--round"),
    "event round": (2, 2, "--level --minutes --option --header"),
    "event set": (1, 1, "--level --time-zone --minutes --open-records --closed-records --format"),
    "event start": (1, 1, "--round --elapsed --reset"),
    "event strike": (2, 2, "--reason"),
    "export": (1, 1, ""),
    "import": (1, 1, ""),
    "infractions": (0, 1, "--json"),
    "log": (1, 1, "--json --look"),
    "matches": (0, 0, ""),
    "outbox": (0, 0, ""),
    "outbox drop": (2, 2, "--file"),
    "outbox send": (1, 1, "--after --file"),
    "outline": (1, 1, "--branch --json"),
    "preview-rewind": (2, 2, "--look --json"),
    "receipts": (1, 1, "--list --set-aside"),
    "recheck": (1, 1, "--look --json"),
    "record": (0, 1, "--match --json"),
    "replay": (1, 1, "--json --draw"),
    "report": (2, 2, "--dispute --look --force"),
    "serve": (0, 0, "--db --port --web-port --web-url --host --tls-cert --tls-key --insecure"),
    "step": (1, 2, "--branch --side --look --backwards --boards --json"),
    "suggest": (3, 3, "--circumstance --json"),
    "token grant": (1, 1, "--match --seat"),
    "token list": (0, 0, ""),
    "token revoke": (1, 1, ""),
    "verify": (0, 1, "--db --receipt"),
    "what-if": (1, 3, "--insert --strike --look --json"),
}
REQUIRED_FLAGS = {"event create": "--game --level", "event strike": "--reason", "record": "--match"}


def check(owner, path, arguments):
    found = reduce(getattr, path.split("."), owner)
    if arguments is not None:
        now = [each for each in inspect.signature(found).parameters.values() if each.name != "self"]
        then = arguments.split()
        assert [each.name for each in now[: len(then)]] == then
        added = [each for each in now[len(then) :] if each.kind is not each.VAR_KEYWORD]
        assert [each.name for each in added if each.default is each.empty] == []


@pytest.mark.parametrize("name", SDK)
def test_the_sdk(name):
    assert name.partition(".")[0] in sdk.__all__
    check(sdk, name, SDK[name])


def test_what_a_client_and_an_error_hold(service):
    assert all(hasattr(service.head, each) for each in ("address", "stub", "channel"))
    with pytest.raises(sdk.NotFoundError) as raised:
        service.head.match("absent")
    assert (raised.value.reason, raised.value.details) == ("NOT_FOUND", {})


def test_every_message_and_call_of_the_api():
    image = (CHECKOUT / "tests/compatibility/0.1.0/api.binpb").read_bytes()
    files = descriptor_pb2.FileDescriptorSet.FromString(image).file
    calls = set()
    for file in (each for each in files if each.package == "tablejudge.v1"):
        module = file.name.removesuffix(".proto").replace("/", ".") + "_pb2"
        for message in file.message_type:
            now = getattr(import_module(module), message.name).DESCRIPTOR.fields
            assert {(e.name, e.number) for e in message.field} <= {(e.name, e.number) for e in now}
        for service in file.service:
            assert hasattr(import_module(f"{module}_grpc"), f"{service.name}Stub")
            calls |= {f"{file.package}.{service.name}.{each.name}" for each in service.method}
    assert calls
    assert calls <= {each.full_name for each in routes.methods()}


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        *KERNEL.items(),
        *((f"table.Table.{name}", arguments) for name, arguments in TABLE.items()),
        *((f"{module}.{name}", None) for module in USES for name in USES[module].split()),
    ],
)
def test_what_a_game_may_import(name, arguments):
    module, _, path = name.partition(".")
    check(import_module(f"tablejudge.judge.kernel.{module}"), path, arguments)


def test_a_game_that_backdates_lists_the_verbs():
    assert "backdated" in Backdating.__annotations__


def test_what_a_table_holds():
    timeline = scenarios.play(matches.TABLE).timeline
    game = registry.load(timeline.setup.game)
    t = Table(timeline.state, timeline.setup, game.sheet, game.library(timeline.setup))
    for name in [
        "state.winner",
        "setup",
        "seats",
        "sheet",
        "library",
        "entry",
        "own_seat",
        "findings",
        "line",
        "memo",
    ]:
        check(t, name, None)


def test_the_entry_point_groups():
    games = {"battle-cards", "clash", "first-blood", "flesh-and-blood"}
    assert games <= entry_points(group="tablejudge.games").names
    assert {"cards", "deck"} <= entry_points(group="tablejudge.commands").names <= {*ROOT.commands}


@pytest.mark.parametrize("name", RELEASED_COMMANDS)
def test_a_command_and_its_flags(name):
    least, most, flags = RELEASED_COMMANDS[name]
    arguments = [each for each in COMMANDS[name].params if each.param_type_name == "argument"]
    options = [each for each in COMMANDS[name].params if each.param_type_name == "option"]
    assert sum(each.required for each in arguments) <= least
    assert len(arguments) >= most
    assert set(flags.split()) <= {flag for e in options for flag in (*e.opts, *e.secondary_opts)}
    assert {e.opts[0] for e in options if e.required} <= set(REQUIRED_FLAGS.get(name, "").split())


def test_the_environment_variables(monkeypatch):
    limits = "calls_per_second streams_per_seat streams_per_token streams matches_in_memory"
    for name in (*limits.split(), "idle_seconds"):
        monkeypatch.setenv(f"TABLEJUDGE_{name.upper()}", "7")
        assert getattr(Limits.from_environment(), name) == 7
    readers = {"HOME": settings.home, "SERVER": settings.server, "CA": settings.ca}
    for name, read in (readers | {"TOKEN": settings.given_token}).items():
        monkeypatch.setenv(f"TABLEJUDGE_{name}", "given")
        assert str(read()) == "given"
