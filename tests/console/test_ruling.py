"""A judge's tools: disputes, rewinds, penalties, what-ifs, pads, looking up and working back."""

import re

from playwright.sync_api import expect

from support import matches, needs
from support.browsers import check, dialog, press, see_button, submit
from tablejudge.judge.games.flesh_and_blood.reference import rulebook, rules_sources
from tablejudge.v1 import match_pb2 as pb

# Skipping Stone hits for 3. Undertow follows it, so has 4 + 1, against a block of 3.
TURN = ("A play Skipping Stone", "A play Undertow; pitch red", "B defend Pebble Toss", "resolve")


def ruling_pane(page):
    page.get_by_role("button", name="Ruling").click()
    return page


def test_a_dispute_from_the_call_to_the_report(service, devices):
    service.table(*TURN, header=f"{matches.SEATS}level: competitive\n")
    page = ruling_pane(devices.as_role(pb.ROLE_JUDGE))
    expect(page.get_by_text("Every line that stands is legal.")).to_be_visible()
    press(page, "Open a dispute")
    dialog(page).get_by_label("From").select_option("5")
    dialog(page).get_by_label("What it is about").fill("A said 4 # and it was 5")
    submit(page, "Pause play")
    press(page, "Add a statement")
    dialog(page).get_by_label("Osk").check()
    dialog(page).get_by_label("In their own words").fill("I would have blocked with two")
    # Back closes the sheet, and what was written is there when it opens again.
    page.go_back()
    press(page, "Add a statement")
    expect(dialog(page).get_by_label("In their own words")).to_have_value(re.compile("with two"))
    submit(page, "Record it")

    press(page, "What if")
    dialog(page).get_by_label("By").fill("B defend Pebble Toss + Breaker")
    press(page, "Try it")
    expect(dialog(page).get_by_role("row", name="Osk's life")).to_contain_text("1517")
    check(page)
    press(page, "Close")
    press(page, "Rewind")
    expect(dialog(page).get_by_role("list", name="Checklist")).to_contain_text("Pebble Toss")
    submit(page, "Propose this rewind")
    press(page, "Penalty")
    expect(dialog(page).get_by_role("radio")).to_have_count(2)
    expect(dialog(page).get_by_role("radio", checked=True)).to_have_count(0)
    dialog(page).get_by_label("Wren").check()
    dialog(page).get_by_label("Infraction").select_option("game-rules-violation")
    expect(dialog(page)).to_contain_text("Suggested: warning")
    check(page)
    submit(page, "Propose this penalty")
    press(page, "Appeal")
    dialog(page).get_by_label("Wren").check()
    submit(page, "Record it")
    expect(page.get_by_role("button", name="Apply the ruling")).to_have_count(0)
    check(page)

    press(ruling_pane(devices.open(match="m")), "Confirm")
    press(page, "Apply the ruling")
    submit(page, "Apply, and play on")
    expect(page.get_by_role("list", name="Penalties")).to_contain_text("Warning")
    assert service.head.ask("m", "show B life").number == 20 - 3
    press(page, "Print the report")
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("blocked with two")


def test_a_pad_is_worked_back_and_a_result_signed(service, devices):
    service.table("set B life 20", *TURN)
    page = devices.open(match="m")
    press(page, "B life 15")
    press(page, "The table has another number")
    dialog(page).get_by_label("Life on the pad").fill("20 17 16")
    press(page, "Compare")
    expect(dialog(page).get_by_role("status")).to_contain_text("The +1 from Undertow")
    submit(page, "Record the table's number")
    see_button(page, "B life 15 by the plays, but table 16")

    press(ruling_pane(page), "Fix a number")
    dialog(page).get_by_label("Osk").check()
    dialog(page).get_by_label("To", exact=True).fill("15")
    submit(page, "Fix it")
    press(page, "Clock")
    dialog(page).get_by_label("Minutes").fill("30")
    submit(page, "Start")
    expect(page.get_by_role("timer")).to_contain_text(re.compile("30:00|29:"))
    press(page, "Award")
    dialog(page).get_by_label("To").select_option("A")
    submit(page, "Award it")
    press(page, "Sign")
    submit(page, "Sign")
    expect(page.get_by_text("The result is signed off, and final.")).to_be_visible()
    assert service.head.ask("m", "show B life").number == 15


def test_a_table_with_no_record_is_given_a_position(service, devices):
    service.head.create_match("m", matches.SEATS)
    page = devices.open(match="m")
    press(page, "Start from the middle of a game")
    dialog(page).get_by_label("Whose turn").select_option("B")
    dialog(page).get_by_label("Wren's life").fill("7")
    dialog(page).get_by_text("More of the position").click()
    dialog(page).get_by_label("B arena").fill("No Such Card")
    press(page, "Set it")
    expect(dialog(page).get_by_role("alert")).to_contain_text("No Such Card")
    assert len(list(service.head.entries("m"))) == 1
    dialog(page).get_by_label("B arena").fill("")
    submit(page, "Set it")
    see_button(page, "A life 7")
    expect(page.get_by_text("Osk's turn")).to_be_visible()
    press(page, "Menu")
    press(page, "Correct a hero")
    dialog(page).get_by_label("Seat A").fill("Grum")
    submit(page, "Correct it")
    expect(page.get_by_role("region", name="Seat A")).to_contain_text(re.compile("Grum.*life 7"))


def test_a_dealt_match_takes_a_decklist_as_a_file(service, devices):
    page = devices.open()
    page.get_by_role("link", name="New call").click()
    press(page, "Wren, Tidepool Duelist")
    press(page, "Osk, Quarry Warden")
    page.get_by_text("More of the position").click()
    page.get_by_label("Dealt here").check()
    for seat, encoding in (("A", "utf-16"), ("B", "cp1252"), ("B", "utf-8-sig")):
        text = "6x Siren\u2019s Bargain (blue)\r\n".encode(encoding)
        file = {"name": "deck.txt", "mimeType": "text/plain", "buffer": text}
        page.get_by_label(f"{seat}'s decklist file").set_input_files(file)
        if encoding == "cp1252":
            expect(page.get_by_text("deck.txt is not UTF-8 or UTF-16 text.")).to_be_visible()
        else:
            expect(page.get_by_label(f"{seat}'s decklist", exact=True)).not_to_be_empty()
    press(page, "Start")
    press(dialog(page), "Close")  # A dealt match opens with its invitations.
    press(page, "Menu")
    press(page, "Look at hidden cards (logged)")
    expect(page.get_by_role("button", name="Siren's Bargain")).to_have_count(2 * 4)


def test_cards_and_rules_open_over_any_screen(service, devices):
    published = rules_sources.from_files([needs.shared("rules", "publisher")], print)
    rulebook.install(published)
    service.table(*TURN)
    page = devices.open(match="m")
    press(page, "B life 15")
    press(dialog(page), "CR 7.5.2")
    expect(dialog(page)).to_contain_text("Damage Step")
    page.go_back()
    page.go_back()
    press(page, "Look up")
    page.keyboard.type("dominate")
    expect(dialog(page).get_by_role("button", name="Keystone")).to_be_visible()
    check(page)
    dialog(page).get_by_role("button", name="Keystone").click()
    expect(dialog(page)).to_contain_text("Guardian Action - Attack")
    page.go_back()
    dialog(page).get_by_role("searchbox").fill(
        "I attack with Keystone and he blocks with Breaker and Undertow"
    )
    dialog(page).get_by_role("button", name="Play it out").click()
    expect(dialog(page)).to_contain_text(re.compile("illegal.*dominate", re.I))
    expect(dialog(page).get_by_role("heading", name="That is not allowed")).to_be_visible()


def test_working_back_needs_no_match(service, devices):
    page = devices.open()
    page.get_by_role("link", name="Work back").click()
    press(page, "Wren, Tidepool Duelist")
    press(page, "Osk, Quarry Warden")
    for card in ("Skipping Stone", "Undertow"):
        press(page, "Played")
        dialog(page).get_by_role("button", name=card).click()
    press(page, "Block 3")
    for label, total in (("Life before", 20), ("One makes it", 15), ("The other makes it", 16)):
        page.get_by_label(label).fill(str(total))
    press(page, "Work it out")
    expect(page.get_by_role("region", name="Total 15")).to_contain_text("→ 15")
    expect(page.get_by_role("region", name="Total 16")).to_contain_text("Not counted")
    check(page)
    assert list(service.head.matches()) == []


def test_casual_offers_no_warning_and_no_intellect_penalty(service, devices):
    service.head.create_match("m", matches.SEATS + "level: casual\n")
    page = ruling_pane(devices.open(match="m"))
    press(page, "Penalty")
    press(dialog(page), "Osk", "radio")
    page.get_by_label("What happened").fill("GRV")
    expect(page.locator("select[name=level] option")).to_have_text(
        ["No penalty", "Caution", "Game loss", "Match loss", "Disqualification"]
    )


def test_a_question_that_assumes_no_is_corrected_by_yes(service, devices):
    hunt = "Generic Action - Attack; cost 0; power 2; text If the defending hero is marked,"
    lives = "set A life 20", "set B life 20"
    service.table(*lives, f"card Hunt: {hunt} this gets +3{{p}}.", "A play Hunt")
    page = devices.open(match="m")
    see_button(page, "B life 20 then 18")
    press(page.get_by_role("region", name="Was Osk marked at the start?"), "Yes")
    see_button(page, "B life 20 then 15")


def test_a_missed_trigger_is_listed_with_its_remedy(service, devices):
    service.table("set A life 10", "A play Beachcomb", "resolve", "A missed Beachcomb")
    page = ruling_pane(devices.open(match="m"))
    missed = page.get_by_role("heading", name="Wren missed the trigger of Beachcomb")
    expect(missed).to_be_visible()
    press(page, "Put it on the stack")
    expect(missed).to_have_count(0)
    service.head.declare("m", "resolve")
    assert service.head.ask("m", "show A life").number == 10 + 1
