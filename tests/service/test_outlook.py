"""Pending scores and likely lines. The numbers come from the practice cards' text."""

import pytest

from support import matches, services
from tablejudge.v1 import match_pb2 as pb
from tablejudge.v1 import outlook_pb2 as rpc


def look(client, **more):
    return client.outlook.get_outlook(match="m", **more)


def move(moves, *labels):
    found = next(each for each in moves if each.label == labels[0])
    return move(found.choices, *labels[1:]) if labels[1:] else found


def lives(outlook):
    return [(each.amount, each.resolved) for each in outlook.scores]


def lacking(service, line):
    return service.head.outlook.complete_line(match="m", line=line).offer


def test_an_attack_is_pending_until_it_resolves_and_nothing_is_recorded(service):
    service.table("A play Breaker; pitch blue")
    seen = look(service.head)
    assert (seen.pending, lives(seen)) == ("Breaker (red)", [(20, 20), (20, 20 - 6)])
    assert [(each.before, each.value) for each in seen.scores[1].coming] == [(20, 14)]
    assert seen.receipt.entry == len(list(service.head.entries("m"))) == 3
    service.head.declare("m", "resolve")
    seen = look(service.head)
    assert (seen.pending, lives(seen)[1]) == ("", (14, 14))
    assert lives(look(service.head, entry=3))[1] == (20, 14)


def test_a_second_block_joins_the_first(service):
    service.table("A play Breaker; pitch blue")
    for label in ("Block 3", "+2"):
        answer = service.head.declare("m", move(look(service.head).moves, label).line)
        assert answer.entry.verdict.outcome == pb.OUTCOME_LEGAL
    assert lives(look(service.head))[1] == (20, 20 - (6 - 3 - 2))


def test_a_turn_can_be_taken_in_numbers_alone(service):
    service.table()
    attack = move(look(service.head).moves, "Attack", "Just a number").line + "5"
    service.head.declare("m", move(lacking(service, attack).moves, "Yes").line)
    for side, number in (("Wren (A)", 2), ("Osk (B)", 3)):
        reaction = move(look(service.head).moves, "React", side, "Just a number")
        service.head.declare("m", f"{reaction.line}{number}")
    assert lives(look(service.head))[1] == (20, 20 - (5 + 2 - 3))
    service.head.declare("m", "resolve")
    assert service.head.ask("m", "show A actions").number == 1


def test_a_missed_trigger_is_offered_for_the_cards_that_have_one(service):
    service.table("A play Skipping Stone", "A play Beachcomb", "resolve")
    (missed,) = move(look(service.head).moves, "More", "Wren (A) missed a trigger").choices
    service.head.declare("m", missed.line)
    assert lives(look(service.head))[0] == (20, 20)


def test_an_amend_is_previewed(service):
    service.table("A play Breaker; pitch blue", "resolve")
    seen = look(service.head, suppose="judge insert 4: B defend 4")
    assert (seen.supposed.entry.applied, lives(seen)[1]) == (True, (18, 18))
    assert lives(look(service.head))[1] == (14, 14)


def test_a_cost_is_asked_for_until_it_is_covered(service):
    service.table()
    asked = lacking(service, "A play Breaker")
    assert asked.title.startswith("2 resources to pay")
    again = lacking(service, move(asked.moves, "Red").line)
    assert again.title.startswith("1 resource to pay")
    line = move(again.moves, "Yellow").line
    assert line == "A play Breaker; pitch red + yellow"
    assert [e.line for e in lacking(service, "A play Oyster Knife").moves] == ["A use Oyster Knife"]
    assert lacking(service, line) == lacking(service, "A play Skipping Stone") == rpc.Offer()


def test_manual_text_has_buttons_and_leaves_life_in_doubt_until_it_is_seen(service):
    service.table("A play Siren's Bargain", "resolve")
    seen = look(service.head)
    (offer,) = seen.offers
    assert (offer.card.name, offer.quiet) == ("Siren's Bargain (blue)", False)
    assert 4 in [each.entry for each in seen.scores[0].doubts]
    gain = move(offer.moves, "A gains life")
    service.head.declare_batch("m", [f"{gain.line}2{gain.rest}", "see A life 22"])
    seen = look(service.head)
    assert lives(seen)[0] == (22, 22)
    assert [each for each in seen.scores[0].doubts if each.entry] == []
    assert all(each.quiet for each in seen.offers)


def test_an_unnamed_attack_leaves_the_attackers_life_sure_until_that_moves_too(service):
    def in_doubt():
        return [any(e.outcome for e in each.doubts) for each in look(service.head).scores]

    service.table("A attack 4", "B defend 4", "resolve")
    assert in_doubt() == [False, True]
    service.head.declare_batch("m", ["A end", "B play Skipping Stone", "resolve"])
    assert in_doubt() == [True, True]


def test_every_button_for_manual_text_makes_a_line_that_can_be_read(service):
    service.table("set A arena Cairn", "A play Siren's Bargain", "resolve")
    for each in move(look(service.head).offers[0].moves, "Something else").choices:
        filling = {rpc.BLANK_NUMBER: "1", rpc.BLANK_CARD: "Cairn"}.get(each.blank, "")
        tried = service.head.declare("m", each.line + filling + each.rest, dry_run=True)
        assert tried.entry.verdict.outcome not in (pb.OUTCOME_UNREADABLE, pb.OUTCOME_FAILED), each


def test_a_choice_that_would_be_passed_over_is_offered(service):
    service.table("A play Breaker; pitch blue", "B defend", "B play Sea Wall")
    (offer,) = look(service.head).offers
    assert offer.card.name == "Sea Wall (yellow)"
    assert service.head.declare("m", move(offer.moves, "Yes").line).entry.applied


def test_a_decklist_is_offered_only_to_whoever_may_know_it(service):
    service.table(header=f"{matches.SEATS}deck A: {matches.DECK_A}\n")
    offered = [
        {each.label for each in move(look(client).moves, "Attack").choices}
        for client in (service.role(pb.ROLE_SCRIBE), service.role(pb.ROLE_JUDGE))
    ]
    assert {"Oyster Knife", "Mire Lunge (red)"} <= offered[0]
    assert offered[1] == {"Oyster Knife", "Just a number"}


def test_a_seat_is_told_nothing_pending_and_at_a_sanctioned_table_nothing_at_all(service):
    service.table("A play Breaker; pitch blue")
    seen = look(service.seats()[1])
    assert (lives(seen)[1], [each.line for each in seen.moves]) == ((20, 20), ["B play "])
    service.table(match="open", header=f"{matches.SEATS}level: competitive\n")
    with services.refused("NOT_PERMITTED"):
        service.seats("open")[0].outlook.get_outlook(match="open")


@pytest.mark.usefixtures("real_cards")
def test_usual_weapons_modes_and_boost(service):
    service.table(header="game: flesh-and-blood\nseat A: Ira, Crimson Haze\nseat B: Dash\n")
    assert move(look(service.head).moves, "Edge of Autumn").line == "A use Edge of Autumn"
    modes = lacking(service, "A play Enlightened Strike (red)").moves
    assert [each.line[-6:] for each in modes] == ["mode 1", "mode 2", "mode 3"]
    assert "go again" in modes[2].label
    assert [each.label for each in lacking(service, "A play Zero to Sixty (red)").moves] == [
        "Boost",
        "No",
    ]


@pytest.mark.parametrize(
    "header",
    ["game: battle-cards\nseat A:\nseat B:\n", "game: first-blood\nseat A:\nseat B:\n"],
    ids=["battle-cards", "first-blood"],
)
def test_another_game_has_its_own_buttons_and_nothing_pending(service, header):
    service.head.create_match("m", header)
    seen = look(service.head)
    assert (seen.pending, list(seen.offers)) == ("", [])
    assert ("End the turn" if "battle-cards" in header else "B roll 6") in str(seen.moves)
    assert lacking(service, "A concede") == rpc.Offer()


def test_a_defense_reaction_of_the_attackers_is_offered_to_the_defender(service):
    service.table("A play Skipping Stone")
    offer = lacking(service, "A play Sea Wall")
    assert [each.line for each in offer.moves] == ["B play Sea Wall", "A play Sea Wall"]
    assert "Who played" not in lacking(service, "B play Sea Wall").title


@pytest.mark.usefixtures("real_cards")
def test_a_further_attack_is_shown_as_an_effect_until_it_is_made(service):
    def effects():
        panels = service.head.state("m").state.panels
        return [row for each in panels if each.title == "Effects" for row in each.rows]

    seats = "seat A: Dorinthea Ironsong\nseat B: Bravo, Showstopper\n"
    service.head.create_match("m", f"game: flesh-and-blood\n{seats}")
    position = ["set turn 3 A", "set A resources 2", "set A actions 2"]
    service.head.declare_batch("m", [*position, "A use Dawnblade", "resolve"])
    assert effects() == ["Dawnblade: may attack again (Dorinthea Ironsong)"]
    service.head.declare_batch("m", ["A use Dawnblade", "resolve"])
    assert effects() == []
    service.head.declare_batch(
        "m", ["A end", "B end", "set A resources 1", "A use Dawnblade", "resolve"]
    )
    assert "again, but only with an action point" in effects()[0]


@pytest.mark.usefixtures("real_cards")
def test_a_reaction_that_fits_only_an_earlier_link_says_so(service):
    seats = "seat A: Katsu, the Wanderer\nseat B: Bravo, Showstopper\n"
    service.head.create_match("m", f"game: flesh-and-blood\n{seats}")
    service.head.declare_batch(
        "m", ["set turn 3 A", "A play Head Jab (red)", "A play Snatch (red)"]
    )
    verdict = service.head.declare("m", "A play Ancestral Empowerment").entry.verdict
    assert verdict.outcome == pb.OUTCOME_UNVERIFIED
    assert "cannot target Snatch (red), so it was taken to target Head Jab" in str(verdict)


@pytest.mark.usefixtures("real_cards")
def test_a_clash_asks_only_who_won(service):
    seats = "seat A: Katsu, the Wanderer\nseat B: Bravo, Showstopper\n"
    service.head.create_match("m", f"game: flesh-and-blood\n{seats}")
    lines = ["set turn 3 A", "A play Snatch (red)", "B defend Test of Strength"]
    service.head.declare_batch("m", lines)
    offer = look(service.head).offers[0]
    assert offer.title == "Who won the clash for Test of Strength (red)?"
    assert {each.label for each in offer.moves} == {"Nobody", "A", "B"}
    service.head.declare_batch("m", [move(offer.moves, "B").line, "resolve"])
    assert service.head.ask("m", "show B arena Gold").number == 1


@pytest.mark.usefixtures("real_cards")
@pytest.mark.parametrize(
    "later",
    [
        ["resolve"],
        ["A pass", "B pass"],
        ["A pass", "B pass", "resolve"],
        ["A end", "B attack 3"],
    ],
)
def test_a_clash_that_is_open_or_was_passed_over_is_still_asked(service, later):
    seats = "seat A: Katsu, the Wanderer\nseat B: Bravo, Showstopper\n"
    service.head.create_match("m", f"game: flesh-and-blood\n{seats}")
    lines = ["set turn 3 A", "A play Snatch (red)", "B defend Test of Strength"]
    service.head.declare_batch("m", [*lines, *later])
    (offer,) = [each for each in look(service.head).offers if not each.quiet]
    assert offer.title == "Who won the clash for Test of Strength (red)?"
    assert service.head.declare("m", move(offer.moves, "B").line).entry.applied
    seen = look(service.head)
    assert not [each for each in seen.offers if each.entry]
    assert not [each for score in seen.scores for each in score.doubts if "clash" in each.text]
    assert service.head.ask("m", "show B arena Gold").number == 1


@pytest.mark.usefixtures("real_cards")
def test_an_open_question_names_no_card_that_the_judge_cannot_see(service):
    seats = "seat A: Katsu, the Wanderer\nseat B: Bravo, Showstopper\n"
    service.head.create_match("m", f"game: flesh-and-blood\n{seats}")
    service.head.declare("m", "set turn 3 A")
    scribe = service.role(pb.ROLE_SCRIBE)
    scribe.declare("m", "set B hand Sink Below (red) + Pummel (red) + Disable (blue)")
    lines = ["A play Snatch (red)", "B defend with nothing", "B play Sink Below (red)"]
    service.head.declare_batch("m", [*lines, "B pass", "A pass", "B choose yes"])
    assert "Pummel" in str(look(scribe).offers)
    offers = str(look(service.head).offers)
    assert "Sink Below" in offers
    assert "Pummel" not in offers


@pytest.mark.usefixtures("real_cards")
@pytest.mark.parametrize(
    ("lines", "question", "card"),
    [
        (
            ["A use Harmonized Kodachi; pitch blue"],
            "Which blue card was pitched for Harmonized Kodachi?",
            "Flic Flak (blue)",
        ),
        (
            ["A use Harmonized Kodachi; pitch blue", "B defend 2", "A play Snatch (red)"],
            "Which blue card was pitched for Harmonized Kodachi?",
            "Flic Flak (blue)",
        ),
        (
            ["A play Spears of Surreality (red); pitch blue", "B defend 3", "resolve"],
            "Which card did B block with for 3?",
            "Command and Conquer (red)",
        ),
        (
            ["A play Savage Feast (red); pitch blue; discard ?", "resolve"],
            "Which card was discarded for Savage Feast (red)?",
            "Command and Conquer (red)",
        ),
    ],
)
def test_the_unnamed_card_that_a_result_turns_on_is_asked_for(service, lines, question, card):
    seats = "seat A: Katsu, the Wanderer\nseat B: Bravo, Showstopper\n"
    service.head.create_match("m", f"game: flesh-and-blood\n{seats}")
    service.head.declare_batch("m", ["set turn 3 A", "set A arena Harmonized Kodachi", *lines])
    (offer,) = [each for each in look(service.head).offers if each.entry]
    assert offer.title == question
    (name,) = offer.moves
    assert service.head.declare("m", name.line + card + name.rest).entry.applied
    seen = look(service.head)
    assert not [each for each in seen.offers if each.entry]
    assert "nobody named" not in str(seen.scores)


def test_another_action_stays_on_offer_after_no_block(service):
    service.table("A play Skipping Stone (red)", "B defend")
    line = move(look(service.head).moves, "Play or use").line + "Read the Tide"
    assert service.head.declare("m", line).entry.verdict.outcome == pb.OUTCOME_LEGAL
    assert lives(look(service.head))[1] == (20 - 3, 20 - 3)


def claims(outlook):
    score = outlook.scores[1]
    return score.by_the_plays, [(each.amount, each.by_the_plays) for each in score.claims]


def test_a_score_keeps_the_plays_own_total_beside_what_the_players_claim(service):
    service.table("A play Skipping Stone", "resolve", "see B life 17")
    assert claims(look(service.head)) == (20 - 3, [])
    service.head.declare_batch("m", ["see B life 18", "see B life 16"])
    assert claims(look(service.head)) == (17, [(17, 17), (18, 17), (16, 17)])
    service.head.declare("m", "A play Breaker; pitch blue")
    assert lives(look(service.head))[1] == (16, 16 - 6)
    assert claims(look(service.head))[0] == 17 - 6
    service.head.declare("m", "judge set B life 16")
    assert claims(look(service.head)) == (16 - 6, [])


def test_a_total_that_the_record_could_not_have_known_is_no_claim(service):
    service.table("A play Siren's Bargain", "resolve", "see A life 23")
    score = look(service.head).scores[0]
    assert (score.by_the_plays, list(score.claims)) == (23, [])


@pytest.mark.usefixtures("real_cards")
def test_a_card_that_was_not_seen_is_not_asked_for_in_the_same_way_again(service):
    seats = "game: flesh-and-blood\nseat A: Rhinar, Reckless Rampage\nseat B: Bravo, Showstopper"
    plays = ("A play Wild Ride (red); pitch blue", "B defend 3", "A play Swing Big; pitch yellow")
    service.table(*plays, header=seats)
    service.head.declare("m", move(look(service.head).offers[0].moves, "Not seen").line)
    titles = [each.title for each in look(service.head).offers if each.entry]
    assert titles == ["Which card did A choose?"]
