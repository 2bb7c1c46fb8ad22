import pytest

from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.names import Library

CARDS = [
    Definition("Jab", "red"),
    Definition("Jab", "blue"),
    Definition("Jabberwock", "red"),
    Definition("Déjà Vu, Again!", "blue"),
    Definition("Ocean Blue"),
    Definition("Ocean", "blue"),
]
LIBRARY = Library(CARDS, {"red": "red", "r": "red", "1": "red", "blue": "blue"})


@pytest.mark.parametrize(
    ("text", "key"),
    [
        *((each, "Jab (red)") for each in ("Jab (red)", "jab red", "JAB(r)", "jab ( 1 )")),
        ("jabb", "Jabberwock (red)"),
        ("deja  vu again", "Déjà Vu, Again! (blue)"),
        ("ocean blue", "Ocean Blue"),
        ("ocean (blue)", "Ocean (blue)"),
        ("ocean", "Ocean (blue)"),
    ],
)
def test_loose_names(text, key):
    assert LIBRARY.read(text).key == key


def test_known_cards_come_first_but_an_exact_name_wins():
    assert LIBRARY.read("ja", [CARDS[2]]).key == "Jabberwock (red)"
    assert LIBRARY.read("jab", [CARDS[1]]).key == "Jab (blue)"
    assert LIBRARY.read("jab red", [CARDS[2]]).key == "Jab (red)"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("jab", r"could be Jab \(red\) or Jab \(blue\)"),
        ("Jaberwok", "Did you mean Jabberwock"),
        ("jabberwock blue", r"Did you mean Jabberwock \(red\)"),
        ("...", "No card is called"),
    ],
)
def test_it_never_guesses(text, words):
    with pytest.raises(UnreadableError, match=words):
        LIBRARY.read(text)
