import hashlib
import hmac
from collections import Counter

import pytest

from support import matches, scenarios
from tablejudge.judge.desk.match import Match
from tablejudge.judge.games.flesh_and_blood.game import FleshAndBlood
from tablejudge.judge.kernel import entry
from tablejudge.judge.kernel.errors import FormatError
from tablejudge.judge.kernel.match import chance


@pytest.fixture
def stored():
    match = scenarios.play(matches.TABLE + "A play Beachcomb\nresolve")
    return match, [entry.encode(each) for each in match.timeline.entries]


def test_replay_runs_no_rules_and_reads_no_catalogue(stored, monkeypatch):
    match, bodies = stored
    for name in ("decide", "library", "set_up"):
        monkeypatch.setattr(FleshAndBlood, name, None)
    again = Match(map(entry.decode, bodies))
    assert again.timeline.state == match.timeline.state
    assert again.timeline.state.values["B life"] == 17


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (b'["moved",', b'["teleported",', "teleported"),
        (b'"stack",["*"],false', b'"stack",["*"],false,"novel"', "at most length"),
        (b'"applied"', b'"novel":1,"applied"', "novel"),
    ],
)
def test_a_reader_stops_at_what_it_does_not_know(stored, old, new, words):
    with pytest.raises(FormatError, match=words):
        entry.decode(stored[1][2].replace(old, new))


def test_a_later_format_asks_for_a_later_release(stored):
    with pytest.raises(FormatError, match="format 3"):
        entry.decode(stored[1][0].replace(b'"format":2', b'"format":3'))


def test_an_entry_out_of_place_is_refused(stored):
    first, second, third, _ = map(entry.decode, stored[1])
    for order in ([first, third], [second], [first, second, second]):
        with pytest.raises(FormatError):
            Match(order)


@pytest.mark.parametrize(
    "forged",
    [
        b'["created",900,"A","A deck","",[],0]',
        b'["created",900,"A","A deck","",[],1000000000]',
        b'["created",900,"A","A deck","",[],3000],["created",9000,"A","A deck","",[],3000]',
        b'["created",900,"A","A deck","",[],9],["created",908,"A","A hand","",[],9]',
    ],
)
def test_a_log_cannot_create_things_twice_or_without_end(stored, forged):
    def replayed(facts):
        *earlier, play, _ = stored[1]
        return Match(map(entry.decode, [*earlier, play.replace(b'["moved"', facts + b',["moved"')]))

    sound = replayed(b'["created",900,"A","A soul","",[],3]')
    assert sound.timeline.state.zones["A soul"] == (900, 901, 902)
    with pytest.raises(FormatError):
        replayed(forged)


def test_the_shuffle_is_the_documented_one():
    def rank(place):
        return hmac.digest(b'["seed", "a", "b"]', f"shuffle A deck/0/{place}".encode(), "sha256")

    assert chance.permutation("seed", ["a", "b"], "shuffle A deck", 0, 30) == tuple(
        sorted(range(30), key=rank)
    )
    assert chance.commitment("salt", "seed") == hashlib.sha256(b"salt:seed").hexdigest()


def test_a_die_is_fair():
    rolls = Counter(chance.permutation("seed", [], "roll", n, 6)[0] for n in range(6000))
    # Each count has a standard deviation of 29.
    assert all(880 < rolls[face] < 1120 for face in range(6))
