"""Table talk at the desk and through the API: the log, choices, secrets and turns by numbers."""

import pytest

from support import calls, matches, scenarios
from support.needs import ROOT
from tablejudge.clients.errors import BadRequestError
from tablejudge.v1 import match_pb2 as pb

START = f"{matches.SEATS}set turn 5 A\n"


@pytest.fixture
def client(service):
    service.head.create_match("m", matches.SEATS)
    service.head.declare("m", "set turn 5 A")
    return service.head


def test_the_log_keeps_the_words_and_their_lines_and_a_retry_adds_nothing(client):
    words = "Wren plays skipping stown and Osk blocks for 2"
    answer = client.declare("m", words, request_id="one")
    assert [each.line for each in (answer.entry, *answer.further)] == [
        "A play Skipping Stone (red)",
        "B defend 2",
    ]
    assert answer.entry.reading.notes == ['"skipping stown" was heard as Skipping Stone.']
    again = client.declare("m", words, request_id="one", seen=2)
    assert (again.repeated, again.further) == (True, answer.further)
    assert [each.reading.words for each in client.entries("m")] == ["", "", words, words]
    asked = client.ask("m", "how many cards does Osk have?")
    assert (asked.read_as, asked.number) == ("show B hand", 3)


def test_two_readings_are_offered_and_the_choice_clears_the_doubt(client):
    offer = client.declare("m", "she's on 12").entry
    assert (offer.verdict.outcome, offer.applied) == (pb.OUTCOME_UNREADABLE, False)
    assert offer.reading.choices == ["set A life 12", "set B life 12"]
    answer = client.declare("m", offer.reading.choices[1])
    assert (answer.entry.reading.words, answer.doubts) == ("she's on 12", [])
    assert client.ask("m", "show B life").number == 12
    assert [each.number for each in client.entries("m") if each.abandoned] == [offer.number]
    assert not client.inquiry.audit(match="m").flagged


def test_a_breath_with_a_refused_play_records_none_of_it():
    match = scenarios.play(f"policy: enforce\n{START}")
    entry = scenarios.declare(match, "Wren plays Skipping Stone, then Breaker without pitching")
    assert (entry.verdict.outcome, entry.applied) == ("illegal", False)
    assert scenarios.show(match, "A hand") == 4


def test_undo_takes_back_a_whole_breath_and_a_rewind_only_its_last_play():
    scenarios.play(f"""{START}
        Wren plays Skipping Stone, Osk blocks for 2
        judge rewind 4
        show A hand   #= 3
        show B hand   #= 4
        Osk takes it
        Wren plays Pebble Toss, Osk blocks for 1 and takes the rest
        undo
        show A hand   #= 3
        show B hand   #= 4
        show B life   #= 17
    """)


def test_a_turn_by_numbers_alone():
    """Wren's third attack gets +2, which the 6 that was said already has in it."""
    scenarios.play(f"""{START}
        Wren swings for 4 with go again   #! unverified
        Osk blocks for 3
        Wren attacks for 2, go again      #! unverified
        he takes it
        Wren comes in for 6               #! unverified
        Wren pumps it by 3                #! unverified
        Osk defense reacts for 4          #! unverified
        resolve
        show B life                       #= 12
        close
        show A hand                       #= 4
        show A graveyard                  #= 0
        show B graveyard                  #= 1
    """)


def test_an_amend_takes_table_talk():
    scenarios.play(f"""{START}
        [first] Wren plays Skipping Stone
        Osk takes it
        judge amend first: Wren attacks with Pebble Toss
        show B life   #= 18
    """)


def test_a_seat_speaks_for_itself_and_nobody_else_is_shown_its_words(service, client):
    own, other = (service.role(pb.ROLE_SEAT, seat=each) for each in "AB")
    words = "I play Skipping Stone, wish me luck"
    assert own.declare("m", words).entry.line == "A play Skipping Stone (red)"
    seen = [*other.entries("m")][-1]
    assert (seen.line, seen.HasField("reading")) == ("A play Skipping Stone (red)", False)


@pytest.mark.parametrize(
    ("example", "words", "meant"),
    [
        ("clash/start-table", "Boxer throws a Jab and Wrestler blocks", "A act Jab / B act Block"),
        ("clash/start-table", "Wrestler goes for a hay maker", "B act Haymaker"),
        ("clash/start-table", "A jabs, B hooks", "A act Jab / B act Hook"),
        ("clash/start-table", "Boxer has 3 stamina", "set A stamina 3"),
        ("clash/start-table", "what's Boxer's hp?", "show A hp"),
        (
            "battle-cards/start-table",
            "Knight attacks with a sword 4 and Witch blocks with a 2",
            "A attack B; with Sword 4 / B defend Shield 2",
        ),
        (
            "battle-cards/start-table",
            "I hit her for 3, she takes it, and I end my turn",
            "A attack B; with Sword 3 / B pass / A end",
        ),
        ("battle-cards/start-table", "Witch has 7 cards left", "set B deck 7"),
        (
            "first-blood/site-dispute",
            "red kills a hero and two warriors",
            "A slay hero + 2 warrior",
        ),
        (
            "first-blood/site-dispute",
            "blue holds the center with 3 wounds, end of round",
            "B occupy centre 3 / score",
        ),
        ("first-blood/site-dispute", "blue is on 9 points", "set B vp 9"),
    ],
)
def test_the_other_games(example, words, meant):
    text = (ROOT / f"examples/{example}.match").read_text()
    match = scenarios.begin(text)
    if "set turn" in text:
        scenarios.declare(match, "set turn 6 A")
    read_as, told = calls.heard(match, words)
    assert read_as == meant, told


@pytest.mark.usefixtures("real_cards")
@pytest.mark.parametrize(
    ("words", "fault", "damage"),
    [
        ("can I play Sink Below against Snatch", "", 0),
        ("can I block Snatch with Head Jab?", "", 4 - 2),
        ("can I play Razor Reflex on Snatch?", "", 4 + 3),
        ("can I play Sink Below from arsenal against CnC", "does not let Sink Below", 6 - 4),
        # A defense reaction from hand is a defending card from hand, which reprise asks for.
        ("does Sink Below turn on Ironsong Response", "", 4 + 3 - 4),
    ],
)
def test_a_question_about_an_attack_has_it_made_first(service, words, fault, damage):
    found = service.head.lookup.ask(words=words)
    findings = (each for entry in found.entries for each in entry.verdict.findings)
    wrong = [
        e.message for e in findings if e.outcome > pb.OUTCOME_LEGAL and "name" not in e.message
    ]
    assert [fault in each for each in wrong] == [True] * bool(fault)
    assert sum(each.before - each.value for each in found.working if each.entry) == damage


@pytest.mark.usefixtures("real_cards")
@pytest.mark.parametrize(
    ("words", "answer"),
    [
        # Phantasm needs a defending attack action card with 6 or more power (CR 8.3.13).
        (
            "If I block Spears of Surreality with Command and Conquer does phantasm destroy it?",
            "Phantasm destroyed Spears of Surreality (red), and the attack dealt no damage.",
        ),
        ("Does CnC pop Herald of Protection?", "Phantasm destroyed Herald of Protection (red),"),
        ("Does Test of Strength pop Spears of Surreality?", "Phantasm did not destroy Spears"),
        ("Will Snatch hit if they block with Sink Below?", "Snatch (red) dealt no damage."),
        (
            "If I attack with Snatch and he blocks with Ironrot Helm who draws",
            "Snatch (red) hit for 3, and A drew a card.",
        ),
        ("Does Nullrune Robe stop Zap?", "Zap (red) dealt 2 arcane damage."),
        ("Can I block Macho Grande with Snatch and Head Jab?", "That is not allowed. Macho"),
    ],
)
def test_an_answer_leads_with_what_happened(service, words, answer):
    found = service.head.lookup.ask(words=words)
    assert found.answer.startswith(answer)
    assert not [each for each in found.assumed if "stands in" in each]


@pytest.mark.usefixtures("real_cards")
def test_asking_with_no_match(service):
    ask = service.head.lookup.ask
    # Ward 1 destroys the Shield and prevents 1 of Snatch's 4 (CR 8.3.20).
    found = ask(words="How do Snatch and Spectral Shield interact?")
    assert [each.before - each.value for each in found.working if each.entry] == [3]
    assert "CR 8.3.20" in [each.citation for each in found.rules]
    scenarios.begin(found.match_file)

    # Discarded, the Shelter prevents 1 of the 4, so Snatch still hits (CR 7.5.5).
    found = ask(words="does Snatch draw if Shelter from the Storm prevents the damage")
    assert [each.before - each.value for each in found.working if each.entry] == [3]

    found = ask(words="If Katsu attacks with CnC, can Bravo play Sink Below?")
    assert [each.verdict.outcome for each in found.entries][:2] == [
        pb.OUTCOME_LEGAL,
        pb.OUTCOME_ILLEGAL,
    ]
    with pytest.raises(BadRequestError, match="cannot be played out"):
        ask(words="is Sink Below any good")
    with pytest.raises(BadRequestError, match="no play"):
        ask(words="lovely weather today")
