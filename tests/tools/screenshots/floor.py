"""An event: its floor, a call, the ledger, its files, and the tables that are out at time."""

from support import gem
from support.browsers import choose_files, dialog, press, tap_table
from tablejudge.v1 import event_pb2 as rpc
from tablejudge.v1 import floor_pb2 as calls
from tablejudge.v1 import match_pb2 as pb
from tools.screenshots.scene import sheets

EVENT = "Bob's Armory"


def _under_way(scene, minutes):
    head, here = scene.service.head, {"event": EVENT}
    head.join.set_name(name="Mo Tuala")
    gem.set_up(head, EVENT, minutes)
    kim = scene.service.client(head.grant(pb.ROLE_JUDGE, name="Kim").token)
    kim.floor.log_call(**here, table=4, length="2:30", note="Does dominate stop equipment? No.")
    both = [{"player": "A", "infraction": "GRV"}, {"player": "B", "infraction": "FTMGS"}]
    kim.floor.log_call(**here, table=1, length="1:20", note="No action point", penalties=both)
    kim.floor.log_call(**here, table=9, length="5:10", kind=calls.CALL_KIND_DECK_CHECK)
    head.event.give_penalty(**here, player="okafor", infraction="tardiness")
    for table, winner in ((3, "A"), (5, "B"), (8, "B"), (11, "A"), (14, "draw")):
        kim.floor.set_table_status(**here, table=table, winner=winner)
    kim.floor.set_table_status(**here, table=7, status=rpc.TABLE_STATUS_JUDGE_PRESENT)
    head.event.open_tables(**here, table=12)
    return kim


def _open(scene):
    page = scene.visit()
    page.get_by_role("link", name=EVENT).last.click()
    return page


def floor(scene):
    kim = _under_way(scene, 12)
    asked = [{"player": "moana", "infraction": "SE"}]
    kim.floor.log_call(event=EVENT, table=6, length="4", note="Shuffled the pitch", penalties=asked)
    page = _open(scene)
    yield "floor", page
    tap_table(page, 2)
    yield "table", page
    press(page, "Start a call")
    yield "call", page
    press(page, "Add a penalty")
    press(dialog(page), "Navarro, Di", "radio")
    page.get_by_label("What happened").fill("extra card")
    press(dialog(page), "Hidden Card Error", "radio")
    yield "penalty", page
    press(page, "Add it to the call")
    yield "call-penalty", page
    press(page, "Deck check", "radio")
    yield "deck-check", page
    press(page, "End the call")
    yield "logged", page
    page.reload()
    page.get_by_role("button", name="asks you to decide").click()
    yield "referral", page
    page.go_back()
    for part in ("Calls", "Ledger", "Players", "Event"):
        press(page, part)
        yield part.lower(), page


def time(scene):
    kim = _under_way(scene, 36)
    for table in (2, 6, 10, 13, 15):
        kim.floor.set_table_status(event=EVENT, table=table, status=rpc.TABLE_STATUS_FINISHED)
    kim.floor.set_table_status(
        event=EVENT, table=16, status=rpc.TABLE_STATUS_EXTRA_TURNS, covering="me"
    )
    yield "time", _open(scene)


def files(scene):
    page = scene.visit()
    press(page, "New event")
    page.get_by_label("Name of the event").fill(EVENT)
    press(page, "Competitive", "radio")
    page.get_by_label("Format").select_option("sealed")
    yield "new-event", page
    press(page, "Create the event")
    press(page, "Import")
    yield "import", page
    choose_files(page, {"pairings.csv": gem.pairings(2)})
    page.get_by_text("16 results").wait_for()
    yield "import-pairings", page
    press(dialog(page), "Import")
    press(page, "Players")
    press(page, "Import")
    choose_files(page, gem.decklists() | {"export (3).txt": gem.decklist("Wren")})
    page.get_by_text("32 lists").wait_for()
    yield "import-decklists", page
    press(page, "Attach 31 lists")
    press(page, "Event")
    page.get_by_role("button", name="Round 2").click()
    yield "round", page
    page.go_back()
    press(page, "Judges")
    page.get_by_label("Their name").fill("Kim Oduya")
    dialog(page).get_by_role("button", name="Takes calls").click()
    yield "code", page
    page.go_back()
    press(page, "Judges")
    yield "invite", page
    page.go_back()
    page.get_by_role("button", name="Print the players' codes").click()
    press(page, "Make them")
    page.frame_locator("iframe").get_by_role("img").first.wait_for()
    yield "codes", page


def appeal(scene):
    kim, head = _under_way(scene, 12), scene.service.head
    call = kim.floor.list_calls(event=EVENT).calls[1]
    kim.floor.appeal_call(event=EVENT, entry=call.entry, note="It had go again")
    head.event.open_tables(event=EVENT, table=2)
    screen = head.grant(pb.ROLE_TABLE_SCREEN, match=f"{EVENT}/1/2")
    scene.service.client(screen.token).pad.call_judge(match=f"{EVENT}/1/2", winner="A")
    page = _open(scene)
    page.get_by_role("button", name="Result is in").click()
    yield "reported", page
    page.go_back()
    page.get_by_role("button", name="asks you to decide").click()
    press(page, "Overturn it", "radio")
    page.get_by_label("Reason").fill("It did have go again")
    yield "overturn", page
    press(page, "Decide")
    page.get_by_text("the ruling is overturned").wait_for()
    yield "overturned", page
    press(page, "Ledger")
    yield "struck", page


def hall(scene):
    head = scene.service.head
    head.event.create_event(event=EVENT, header=gem.HEADER, level=pb.LEVEL_PROFESSIONAL)
    rows = "\n".join(f"{n},Player {2 * n},Player {2 * n + 1}" for n in range(1, 301))
    head.event.import_pairings(event=EVENT, round=1, csv=rows.encode())
    for table in range(3, 130, 7):
        head.floor.log_call(event=EVENT, table=table, length=str(2 + table % 11))
        head.floor.set_table_status(event=EVENT, table=table + 2, winner="A")
    yield "hall", _open(scene)


def floor_panels(scene):
    """The sheets that no other view passes through."""
    _under_way(scene, 12)
    page = _open(scene)
    tap_table(page, 1)
    yield from sheets(
        page, "Appeal a ruling", "Extra time", "Who is covering?", "Code for the players"
    )
    page.go_back()
    for part, names in {
        "Calls": ("Call at no table", "Table 1"),
        "Ledger": ("Give a penalty", "IP2 for tardiness"),
        "Players": ("Adeyemi",),
        "Event": ("Set up round 2", "The event"),
    }.items():
        press(page, part)
        yield from sheets(page, *names)


def mistakes(scene):
    """Taking back a penalty, a call or a round's clock, and a list in the wrong format."""
    _under_way(scene, 12)
    page = _open(scene)
    tap_table(page, 1)
    yield "penalised", page
    dialog(page).get_by_role("button", name="Lind, Ada: warning").first.click()
    press(page, "Give it to another player")
    yield "strike", page
    press(page, "Strike it")
    page.get_by_role("radio", name="Marsh, Bo").wait_for()
    yield "another-player", page
    press(dialog(page), "Marsh, Bo", "radio")
    press(page, "Give this penalty")
    page.get_by_text("2 penalties").wait_for()
    dialog(page).get_by_role("button", name="No action point").last.scroll_into_view_if_needed()
    yield "table-foot", page
    dialog(page).get_by_role("button", name="No action point").last.click()
    yield from sheets(page, "Strike this call")
    page.reload()
    press(page, "Event")
    page.get_by_role("button", name="Round 1").first.click()
    yield from sheets(page, "Reset the clock")
    page.get_by_text("Options for every table").click()
    yield "round-options", page
    page.go_back()
    yield from sheets(page, "Your name")
    page.get_by_text("Export only one").click()
    page.get_by_label("Calls of the day").scroll_into_view_if_needed()
    yield "exports", page
    scene.service.head.event.update_event(event=EVENT, format="blitz")
    press(page, "Import")
    choose_files(page, gem.decklists())
    page.get_by_text("No list is legal").wait_for()
    yield "wrong-format", page
    page.reload()
    press(page, "Players")
    yield from sheets(page, "Lind")


def bare(scene):
    """An event that has no files yet, and then only its pairings."""
    head = scene.service.head
    head.event.create_event(event=EVENT, header=gem.HEADER, level=pb.LEVEL_CASUAL)
    page = _open(scene)
    yield "unpaired", page
    press(page, "Import")
    for name, data in {"heroes": gem.heroes(), "unknown": b"a,b\n1,2"}.items():
        choose_files(page, {f"{name}.csv": data})
        yield f"import-{name}", page
        page.go_back()
    head.event.import_pairings(event=EVENT, csv=gem.pairings(2))
    page = _open(scene)
    yield "not-started", page
    tap_table(page, 1)
    yield from sheets(page, "Record the match")
    page.go_back()
    page.get_by_label("Round", exact=True).select_option("1")
    yield "earlier-round", page
    page = scene.visit(role=pb.ROLE_SPECTATOR)
    page.get_by_role("link", name=EVENT).last.click()
    yield "spectator", page


VIEWS = [floor, time, files, appeal, hall, floor_panels, mistakes, bare]
PICTURES = {"floor-phone-light": "judges/floor.png", "time-phone-dark": "judges/time.png"}
