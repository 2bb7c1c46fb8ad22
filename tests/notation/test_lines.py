import os
import random

import pytest

from support import matches, scenarios
from tablejudge.judge.kernel.declaration import Clause, Declaration
from tablejudge.judge.kernel.errors import SetupError, UnreadableError
from tablejudge.judge.notation import header, lines


@pytest.fixture
def match():
    return scenarios.create(matches.SEATS)


def read(match, text):
    label, rest = lines.split_label(text)
    return label, match.parse(rest)[0]


def test_a_line_has_a_label_an_actor_a_verb_objects_and_clauses(match):
    said = Declaration("B", "defend", ("x", "y (red)"), (Clause("from", ("arsenal",)),))
    assert read(match, " [go]b\tBLOCK x+y\u00a0(red) ;FROM arsenal; # note") == ("go", said)


@pytest.mark.parametrize(
    "text",
    [
        "[kick] A play X (red); pitch Y + ?; respond",
        "judge set B life 12; reason it was +2; see table #4",
        "judge amend kick: A play X; pitch Y; reason a typo",
        "card X (red): Generic Action; cost 0; text Choose 1; this gets +1{p}",
        "resolve",
    ],
)
def test_canonical_lines_are_written_as_they_are_read(match, text):
    label, said = read(match, text)
    assert lines.write(said, label) == text


def test_a_comment_ends_free_text(match):
    assert read(match, "judge rewind 3; reason why not  #! legal")[1].single("reason") == "why not"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("A plya X", "Did you mean play"),
        ("reslove", "Did you mean resolve"),
        ("C play X", "not a seat or a verb"),
        ("play X", "The form is `SEAT play CARD"),
        ("A", "needs a verb"),
        ("A play X; ptich Y", "Did you mean pitch"),
        ("A play X; reason fun", "not a clause of `play`"),
        ("[12] A pass", "not a number"),
        ("policy: enforce", "belongs at the start"),
    ],
)
def test_an_unreadable_line_says_how_to_mend_it(match, text, words):
    with pytest.raises(UnreadableError, match=words):
        read(match, text)


@pytest.mark.parametrize("seed", range(4))
def test_no_jumble_of_words_breaks_the_engine(seed):
    chance, match = random.Random(seed), scenarios.play(matches.TABLE)
    sheet = match.referee.game.sheet
    starts = [f"{who} {v.name}" for v in sheet.verbs for who in ("A", "B", "", "judge")]
    starts += ["undo", "judge rewind", "judge strike", "judge amend 3: A play", "judge insert 4:"]
    loose = "A B ? + 1 3 -1 99999999999 ² life hand deck arena turn top yes no red counter @2 : ("
    words = [*loose.split(), "attack"]
    words += [*match.referee.game.library(match.timeline.setup).cards]
    words += [f"; {clause}" for verb in sheet.verbs for clause in verb.clauses]
    outcomes = set()
    for _ in range(int(os.environ.get("FUZZ", "1")) * 400):
        text = " ".join([chance.choice(starts), *chance.choices(words, k=chance.randrange(5))])
        outcomes.add(scenarios.declare(match, text).verdict.outcome)
        if match.timeline.state.winner:
            scenarios.declare(match, "undo")
    assert {"legal", "illegal", "unreadable"} <= outcomes


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("seat A: Wren", "names no game"),
        ("game: flesh-and-blod", "Did you mean flesh-and-blood"),
        ("game: flesh-and-blood\nseat A: Wren", "needs 2 to 8 `seat` lines"),
        (matches.SEATS + "policy: strict", "Use record or enforce"),
        (matches.SEATS + "format: cc", "write `option format: VALUE`"),
        (matches.SEATS + "seat a: Grum", "Line 4: `seat a:` is given twice"),
        (matches.SEATS.replace("B:", "judge:"), "cannot name a seat"),
        (matches.SEATS.replace("Osk", "Breaker"), "Breaker .* is not a hero"),
        (matches.SEATS.replace("Osk", "Osk Quary Warden"), "Did you mean Osk, Quarry Warden"),
        ("game: flesh-and-blood\nseat A: Bravo\nseat B: Bravo", "tablejudge cards update"),
        (matches.SEATS + "cards: dealt", "needs a decklist"),
        (matches.SEATS + "seed: 1", "need `cards: dealt`"),
        (matches.SEATS + "deck C: 3 Breaker", "no `seat C:` line"),
        (matches.SEATS + "deck A: 3 Braker", "Did you mean Breaker"),
        (matches.SEATS + "deck A: 999999 Breaker", "more cards than a deck can hold"),
        (matches.SEATS + "option speed: fast", "not an option of Flesh and Blood"),
    ],
)
def test_a_bad_header_names_its_fault(text, words):
    with pytest.raises(SetupError, match=words):
        scenarios.create(text)


def test_a_decklist_gives_its_hero_and_a_name_a_copy():
    text = "Name: Mine\nHero: Wren\n\nDeck cards\n"
    text += "2x Breaker (red)\n1 x Undertow\n(2) Dredge # more\nKeystone"
    cards = ["Breaker (red)", "Breaker (red)", "Undertow", "Dredge", "Dredge", "Keystone"]
    assert header.read_decklist(text, "mine.txt") == ("Wren", cards)
