"""A scribe on bad Wi-Fi, over plain HTTP."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from support.browsers import dialog, enter, press, see_button, submit
from tablejudge.judge.service.transport import static
from tablejudge.v1 import judge_pb2 as rpc
from tablejudge.v1 import match_pb2 as pb

TURN = ["A play Skipping Stone (red)", "B defend Beachcomb (yellow)", "resolve"]


@pytest.fixture
def page(service, devices):
    service.table()
    page = devices.as_role(pb.ROLE_SCRIBE)
    see_button(page, "B life 20")
    return page


def recorded(service):
    return [each.line for each in service.head.entries("m")][2:]


def is_for_real(request):
    return not rpc.DeclareRequest.FromString(request.post_data_buffer).dry_run


def outbox(page):
    return page.get_by_role("region", name="Outbox")


def test_lines_typed_in_an_outage_outlive_the_page_and_arrive_once(service, page):
    assert page.evaluate("[isSecureContext, typeof crypto.randomUUID]") == [False, "undefined"]
    service.stop()
    expect(page.get_by_text("No connection.")).to_be_visible()
    enter(page, *TURN[:2])
    expect(outbox(page)).to_contain_text("2 lines waiting, kept on this device")

    # With the service still away, the page opens again from the browser's cache.
    address, context = page.url, page.context
    page.close()
    page = context.new_page()
    page.goto(address)
    expect(page.get_by_text("No connection.")).to_be_visible()
    enter(page, TURN[2])
    expect(outbox(page).get_by_role("listitem")).to_contain_text(TURN)

    service.start()
    see_button(page, "B life 19")
    expect(outbox(page)).to_be_hidden()
    expect(page.get_by_text("No connection.")).to_be_hidden()
    assert recorded(service) == TURN


def test_a_line_whose_answer_was_lost_is_not_recorded_twice(service, page):
    def lose_the_answer(route):
        if is_for_real(route.request):
            route.fetch(url=service.web.url + "/tablejudge.v1.JudgeService/Declare")
        route.abort()

    page.route("**/Declare", lose_the_answer)
    with page.expect_event(
        "requestfailed", lambda sent: sent.url.endswith("/Declare") and is_for_real(sent)
    ):
        enter(page, *TURN)
    assert recorded(service) == TURN[:1]
    page.reload()
    expect(outbox(page)).to_contain_text("3 lines waiting")
    page.unroute_all(behavior="ignoreErrors")
    see_button(page, "B life 19")
    expect(outbox(page)).to_be_hidden()
    assert recorded(service) == TURN


def test_if_the_match_moved_meanwhile_the_lines_wait_for_a_person(service, page):
    page.context.set_offline(True)
    enter(page, "B concede", TURN[0], "B defend Breaker", TURN[2])
    press(page, "Edit B defend Breaker")
    dialog(page).get_by_label("The line").fill(TURN[1])
    submit(page, "Change it")
    service.head.declare("m", "judge set B life 10")
    page.context.set_offline(False)
    expect(outbox(page)).to_contain_text("4 lines held. The match moved on")
    see_button(page, "B life 10")
    press(page, "Discard B concede")
    expect(outbox(page)).to_contain_text("3 lines held")
    assert recorded(service) == ["judge set B life 10"]
    press(page, "Send anyway")
    see_button(page, "B life 9")
    assert recorded(service)[1:] == TURN


def test_the_buttons_go_on_with_no_network(service, page):
    page.context.set_offline(True)
    expect(page.get_by_text("No connection.")).to_be_visible()

    def choose(button, card):
        press(page, button)
        dialog(page).get_by_label("Any word of the card").fill(card)
        dialog(page).get_by_role("button", name=card).first.click()

    choose("Attack", "Skipping Stone")
    press(page, "Block 2")
    press(page, "End turn")
    press(page, "Attack")
    for key in ("Just a number", "4", "OK"):
        press(page, key)
    press(page, "No block")
    press(page, "Resolve")
    expect(outbox(page)).to_contain_text("6 lines waiting")
    expect(page.get_by_role("button", name="B life 20")).to_be_in_viewport(ratio=1)
    page.context.set_offline(False)
    # The red Skipping Stone has 3 power.
    see_button(page, "B life 19")
    see_button(page, "A life 16 in doubt")


def test_a_pitch_that_could_not_be_asked_for_is_unseen_and_can_be_added(service, page):
    press(page, "Attack")
    dialog(page).get_by_label("Any word of the card").fill("Breaker")
    card = dialog(page).get_by_role("button", name="Breaker").first
    expect(card).to_be_visible()
    page.context.set_offline(True)
    card.click()
    expect(outbox(page)).to_contain_text("1 line waiting")
    page.context.set_offline(False)
    expect(outbox(page)).to_be_hidden()
    assert recorded(service) == ["A play Breaker (red); pitch ?"]
    service.head.declare("m", "judge amend 3: A play Breaker (red)")
    page.locator(".latest").get_by_role("button", name="costs").click()
    press(dialog(page), "Add a pitch")
    dialog(page).get_by_role("group", name="Pitch").get_by_role("button", name="blue").click()
    expect(dialog(page).get_by_label("The line")).to_have_value("A play Breaker (red); pitch blue")


def test_a_revoked_token_loses_no_line(service, devices, page):
    page.context.set_offline(True)
    enter(page, TURN[0])
    service.head.revoke(service.head.grants()[0].id)
    page.context.set_offline(False)
    token = service.head.grant(pb.ROLE_SCRIBE, "m").token
    page.get_by_label("Link or token").fill(f"http://anywhere/#token={token}")
    press(page, "Join")
    expect(outbox(page)).to_contain_text("typed with another token")
    press(page, "Send again")
    expect(outbox(page)).to_be_hidden()
    assert recorded(service) == TURN[:1]


def test_a_network_that_only_falls_silent_is_noticed(service, devices):
    service.table()
    page = devices.as_role(pb.ROLE_SCRIBE, before=lambda page: page.clock.install())
    see_button(page, "B life 20")
    unanswered = []
    page.route("**/tablejudge.v1.*/*", lambda route: unanswered.append(route))
    with page.expect_request("**/Watch"):
        page.clock.fast_forward(20_000)
    page.clock.fast_forward(10_000)
    expect(page.get_by_text("No connection.")).to_be_visible()
    service.head.declare("m", "judge set B life 10")
    page.unroute_all(behavior="ignoreErrors")
    see_button(page, "B life 10")
    expect(page.get_by_text("No connection.")).to_be_hidden()


def test_a_tap_on_a_hanging_network_is_kept_and_arrives_once(service, devices):
    service.table(TURN[0])
    page = devices.as_role(pb.ROLE_SCRIBE, before=lambda page: page.clock.install())
    see_button(page, "Block 2")
    unanswered = []
    page.route("**/tablejudge.v1.*/*", lambda route: unanswered.append(route))
    with page.expect_request("**/CompleteLine"):
        press(page, "Block 2")
    press(page, "Block 3")
    page.clock.fast_forward(5_000)
    expect(outbox(page).get_by_role("listitem")).to_have_text(re.compile("B defend 2"))
    page.unroute_all(behavior="ignoreErrors")
    see_button(page, "B life 20 then 19")
    assert recorded(service) == [TURN[0], "B defend 2"]


def test_a_page_kept_from_an_older_service_replaces_itself(service, page, monkeypatch, tmp_path):
    before = page.locator("script").get_attribute("src")
    newer = shutil.copytree(static.FOLDER, tmp_path / "web")
    (newer / "new.js").touch()
    monkeypatch.setattr(static, "FOLDER", newer)
    service.restart()
    expect(page.locator("script")).not_to_have_attribute("src", before)
    see_button(page, "B life 20")
