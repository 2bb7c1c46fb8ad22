"""The front page and a judge's call."""

from support.browsers import dialog, enter, press, submit
from tools.screenshots.scene import sheets

TURN = """
game: flesh-and-blood
seat A: Wren, Tidepool Duelist
seat B: Osk, Quarry Warden
set turn 5 A
set A life 15
set B life 17
set A arena Driftwood Sabre + Wicker Helm
set B arena Slate Maul + Tarred Jerkin
A play Skipping Stone
B defend Beachcomb
A use Driftwood Sabre; pitch Keystone
A play Undertow
"""


def starting(scene):
    scene.record("Table 4", TURN)
    page = scene.visit()
    yield "front", page
    page.get_by_role("link", name="New call").click()
    page.get_by_label("The hero whose turn").fill("w")
    yield "hero", page
    page.keyboard.press("Enter")
    page.get_by_label("The other hero").fill("o")
    page.keyboard.press("Enter")
    yield "start", page
    press(page, "Start")
    press(page, "Attack")
    yield "cards", page
    page.keyboard.type("brea")
    dialog(page).get_by_role("button", name="Breaker").first.click()
    yield "pitch", page
    press(page, "Blue")
    yield "first", page


def call(scene):
    scene.record("Table 4", TURN)
    page = scene.visit("Table 4")
    yield "board", page
    press(page, "Block 3")
    page.get_by_role("button", name="B life 14 then 11").click()
    yield "life", page
    page.go_back()
    press(page, "Earlier")
    yield "earlier", page
    press(page, "Back to now")
    press(page, "Log")
    yield "log", page
    page.get_by_role("button", name="defended with Beachcomb").click()
    for name in ("Just a number", "3", "OK"):
        press(dialog(page), name)
    yield "edit", page
    page = scene.visit("Table 4")
    enter(page, "resolve", "judge set A actions 1", "A play Siren's Bargain", "resolve")
    yield "manual", page
    page.get_by_role("button", name="Driftwood Sabre").first.click()
    yield "card", page
    page.go_back()
    press(page, "Look up")
    page.keyboard.type("go again")
    yield "look-up", page
    page.go_back()
    page.get_by_label("Line", exact=True).fill("Wren attacks for 4, Osk blocks with the jerkin")
    page.get_by_role("list", name="Totals").wait_for()
    yield "talk", page


def correcting(scene):
    scene.record("Table 4", TURN + "B defend 3\nresolve\nsee B life 12")
    page = scene.visit("Table 4")
    yield "claim", page
    press(page, "Look into it")
    yield "claim-why", page
    page.go_back()
    page.get_by_role("button", name="Link 2").click()
    yield "link", page
    press(page, "It was blocked")
    press(page, "Add 2")
    yield "missed-block", page
    page = scene.visit("Table 4")
    enter(page, "actually the block on Skipping Stone was for 3")
    yield "spoken-correction", page
    press(page, "Drop it")
    enter(page, "Wren fribbles the Undertow for 9")
    yield "not-read", page


def ruling(scene):
    scene.record("Table 4", TURN + "resolve\nsee B life 10")
    page = scene.visit("Table 4")
    page.get_by_role("button", name="Ruling").click()
    yield "audit", page
    press(page, "Open a dispute")
    dialog(page).get_by_label("What it is about").fill("A announced 4 power, and it was 6")
    submit(page, "Pause play")
    press(page, "What if")
    dialog(page).get_by_label("This line").select_option(index=2)
    dialog(page).get_by_label("By").fill("A play Pebble Toss")
    press(page, "Try it")
    yield "what-if", page
    press(page, "Close")
    press(page, "Rewind")
    yield "rewind", page
    submit(page, "Propose this rewind")
    press(page, "Penalty")
    dialog(page).get_by_label("Wren").check()
    dialog(page).get_by_label("Infraction").select_option(index=2)
    yield "ruling-penalty", page
    submit(page, "Propose this penalty")
    yield "dispute", page
    press(page, "Apply the ruling")
    submit(page, "Apply, and play on")
    press(page, "Print the report")
    yield "report", page


def aside(scene):
    yield "join", scene.visit(token="a-token-that-is-wrong")
    page = scene.visit()
    page.get_by_role("link", name="Work back").click()
    for name in ("Wren, Tidepool Duelist", "Osk, Quarry Warden", "Played"):
        press(page, name)
    dialog(page).get_by_role("button", name="Skipping Stone").click()
    press(page, "Block 2")
    for label, total in (("Life before", "20"), ("One makes it", "19"), ("other makes it", "17")):
        page.get_by_label(label).fill(total)
    yield "recall", page
    press(page, "Work it out")
    page.get_by_text("How each total comes about").wait_for()
    yield "work-back", page
    scene.record("Table 4", TURN)
    page = scene.visit("Table 4")
    press(page, "Earlier")
    press(page, "Block 3")
    page.get_by_role("list", name="Totals").wait_for()
    yield "where", page
    page.go_back()
    press(page, "Back to now")
    page.context.set_offline(True)
    enter(page, "Osk blocks for 3", "resolve")
    yield "offline", page


def panels(scene):
    """The sheets that no other view passes through."""
    scene.record("Table 4", TURN)
    page = scene.visit("Table 4")
    yield from sheets(page, "More", "Block with", "A's zones", "Menu")
    yield from sheets(page, "Go to a turn", "State the position", "Correct a hero", under="Menu")
    yield from sheets(page, "Invite", under="Menu")
    press(page, "Ruling")
    yield from sheets(page, "Open a dispute", "Check a pad", "Fix a number", "Another fix")
    yield from sheets(page, "Move", under="Another fix")
    yield from sheets(page, "Clock", "Award")
    press(page, "Open a dispute")
    submit(page, "Pause play")
    yield from sheets(page, "Appeal")
    page = scene.visit()
    page.get_by_role("link", name="New call").click()
    yield from sheets(page, "Paste a Talishar log")


VIEWS = [starting, call, correcting, ruling, aside, panels]
PICTURES = {
    "board-laptop-light": "judges/console.png",
    "start-phone-light": "judges/console/start.png",
    "board-phone-light": "judges/console/board.png",
    "life-phone-light": "judges/console/life.png",
    "edit-phone-dark": "judges/console/edit.png",
}
