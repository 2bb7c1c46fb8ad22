"""The table screen's life pad, the judge who takes it over, and the overlay."""

import re
import time

from playwright.sync_api import expect

from support import matches
from support.browsers import LAPTOP, check, dialog, press, see_button
from tablejudge.v1 import match_pb2 as pb

JUDGED = matches.SEATS + "level: casual\n"


def tap(page, name, times):
    for _ in range(times):
        page.get_by_role("button", name=name, exact=True).tap()


def total(page, name):
    return page.get_by_label(f"{name}'s life", exact=True)


def marks(service):
    kept = service.head.ruling.get_docket(match="m").docket.pad.marks
    return [(each.seat, each.before, each.after) for each in kept]


def test_players_keep_life_and_the_judge_who_is_called_starts_from_it(service, devices):
    service.head.create_match("m", matches.SEATS + "level: competitive\n")
    service.head.declare("m", "judge clock 50")
    table = devices.as_role(pb.ROLE_TABLE_SCREEN)
    expect(table.get_by_role("timer")).to_contain_text(re.compile("50:00|4\\d:"))
    check(table)
    table.clock.install()
    table.clock.pause_at(table.evaluate("Date.now() / 1000 + 1"))
    tap(table, "Osk loses 1 life", 5)
    tap(table, "Osk gains 1 life", 1)
    expect(total(table, "Osk")).to_have_text("16")
    table.clock.resume()
    press(table, "Set Wren's life")
    for key in ("1", "2", "OK"):
        press(dialog(table), key)
    press(table, "Call a judge")
    expect(table.get_by_text("Judge called")).to_be_visible()
    assert marks(service) == [("B", 20, 16), ("A", 20, 12)]
    press(table, "History")
    expect(dialog(table).get_by_role("row")).to_have_count(4)
    check(table)

    judge = devices.open(match="m")
    press(judge, "Life pad: Wren 12, Osk 16")
    check(judge)
    press(dialog(judge), "Before")
    press(dialog(judge), "Osk")
    see_button(judge, "A life 20")
    see_button(judge, "B life 16")
    see_button(judge, "Attack")
    press(judge, "Log")
    expect(judge.get_by_role("list", name="Log")).to_contain_text("Osk's life at 16, from 20")
    assert service.head.state("m").state.waiting_for == ["B"]


def test_taps_without_a_network_are_kept_and_count_once(service, devices):
    service.head.create_match("m", matches.SEATS)
    table = devices.as_role(pb.ROLE_SEAT, seat="A")
    press(table, "Life pad")
    expect(total(table, "Osk")).to_have_text("20")

    def lose_the_answer(route):
        route.fetch(url=route.request.url.replace("venue.test", "127.0.0.1"))
        route.abort()

    table.route("**/MarkPad", lose_the_answer)
    tap(table, "Osk loses 1 life", 1)
    with table.expect_event("requestfailed", lambda request: "MarkPad" in request.url):
        press(table, "History")
    table.unroute_all(behavior="ignoreErrors")
    with table.expect_response("**/MarkPad"):
        table.reload()
    expect(total(table, "Osk")).to_have_text("19")
    assert marks(service) == [("B", 20, 19)]


def test_each_undo_goes_further_back_and_shows_as_one(service, devices):
    service.head.create_match("m", matches.SEATS)
    service.head.declare("m", "pad A -3")
    table = devices.as_role(pb.ROLE_TABLE_SCREEN)
    tap(table, "Osk loses 1 life", 2)
    for name in ("Osk", "Wren"):
        press(table, "History")
        press(table, f"Undo the last change: {name} back to 20")
        expect(total(table, name)).to_have_text("20")
    press(table, "History")
    rows = ["20 undo", "20 undo", "18 \u22122, undone", "17 \u22123, undone"]
    expect(dialog(table).locator("tbody tr")).to_contain_text(rows)
    expect(dialog(table).get_by_role("button", name="Undo")).to_have_count(0)
    check(table)
    assert marks(service) == [("A", 20, 17), ("B", 20, 18), ("B", 18, 20), ("A", 17, 20)]
    expect(table.locator(".pad-trail s")).to_have_count(0)


def test_a_reported_result_reads_as_one_and_is_withdrawn_only_by_name(service, devices):
    service.head.create_match("m", JUDGED)
    service.role(pb.ROLE_TABLE_SCREEN, "m").pad.call_judge(match="m", winner="A")
    table = devices.as_role(pb.ROLE_TABLE_SCREEN)
    press(table, "Reported: Wren won")
    check(table)
    press(dialog(table), "It is right")
    expect(table.get_by_text("A judge will confirm it.", exact=True)).to_be_visible()
    press(table, "Reported: Wren won")
    press(dialog(table), "Withdraw it, and play on")
    see_button(table, "Call a judge")


def test_the_table_sees_a_penalty_and_asks_to_appeal_it(service, devices):
    service.head.create_match("m", matches.SEATS)
    table = devices.as_role(pb.ROLE_TABLE_SCREEN)
    service.head.declare("m", "judge penalty B slow-play; level warning")
    expect(table.get_by_text("Osk: warning for slow play.")).to_be_visible()
    check(table)
    press(table, "Appeal")
    press(dialog(table), "Osk appeals")
    expect(table.get_by_text("Osk appeals. It waits for the head judge.")).to_be_visible()


def test_the_overlay_is_transparent_and_follows_the_match(service, devices):
    service.table("A play Breaker; pitch Beachcomb", "B defend Beachcomb")
    page = devices.as_role(pb.ROLE_BROADCAST, device=LAPTOP)
    expect(page.get_by_label("Plays")).to_contain_text("Osk defended with Beachcomb")
    service.head.declare("m", "resolve")
    expect(page.get_by_label("Seat B")).to_contain_text("16")
    expect(page.get_by_label("Chain")).to_contain_text("4 damage")
    colours = "all => all.map((each) => getComputedStyle(each).backgroundColor)"
    assert set(page.locator("html, body, main").evaluate_all(colours)) == {"rgba(0, 0, 0, 0)"}
    page.emulate_media(color_scheme="dark")
    scheme = page.evaluate("getComputedStyle(document.documentElement).colorScheme")
    assert "dark" not in scheme
    check(page)


def test_a_pasted_talishar_log_is_checked_and_opens_as_a_match(service, devices):
    page = devices.open()
    page.get_by_role("link", name="New call").click()
    press(page, "Paste a Talishar log")
    log = "Player 1 played Skipping Stone\nPlayer 2 took 4 damage\n"
    dialog(page).get_by_label("The log", exact=True).fill(
        log + "Combat resolved with a hit for 4 damage"
    )
    for number, hero in enumerate(("Wren", "Osk"), 1):
        dialog(page).get_by_label(f"Player {number}'s hero").fill(hero)
        dialog(page).get_by_role("button", name=hero).first.click()
    press(page, "Check it")
    expect(page.get_by_label("Differences")).to_contain_text("at 4, but the record has 3")
    check(page)
    press(page, "Open it as a match")
    see_button(page, "B life 16")


def test_in_firefox_players_keep_life_and_a_seat_makes_a_choice(service, firefox):
    service.head.create_match("m", JUDGED)
    firefox.open(service.head.grant(pb.ROLE_TABLE_SCREEN, "m").token)
    for name in ("Osk loses 1 life", "Call a judge"):
        firefox.press(name)
    firefox.see("Judge called")
    assert marks(service) == [("B", 20, 19)]

    service.head.create_match("fight", "game: clash\ncards: dealt\nseat A: Mara\nseat B: Tobias")
    firefox.goto("about:blank")
    firefox.open(service.head.grant(pb.ROLE_SEAT, "fight", "A").token)
    firefox.press("Jab")
    # A tap that comes at once after a new question is dropped.
    time.sleep(0.35)
    firefox.press("Jab", within=".commit")
    firefox.see("Waiting for Tobias.")
    firefox.press("Log")
    firefox.see("Mara committed to Jab.")
