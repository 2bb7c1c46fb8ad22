"""What every screen stands on: sheets, taps, large text, and opening with no network."""

import re

from playwright.sync_api import expect

from support.browsers import check, dialog, fits, press, see_button
from tablejudge.judge.service.transport import static
from tablejudge.v1 import match_pb2 as pb


def test_back_closes_a_sheet_and_keeps_the_line(service, devices):
    service.table()
    page = devices.open(match="m")
    page.get_by_label("Line", exact=True).fill("A play Skip")
    check(page)
    press(page, "Menu")
    check(page)
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.reload()
    expect(page.get_by_label("Line", exact=True)).to_have_value("A play Skip")


def test_a_double_tap_acts_once(service, devices):
    service.table()
    page = devices.open(match="m")
    menu = page.get_by_role("button", name="Menu")
    expect(menu).to_be_visible()
    # The second half lands on the backdrop of the sheet that the first half opened.
    menu.dblclick()
    press(dialog(page), "Invite")
    dialog(page).get_by_role("button", name=re.compile("Spectator")).dblclick()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    assert [each.role for each in service.head.grants()] == [pb.ROLE_SPECTATOR]


def test_text_at_twice_the_size_still_fits(service, devices):
    service.table("A play Skipping Stone")
    page = devices.open(match="m")
    see_button(page, "B life 20 then 17")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert fits(page)


def test_where_a_worker_is_allowed_even_a_reload_needs_no_network(service, devices):
    service.table()
    page = devices.open(match="m", host="127.0.0.1")
    see_button(page, "B life 20")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    session = page.context.new_cdp_session(page)
    assert session.send("Page.getAppManifest")["manifest"]["display"] == "kStandalone"
    service.stop()
    page.reload()
    see_button(page, "B life 20")
    expect(page.get_by_text("No connection.")).to_be_visible()


def test_the_bundle_uses_nothing_that_phones_of_2022_lack(console):
    styles = (static.FOLDER / "main.css").read_text()
    assert re.findall(r"light-dark\(|color-mix\(|:has\(|subgrid|@container|\ddvh", styles) == []
    script = (static.FOLDER / "main.js").read_text()
    lacking = (
        r"\.(to(?:Sorted|Reversed|Spliced)|groupBy|withResolvers)\(|AbortSignal\.(any|timeout)"
    )
    assert re.findall(lacking, script) == []
