"""The players' screens, the overlay, and each game's start form and board."""

from support import matches
from support.browsers import press
from tablejudge.v1 import match_pb2 as pb

CLASH = """
game: clash
cards: dealt
seat A: Mara
seat B: Tobias
data sheet A: actions: Haymaker, Uppercut
data sheet A: abilities: Rage
A act Jab
B act Block
B act Counter
"""
BATTLE = """
game: first-blood
option mission: seize-ground
option territory: battleline
option encounter: first-blood
seat A: red
seat B: blue
set turn 3 A
set A vp 4
set B vp 3
site centre; A 4; B 3 leader
site near; A 2
"""


def choose(page, name):
    page.get_by_label("Your decision").get_by_role("button", name=name).first.click()


def pad(scene):
    marks = "pad B -4\npad A -3\npad B -2\npad A -7\npad A 17\npad A -5\npad B +1"
    scene.record("Table 4", f"{matches.SEATS}level: casual\njudge clock 50\n{marks}")
    page = scene.visit("Table 4", pb.ROLE_TABLE_SCREEN)
    yield "pad", page
    press(page, "Call a judge")
    yield "pad-called", page
    page = scene.visit("Table 4")
    yield "pad-judge", page
    page.get_by_role("button", name="Life pad").click()
    yield "pad-history", page


def result(scene):
    scene.record(
        "Table 5", f"{matches.SEATS}level: competitive\njudge clock 50\npad A -9\npad B -20"
    )
    head = scene.service.head
    head.declare("Table 5", "judge penalty B slow-play; level warning; reason told twice")
    page = scene.visit("Table 5", pb.ROLE_TABLE_SCREEN)
    yield "pad-penalty", page
    screen = scene.service.role(pb.ROLE_TABLE_SCREEN, "Table 5")
    screen.pad.call_judge(match="Table 5", winner="A")
    page.get_by_role("button", name="Reported").wait_for()
    yield "pad-reported", page
    press(page, "Reported: Wren won")
    yield "pad-report", page
    press(page, "Report another result")
    yield "report-the-result", page


def table_seat(scene):
    scene.record("Kitchen", f"{matches.TABLE}set A arena Driftwood Sabre")
    yield "table-seat", scene.visit("Kitchen", pb.ROLE_SEAT, "A")
    scene.service.head.declare_batch(
        "Kitchen", ["A play Skipping Stone", *["A pass", "B pass"] * 2]
    )
    page = scene.visit("Kitchen", pb.ROLE_SEAT, "B")
    choose(page, "Play a card")
    page.keyboard.type("Sea Wall")
    page.get_by_role("dialog").get_by_role("button", name="Sea Wall").first.click()
    page.get_by_text("as soon as it can be").wait_for()
    yield "table-seat-early", page


def seat(scene):
    scene.record("Duel", matches.dealt(3))
    page = scene.visit("Duel", pb.ROLE_SEAT, "A")
    choose(page, "No")
    yield "seat-asked", page
    scene.service.head.declare("Duel", "A choose no")
    page = scene.visit("Duel", pb.ROLE_SEAT, "A")
    page.locator(".held:not(.unplayable) button").first.click()
    yield "seat", page
    head = scene.service.head
    head.declare(
        "Duel", next(e.text for e in head.options("Duel", "A").options if "play" in e.text)
    )
    for _ in range(2):
        head.declare_batch("Duel", ["A pass", "B pass"])
    page = scene.visit("Duel", pb.ROLE_SEAT, "B")
    yield "seat-defends", page


def overlay(scene):
    plays = "A play Skipping Stone\nB defend Beachcomb\nA play Breaker; pitch Keystone\nresolve"
    scene.record("Final", f"{matches.TABLE}judge clock 50\n{plays}")
    yield "overlay", scene.visit("Final", pb.ROLE_BROADCAST)


def games(scene):
    scene.record("Fight", CLASH)
    page = scene.visit("Fight", pb.ROLE_SEAT, "A")
    choose(page, "Hook")
    yield "clash", page
    scene.record("Battle", BATTLE)
    page = scene.visit("Battle")
    yield "first-blood", page
    page.get_by_role("group", name="Map").get_by_role("button", name="Centre Site").click()
    yield "first-blood-site", page
    yield "first-blood-seat", scene.visit("Battle", pb.ROLE_SEAT, "A")
    decks = "".join(f"deck {seat}: 12 Sword 4 + 3 Shield 2 + 3 Shield 3\n" for seat in "ABC")
    seats = "seat A: Knight\nseat B: Witch\nseat C: Giant\n"
    plays = "C concede\nA attack B; with Sword 4"
    scene.record("Cards", f"game: battle-cards\ncards: dealt\nseed: 1\n{seats}{decks}{plays}")
    yield "battle-cards", scene.visit("Cards", pb.ROLE_SEAT, "B")


def forms(scene):
    page = scene.visit()
    page.get_by_role("link", name="New game").click()
    for game in ("flesh-and-blood", "first-blood", "clash", "battle-cards"):
        page.locator("select[name=game]").select_option(game)
        if game == "battle-cards":
            page.get_by_label("Dealt here").check()
        page.locator("main").evaluate("main => main.scrollTo(0, 0)")
        yield f"start-{game}", page
    page.locator("select[name=game]").select_option("clash")
    for seat, name in zip("AB", ("Mara", "Tobias"), strict=True):
        page.get_by_label(f"Fighter {seat}").fill(name)
    press(page, "Start")
    page.get_by_role("dialog").wait_for()
    yield "players-phones", page


VIEWS = [pad, result, table_seat, seat, overlay, games, forms]
PICTURES = {"pad-phone-dark": "judges/life-pad.png", "seat-phone-light": "judges/seat.png"}
