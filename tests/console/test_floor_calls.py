"""Calls, penalties and appeals on an event's screens."""

import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from support import gem
from support.browsers import (
    LAPTOP,
    check,
    dialog,
    press,
    see_button,
    submit,
    tap_table,
)
from support.desk import say
from support.floor import EVENT, HERE, add_penalty, enter_event, row, table, told
from tablejudge.v1 import match_pb2 as pb
from tablejudge.v1.floor_pb2 import LogCallRequest


@pytest.fixture
def head(service):
    gem.set_up(service.head, EVENT, elapsed_minutes=34)
    return service.head


def test_a_call_outlasts_back_a_reload_and_a_dead_network_and_is_logged_once(devices, head):
    page = enter_event(devices.open())
    tap_table(page, 4)
    press(page, "Start a call")
    page.get_by_label("Note").fill("Dominate")
    press(page, "2", "radio")
    page.go_back()
    expect(row(page, re.compile(r"^Table 4\b.*head judge"))).to_be_visible()
    page.reload()
    row(page, "Your call at table 4").click()

    def lose_the_answer(route):
        asked = LogCallRequest.FromString(route.request.post_data_buffer)
        head.floor.log_call(**{field.name: value for field, value in asked.ListFields()})
        route.abort()

    page.route("**/LogCall", lose_the_answer, times=1)
    press(page, "End the call")
    expect(dialog(page)).to_contain_text("The call is kept on this device.")
    submit(page, "End the call")
    (call,) = head.floor.list_calls(**HERE).calls
    assert (call.note, table(head, 4).clock.extension_minutes) == ("Dominate", 2)
    press(page, "Undo")
    expect(row(page, "Your call at table 4")).to_be_visible()
    assert table(head, 4).clock.extension_minutes == 0


def test_a_deviation_with_no_reason_is_refused_while_its_form_is_open(devices, head):
    page = enter_event(devices.open())
    tap_table(page, 1)
    press(page, "Start a call")
    press(page, "Add a penalty")
    press(dialog(page), "Lind, Ada", "radio")
    page.get_by_label("What happened").fill("forgot to pitch")
    expect(dialog(page).get_by_role("radio", name="Game Rules Violation")).to_be_visible()
    # These initials fit one infraction, so it needs no tap.
    page.get_by_label("What happened").fill("GRV")
    expect(dialog(page)).to_contain_text("Suggested: warning")
    page.get_by_role("combobox", name="Penalty").select_option("caution")
    press(page, "Add it to the call")
    expect(dialog(page).get_by_role("alert")).to_contain_text("a deviation needs a reason")
    page.get_by_label("Note, or why").fill("Their first event")
    press(page, "Add it to the call")
    submit(page, "End the call")
    told(page, "Lind, Ada: caution for game rules violation.")


def test_the_ledger_the_call_log_and_the_players(devices, head):
    head.floor.log_call(**HERE, table=3, note="Play stands")
    head.event.give_penalty(**HERE, player="marsh", infraction="MT")
    (match,) = head.event.open_tables(**HERE, table=1).matches
    say(head, "judge penalty A GRV", match=match)
    page = enter_event(devices.open(device=LAPTOP))
    check(page)
    press(page, "Ledger")
    press(page, "Give a penalty")
    dialog(page).get_by_label("Search").fill("okaf")
    row(dialog(page), "Okafor").click()
    page.get_by_role("combobox", name="Infraction").select_option("tardiness")
    expect(dialog(page)).to_contain_text("Suggested: IP2")
    submit(page, "Give this penalty")
    players = page.get_by_role("main").get_by_role("heading")
    expect(players).to_have_text([re.compile(each) for each in ("Okafor", "Lind", "Marsh")])
    check(page)
    for sought, left in (("grv", 2), ("marsh", 1)):
        page.get_by_label("Search").fill(sought)
        expect(players).to_have_count(1)
        row(page, " for ").click()
        press(page, "Strike this penalty")
        expect(page.get_by_label("Why")).to_be_focused()
        page.get_by_label("Why").fill("The wrong player")
        submit(page, "Strike it")
        assert len(head.event.list_penalties(**HERE).penalties) == left
        expect(row(page, " for ")).to_contain_text(re.compile("Struck by.*The wrong player"))

    press(page, "Calls")
    row(page, "Play stands").click()
    press(page, "Appeal")
    page.get_by_label("What does the player object to?").fill("It was announced")
    press(page, "The ruling stands", "radio")
    submit(page, "Decide")
    expect(row(page, "Play stands")).to_contain_text(
        "(Objection: It was announced): the ruling stands"
    )
    check(page)
    press(page, "Players")
    page.get_by_label("Search").fill("4103")
    check(page)
    row(page, "Okafor, Cy").click()
    expect(dialog(page)).to_contain_text("The pool has 28 deck-cards")
    check(page)


def test_a_penalty_is_appealed_at_once_and_struck_as_it_is_overturned(devices, service, head):
    head.join.set_name(name="Mo")
    kim = enter_event(devices.open(head.grant(pb.ROLE_JUDGE, name="Kim").token))
    tap_table(kim, 1)
    press(kim, "Start a call")
    kim.get_by_label("Note").fill("Drew two")
    add_penalty(kim, "Lind, Ada", "extra card", "Hidden Card Error")
    press(kim, "Add it to the call")
    submit(kim, "End the call")
    press(kim, "Appeal")
    kim.go_back()
    tap_table(kim, 1)
    press(kim, "Appeal a ruling")
    submit(kim, "Send it")

    page = enter_event(devices.open())
    row(page, "Kim asks you to decide").click()
    expect(dialog(page)).to_contain_text("Kim wrote: “Drew two”")
    press(page, "Overturn it", "radio")
    expect(page.get_by_label("Strike Lind, Ada: warning")).to_be_checked()
    page.get_by_role("textbox", name="Reason (required)").fill("It was one card")
    check(page)
    submit(page, "Decide")
    assert not head.event.list_penalties(**HERE).penalties
    press(page, "Calls")
    row(page, "Lind, Ada: warning for hidden card error (struck)").click()
    expect(dialog(page)).to_contain_text(re.compile("Struck by Mo at .*: It was one card"))


@pytest.mark.parametrize(
    ("given", "decision"),
    [("call", "The ruling stands"), ("ledger", "Overturn it"), ("match", "Overturn it")],
)
def test_a_tables_appeal_goes_straight_to_the_head_judge(devices, head, given, decision):
    match, asked = f"{EVENT}/1/1", {"player": "Lind, Ada", "infraction": "slow-play"}
    head.create_match(match, "")
    if given == "call":
        head.floor.log_call(**HERE, table=1, penalties=[asked])
    elif given == "ledger":
        head.event.give_penalty(**HERE, **asked)
    else:
        head.declare(match, "judge penalty A slow-play")
    pad = devices.as_role(pb.ROLE_TABLE_SCREEN, match)
    see_button(pad, "Report the result")
    press(pad, "Appeal")
    press(dialog(pad), "Lind, Ada appeals")
    kim = enter_event(devices.open(head.grant(pb.ROLE_JUDGE, name="Kim").token))
    row(kim, "asks to appeal").click()
    expect(dialog(kim)).to_contain_text("It waits for the head judge")
    kim.go_back()

    page = enter_event(devices.open())
    row(page, "asks to appeal").click()
    expect(dialog(page).locator(".box")).to_contain_text("Lind, Ada: caution for slow play")
    press(page, decision, "radio")
    page.get_by_role("textbox", name="Reason").fill("I watched it")
    check(page)
    submit(page, "Decide")
    for each in (page, kim):
        expect(row(each, "appeal")).to_be_hidden()
    see_button(pad, "Call a judge")
    assert len(head.event.list_penalties(**HERE).penalties) == (given == "call")
    assert len(head.floor.list_calls(**HERE).calls) == (given == "call")
    what = "the appealed ruling" if given == "match" else "Lind, Ada's caution for slow play"
    news = pad.get_by_text(
        f"The head judge {'upheld' if given == 'call' else 'overturned'} {what}."
    )
    expect(news).to_be_visible()
    press(pad, "OK")
    expect(news).to_be_hidden()
    head.event.give_penalty(**HERE, player="Marsh, Bo", infraction="slow-play")
    see_button(pad, "Appeal")


def test_a_call_about_life_leads_to_the_record_and_waits_meanwhile(devices, head):
    page = enter_event(devices.open())
    tap_table(page, 1)
    press(page, "Start a call")
    press(page, "Life total", "radio")
    page.get_by_text("Another length").click()
    expect(page.get_by_label("Extension")).to_be_in_viewport(ratio=1)
    submit(page, "Work out the life totals")
    see_button(page, "Attack")
    page.go_back()
    expect(row(page, "Your call at table 1")).to_be_visible()


def test_a_call_shows_outside_an_event_and_a_table_opens_with_its_heroes(devices, service, head):
    page = devices.as_role(pb.ROLE_JUDGE, "")
    service.table("A play Skipping Stone", "A dispute", match="friendly")
    waiting = page.get_by_role("list", name="Matches that wait for a judge")
    expect(waiting).to_contain_text("friendly")
    enter_event(page)
    for part in ("Ledger", "Floor"):
        press(page, part)
        expect(waiting).to_contain_text("friendly")
    tap_table(page, 1)
    press(page, "Record the match")
    expect(page.get_by_role("heading", name="Table 1, round 1")).to_be_visible()
    spectator = enter_event(devices.as_role(pb.ROLE_SPECTATOR, ""))
    tap_table(spectator, 1)
    expect(dialog(spectator).get_by_role("button")).to_have_count(1)


def test_a_penalty_is_given_from_its_table(devices, head):
    page = enter_event(devices.open())
    tap_table(page, 1)
    press(dialog(page), "Give a penalty")
    expect(dialog(page).get_by_role("radio", name="Lind, Ada")).not_to_be_checked()
    press(dialog(page), "Lind, Ada", "radio")
    page.get_by_role("combobox", name="Infraction").select_option("tardiness")
    expect(dialog(page)).to_contain_text("Suggested: IP2")
    press(dialog(page), "Give this penalty")
    told(page, "Lind, Ada: IP2 for tardiness.")
    assert len(head.event.list_penalties(**HERE).penalties) == 1


def test_a_tables_call_is_taken_and_ended_on_the_floor(devices, service, head):
    page = enter_event(devices.open())
    head.join.set_name(name="Mo")
    tap_table(page, 1)
    press(page, "Code for the players")
    expect(dialog(page).get_by_role("heading")).to_have_text("Table 1, round 1: the players' code")
    screen = devices.open(page.get_by_label("Link").input_value().partition("token=")[2])
    seat = devices.as_role(pb.ROLE_SEAT, f"{EVENT}/1/1", "A")
    page.goto(page.url.partition("#")[0])
    press(screen, "Call a judge")
    page.get_by_role("link", name="A judge has been called").click()
    press(page, "Take their call")
    for each in (screen, seat):
        expect(each.get_by_text("Mo has taken your call.")).to_be_visible()
    check(screen)
    submit(page, "End the call")
    see_button(screen, "Call a judge")
    expect(page.get_by_role("list", name="Matches that wait for a judge")).to_have_count(0)
    press(screen, "Call a judge")
    see_button(screen, "Judge called")
    for name in ("Menu", "Report the result", "Lind, Ada won"):
        press(screen, name)
    expect(row(page, "The players report a win for Lind, Ada")).to_be_visible()
    head.floor.log_call(**HERE, table=1, length="0:30")
    row(page, "The players report a win for Lind, Ada").click()
    expect(row(page, "Result is in")).to_have_count(1)
    expect(dialog(page).get_by_role("button", name="Take their call")).to_have_count(0)
    submit(page, "Confirm: Lind, Ada won")
    expect(screen.get_by_text("Lind, Ada won.")).to_be_visible()
    expect(screen.get_by_role("timer")).to_have_count(0)
    assert len(head.floor.list_calls(**HERE).calls) == 2
    head.event.open_tables(**HERE, table=2)
    head.floor.set_table_status(**HERE, table=2, winner="B")
    tap_table(page, 2)
    press(page, "Sign off")
    press(page, "Sign it off")
    expect(dialog(page)).to_contain_text("Navarro, Di won · signed off")
    page.go_back()

    head.event.import_pairings(**HERE, round=2, csv=b"1,Al,Bo")
    expect(page.get_by_label("Round", exact=True)).to_have_value("2")
    press(screen, "Call a judge")
    page.get_by_role("link", name="Table 1, round 1").click()
    expect(dialog(page)).to_contain_text(re.compile("Lind, Ada.*Take their call"))


def test_a_call_in_firefox(firefox, service, head):
    firefox.open()
    firefox.see(EVENT)
    firefox.goto(f"{service.web.url}/#{urlencode(HERE)}")
    for name in ("Deck check at random", "Start a call", "3", "End the call"):
        firefox.press(name)
    firefox.see("rules question, 3:00, 3 minutes more.")


@pytest.mark.parametrize("given", ["call", "ledger", "match"])
def test_a_penalty_shows_at_its_table_and_is_given_to_the_right_player(devices, head, given):
    # Marsh has had two, and a third Hidden Card Error in a day is upgraded (PPG 2).
    asked = {"infraction": "HCE", "reason": "Drew five"}
    for _ in range(2):
        head.event.give_penalty(**HERE, player="marsh", infraction="HCE")
    page = enter_event(devices.open())
    tap_table(page, 1)
    players = dialog(page).get_by_role("list", name="Players").get_by_role("listitem")
    expect(players.last).to_contain_text("2 penalties")
    if given == "call":
        head.floor.log_call(**HERE, table=1, penalties=[asked | {"player": "A"}])
    elif given == "ledger":
        head.event.give_penalty(**HERE, player="4101", **asked)
    else:
        (match,) = head.event.open_tables(**HERE, table=1).matches
        say(head, "judge penalty A HCE; reason Drew five", match=match)
    expect(players.first).to_contain_text("Warning")
    check(page)
    row(dialog(page), "Lind, Ada: warning").click()
    press(page, "Give it to another player")
    press(page, "Strike it")
    expect(page.get_by_role("combobox", name="Infraction")).to_have_value("hidden-card-error")
    expect(dialog(page).get_by_role("radio", name="Marsh, Bo")).not_to_be_checked()
    press(page, "Other")
    row(dialog(page), "Okafor").click()
    expect(dialog(page)).to_contain_text("Suggested: warning")
    press(dialog(page), "Marsh, Bo", "radio")
    expect(page.get_by_role("combobox", name="Penalty")).to_have_value("IP2")
    check(page)
    press(page, "Give this penalty")
    told(page, "Marsh, Bo: IP2 for hidden card error.")
    ledger = head.event.list_penalties(**HERE)
    assert {each.player for each in ledger.penalties} == {"Marsh, Bo (4102)"}
    assert (ledger.penalties[-1].reason, len(ledger.struck)) == ("Drew five", 1)
    expect(players.first).not_to_contain_text("Warning")


def test_a_judge_corrects_their_own_penalty_and_nobody_elses(devices, head):
    head.event.give_penalty(**HERE, player="Okafor", infraction="shuffling-error")
    kim = enter_event(devices.open(head.grant(pb.ROLE_JUDGE, name="Kim").token))
    tap_table(kim, 2)
    row(dialog(kim), "Okafor, Cy: ").click()
    expect(dialog(kim)).to_contain_text("Only the judge who gave it")
    kim.go_back()
    press(kim, "Give a penalty")
    press(dialog(kim), "Navarro, Di", "radio")
    kim.get_by_role("combobox", name="Infraction").select_option("hidden-card-error")
    for name in ("Give this penalty", "Correct it", "Give it to another player", "Strike it"):
        press(kim, name)
    expect(kim.get_by_role("combobox", name="Infraction")).to_have_value("hidden-card-error")
    assert [each.player for each in head.event.list_penalties(**HERE).struck] == [
        "Navarro, Di (4104)"
    ]


def test_a_penalty_changes_hands_before_it_is_in_the_ledger(devices, head):
    kim = enter_event(devices.open(head.grant(pb.ROLE_JUDGE, name="Kim").token))
    press(kim, "Calls")
    press(kim, "Call at no table")
    press(kim, "Add a penalty")
    press(kim, "Find the player")
    row(dialog(kim), "Okafor").click()
    kim.get_by_role("combobox", name="Infraction").select_option("shuffling-error")
    kim.get_by_role("combobox", name="Penalty").select_option("IP2")
    press(kim, "Add it to the call")
    press(kim, "Change")
    press(kim, "Find the player")
    row(dialog(kim), "Lind, Ada").click()
    expect(dialog(kim)).to_contain_text("Suggested: IP2")
    press(kim, "Add it to the call")
    submit(kim, "End the call")
    (referral,) = head.event.get_floor(**HERE).referrals
    assert referral.penalty.player == "Lind, Ada (4101)"

    page = enter_event(devices.open())
    row(page, "Kim asks you to decide").click()
    press(page, "Overturn it", "radio")
    page.get_by_label("Reason").fill("It was Marsh")
    submit(page, "Decide")
    press(page, "Another player")
    press(dialog(page), "Marsh, Bo", "radio")
    page.get_by_role("combobox", name="Penalty").select_option("IP3")
    page.get_by_label("What happened, for the head judge").fill("Twice in one shuffle")
    submit(page, "Give this penalty")
    told(page, "Marsh, Bo: IP3 for shuffling error.")
    press(page, "Calls")
    row(page, "It was Marsh").click()
    press(page, "Strike this call")
    page.get_by_label("Why").fill("Logged twice")
    submit(page, "Strike it")
    assert not head.floor.list_calls(**HERE).calls


def test_a_penalty_at_a_table_of_an_earlier_round_is_entered_there(devices, head):
    head.event.import_pairings(**HERE, csv=gem.pairings(2))
    page = enter_event(devices.open())
    page.get_by_label("Round", exact=True).select_option("1")
    see_button(page, "Go to round 2")
    tap_table(page, 2)
    press(dialog(page), "Give a penalty")
    press(dialog(page), "Okafor, Cy", "radio")
    page.get_by_role("combobox", name="Infraction").select_option("slow-play")
    expect(dialog(page)).to_contain_text("Suggested: caution")
    press(dialog(page), "Give this penalty")
    expect(row(dialog(page), "Okafor, Cy: caution")).to_contain_text("Round 1, table 2")
