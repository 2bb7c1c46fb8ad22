"""Other tools' files: results, heroes, standings and decklists, and each in the wrong place."""

import json

import pytest

from support import gem
from support.desk import results, say
from support.services import refused
from tablejudge.judge.desk.tournament.files import pairings, players
from tablejudge.judge.desk.tournament.log import Player, Standing
from tablejudge.judge.desk.tournament.state import TournamentError
from tablejudge.judge.games.flesh_and_blood.decks.registration import Registration
from tablejudge.judge.kernel.decks import DeckQuery
from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.file_kinds import FileKind, WrongFileError
from tablejudge.judge.notation import header
from tablejudge.v1 import deck_pb2
from tablejudge.v1 import match_pb2 as pb

OPEN = {"event": "open"}
GEM = "Round,Table,Player 1 Name,Player 1 ID,Player 2 Name,Player 2 ID,Result\n"
RUN_PAGE = (
    "Table 1\tOne, Pat (11)\tTwo, Sam (12)\tPlayer 2 Win\nTable 2\tKim (13)\tNone\tPlayer 1 Win"
)
FOX_KEYS = ("tableNumber", "playerName1", "playerGameId1", "playerName2", "playerGameId2", "result")
FOX_ROWS = ((1, "One, Pat", "11", "Two, Sam", "12", "2WIN"), (2, "Kim", 13, None, None, "1WIN"))
PURPLE_FOX = json.dumps([dict(zip(FOX_KEYS, each, strict=True)) for each in FOX_ROWS])
CSV = GEM + '1,1,"One, Pat",11,"Two, Sam",12,2WIN\n1,2,Kim,13,None,,1WIN\n'


@pytest.mark.parametrize(
    "text",
    [CSV, RUN_PAGE, PURPLE_FOX, f"```csv\n{CSV}```", f"```\n{PURPLE_FOX}\n```", f"{CSV}Total,2\n"],
)
def test_one_round_with_its_result_and_a_bye(text):
    read = pairings.read(text.encode(), 1)
    (paired,) = read.rounds
    assert paired.pairings[0].players == (Player("One, Pat", "11"), Player("Two, Sam", "12"))
    assert (paired.byes, read.results, read.warnings) == ((Player("Kim", "13"),), {1: {1: "B"}}, [])


@pytest.mark.parametrize(
    ("heading", "cell", "winner", "warning"),
    [
        ("Result", "1WIN", "A", ""),
        ("Result", "DRAW", "draw", ""),
        ("Result", "LOSSALL", "nobody", ""),
        ("Result", "-", None, ""),
        ("Winner", "bo", "B", ""),
        ("Result,Winner", "win,Bo", "B", ""),
        ("Result", "2-1", None, 'from "2-1" on line 2'),
        ("Result", "3WIN", None, 'from "3WIN" on line 2'),
        ("Games won", "2", None, 'from the column "Games won"'),
    ],
)
def test_a_result_is_read_or_reported(heading, cell, winner, warning):
    read = pairings.read(f"Table,Player 1,Player 2,{heading}\n1,Al,Bo,{cell}\n".encode(), 1)
    assert read.results[1].get(1) == winner
    assert [warning in each for each in read.warnings] == [True] * bool(warning)


def test_one_row_in_a_code_page_garbles_no_other():
    data = "Table,P1,P2\n1,José Müller,Søren\n".encode() + b"2,Ren\xe9,Al\n"
    tables = pairings.read(data, 1).rounds[0].pairings
    assert [each.players[0].name for each in tables] == ["José Müller", "René"]


def test_a_round_has_at_most_two_thousand_tables():
    rows = [f"{n},a{n},b{n}" for n in range(1, 2002)]
    assert len(pairings.read("\n".join(rows[1:]).encode(), 1).rounds[0].pairings) == 2000
    with pytest.raises(TournamentError, match="has 2,001 tables, and a round can have 2,000"):
        pairings.read("\n".join(rows).encode(), 1)


def test_heroes_lose_their_set_and_standings_have_drops():
    heroes = b'Player Name,Player ID,Hero\nPat One,11,"Kayo, Armed (HVY)"\nSam,12,Rhinar (LL)\n'
    read = players.read(heroes, players.KINDS, [Player("One, Pat", "011")])
    assert read.change.heroes == (
        (Player("One, Pat", "011"), "Kayo, Armed"),
        (Player("Sam", "12"), "Rhinar"),
    )
    assert "did not know Sam (12)" in read.warnings[0]
    ranked = players.read(b"Rank,Name,Wins\n1,Al,3\nDropped,Bo,1\nTotal,,4\n", players.KINDS, [])
    assert [e for _, e in ranked.change.standings] == [Standing(1, 3), Standing(0, 1, True)]


SAMPLES = [
    *((FileKind.PAIRINGS, each.encode()) for each in (CSV, RUN_PAGE, PURPLE_FOX)),
    (FileKind.HEROES, gem.heroes()),
    (FileKind.STANDINGS, gem.standings()),
    (FileKind.DECKLIST, gem.decklist("Wren")),
    (FileKind.GAME_LOG, b"Player 1 played Breaker (r)\nPlayer 2 took 4 damage\n"),
]
READERS = {
    FileKind.PAIRINGS: lambda data: pairings.read(data, 1),
    FileKind.HEROES: lambda data: players.read(data, [FileKind.HEROES], []),
    FileKind.STANDINGS: lambda data: players.read(data, [FileKind.STANDINGS], []),
    FileKind.DECKLIST: lambda data: Registration().check(DeckQuery(data.decode())),
}


@pytest.mark.parametrize(("kind", "data"), SAMPLES, ids=range(len(SAMPLES)))
def test_another_commands_file_is_named(kind, data):
    for reader in READERS.keys() - {kind}:
        with pytest.raises(WrongFileError) as raised:
            READERS[reader](data)
        assert raised.value.kind is kind


def test_a_header_with_a_typo_is_not_taken_for_a_decklist():
    with pytest.raises(SetupError, match="Did you mean game"):
        header.parse("gme: flesh-and-blood\nseat A: Wren\ndeck A: 3 Breaker (red)", {})
    with pytest.raises(WrongFileError, match="This is a decklist"):
        header.parse(gem.decklist("Wren").decode(), {})


def test_a_file_is_identified_for_a_front_end(service):
    told = [service.head.event.identify_file(data=data) for _, data in SAMPLES]
    assert [each.kind for each in told] == [kind for kind, _ in SAMPLES]
    assert [each.has_rounds for each in told[:3]] == [True, False, False]
    plain = [service.head.event.identify_file(data=e).kind for e in (b"1,Al,Bo", b"Hello")]
    assert plain == ["pairings", ""]


def test_a_preview_stores_nothing_and_a_file_with_all_rounds_adds_only_what_is_new(desk):
    desk.create(gem.HEADER)
    desk.head.player.import_players(**OPEN, csv=gem.heroes())
    shown = desk("ImportPairings", csv=gem.pairings(1), dry_run=True)
    assert (len(shown.tables), list(desk("GetEvent").event.rounds)) == (16, [])
    desk("ImportPairings", csv=gem.pairings(1))
    desk("SetClock")
    desk.head.floor.set_table_status(**OPEN, table=3, winner="Berger")
    say(desk.head, "A concede", match=desk("OpenTables", table=1).matches[0])
    told = desk("ImportPairings", csv=gem.pairings(2))
    assert list(told.notes) == [
        "In round 1, the file replaces table 3's result:"
        " a win for Tanaka, Ed, in place of a win for Berger, Flo."
    ]
    assert list(told.warnings) == [
        "Table 1 of round 1 is recorded as a win for Marsh, Bo (4102), and was reported as a win"
        " for Lind, Ada (4101)."
    ]
    assert [(e["Result"], e["Winner ID"]) for e in results(desk)[2:7:2]] == [
        ("win", "4105"),
        ("win", "4109"),
        ("draw", ""),
    ]
    assert len(desk.head.player.list_players(**OPEN).players) == 32
    desk.head.player.import_players(**OPEN, csv=gem.standings())
    warning, missing = desk("ImportPairings", round=3, csv=b"1,Fenn (4118),Lind (4101)").warnings
    assert missing == "Round 2 has no result for any table."
    assert warning == "Fenn, Rho (4118) has dropped, and is paired at table 1 of round 3."


def attach(desk, files, **fields):
    sent = [{"name": name, "data": data} for name, data in files.items()]
    return desk.head.player.import_decklists(**OPEN, files=sent, **fields)


def test_each_list_finds_its_player_or_says_why_not(desk):
    desk.create(gem.HEADER)
    desk("ImportPairings", csv=gem.pairings(1))
    wren = gem.decklist("Wren")
    files = {
        "lind_ada_wren.txt": wren,
        "4102.txt": gem.decklist("Osk", Beachcomb=1),
        "export (3).txt": b"Player: Cy Okafor\n" + wren,
        "Navarro.txt": wren,
        "Di Navarro v2.txt": wren,
        "Ed Berger.txt": wren,
        "heroes.csv": gem.heroes(),
    }
    assert attach(desk, files, dry_run=True) == attach(desk, files)
    told = attach(desk, files)
    assert [each.player[-5:-1] for each in told.decklists] == ["4101", "4102", "4103", *[""] * 4]
    assert [each.check.legal for each in told.decklists[:3]] == [True, False, True]
    problems = ("are all for Navarro", "are all for Navarro", "is no player", "list of players")
    assert all(e in each.problem for e, each in zip(problems, told.decklists[3:], strict=True))
    assert len(told.missing) == 29
    listed = desk.head.player.get_decklist(**OPEN, player="marsh").check
    assert listed.verdict == deck_pb2.DECK_VERDICT_NOT_LEGAL
    assert [(e.title, [(c.copies, c.card) for c in e.cards]) for e in listed.piles[1:3]] == [
        ("Weapons and equipment", [(1, "Driftwood Sabre"), (1, "Wicker Helm")]),
        ("Red", [(8, "Breaker"), (12, "Skipping Stone")]),
    ]


@pytest.mark.parametrize("level", [pb.LEVEL_CASUAL, pb.LEVEL_COMPETITIVE])
def test_a_table_has_its_players_pools_and_no_seat_ever_sees_the_others(desk, level):
    desk.create(gem.HEADER, level)
    desk.pair(1, "Ana,Bo")
    attach(desk, {"Ana.txt": gem.decklist("Wren"), "Bo.txt": gem.decklist("Osk", Rockslide=1)})
    (name,) = desk("OpenTables").matches
    assert "seat B: Osk, Quarry Warden" in desk.head.export(name)
    attach(desk, {"Bo.txt": gem.decklist("Osk", Rockslide=2)})
    desk.head.create_match(name, "seat A: Wren\nseat B: Osk")
    for line in ("B concede", "judge sign"):
        say(desk.head, line, match=name)
    assert "1 Rockslide" in desk.head.export(name)
    ana, bo = desk.service.seats(name)
    for open_records in (False, True):
        desk("UpdateEvent", open_records=open_records)
        assert "Rockslide" not in str([ana.match(name), ana.state(name), list(ana.entries(name))])
        with refused("NOT_PERMITTED"):
            ana.export(name)
    assert "Rockslide" in str(bo.match(name))


def test_the_deal_of_an_events_table_is_not_for_its_seats(desk):
    desk.create(f"{gem.HEADER}\ncards: dealt")
    desk.pair(1, "Ana,Bo")
    attach(desk, {"Ana.txt": gem.decklist("Wren"), "Bo.txt": gem.decklist("Osk")})
    (name,) = desk("OpenTables").matches
    for line in ("judge award draw", "judge sign"):
        say(desk.head, line, match=name)
    assert desk.head.evidence.get_deal(match=name).seed
    with refused("NOT_PERMITTED", "would show the players' decklists"):
        desk.service.seats(name)[0].evidence.get_deal(match=name)


def test_a_table_does_not_guess_which_of_two_weapons_was_equipped(desk):
    desk.create(gem.HEADER)
    desk.pair(1, "Ana,Bo")
    lists = {"Ana.txt": gem.decklist("Wren", **{"Oyster Knife": 1}), "Bo.txt": gem.decklist("Osk")}
    attach(desk, lists)
    (name,) = desk("OpenTables").matches
    seen = str(desk.service.seats(name)[1].state(name).state.seats[0])
    assert [each in seen for each in ("Wicker Helm", "Sabre", "Knife")] == [True, False, False]
    for line in ("set turn 5 A", "A use Oyster Knife", "resolve", "A end", "B end"):
        say(desk.head, line, match=name)
    say(desk.head, "A use Driftwood Sabre; pitch blue", "contradiction", "no free zone", name)


def test_another_format_has_the_lists_checked_afresh(desk):
    desk.create("game: flesh-and-blood\nOption\u00a0Format : blitz  # as a web page has it")
    desk.pair(1, "Ana,Bo")
    attach(desk, {"Ana.txt": gem.decklist("Wren"), "Bo.txt": gem.decklist("Osk")})

    def verdict():
        return desk.head.player.list_players(**OPEN, query="Ana").players[0].decklist

    # Its 30 cards are enough for sealed, and Blitz takes 40.
    assert verdict() == deck_pb2.DECK_VERDICT_NOT_LEGAL
    for wrong in ("chess", "sealed\noption games: 3"):
        with refused("BAD_SETUP", "format"):
            desk("UpdateEvent", format=wrong)
    assert desk("UpdateEvent", format="sealed").event.header == gem.HEADER
    assert verdict() == deck_pb2.DECK_VERDICT_LEGAL
    assert "option format: sealed" in desk.head.export(desk("OpenTables").matches[0])
    assert desk("UpdateEvent", format="").event.header == "game: flesh-and-blood"
