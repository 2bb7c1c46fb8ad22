"""Makes the README's screenshot. With a folder, also one of every view at both sizes there.

PYTHONPATH=tests .venv/bin/python tests/web/screenshots.py [FOLDER [VIEW...]]
"""

import os
import re
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from support import browsers, services
from support.browsers import LAPTOP, PHONE, enter, press, tap
from support.needs import ROOT
from tablejudge.v1 import match_pb2 as pb

DISPUTED = """
game: flesh-and-blood
seat A: Wren, Tidepool Duelist
seat B: Osk, Quarry Warden
set turn 5 A
set A life 15
set A arena Driftwood Sabre + Wicker Helm
set B arena Slate Maul + Tarred Jerkin
A play Skipping Stone
B defend Beachcomb
A use Driftwood Sabre; pitch Keystone
A play Undertow
B defend Breaker
undo
B defend Pebble Toss
resolve
see B life 16
"""


def record(service, name, text, folder=ROOT):
    rows = [row for each in text.splitlines() if (row := each.partition("#")[0].strip())]
    header = [row for row in rows if re.match(r"(?!judge)[\w -]+:", row)]
    named = [row.partition(":")[2].strip() for row in header if row.startswith(("file", "deck"))]
    files = {each: (folder / each).read_text() for each in named if re.search(r"\.\w+$", each)}
    service.head.create_match(name, "\n".join(header), files)
    for row in rows:
        if row not in header and not row.startswith(("show", "why")):
            service.head.declare(name, row)


def example(service, name, path, more=""):
    path = ROOT / "examples" / path
    record(service, name, path.read_text() + more, path.parent)


def set_the_scene(service):
    record(service, "table-4", DISPUTED)
    example(service, "map", "first-blood/measured-round.match")
    example(service, "fight", "clash/start-position.match", "A act Jab\nB act Jab\nA act Rest")
    example(service, "swords", "battle-cards/start-table.match", "A attack B; with Sword 3")
    example(service, "dealt", "flesh-and-blood/start-dealt.match", "seed: 3")


def front(visit):
    yield "front", visit()
    page = visit()
    press(page, "New position", "link")
    page.get_by_label("A hero").fill("Wren, Tidepool Duelist")
    yield "position", page
    yield "join", visit(token="wrong")


def match(visit):
    page = visit("table-4")
    page.get_by_role("button", name="B life 16", exact=True).first.wait_for()
    yield "match", page
    tap(page, "A", "play")
    page.get_by_role("combobox").fill("A play Breaker")
    page.get_by_text("if sent").wait_for()
    yield "entry", page
    page.get_by_role("combobox").fill("")
    press(page, "B life 16")
    page.get_by_role("dialog").wait_for()
    yield "working", page
    press(page, "Close")
    page.get_by_label("Timeline").fill("10")
    press(page, "Log")
    yield "log", page
    page.get_by_role("button", name=re.compile("^13")).click()
    yield "log-entry", page
    press(page, "Close")
    for name in ("Menu", "Invite", "Seat A"):
        press(page, name)
    page.get_by_label("QR code").wait_for()
    yield "invite", page


def offline(visit):
    page = visit("table-4", pb.ROLE_SCRIBE)
    page.get_by_role("combobox").wait_for()
    page.context.set_offline(True)
    enter(page, "A end", "B play Rockslide; pitch Keystone + Breaker")
    yield "offline", page


def games(visit):
    for name in ("map", "fight", "swords"):
        yield name, visit(name)


def roles(visit):
    page = visit("dealt", pb.ROLE_SEAT, "A")
    page.get_by_role("group", name="play").wait_for()
    yield "seat", page
    page.get_by_role("group", name="use").get_by_role("button").first.click()
    yield "seat-move", page
    yield "screen", visit("table-4", pb.ROLE_TABLE_SCREEN)
    yield "spectator", visit("table-4", pb.ROLE_SPECTATOR)


VIEWS = {each.__name__: each for each in (front, match, offline, games, roles)}


def shoot(page, path):
    page.locator("main").wait_for()
    page.wait_for_timeout(700)
    page.screenshot(path=path, caret="hide")


def tour(devices, folder, views):
    for size, device in (("phone", PHONE), ("laptop", LAPTOP)):

        def visit(match="", role=None, seat="", token=services.TOKEN, device=device):
            if role:
                return devices.as_role(role, match, seat, device=device)
            return devices.open(token, match, device)

        for view in views:
            for name, page in VIEWS[view](visit):
                for scheme in ("light", "dark"):
                    page.emulate_media(color_scheme=scheme)
                    shoot(page, folder / f"{name}-{size}-{scheme}.png")
            devices.close()


def main(folder=None, *views):
    with tempfile.TemporaryDirectory() as home:
        # An empty data folder has only the practice cards.
        os.environ["TABLEJUDGE_HOME"] = home
        with closing(services.Service(None, web=True)) as service, browsers.chromium() as browser:
            set_the_scene(service)
            devices = browsers.Devices(browser, service)
            if folder:
                tour(devices, Path(folder), views or VIEWS)
            else:
                page = devices.open(match="table-4", device=LAPTOP)
                page.get_by_text("but the record has 14").wait_for()
                shoot(page, ROOT / "docs/console.png")
            sys.exit("\n".join(devices.faults) or None)


if __name__ == "__main__":
    main(*sys.argv[1:])
