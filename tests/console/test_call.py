"""A judge's call, from the front page. The practice cards' numbers are in `practice.toml`."""

import re

import pytest
from playwright.sync_api import expect

from support.browsers import LAPTOP, PHONE, check, dialog, enter, press, see_button, submit
from tablejudge.judge.service import voice
from tablejudge.judge.service.mapping import requests
from tablejudge.v1 import judge_pb2 as rpc
from tablejudge.v1 import match_pb2 as pb

# Skipping Stone hits for 3 - 2 and the Sabre for 2. Undertow is the third attack, so has 4 + 2.
TURN = (
    "A play Skipping Stone",
    "B defend Beachcomb",
    "A use Driftwood Sabre; pitch Keystone",
    "A play Undertow",
)


def standing(service, match="m"):
    kinds = (pb.ENTRY_KIND_PLAY, pb.ENTRY_KIND_POSITION)
    entries = service.head.entries(match)
    return [each.line for each in entries if each.kind in kinds and not each.abandoned]


def pick(page, card):
    dialog(page).get_by_role("button", name=card).first.click()


@pytest.mark.usefixtures("real_cards")
def test_a_play_is_corrected_from_its_card_on_the_table(service, devices):
    seats = "game: flesh-and-blood\nseat A: Katsu, the Wanderer\nseat B: Bravo, Showstopper"
    service.table(*["A play Head Jab (red)", "resolve"] * 2, header=seats)
    page = devices.open(match="m")
    chain = page.get_by_role("list", name="Combat chain")
    chain.get_by_role("button", name="Head Jab").first.click()
    dialog(page).get_by_role("button", name="yellow").click()
    press(page, "It was yellow: correct the play")
    # The yellow one has 2 power, and the red one 3.
    see_button(page, "B life 35")
    assert [each for each in standing(service) if " play " in each] == [
        "A play Head Jab (yellow)",
        "A play Head Jab (red)",
    ]
    chain.get_by_role("button", name="Head Jab").last.click()
    press(page, "Correct this play")
    expect(page.get_by_label("The line")).to_have_value("A play Head Jab (red)")


def test_the_ruling_pane_leads_to_why_a_total_is_what_it_is(service, devices):
    service.table("A play Skipping Stone (red)", "resolve")
    page = devices.open(match="m")
    press(page, "Ruling")
    press(page, "Why is Osk on 17?")
    expect(dialog(page)).to_contain_text("hit for 3")


class Thumb:
    """Counts every tap and character. It scrolls nothing, so what it taps must be in sight."""

    def __init__(self, page):
        self.page, self.taps, self.characters = page, 0, 0

    def tap(self, name, role="button"):
        place = dialog(self.page) if self.page.get_by_role("dialog").count() else self.page
        target = place.get_by_role(role, name=re.compile(f"^{re.escape(name)}")).first
        expect(target).to_be_in_viewport()
        expect(target).to_be_enabled()
        target.click()
        self.taps += 1

    def type(self, text):
        expect(self.page.locator("input:focus")).to_be_visible()
        self.page.keyboard.type(text)
        self.characters += len(text)

    def see(self, text):
        expect(self.page.get_by_text(text).first).to_be_visible()


@pytest.mark.usefixtures("real_cards")
def test_a_three_attack_turn_takes_at_most_35_touches(service, devices):
    thumb = Thumb(devices.open())
    thumb.tap("New call", "link")
    for letters, hero in (("ir", "Ira, Scarlet Revenger"), ("ka", "Kassai of the Golden Sand")):
        thumb.type(letters)
        thumb.tap(hero)
    thumb.page.get_by_role("region", name="Seat B").get_by_label("Life").click()
    thumb.taps += 1
    thumb.type("19")
    thumb.tap("Start")
    thumb.see("Tap what Ira did first")

    # Edge of Autumn costs 1, and hits for 1.
    thumb.tap("Edge of Autumn")
    thumb.see("What was pitched?")
    thumb.tap("Blue")
    thumb.see("once Edge of Autumn resolves")
    thumb.tap("Attack")
    thumb.type("jab")
    thumb.tap("Head Jab (red)")
    thumb.see("once Head Jab resolves")
    thumb.tap("Block 3")
    thumb.see("defended for 3")
    thumb.tap("Attack")
    thumb.type("fly")
    thumb.tap("Flying Kick (red)")
    # Head Jab is 3, +1 from Ira and -3, and Flying Kick is 5 + 2 as the third link.
    thumb.tap(f"B life {19 - 1 - 1} then {17 - 7}")
    sheet = dialog(thumb.page)
    expect(sheet).to_contain_text("17, and 10 once Flying Kick resolves")
    expect(sheet).to_contain_text(re.compile(r"Head Jab.*\+1Ira, Scarlet Revenger.*\+2Flying Kick"))
    print(f"\n{thumb.taps} taps and {thumb.characters} characters")
    assert thumb.taps + thumb.characters <= 35
    (match,) = service.head.matches()
    assert {each.verdict.outcome for each in service.head.entries(match.name)} == {pb.OUTCOME_LEGAL}


@pytest.mark.usefixtures("real_cards")
def test_the_same_turn_takes_one_passage_and_at_most_6_taps(devices):
    thumb = Thumb(devices.open())
    thumb.tap("New call", "link")
    thumb.tap("What happened", "textbox")
    # A phone's dictation puts its words in at once. Its microphone key is one more tap.
    thumb.taps += 1
    thumb.page.keyboard.insert_text(
        "Kassai is on 19. Ira swings Edge of Autumn pitching a blue, no block."
        " She plays a red Head Jab and Kassai blocks for 3."
        " Then Ira attacks with a red Flying Kick, no blocks."
    )
    thumb.see("Kassai of the Golden Sand")
    thumb.tap("Start")
    thumb.tap("B life 17 then 10")
    expect(dialog(thumb.page)).to_contain_text("17, and 10 once Flying Kick resolves")
    print(f"\none passage and {thumb.taps} taps")
    assert thumb.taps <= 6


@pytest.mark.usefixtures("real_cards")
def test_a_story_seats_its_own_heroes_whatever_the_format_and_a_tap_changes_one(service, devices):
    page = devices.open()
    page.get_by_role("link", name="New call").click()
    page.get_by_label("Format").select_option("sealed")
    page.get_by_label("What happened").fill("Katsu against Bravo, Showstopper. The Head Jab hit")
    seats = [page.get_by_role("region", name=f"Seat {each}") for each in "AB"]
    # Sealed takes young heroes.
    see_button(seats[0], "Katsu")
    expect(seats[1]).to_contain_text(re.compile("Bravo, Showstopper.*Not legal in this format"))
    press(seats[1], "Bravo, Showstopper")
    seats[1].get_by_label("The other hero").fill("rhinar, reck")
    press(page, "Rhinar, Reckless Rampage")
    check(page)
    press(page, "Start")
    see_button(page, "B life 40")


def test_words_with_two_readings_are_offered_as_buttons(service, devices):
    service.table(
        *(
            f"card Spark ({e}): Generic Action - Attack; cost 0; power {n}"
            for e, n in (("red", 4), ("blue", 2))
        )
    )
    page = devices.open(match="m")
    enter(page, "Wren attacks with Spark")
    expect(page.get_by_text("Which was it?")).to_be_visible()
    press(page, "Reword")
    expect(page.get_by_label("Line", exact=True)).to_have_value("Wren attacks with Spark")
    page.get_by_role("button", name="play Spark (blue)").click()
    see_button(page, "B life 20 then 18")
    enter(page, "no block. What's Osk's life?")
    expect(dialog(page)).to_contain_text("and 18 once Spark resolves")
    page.go_back()
    press(page, "Log")
    expect(page.get_by_role("list", name="Log")).not_to_contain_text("unreadable")
    page.get_by_role("button", name="played Spark").first.click()
    dialog(page).get_by_label("The line").fill("Wren attacks with Spark")
    press(dialog(page), "A play Spark (red)")
    expect(dialog(page).get_by_role("list", name="Totals")).to_contain_text("Osk 18 → 16")


def test_a_breath_shows_its_flagged_line_and_is_listed_before_it_is_undone(service, devices):
    service.table("A play Skipping Stone")
    before = standing(service)
    page = devices.open(match="m")
    # A red does not pay for Breaker, and the block after it is legal.
    enter(page, "Wren attacks with a red Breaker pitching a red and Osk blocks for 2")
    latest = page.locator(".latest")
    expect(latest).to_contain_text(re.compile("played Breaker.*One of 2 lines.*paid 1"))
    press(page, "Undo")
    expect(dialog(page)).to_contain_text(
        re.compile("Undo these 2 lines.*played Breaker.*defended for 2")
    )
    check(page)
    submit(page, "Undo them")
    expect(latest).to_contain_text("played Skipping Stone")
    assert standing(service) == before


def test_a_recording_goes_to_the_service_and_its_words_into_the_field(
    service, devices, monkeypatch
):
    def transcribe(audio, _):
        if not audio.startswith(b"\x1aE\xdf\xa3"):  # The mark of a WebM file.
            raise requests.bad("That is no recording.")
        return "Wren attacks with Skipping Stone"

    # The speech model is an extra, and has tests of its own.
    monkeypatch.setattr(voice, "transcribe", transcribe)
    service.table()
    page = devices.open(match="m", host="127.0.0.1", permissions=["microphone"])
    press(page, "Dictate")
    see_button(page, "Stop dictating")
    page.wait_for_timeout(600)
    press(page, "Stop dictating")
    expect(page.get_by_role("list", name="Totals")).to_contain_text("Osk 20 → 17")
    assert standing(service) == ["set turn 5 A"]
    press(page, "Send")
    see_button(page, "B life 20 then 17")


def test_the_front_page_a_new_call_and_its_buttons(service, devices):
    page = devices.open()
    expect(page.get_by_text("No match has been recorded yet.")).to_be_visible()
    check(page)
    page.get_by_role("link", name="New call").click()
    press(page, "Start")
    expect(page.get_by_role("alert")).to_contain_text("Choose both heroes")
    press(page, "Wren, Tidepool Duelist")
    page.reload()
    press(page, "Osk, Quarry Warden")
    check(page)
    press(page, "Start")
    press(page, "Attack")
    page.keyboard.type("brea")
    expect(dialog(page).get_by_role("group", name="Cards").get_by_role("button")).to_have_count(1)
    check(page)
    pick(page, "Breaker")
    # Backing out of the question loses nothing.
    expect(page.get_by_text("What was pitched?")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Line", exact=True)).to_have_value("A play Breaker (red)")
    enter(page, "A play Breaker (red); pitch yellow")
    page.get_by_role("button", name="Block 2").dblclick()
    press(page, "+3")
    see_button(page, f"B life 20 then {20 - (6 - 2 - 3)}")
    check(page)
    press(page, "Undo")
    see_button(page, f"B life 20 then {20 - (6 - 2)}")

    # The life that nobody stated is asked for, and the answer goes in at the start.
    press(page.get_by_role("region", name="Did Osk begin at 20 life?"), "No")
    for key in ("1", "2", "OK"):
        press(dialog(page), key)
    see_button(page, "B life 12 then 8")
    expect(page.get_by_text("Did Osk begin at 20 life?")).to_be_hidden()
    # That was the last thing recorded, though the block is the last line on show.
    press(page, "Undo")
    expect(dialog(page)).to_contain_text("Osk starts with 12 life")
    submit(page, "Undo it")
    see_button(page, "B life 20 then 16")


def test_a_line_is_changed_deleted_and_inserted_with_a_preview(service, devices):
    service.table("set B life 20", *TURN, "resolve")
    page = devices.open(match="m", device=LAPTOP)
    see_button(page, "B life 11")
    check(page)
    log = page.get_by_role("list", name="Log")
    log.get_by_role("button", name="defended with Beachcomb").click()
    dialog(page).get_by_label("The line").fill("B defend Breaker")
    expect(dialog(page).get_by_role("list", name="Totals")).to_contain_text("Osk 11 → 12")
    check(page)
    assert "B defend Beachcomb (yellow)" in standing(service)
    numbers = log.locator(".number").all_inner_texts()
    submit(page, "Change it")
    see_button(page, "B life 12")
    expect(log).to_contain_text("defended with Breaker")
    expect(log.locator(".number")).to_have_text(numbers)

    # Without the Sabre, Undertow follows Skipping Stone, for 4 + 1, and nothing has paid for it.
    log.get_by_role("button", name="used Driftwood Sabre").click()
    dialog(page).get_by_label("Delete").check()
    expect(dialog(page).get_by_role("status")).to_contain_text(re.compile("12 → 15.*be illegal"))
    submit(page, "Delete it")
    see_button(page, "B life 15")
    press(page.locator(".toast"), "Undo")
    see_button(page, "B life 12")

    press(page, "Earlier")
    expect(page.get_by_text("After line")).to_be_visible()
    press(page, "Block 4")
    expect(dialog(page)).to_contain_text("12 → 16")
    dialog(page).get_by_role("button", name="Here, before “The table let play resolve”").click()
    see_button(page, "B life 16")
    assert standing(service)[-2:] == ["B defend 4", "resolve"]
    expect(log.get_by_role("button", name="added later")).to_contain_text("defended for 4")


def test_a_line_is_corrected_and_a_fix_made_with_no_notation(service, devices):
    service.table("A play Breaker; pitch blue", "B defend 2", "A end")
    page = devices.open(match="m", device=LAPTOP)
    log = page.get_by_role("list", name="Log")
    log.get_by_role("button", name="defended for 2").click()
    press(dialog(page), "4")
    check(page)
    submit(page, "Change it")
    see_button(page, f"B life {20 - (6 - 4)}")
    log.get_by_role("button", name="defended for 4").click()
    press(dialog(page), "Name the card")
    page.keyboard.type("beach")
    pick(page, "Beachcomb")
    submit(page, "Change it")
    see_button(page, f"B life {20 - (6 - 2)}")
    for name in ("Ruling", "Another fix"):
        press(page, name)
    dialog(page).get_by_role("button", name=re.compile("^Move")).click()
    press(dialog(page), "Osk", "radio")
    press(page, "Not seen")
    page.get_by_role("combobox", name="From").select_option("hand")
    page.get_by_role("combobox", name="To").select_option("deck")
    check(page)
    submit(page, "Fix it")
    assert standing(service)[-1] == "judge move B ?; from hand; to deck"
    press(page, "Log")
    expect(log).to_contain_text("corrections used them")


def test_a_hit_is_shown_under_its_own_attack_and_offline_says_what_works(service, devices):
    service.table(*TURN)
    page = devices.open(match="m", device=LAPTOP)
    block = page.get_by_role("list", name="Log").get_by_role(
        "button", name="defended with Beachcomb"
    )
    expect(block).to_contain_text("Osk's life 20 → 19")
    page.context.set_offline(True)
    expect(page.get_by_text("What you enter is kept")).to_be_visible()
    expect(page.get_by_role("group", name="Next word")).to_have_count(0)


@pytest.mark.usefixtures("real_cards")
def test_the_pitched_card_that_go_again_turns_on_is_asked_for(service, devices):
    seats = "game: flesh-and-blood\nseat A: Katsu, the Wanderer\nseat B: Bravo, Showstopper"
    kit = ("set turn 3 A", "set A arena Harmonized Kodachi")
    service.table(*kit, "A use Harmonized Kodachi; pitch blue", "resolve", header=seats)
    page = devices.open(match="m")
    asked = page.get_by_role("region", name="Which blue card was pitched for Harmonized Kodachi?")
    see_button(page, "Attack")
    press(asked, "Name the card")
    page.keyboard.type("flic flak")
    pick(page, "Flic Flak (blue)")
    expect(asked).to_have_count(0)
    assert "A use Harmonized Kodachi; pitch Flic Flak (blue)" in standing(service)


def test_on_a_short_screen_both_totals_stay_in_sight(service, devices):
    service.table("set A arena Driftwood Sabre", "set B arena Slate Maul", *TURN)
    page = devices.open(match="m", device={**PHONE, "viewport": {"width": 360, "height": 600}})
    expect(page.get_by_text("Did Osk begin at 20 life?")).to_be_in_viewport()
    for name in ("A life 20", "B life 17 then 11", "Link 3", "Block 3"):
        expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)


@pytest.mark.usefixtures("real_cards")
def test_a_clash_that_was_passed_over_is_asked_with_the_chain_in_sight(service, devices):
    seats = "game: flesh-and-blood\nseat A: Katsu, the Wanderer\nseat B: Bravo, Showstopper"
    kit = ("set turn 3 A", "set A arena Harmonized Kodachi", "set B arena Anothos")
    plays = ("A play Snatch (red)", "B defend Test of Strength", "resolve")
    service.table(*kit, *plays, header=seats)
    page = devices.open(match="m")
    question = "Who won the clash for Test of Strength (red)?"
    expect(page.get_by_role("region", name=question)).to_be_in_viewport(ratio=1)
    link, hero = (page.locator(each).last.bounding_box() for each in (".sum", ".side"))
    assert link["y"] + link["height"] <= hero["y"]
    press(page, "B life 40 in doubt")
    expect(dialog(page)).to_contain_text(question)
    expect(page.locator("body")).not_to_contain_text(re.compile("Fix line|Insert a"))
    check(page)
    submit(page, "Bravo")
    see_button(page, "B life 40")
    assert standing(service)[-2:] == ["B choose B", "resolve"]


def test_a_failed_step_leaves_the_board_and_its_label_together(service, devices):
    service.table(*TURN, "resolve")
    page = devices.open(match="m")
    see_button(page, "B life 11")
    press(page, "Earlier")
    see_button(page, "B life 17 then 11")
    page.route("**/GetState", lambda route: route.abort())
    press(page, "Earlier")
    expect(page.get_by_text("The service cannot be reached.")).to_be_visible()
    expect(page.get_by_text("After line 6:")).to_be_visible()
    expect(page.get_by_label("Timeline")).to_have_value("5")
    see_button(page, "B life 17 then 11")


def test_manual_text_is_declared_by_buttons(service, devices):
    service.table("set A life 9", "A play Siren's Bargain", "resolve")
    page = devices.open(match="m")
    press(page, "A life 9 in doubt")
    expect(dialog(page)).to_contain_text("is not automated")
    check(page)
    press(dialog(page), "Wren gains life")
    press(dialog(page), "2")
    submit(page, "OK")
    see_button(page, "A life 11 in doubt")
    assert standing(service)[-1] == "A gain life 2; source Siren's Bargain (blue)"
    press(page, "A life 11 in doubt")
    press(page, "The table has 11 too")
    page.go_back()
    see_button(page, "A life 11")


def test_the_board_takes_a_play_and_the_field_completes_notation(service, devices):
    service.table("set A arena Oyster Knife")
    page = devices.as_role(pb.ROLE_SCRIBE, device=LAPTOP)
    see_button(page, "Oyster Knife")
    kit = page.get_by_role("group", name="A arena").locator(".card")
    kit.click()
    expect(dialog(page)).to_contain_text("Once per Turn Action")
    submit(page, "Attack with it")
    see_button(page, "B life 20 then 19")
    press(page, "Put a weapon or equipment in A's arena")
    page.keyboard.type("helm")
    pick(page, "Wicker Helm")
    expect(kit).to_have_count(2)
    assert standing(service)[1] == "set A arena Oyster Knife + Wicker Helm"
    page.keyboard.press("/")
    for begun in ("B def", "Sea W"):
        page.keyboard.type(begun)
        page.keyboard.press("Tab")
    expect(page.get_by_label("Line", exact=True)).to_have_value("B defend Sea Wall (yellow) ")
    enter(page, "why link power")
    expect(dialog(page)).to_contain_text("printed")


def test_what_people_type_stays_text(service, devices):
    markup = "<img src=x onerror=alert(1)>"
    service.table(f"card {markup}: Generic Action - Attack; cost 0; power 3; text <b>x</b>")
    page = devices.open(match="m", device=LAPTOP)
    enter(page, f"A play {markup}")
    page.get_by_role("list", name="Combat chain").get_by_role("button", name=markup).click()
    expect(dialog(page)).to_contain_text("<b>x</b>")
    expect(page.locator("img[src=x]")).to_have_count(0)


def test_a_spectator_can_read_and_not_write(service, devices):
    service.table(*TURN)
    page = devices.as_role(pb.ROLE_SPECTATOR)
    press(page, "B life 17")
    expect(dialog(page)).to_contain_text("Driftwood Sabre hit for 2")
    expect(page.get_by_label("Line", exact=True)).to_have_count(0)


def test_a_long_match_shows_its_board_and_last_lines_before_its_log_is_read(service, devices):
    service.table()
    service.head.declare_batch("m", [f"judge set B life {n}" for n in range(1, 201)])

    def hold_the_first_page(route):
        if rpc.ListEntriesRequest.FromString(route.request.post_data_buffer).after:
            route.continue_()

    page = devices.open(
        match="m",
        device=LAPTOP,
        before=lambda page: page.route("**/ListEntries", hold_the_first_page),
    )
    see_button(page, "B life 200")
    see_button(page, "Attack")
    lines = page.get_by_role("list", name="Log").get_by_role("listitem")
    expect(lines).to_have_count(60)
    expect(lines.last).to_contain_text("Set Osk's life to 200")
    page.unroute_all(behavior="ignoreErrors")
    press(page, "Earlier lines")
    expect(lines).to_have_count(180)


def test_in_firefox(service, firefox):
    firefox.open()
    firefox.press("New call")
    for name in ("Wren, Tidepool Duelist", "Osk, Quarry Warden", "Start", "Attack"):
        firefox.press(name)
    firefox.type("breaker")
    firefox.see("Undertow", shown=False)
    for name in ("Breaker", "Blue", "Block 2"):
        firefox.press(name)
    firefox.see("Osk is on 20, and 16 once Breaker resolves.")
    firefox.press("B life 20")
    firefox.see("20 → 16")
    firefox.back()
    firefox.see("20 → 16", shown=False)
    firefox.press("Line")
    firefox.type("resolve\n")
    firefox.press("B life 16")
