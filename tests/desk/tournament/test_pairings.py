"""Pairings as people and spreadsheets save them."""

import random

import pytest

from tablejudge.judge.desk.tournament.files import pairings
from tablejudge.judge.desk.tournament.log import Player
from tablejudge.judge.desk.tournament.state import TournamentError

CLEAN = 'Table,Player 1,Player 2\n1,Zoë Ng,"Bo, Jr."\n2,Cy,Di\n,Ed,BYE\n'
SEATED = {1: ["Zoë Ng", "Bo, Jr."], 2: ["Cy", "Di"]}


def seated(data, number=1, known=()):
    data = data if isinstance(data, bytes) else data.encode()
    (paired,) = pairings.read(data, number, lambda _: known).rounds
    tables = {each.table: [str(player) for player in each.players] for each in paired.pairings}
    return tables, [str(each) for each in paired.byes]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("2,Cy", "\uff12,Cy"),
        f"Spring Open, round 1\n\n{CLEAN},,\n\n",
        "sep=;\nTable;Player A;Player B;Notes\n1;Zoë Ng;Bo, Jr.;x\n2;Cy;Di\n3;Ed;-\n",
        "TBL #\tP1 Name\tP2 Name\n1.0\t Zoë\u00a0 Ng \tBo, Jr.\nTable 2\tCy\tDi\nBye\t\tEd\n",
        '1,Zoë Ng,"Bo, Jr."\n2,Cy,Di\n3,Ed\n',
        'Name,Table,Opponent\nZoë Ng,1,"Bo, Jr."\nCy,2,Di\nDi,2,Cy\nEd,,*** BYE ***\n',
        'Round,Table No.,Player,Player\n1,1,Zoë Ng,"Bo, Jr."\n1,02,Cy,Di\n1,0,Ed,\n2,1,Cy,Ed\n',
        CLEAN.replace("2,Cy", "Table,Player 1,Player 2\n2,Cy"),
    ],
)
def test_one_round_in_many_forms(data):
    assert seated(data) == (SEATED, ["Ed"])


def test_a_gem_bye_is_no_player():
    data = "Round,Table,Player 1 Name,Player 1 ID,Player 2 Name,Player 2 ID,Result\r\n"
    data += '1,1,"One, Pat",11,None,12,\r\n1,2,"Three, Kim",13,None,,1WIN\r\n'
    assert seated(data) == ({1: ["One, Pat (11)", "None (12)"]}, ["Three, Kim (13)"])


def test_names_in_a_code_page_are_read_and_called_a_guess():
    data = "Round,Table,Player 1,Player 2\n1,1,Łukasz Wałęsa,Jiří Dvořák\n".encode("cp1250")
    assert seated(data) == ({1: ["Łukasz Wałęsa", "Jiří Dvořák"]}, [])
    (warning,) = pairings.read(data, 1).warnings
    assert "Windows-1250, which is a guess. Check Łukasz Wałęsa and Jiří Dvořák." in warning


def test_ids_heroes_and_four_seats():
    data = "Table,Player 1 Name,Player 1 ID,Hero 1,Player 2,Player 2 GEM ID,Player 3,Player 4\n"
    data += "7,Al,007,Wren,Al,8,Cy,Di\n"
    assert seated(data) == ({7: ["Al (007)", "Al (8)", "Cy", "Di"]}, [])
    assert pairings.read(data.encode(), 1).rounds[0].pairings[0].heroes == ("Wren", "", "", "")


def test_a_player_stays_one_player():
    known = [Player("Al Ng", "007"), Player("Bo", "8")]
    data = "Table,Player 1,ID 1,Player 2\n1,Alan Ng,7.0,BO\n"
    assert seated(data, 2, known) == ({1: ["Al Ng (007)", "Bo (8)"]}, [])


def test_a_guessed_spelling_finds_its_player_and_renames_nobody():
    known = [Player("Åsa Søren"), Player("王伟"), Player("Łukasz Wałęsa")]
    data = "Table,Player 1,Player 2\n1,Łukasz Wałęsa,Ĺsa Sřren\n".encode("cp1250")
    assert seated(data, 2, known) == ({1: ["Łukasz Wałęsa", "Åsa Søren"]}, [])
    assert not pairings.read(data, 2, lambda _: known).renamed
    assert seated("1,李娜,Åse Søren\n", 2, known) == ({1: ["李娜", "Åse Søren"]}, [])


def test_every_round_of_a_file():
    read = pairings.read(b"Round,Table,Player 1,Player 2\n2,1,Al,Bo\n1,1,Bo,Al\n", 0).rounds
    assert [each.round for each in read] == [1, 2]


@pytest.mark.parametrize(
    ("data", "number", "words"),
    [
        (CLEAN, 0, "say which round"),
        ("Name,Points\nAl,3\n", 1, "needs the columns Table"),
        ("Table,Player 1,Player 2,ID 2\n1,Al,,8\n", 1, "Line 2: the id 8 has no name"),
        ("", 1, "needs the columns Table"),
        ("PK\x03\x04", 1, "Save the sheet as CSV"),
        ("Round,Table,Player 1,Player 2\n1,1,Al,Bo\n", 2, "no pairings for round 2"),
        (f"{CLEAN}3,cy,Flo\n", 1, "Line 5: Cy is already paired on line 3"),
        (f"{CLEAN}2,Flo,Gus\n", 1, "Line 5: table 2 has other players on line 3"),
        (f"{CLEAN}x,Flo,Gus\n,Hal,Ivy\n", 1, 'Line 5: "x" is no table.* Line 6: the table number'),
        (f'{CLEAN}3,"Flo,Gus\n4,Hal,Ivy\n', 1, "Line 5: a quote is opened"),
    ],
)
def test_a_problem_is_named_with_its_line(data, number, words):
    with pytest.raises(TournamentError, match=words):
        pairings.read(data.encode(), number)


def test_two_players_of_one_name_need_ids():
    with pytest.raises(TournamentError, match="two players are called Al"):
        seated("1,Al,Bo\n", 2, [Player("Al", "1"), Player("Al", "2")])


def test_only_its_own_errors_come_out():
    chance, read = random.Random(4), 0
    for _ in range(1500):
        data = bytearray(CLEAN.encode())
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(data))
            data[at : at + chance.randint(0, 3)] = chance.choices(b'",;\n\t\0\xff19 a', k=2)
        try:
            read += len(pairings.read(bytes(data), 1).rounds)
        except TournamentError:
            continue
    assert 0 < read < 1500


@pytest.mark.parametrize("nothing", ["N/A", "-", "0", "000", "none", "?"])
def test_a_stand_in_for_an_id_is_no_id(nothing):
    (first,) = pairings.read(f"Table,P1,ID 1,P2,ID 2\n1,Al,{nothing},Bo,8\n".encode(), 1).rounds
    data = f"Table,P1,ID 1,P2,ID 2\n1,Cy,{nothing},Bo,8\n"
    assert seated(data, 2, first.pairings[0].players) == ({1: ["Cy", "Bo (8)"]}, [])


@pytest.mark.parametrize("written", ["12,345,678", "12.345.678", "12 345 678", "12345678,00"])
def test_an_id_is_the_same_however_it_is_formatted(written):
    data = f"Table;P1;ID 1;P2\n1;Alan Ng;{written};Bo\n"
    assert seated(data, 2, [Player("Al Ng", "12345678")]) == ({1: ["Al Ng (12345678)", "Bo"]}, [])


def test_an_id_that_a_spreadsheet_has_rounded_is_refused():
    with pytest.raises(TournamentError, match=r"Line 2: the id 1.23E\+07 has lost digits"):
        pairings.read(b"Table,P1,ID 1,P2\n1,Al,1.23E+07,Bo\n", 1)
