"""An event on the screens alone: its rounds, tables, files and settings."""

import csv
import re

import pytest
from playwright.sync_api import expect

from support import gem
from support.browsers import (
    check,
    choose_files,
    dialog,
    fits,
    press,
    see_button,
    submit,
    tap_table,
)
from support.floor import EVENT, HERE, add_penalty, enter_event, row, table, told
from tablejudge.v1 import event_pb2 as rpc
from tablejudge.v1 import match_pb2 as pb


def bring_in(page, files, shown, action="Import"):
    press(page, "Import")
    choose_files(page, files)
    expect(dialog(page)).to_contain_text(shown)
    submit(page, action)


def exported(page, name):
    with page.expect_download() as download:
        row(page, re.compile(f"^{name}")).click()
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


def test_a_table_gets_extra_time_and_a_round_its_codes(devices, service, head):
    page = enter_event(devices.open())
    tap_table(page, 3)
    for name in ("Extra time", "4", "0", "OK", "Give them"):
        press(dialog(page), name)
    for name in ("Extra time", "Take back the last extra time"):
        press(dialog(page), name)
    told(page, "Table 3 has no extra time.")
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


def test_a_list_that_is_not_legal_leads_to_the_format(devices, head):
    head.event.update_event(**HERE, format="blitz")
    page = enter_event(devices.open())

    def change_to(name, button):
        press(page, button)
        dialog(page).get_by_label("Format").select_option(name)
        press(page, "Save")
        expect(dialog(page)).to_contain_text(f"Checked for {name.title()}.")

    press(page, "Import")
    choose_files(page, gem.decklists())
    expect(dialog(page)).to_contain_text("Checked for Blitz. No list is legal")
    check(page)
    change_to("sealed", "Change the format")
    expect(dialog(page)).to_contain_text("31 lists: 30 legal, 1 not legal.")
    submit(page, "Attach 31 lists")
    press(page, "Players")
    row(page, "Okafor").click()
    change_to("blitz", "Wrong format?")


def test_one_round_is_imported_given_header_lines_and_exported(devices, head):
    page = enter_event(devices.open())
    press(page, "Import")
    choose_files(page, {"Ada Lind.txt": gem.decklist("Osk")})
    page.get_by_label("Whose is").select_option("Müller, Fay (4132)")
    expect(dialog(page).get_by_role("listitem").locator("b")).to_have_text("Müller, Fay")
    submit(page, "Attach 1 list")
    assert head.player.get_decklist(**HERE, player="4132").check.legal
    press(page, "Import")
    choose_files(page, {"all.csv": gem.pairings(2)})
    page.get_by_label("Take from the file").select_option("2")
    expect(dialog(page)).not_to_contain_text(re.compile("Loading|Round 1: 16"))
    submit(page, "Import")
    assert not head.event.get_floor(**HERE, round=1).tables[0].winner

    head.event.update_round(**HERE, round=2, header="option format: draft\npolicy: record")
    head.floor.log_call(**HERE, round=1, table=1)
    head.floor.log_call(**HERE, round=2, table=3)
    press(page, "Event")
    expect(row(page, "Round 2")).to_contain_text("Draft")
    row(page, "Round 2").click()
    page.get_by_text("Options for every table").click()
    expect(page.get_by_label("Further header lines")).to_have_value("policy: record")
    page.get_by_label("Further header lines").fill("policy: enforce")
    submit(page, "Save")
    header = head.event.get_event(**HERE).event.rounds[1].header
    assert header == "policy: enforce\noption format: draft"

    page.get_by_text("Export only one round or day").click()
    page.get_by_label("Results and calls of").select_option("2")
    assert {each["Round"] for each in exported(page, "Results")} == {"2"}
    assert [each["Table"] for each in exported(page, "Call log")] == ["3"]
    page.get_by_label("Calls of the day").fill("2020-01-01")
    assert exported(page, "Call log") == []
    check(page)


def test_a_referral_shows_on_every_tab_and_no_file_undoes_its_disqualification(devices, head):
    page = enter_event(devices.open())
    press(page, "Players")
    kim = devices.service.client(head.grant(pb.ROLE_JUDGE, name="Kim").token)
    sent = kim.event.give_penalty(**HERE, player="reyes", infraction="cheating", refer=True)
    expect(page.get_by_title("1 waiting for you")).to_have_text("Floor1")
    head.event.decide_referral(**HERE, entry=sent.referral.entry, uphold=True)
    press(page, "Ledger")
    expect(row(page, "Disqualification")).to_contain_text("referred by Kim")
    press(page, "Floor")
    expect(row(page, "Reyes")).to_contain_text("Castellan won")
    bring_in(page, {"round-2.csv": gem.pairings(2)}, "Reyes, Ivo (4109), which a penalty rules out")
    tap_table(page, 9)
    expect(dialog(page)).to_contain_text("was disqualified in an earlier round")
    page.go_back()
    page.get_by_label("Round", exact=True).select_option("1")
    tap_table(page, 5)
    expect(dialog(page)).to_contain_text("Castellan, Jo won")
    page.go_back()
    press(page, "Players")
    expect(page.locator(".bar")).to_contain_text("Round 2")
    expect(row(page, "Fenn")).to_contain_text("Not paired")
    expect(row(page, "Müller")).to_contain_text("Bye")


def test_the_clock_leads_to_its_round_and_a_long_extension_asks_first(devices, head):
    page = enter_event(devices.open())
    page.get_by_role("timer").click()
    see_button(page, "Reset the clock")
    page.go_back()
    tap_table(page, 3)
    for name in ("Extra time", "1", "6", "OK"):
        press(page, name)
    see_button(page, "Give them")
    assert not table(head, 3).clock.extension_minutes
    press(page, "Give them")
    told(page, "Table 3 has 16 minutes of extra time.")


def test_a_floor_judges_appeal_says_what_was_ruled(devices, head):
    kim = enter_event(devices.open(head.grant(pb.ROLE_JUDGE, name="Kim").token))
    tap_table(kim, 7)
    press(kim, "Appeal a ruling")
    kim.get_by_label("What was ruled?").fill("Play stands")
    kim.get_by_label("What does the player object to?").fill("He had not let go")
    submit(kim, "Send it")
    page = enter_event(devices.open())
    row(page, "Kim asks you to decide").click()
    expect(dialog(page)).to_contain_text("Kim wrote: “Ruling: Play stands · Objection: He had not")


def test_an_event_under_way_heads_the_front_page_and_gives_a_new_call_its_format(devices, head):
    page = devices.open()
    expect(page.locator(".way.primary")).to_contain_text(EVENT)
    page.wait_for_function("() => JSON.stringify(localStorage).includes('sealed')")
    page.get_by_role("link", name="New call").click()
    expect(page.get_by_label("Format")).to_have_value("sealed")


def test_lists_in_the_wrong_format_name_the_right_one_and_the_length_follows(devices, head):
    head.event.update_event(**HERE, format="classic-constructed")
    page = enter_event(devices.open())
    press(page, "Import")
    choose_files(page, gem.decklists())
    expect(dialog(page)).to_contain_text(re.compile("would be legal in .*Sealed"))
    assert head.event.get_event(**HERE).event.minutes == 55
    press(page, "Change the format")
    page.get_by_label("Format").select_option("sealed")
    press(page, "Save")
    told(page, "35 minutes · Sealed")


def test_a_rounds_length_is_kept_when_its_import_is_opened_without_saving(devices, head):
    page = enter_event(devices.open())
    press(page, "Event")
    page.get_by_role("button", name="Set up round 2").click()
    page.get_by_label("Minutes a round").fill("45")
    press(page, "Import its pairings")
    expect(page.get_by_role("dialog", name="Round 2")).to_have_count(0)
    assert head.event.get_event(**HERE).event.rounds[-1].clock.minutes == 45
