"""What the tests of an event's screens share."""

from playwright.sync_api import expect

from support.browsers import dialog, press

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


def add_penalty(page, player, happened, infraction):
    press(page, "Add a penalty")
    press(dialog(page), player, "radio")
    page.get_by_label("What happened").fill(happened)
    press(dialog(page), infraction, "radio")
    expect(dialog(page)).to_contain_text("Suggested")


def table(head, number):
    return head.event.get_floor(**HERE).tables[number - 1]
