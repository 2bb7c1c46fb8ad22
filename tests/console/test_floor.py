"""An event on the screens alone."""

import csv
import re
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from support import gem
from support.browsers import (
    LAPTOP,
    check,
    choose_files,
    dialog,
    fits,
    press,
    see_button,
    submit,
    tap_table,
)
from support.desk import say
from tablejudge.v1 import event_pb2 as rpc
from tablejudge.v1 import match_pb2 as pb
from tablejudge.v1.floor_pb2 import LogCallRequest

EVENT = "Bob's Armory"
HERE = {"event": EVENT}


def told(page, words):
    expect(page.locator(".toast")).to_contain_text(words)


def row(page, words):
    return page.get_by_role("button", name=words).first


def enter_event(page):
    page.get_by_role("link", name=EVENT).last.click()
    expect(page.get_by_role("heading", name=EVENT)).to_be_visible()
    return page


def bring_in(page, files, shown, action="Import"):
    press(page, "Import")
    choose_files(page, files)
    expect(dialog(page)).to_contain_text(shown)
    submit(page, action)


def add_penalty(page, player, happened, infraction):
    press(page, "Add a penalty")
    press(dialog(page), player, "radio")
    page.get_by_label("What happened").fill(happened)
    press(dialog(page), infraction, "radio")
    expect(dialog(page)).to_contain_text("Suggested")


def exported(page, name):
    with page.expect_download() as download:
        press(page, name)
    return list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))


def test_two_rounds_of_32_players_from_gems_files_to_the_exports(devices):
    head = devices.open()
    press(head, "New event")
    head.get_by_label("Name of the event").fill(EVENT)
    head.get_by_label("Your name").fill("Mo")
    press(head, "Competitive", "radio")
    head.get_by_label("Format").select_option("sealed")
    head.get_by_text("The organiser's own lists").click()
    head.get_by_label("Bans", exact=True).fill("Rockslide\n")
    check(head)
    submit(head, "Create the event")
    assert devices.service.head.event.get_event(**HERE).event.header.endswith("bans: Rockslide")
    bring_in(head, {"heroes.csv": gem.heroes()}, "Heroes of 32 players")
    press(head, "Import")
    check(head)
    choose_files(head, gem.decklists() | {"export.txt": gem.decklist("Osk")})
    expect(dialog(head)).to_contain_text("30 legal, 1 not legal, 1 not attached")
    head.get_by_label("Whose is export.txt?").select_option("Fay Müller (4132)")
    expect(dialog(head)).to_contain_text("32 lists: 31 legal, 1 not legal.")
    check(head)
    submit(head, "Attach 32 lists")
    bring_in(head, {"round-1.csv": gem.pairings(1)}, "Lind, Ada v Marsh, Bo")
    press(head, "Start the clock")
    told(head, "Round 1 has begun: 35 minutes.")

    press(head, "Event")
    press(head, "Judges")
    head.get_by_label("Their name").fill("Kim")
    row(dialog(head), re.compile("^Judge")).click()
    token = head.get_by_label("Link").input_value().partition("token=")[2]
    check(head)
    head.reload()
    kim = enter_event(devices.open(token))

    # A rules question with an extension is four taps, or three if the timer ran.
    tap_table(kim, 4)
    press(kim, "Start a call")
    press(kim, "3", "radio")
    submit(kim, "End the call")
    told(kim, "Table 4: rules question, 3:00, 3 minutes more.")

    tap_table(kim, 1)
    press(kim, "Start a call")
    add_penalty(kim, "Lind, Ada", "extra card", "Hidden Card Error")
    check(kim)
    press(kim, "Add it to the call")
    submit(kim, "End the call")
    told(kim, "Lind, Ada: warning for hidden card error.")

    tap_table(kim, 6)
    press(kim, "Start a call")
    add_penalty(kim, "Moana, Kit", "SE", "Shuffling Error")
    press(kim, "Add it to the call")
    press(kim, "4", "radio")
    submit(kim, "End the call")
    told(kim, "IP2 for shuffling error, waits for the head judge.")
    press(head, "Floor")
    row(head, "Kim asks you to decide").click()
    press(head, "Give the penalty", "radio")
    expect(head.get_by_role("combobox", name="Penalty")).to_have_value("IP2")
    check(head)
    submit(head, "Decide")
    tap_table(kim, 6)
    expect(dialog(kim)).to_contain_text("Due here")
    check(kim)
    press(kim, "Served")
    told(kim, "Moana, Kit: IP2 is served.")
    kim.go_back()

    press(kim, "Deck check at random")
    press(dialog(kim), "Deck check")
    kim.get_by_label("8 Breaker").check()
    press(kim, "5", "radio")
    check(kim)
    submit(kim, "End the call")
    told(kim, "deck check, 5:00, 8 minutes more.")

    bring_in(head, {"round-2.csv": gem.pairings(2)}, "Round 2: 15 tables and 1 bye. 16 results.")
    bring_in(head, {"standings.csv": gem.standings()}, "Standings of 32 players, with 1 drop.")
    expect(kim.get_by_label("Round", exact=True)).to_have_value("2")
    tap_table(kim, 2)
    press(kim, "Start a call")
    press(kim, "Life total", "radio")
    press(kim, "2", "radio")
    submit(kim, "End the call")

    press(head, "Event")
    calls = exported(head, "Call log")
    assert exported(head, "Today's calls")[-1] == calls[-1]
    assert [(e["Round"], e["Kind"], e["Extension"], e["Judge"]) for e in calls] == [
        ("1", "rules question", "3", "Kim"),
        ("1", "penalty", "0", "Kim"),
        ("1", "penalty", "4", "Kim"),
        ("1", "deck check", "8", "Kim"),
        ("2", "life total", "2", "Kim"),
    ]
    assert [each["Calls"] for each in exported(head, "Call summary")] == ["4", "1", "5"]
    assert [(e["Penalty"], e["Judge"]) for e in exported(head, "Penalties")] == [
        ("warning", "Kim"),
        ("IP2", "Mo"),
    ]
    assert [each["Result"] for each in exported(head, "Results")].count("win") == 14
    check(head)


@pytest.fixture
def head(service):
    gem.set_up(service.head, EVENT, elapsed_minutes=34)
    return service.head


def table(head, number):
    return head.event.get_floor(**HERE).tables[number - 1]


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


def test_at_time_the_floor_lists_the_tables_that_are_still_out(devices, head):
    head.join.set_name(name="Mo")
    head.event.set_clock(**HERE, reset=True)
    head.event.set_clock(**HERE, elapsed_seconds=36 * 60)
    head.floor.log_call(**HERE, table=1, length="5")
    for number in range(4, 17):
        head.floor.set_table_status(**HERE, table=number, winner="A")
    page = enter_event(devices.open())
    out = page.get_by_role("list", name="Tables that are still out").get_by_role("listitem")
    expect(out).to_have_text([re.compile(each) for each in ("^Table 2", "^Table 3", r"1 .*\+5")])
    press(page, "Cover table 3")
    expect(out.nth(1)).to_contain_text("Mo")
    check(page)
    press(page, "Done at table 2")
    expect(out).to_have_count(2)
    press(page, "Undo")
    expect(out).to_have_count(3)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert fits(page)
    press(page, "All 16", "radio")
    assert fits(page)
    tap_table(page, 3)
    submit(page, "Berger won")
    told(page, "Table 3: Berger, Flo won.")
    assert (table(head, 2).status, table(head, 3).winner) == (rpc.TABLE_STATUS_PLAYING, "B")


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
    page.get_by_label("Reason").fill("Their first event")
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
    expect(row(page, "Play stands")).to_contain_text("(It was announced): the ruling stands")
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
    expect(dialog(page)).to_contain_text("Kim wrote: “Drew two · extra card”")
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


def test_rounds_are_followed_chosen_changed_and_deleted(devices, head):
    page = enter_event(devices.open())
    shown = page.get_by_label("Round", exact=True)
    press(page, "Event")
    press(page, "Import")
    page.get_by_label("Or paste").fill("Table 1\tLind, Ada (4101)\tFenn, Rho (4118)\t-")
    press(page, "Preview")
    expect(page.get_by_label("does not say its round")).to_have_value("2")
    expect(dialog(page)).to_contain_text("Round 2: 1 table.")
    check(page)
    submit(page, "Import")
    expect(shown).to_have_value("2")
    see_button(page, "Start the clock")
    shown.select_option("1")
    expect(page.get_by_text("This is an earlier round.")).to_be_visible()
    head.event.import_pairings(**HERE, round=3, csv=b"1,Al,Bo")
    press(page, "Go to round 3")
    expect(shown).to_have_value("3")
    press(page, "Event")
    row(page, "Round 2").click()
    press(page, "Professional", "radio")
    page.get_by_label("Minutes a round").fill("50")
    check(page)
    submit(page, "Save")
    told(page, "Round 2: professional · 50 minutes.")
    row(page, "Round 1").click()
    press(page, "Record every table")
    submit(page, "Record them")
    told(page, "16 tables can be recorded.")
    row(page, "Round 3").click()
    press(page, "Delete the round")
    submit(page, "Delete it")
    press(page, "Floor")
    expect(shown).to_have_value("2")


def test_the_format_is_changed_in_the_settings(devices, head):
    head.event.update_round(**HERE, round=3, header="option format: draft")
    page = enter_event(devices.open())
    press(page, "Event")
    expect(row(page, "Round 3")).to_contain_text("Draft")
    row(page, "The event").click()
    dialog(page).get_by_label("Format").select_option("blitz")
    submit(page, "Save")
    expect(row(page, "The event")).to_contain_text("Blitz")
    press(page, "Players")
    row(page, "Lind").click()
    expect(dialog(page)).to_contain_text("Checked for Blitz")
    expect(dialog(page)).to_contain_text("Not legal")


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


@pytest.mark.usefixtures("real_cards")
def test_with_no_format_a_heros_first_name_is_asked_about(devices, service):
    service.head.event.create_event(**HERE, header="game: flesh-and-blood", level=pb.LEVEL_CASUAL)
    service.head.event.import_pairings(**HERE, csv=gem.pairings(1))
    page = enter_event(devices.open())
    tap_table(page, 1)
    press(page, "Record the match")
    dialog(page).get_by_label("Lind, Ada").fill("pleiades")
    dialog(page).get_by_label("Marsh, Bo").fill("Kassai of the Golden Sand")
    press(dialog(page), "Record the match")
    press(page, "Pleiades, Superstar")
    expect(page.get_by_role("button", name="A life 40")).to_be_visible()
    expect(page.get_by_text("Tap what Lind, Ada did first")).to_be_visible()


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


def test_a_table_gets_extra_time_and_a_round_its_codes(devices, service, head):
    page = enter_event(devices.open())
    tap_table(page, 3)
    for name in ("Extra time", "4", "OK"):
        press(dialog(page), name)
    told(page, "Table 3 has 4 minutes of extra time.")
    page.go_back()
    press(page, "Event")
    row(page, "Print the players' codes").click()
    press(page, "Make them")
    expect(page.frame_locator("iframe").get_by_role("img", name="QR code")).to_have_count(16)
    check(page)
    opened = {each.match for each in head.grants() if each.role == pb.ROLE_TABLE_SCREEN}
    assert opened == {f"{EVENT}/1/{table}" for table in range(1, 17)}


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


def test_files_of_several_kinds_are_imported_in_turn(devices, service):
    service.head.event.create_event(**HERE, header=gem.HEADER, level=pb.LEVEL_CASUAL)
    page = enter_event(devices.open())
    press(page, "Import")
    choose_files(page, {"pairings.csv": gem.pairings(1), "heroes.csv": gem.heroes()})
    press(page.get_by_role("dialog", name="pairings.csv"), "Import")
    press(page.get_by_role("dialog", name="heroes.csv"), "Import")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert table(service.head, 1).seats[0].hero == gem.HEROES[0]


def test_a_double_tap_revokes_one_judge(devices, service):
    for name in ("Kim", "Lu"):
        service.head.grant(pb.ROLE_JUDGE, name=name)
    page = devices.open()
    press(page, "Invite")
    page.get_by_role("button", name="Revoke").first.dblclick()
    expect(dialog(page)).to_contain_text("Revoke Kim?")
    page.get_by_role("button", name="Revoke it").dblclick()
    expect(page.get_by_role("list", name="Already invited")).not_to_contain_text("Kim")
    assert [each.name for each in service.head.grants()] == ["Lu"]


def test_a_call_in_firefox(firefox, service, head):
    firefox.open()
    firefox.see(EVENT)
    firefox.goto(f"{service.web.url}/#{urlencode(HERE)}")
    for name in ("Deck check at random", "Start a call", "3", "End the call"):
        firefox.press(name)
    firefox.see("rules question, 3:00, 3 minutes more.")
