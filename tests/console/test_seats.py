"""A seat's screen, and each game's own start form and board."""

import re

import pytest
from playwright.sync_api import expect

from support import matches
from support.browsers import check, dialog, press, see_button
from tablejudge.v1 import match_pb2 as pb

NOTATION = re.compile(r"; (pitch|source|mode|with)|`|\b[AB] (play|act|attack|pass|gain)\b")


def decision(page):
    return page.get_by_role("region", name="Your decision")


def pick(page, name, copy=0):
    named = re.compile(rf"^{re.escape(name)}")
    decision(page).get_by_role("listitem").get_by_role("button", name=named).nth(copy).click()


def commit(page, name):
    """A tap that comes at once after a new question is dropped, so this waits as a person would."""
    button = (
        decision(page).locator(".commit").get_by_role("button", name=re.compile(f"^{name}")).last
    )
    button.wait_for()
    page.wait_for_timeout(350)
    with page.expect_response("**/Declare"):
        button.click()


def start(devices, game):
    page = devices.open()
    page.get_by_role("link", name="New game").click()
    page.locator("select[name=game]").select_option(game)
    return page


def started(service, page):
    press(page, "Start")
    page.wait_for_url(re.compile("match="))
    (match,) = service.head.matches()
    return match.name


def test_a_seat_plays_defends_and_signs_in_sentences(service, devices):
    header = matches.dealt(1, a="12 Breaker", b="12 Beachcomb")
    service.head.create_match("m", header)
    service.head.declare("m", "judge set B life 2")
    a, b = (devices.as_role(pb.ROLE_SEAT, seat=seat) for seat in "AB")
    expect(decision(b)).to_contain_text("Waiting for Wren.")
    pick(a, "Breaker")
    expect(decision(a)).to_contain_text("pitching Breaker (red) and Breaker (red)")
    check(a)
    commit(a, "Play Breaker")
    expect(b.get_by_label("What has happened")).to_contain_text("Wren played Breaker (red)")
    expect(decision(b)).to_contain_text("No block")
    pick(b, "Beachcomb")
    pick(b, "Beachcomb", 1)
    assert not NOTATION.search(b.locator("main").inner_text())
    commit(b, "Defend with Beachcomb")
    for page in (a, b):
        commit(page, "No reaction")
    # Breaker's 6 power, less two defenders of 2, takes B's last 2 life.
    expect(decision(a)).to_contain_text("You won.")
    press(a, "Sign")
    press(dialog(a), "Sign")
    expect(b.get_by_text("Signed by Wren.")).to_be_visible()
    press(b, "Log")
    assert not NOTATION.search(b.locator("main").inner_text())
    check(b)


def test_a_seat_reads_what_is_asked_and_what_came_of_it(service, devices):
    service.table(header=matches.dealt(1, a="9 Siren's Bargain"))
    a, _ = service.seats()
    page = devices.as_role(pb.ROLE_SEAT, seat="B")
    a.declare("m", "A play Siren")
    service.head.declare("m", "resolve")
    a.declare("m", "A gain life 3; source Siren")
    expect(decision(page)).to_contain_text("Wren asks to gain life 3, because of Siren's Bargain")
    pick(page, "Refuse it")
    commit(page, "Confirm")
    expect(page.get_by_label("What has happened")).to_contain_text("Osk refused the effect.")
    a.declare("m", "A takeback")
    expect(page.get_by_text("Wren asks to take back")).to_be_visible()
    assert not NOTATION.search(page.locator("main").inner_text())


def test_a_seat_at_a_table_names_its_cards(service, devices):
    service.table()
    a, b = service.seats()
    a.declare("m", "A play Skipping Stone")
    for _ in range(2):
        a.declare("m", "A pass")
        b.declare("m", "B pass")
    page = devices.as_role(pb.ROLE_SEAT, seat="B")
    press(page, "Block…")
    press(page, "Block 2")
    check(page)
    dialog(page).get_by_label("Any word of the card").click()
    page.keyboard.type("beach")
    dialog(page).get_by_role("button", name="Beachcomb").first.click()
    press(page, "Defend with 2 + Beachcomb (yellow)")
    expect(page.get_by_label("What has happened")).to_contain_text(
        re.compile("Osk defended with .*Beachcomb")
    )


def test_a_seat_takes_a_move_back_from_beside_it(service, devices):
    service.table()
    a, b = (devices.as_role(pb.ROLE_SEAT, seat=seat) for seat in "AB")
    press(b, "Life pad")
    press(a, "Play a card…")
    name_card(a, "skipping", "Skipping Stone")
    # B's device passes from its life pad, as far as the block.
    expect(decision(a)).to_contain_text("their defenders")
    press(a, "Take back")
    expect(dialog(a)).to_contain_text("Wren played Skipping Stone")
    press(dialog(a), "Ask")
    expect(b.get_by_text("to take back")).to_have_count(1)
    press(b, "Allow")
    expect(a.get_by_label("What has happened")).to_contain_text(
        "Play went back to before “Wren played Skipping Stone"
    )
    expect(decision(a)).to_contain_text("Your decision. You may take an action.")


def test_nothing_that_a_seat_needs_is_cut_off_on_a_small_phone(service, devices):
    service.table("set A arena Oyster Knife + Driftwood Sabre")
    a, b = (devices.as_role(pb.ROLE_SEAT, seat=seat) for seat in "AB")
    for name in ("Play a card…", "Attack with Oyster Knife", "Attack with Driftwood Sabre"):
        expect(decision(a).get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    service.seats()[0].declare("m", "A play Marsh Howl; pitch blue")
    expect(decision(b)).to_contain_text("Marsh Howl (yellow) intimidates you. Banish a random card")
    expect(decision(a)).to_contain_text("Waiting for Osk.")
    for page in (a, b):
        question = decision(page).get_by_role("status")
        assert question.evaluate("each => each.scrollHeight <= each.clientHeight")
    for page, name in ((b, "It is banished"), (b, "No block"), (a, "No reaction")):
        commit(page, name)
    commit(b, "Take the damage")
    expect(a.get_by_text("hit for 5")).to_be_in_viewport(ratio=1)
    expect(a.get_by_role("button", name="Take back")).to_be_in_viewport(ratio=1)


def test_a_card_that_asks_a_question_resolves_once(service, devices):
    service.table("A play Skipping Stone")
    a, b = (devices.as_role(pb.ROLE_SEAT, seat=seat) for seat in "AB")
    for page, name in ((b, "No block"), (a, "No reaction")):
        commit(page, name)
    expect(decision(b)).to_contain_text("Take the damage")
    service.seats()[1].declare("m", "B play Sea Wall")
    commit(a, "No response")
    commit(b, "No$")
    expect(decision(a)).to_contain_text("No reaction")
    press(a, "Log")
    expect(a.get_by_text("Sea Wall (yellow) resolved")).to_have_count(1)


def test_a_seat_is_asked_what_it_discarded_and_told_why_a_total_is_wavy(service, devices):
    service.table(header=matches.SEATS.replace("Wren", "Grum"))
    a = devices.as_role(pb.ROLE_SEAT, seat="A")
    press(a, "Play a card…")
    name_card(a, "mire", "Mire Lunge")
    press(dialog(a), "Blue")
    expect(dialog(a)).to_contain_text("Which card did you discard for Mire Lunge?")
    press(dialog(a), "Leave it unsaid")
    expect(a.get_by_label("What has happened")).to_contain_text(
        "depends on a card that nobody named. So a wavy total may be wrong."
    )


@pytest.mark.usefixtures("real_cards")
def test_triggers_are_ordered_with_one_tap_and_their_tokens_are_told(service, devices):
    decks = "Malefic Incantation (blue) + 3 Rune Flash (blue)", "9 Head Jab (red)"
    header = matches.dealt(1, *decks, hero="Viserai").replace("Osk", "Dash")
    service.table("A play Malefic Incantation (blue)", "resolve", header=header)
    service.seats()[0].declare("m", "A play Rune Flash (blue); pitch Rune Flash (blue)")
    a, b = (devices.as_role(pb.ROLE_SEAT, seat=seat) for seat in "AB")
    commit(a, "Resolve")
    # The hero and the aura each make one.
    expect(b.get_by_text("Viserai got 1 Runechant")).to_have_count(2)


def test_a_seat_concedes_after_the_other_has_moved(service, devices):
    service.table("A play Skipping Stone")
    a, b = (devices.as_role(pb.ROLE_SEAT, seat=seat) for seat in "AB")
    commit(b, "No block")
    commit(a, "No reaction")
    expect(decision(b)).to_contain_text("Take the damage")
    press(b, "Menu")
    press(dialog(b), "Concede")
    press(b.get_by_role("dialog", name="Concede the game?"), "Concede")
    expect(decision(a)).to_contain_text("You won.")


def name_card(page, words, name):
    page.keyboard.type(words)
    dialog(page).get_by_role("button", name=name).first.click()


def test_a_new_game_is_played_from_two_phones_in_a_few_taps(service, devices):
    form = start(devices, "flesh-and-blood")
    for label, hero in (("The hero who goes first", "Wren"), ("The other hero", "Osk")):
        form.get_by_label(label).fill(hero)
        form.get_by_role("button", name=hero).first.click()
    expect(form.get_by_role("button", name="Start")).to_be_in_viewport()
    name = started(service, form)
    expect(dialog(form).get_by_text("Seat A · Wren")).to_be_visible()
    check(form)
    assert name.startswith("Game ")
    assert service.head.state(name).state.status.startswith("Turn 1 ")

    a, b = (devices.as_role(pb.ROLE_SEAT, name, seat) for seat in "AB")
    press(a, "Play a card…")
    name_card(a, "breaker", "Breaker")
    press(dialog(a), "Blue")
    commit(b, "No block")
    commit(a, "No reaction")
    commit(b, "Take the damage")
    expect(decision(a)).to_contain_text("You have no action left.")
    latest = a.get_by_label("What has happened").get_by_role("listitem").last
    expect(latest).to_contain_text("Breaker (red) hit for 6: Osk's life 20 to 14.")
    press(a, "Log")
    expect(latest).to_contain_text("The combat chain closed.")
    press(a, "Table")
    commit(a, "End turn")
    press(a, "Arsenal a card, face down")
    expect(decision(b)).to_contain_text("Your decision. You may take an action.")
    check(b)


def test_a_tap_on_a_seats_own_weapon_picks_it_in_a_dealt_match(service, devices):
    service.head.create_match("m", matches.dealt(1, a="Oyster Knife + 12 Breaker"))
    a = devices.as_role(pb.ROLE_SEAT, seat="A")
    expect(decision(a)).to_contain_text("End turn")
    a.get_by_role("group", name="A arena").get_by_role("button").click()
    commit(a, "Use Oyster Knife")
    expect(a.get_by_label("What has happened")).to_contain_text("Wren used Oyster Knife")


def test_a_reaction_chosen_early_waits_for_its_moment(service, devices):
    service.table("A play Skipping Stone")
    a, b = (devices.as_role(pb.ROLE_SEAT, seat=seat) for seat in "AB")
    commit(b, "No block")
    expect(decision(a)).to_contain_text("No reaction")
    press(b, "Play a card…")
    name_card(b, "Sea Wall", "Sea Wall")
    expect(b.get_by_text("is played as soon as it can be")).to_be_visible()
    check(b)
    commit(a, "No reaction")
    expect(decision(a)).to_contain_text("may respond to Sea Wall")
    assert all(each.applied for each in service.head.entries("m"))


def test_a_dealt_card_can_be_chosen_before_its_moment(service, devices):
    service.table(
        "A play Skipping Stone", header=matches.dealt(1, a="12 Skipping Stone", b="12 Sea Wall")
    )
    a, b = (devices.as_role(pb.ROLE_SEAT, seat=seat) for seat in "AB")
    expect(decision(b)).to_contain_text("No block")
    pick(b, "Sea Wall")
    press(dialog(b), "Play it as soon as I can")
    commit(b, "No block")
    commit(a, "No reaction")
    expect(decision(a)).to_contain_text("may respond to Sea Wall")


def test_a_seat_that_holds_priority_passes_nothing_unasked(service, devices):
    service.table()
    b = devices.as_role(pb.ROLE_SEAT, seat="B")
    b.get_by_label("Hold priority").check()
    service.seats()[0].declare("m", "A pass")
    commit(b, "No response")
    expect(decision(b)).to_contain_text("Waiting for Wren.")


def test_clash_from_its_form_keeps_a_selection_and_shows_both_actions(service, devices):
    form = start(devices, "clash")
    form.get_by_label("Rolled here").check()
    for seat, name in zip("AB", ("Mara", "Tobias"), strict=True):
        form.get_by_label(f"Fighter {seat}").fill(name)
    form.get_by_label("Seat B").get_by_label("HP", exact=True).fill("3")
    form.get_by_text("Actions beyond").first.click()
    form.get_by_label("Haymaker").first.check()
    check(form)
    name = started(service, form)
    expect(dialog(form).get_by_text("Seat A · Mara")).to_be_visible()

    page, other = devices.as_role(pb.ROLE_SEAT, name, "A"), service.role(pb.ROLE_SEAT, name, "B")
    pick(page, "Haymaker")
    places = "all => all.map((each) => [each.textContent, each.offsetLeft, each.offsetTop])"
    where = "all => all.map((each) => JSON.stringify(each.getBoundingClientRect()))"
    buttons = decision(page).get_by_role("button")
    before = buttons.evaluate_all(places), buttons.evaluate_all(where)
    with page.expect_response("**/ListOptions"):
        other.declare(name, "B act Rest")
    expect(page.get_by_label("Seat B")).to_contain_text("committed")
    assert (buttons.evaluate_all(places), buttons.evaluate_all(where)) == before
    check(page)
    page.wait_for_timeout(350)
    pick(page, "Take the high half")
    expect(page.get_by_label("What has happened")).to_contain_text("Mara took the high half")
    commit(page, "Haymaker")
    # Haymaker deals 3, and Rest blocks nothing.
    expect(page.get_by_label("Last clash")).to_contain_text(re.compile("Haymaker.*Rest"))
    expect(decision(page)).to_contain_text("You won.")
    told = re.compile("Tobias committed.*Mara committed.*Tobias took 3 damage")
    expect(page.get_by_label("What has happened")).to_contain_text(told)


def test_whoever_sets_a_game_up_can_take_a_seat_and_no_judge_is_spoken_of(service, devices):
    form = start(devices, "clash")
    for seat, name in zip("AB", ("Mara", "Tobias"), strict=True):
        form.get_by_label(f"Fighter {seat}").fill(name)
    started(service, form)
    with form.context.expect_page() as opened:
        press(dialog(form), "This is me")
    seat = opened.value
    expect(decision(seat)).to_contain_text("You and Tobias each choose.")
    form.reload()
    expect(form.get_by_text("Host · Clash!")).to_be_visible()
    for page in (form, seat):
        assert not re.search("Head judge|Call a judge", page.locator("body").inner_text())
    press(seat, "Menu")
    press(dialog(seat), "Pause for a ruling")
    press(seat, "Paused")
    press(dialog(seat), "No, play on")
    expect(decision(seat)).to_contain_text("Your decision.")
    press(seat, "Menu")
    press(dialog(seat), "Leave, for the host's screen")
    with seat.expect_event("close"):
        seat.get_by_role("button", name="Leave", exact=True).dispatch_event("click")
    form.get_by_role("link", name="New game").click()


def test_a_dealt_game_takes_its_heroes_from_the_decklists(service, devices):
    form = start(devices, "flesh-and-blood")
    form.get_by_label("Dealt here").check()
    expect(form.get_by_label("Format")).to_have_value("")
    press(form, "Start")
    expect(form.get_by_role("alert")).to_contain_text("a decklist for each player")
    for seat, hero in zip("AB", ("Wren", "Osk"), strict=True):
        form.get_by_label(f"{seat}'s decklist", exact=True).fill(f"Hero: {hero}\n30x Breaker")
    check(form)
    seats = service.head.state(started(service, form)).state.seats
    assert [each.hero for each in seats] == ["Wren, Tidepool Duelist", "Osk, Quarry Warden"]


def test_first_blood_is_scored_by_taps_on_its_map(service, devices):
    page = start(devices, "first-blood")
    page.get_by_label("Mission").select_option("Raze")
    page.get_by_label("Round", exact=True).fill("3")
    check(page)
    name = started(service, page)
    press(dialog(page), "No phones: record it here")
    the_map = page.get_by_role("group", name="Map")
    the_map.get_by_role("button", name="Far Target").click()
    dialog(page).get_by_role("button", name="Red destroyed it").click()
    expect(dialog(page)).to_contain_text("destroyed")
    page.go_back()
    the_map.get_by_role("button", name="Far Site").click()
    for seat, wounds in (("Red", "5"), ("Blue", "4")):
        tally = dialog(page).get_by_role("region", name=f"{seat}'s Wounds")
        press(tally, wounds)
        see_button(tally, "The Warlord")
    expect(dialog(page)).to_contain_text("holds it (Wounds 5 to 4)")
    check(page)
    page.go_back()
    page.get_by_role("button", name="Red slew").click()
    press(dialog(page), "Hero")
    press(page, "Score the round")
    # This is the example at the top of the game's page, whose rules give it 6.
    see_button(page, "A vp 6")
    check(page)
    assert service.head.ask(name, "show B vp").number == 0


def test_a_seat_counts_a_site_after_the_other_has_moved(service, devices):
    options = "mission: seize-ground", "territory: battleline", "encounter: first-blood"
    header = "game: first-blood\nseat A: red\nseat B: blue\n"
    service.table(header=header + "".join(f"option {each}\n" for each in options))
    page = devices.as_role(pb.ROLE_SEAT, seat="A")
    commit(page, "Done with commands")
    service.seats()[1].declare("m", "B pass")
    expect(decision(page)).to_contain_text("Done acting")
    page.get_by_role("button", name="Centre Site").click()
    press(dialog(page), "4")
    expect(dialog(page)).to_contain_text("Red holds it")


def test_battle_cards_is_dealt_from_its_form_and_says_who_is_out(service, devices):
    form = start(devices, "battle-cards")
    form.get_by_label("Dealt here").check()
    press(form, "Add a player")
    for seat, character in zip("ABC", ("Knight", "Witch", "Giant"), strict=True):
        form.get_by_label(f"{seat}'s Character").fill(character)
    for counts in form.get_by_label("Seat A").get_by_role("combobox").all():
        counts.select_option("0")
    form.get_by_label("Seat A").get_by_label("Sword 5").select_option("9")
    check(form)
    name = started(service, form)
    service.head.declare(name, "C concede")
    a, b = (devices.as_role(pb.ROLE_SEAT, name, seat) for seat in "AB")
    pick(a, "Sword 5")
    commit(a, "Attack Witch")
    expect(b.get_by_label("Attack", exact=True)).to_contain_text("Sword 5")
    expect(b.get_by_label("Seat C")).to_contain_text("Out: conceded")
    check(b)
    commit(b, "Take the hit")
    # Twenty cards, less a hand of 3 and 5 damage.
    screen = devices.as_role(pb.ROLE_TABLE_SCREEN, name)
    see_button(screen, "B deck 12")
    check(screen)
