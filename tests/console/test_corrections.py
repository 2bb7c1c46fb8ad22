"""Mending a call's record on a phone. The practice cards' numbers are in `practice.toml`."""

from playwright.sync_api import expect

from support.browsers import check, dialog, enter, press, see_button, submit

# Skipping Stone hits for 3 - 2, the Sabre for 2, and Undertow for 4 + 2 less its block.
TURN = (
    "set B life 20",
    "A play Skipping Stone",
    "B defend Beachcomb",
    "A use Driftwood Sabre; pitch Keystone",
    "A play Undertow",
    "B defend 3",
    "resolve",
)
LIFE = 20 - 1 - 2 - 3


def totals(page):
    return page.get_by_role("list", name="Totals")


def test_a_named_blocker_gets_another_value_from_its_link(service, devices):
    service.table(*TURN)
    page = devices.open(match="m")
    page.get_by_role("button", name="Link 1").click()
    expect(dialog(page)).to_contain_text("Beachcomb (yellow), printed")
    check(page)
    press(page, "Correct the block")
    press(page, "Just a number")
    for key in ("1", "OK"):
        press(dialog(page), key)
    expect(totals(page)).to_contain_text(f"Osk {LIFE} → {LIFE - 1}")
    expect(page.get_by_role("button", name="Change it")).to_be_in_viewport(ratio=1)
    press(page, "Remove")
    expect(totals(page)).to_contain_text(f"Osk {LIFE} → {LIFE - 2}")
    submit(page, "Change it")
    see_button(page, f"B life {LIFE - 2}")


def test_a_block_that_was_left_out_goes_in_from_its_link(service, devices):
    service.table(*TURN)
    page = devices.open(match="m")
    page.get_by_role("button", name="Link 2").click()
    press(page, "It was blocked")
    press(page, "Add 2")
    check(page)
    submit(page, "Insert it")
    see_button(page, f"B life {LIFE + 2}")


def test_an_attack_that_was_only_a_number_gets_its_card(service, devices):
    service.table("set B life 20", "A attack 1", "resolve")
    page = devices.open(match="m")
    page.get_by_role("button", name="Link 1").click()
    for name in ("Correct the attack", "Name the card"):
        press(page, name)
    page.keyboard.type("skip")
    dialog(page).get_by_role("button", name="Skipping Stone").click()
    submit(page, "Change it")
    see_button(page, f"B life {20 - 3}")


def test_a_claim_that_play_has_moved_on_from_is_told_as_it_was_made(service, devices):
    service.table(*TURN[:3], "resolve", "see B life 18", *TURN[3:])
    page = devices.open(match="m")
    told = f"The plays put Osk on {LIFE}. Earlier the table said 18, when they had come to 19."
    expect(page.get_by_role("region", name=told)).to_be_visible()
    see_button(page, f"B life {LIFE} by the plays, but table differs")


def test_a_spoken_correction_shows_its_line_and_its_totals_first(service, devices):
    service.table(*TURN)
    page = devices.open(match="m")
    enter(page, "Actually the block on Skipping Stone was for 1, not 2")
    expect(page.get_by_text("Instead of: B Osk defended with Beachcomb")).to_be_visible()
    expect(totals(page)).to_contain_text(f"Osk {LIFE} → {LIFE - 1}")
    check(page)
    press(page, "Yes, record it")
    see_button(page, f"B life {LIFE - 1}")
    see_button(page, "Ruling")


def test_a_claimed_total_never_hides_the_one_that_the_plays_come_to(service, devices):
    service.table(*TURN, f"see B life {LIFE}")
    page = devices.open(match="m")
    enter(page, "judge amend 8: B defend 2")
    claim = f"The plays put Osk on {LIFE - 1}, and the table says {LIFE}."
    expect(page.get_by_role("region", name=claim)).to_be_in_viewport(ratio=1)
    see_button(page, f"B life {LIFE - 1} by the plays, but table {LIFE}")
    check(page)
    press(page, "Ruling 1 flagged")
    press(page, f"Why is Osk on {LIFE - 1}, not {LIFE}?")
    expect(dialog(page)).to_contain_text(f"{LIFE - 1}by the plays")
    check(page)
    press(dialog(page), f"{LIFE - 1} is right")
    page.go_back()
    see_button(page, f"Why is Osk on {LIFE - 1}?")
    expect(page.get_by_text("Every line that stands is legal.")).to_be_visible()


def test_rival_totals_are_each_held_against_the_plays(service, devices):
    service.table(*TURN, f"see B life {LIFE + 2}", f"see B life {LIFE}")
    page = devices.open(match="m")
    claim = f"The plays put Osk on {LIFE}. The players say {LIFE + 2} and {LIFE}."
    expect(page.get_by_role("region", name=claim)).to_be_visible()
    press(page, "Log")
    lines = page.get_by_role("list", name="Log").get_by_role("listitem")
    expect(lines.last).to_contain_text(f"said to be {LIFE}agreesThe plays had come to {LIFE}.")
    (found,) = service.head.inquiry.audit(match="m").discrepancies
    assert (found.seen, found.recorded) == (LIFE + 2, LIFE)


def test_a_pad_is_compared_again_when_the_record_moves(service, devices):
    service.table(*TURN[:-1])
    page = devices.open(match="m")
    press(page, f"B life {LIFE + 3} then {LIFE}")
    press(page, "The table has another number")
    dialog(page).get_by_label("Life on the pad").fill(str(LIFE + 3))
    press(page, "Compare")
    told = dialog(page).get_by_role("status")
    expect(told).to_contain_text("agrees with the record, before that damage")
    press(page, "Resolve it")
    expect(told).to_contain_text(f"{LIFE + 3} at the table, {LIFE} in the record")


def test_a_judge_can_rule_for_the_table(service, devices):
    service.table(*TURN, f"see B life {LIFE + 3}")
    page = devices.open(match="m")
    press(page, "Look into it")
    press(dialog(page), f"Rule that it is {LIFE + 3}")
    page.go_back()
    see_button(page, f"B life {LIFE + 3}")


def test_words_that_were_not_read_are_dropped_from_the_total_that_they_put_in_doubt(
    service, devices
):
    service.table(*TURN[:-1], "Osk fribbles the Undertow for 9", "resolve")
    page = devices.open(match="m")
    press(page, f"B life {LIFE} in doubt")
    expect(dialog(page)).to_contain_text("“Osk fribbles the Undertow for 9” is not counted.")
    press(page, "Drop it")
    page.go_back()
    see_button(page, f"B life {LIFE}")
