"""the-fab-cube's folder, two sources as one, corrections, and what an update says."""

import datetime
import json
import re
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from msgspec.structs import replace

from support import card_data, needs, scenarios
from support.card_data import ATTACK, run_cards
from tablejudge.judge.games.flesh_and_blood.cards import (
    catalogue,
    compiled,
    corrections,
    merge,
    sources,
)
from tablejudge.judge.games.flesh_and_blood.cards.card import card_of, define
from tablejudge.judge.games.flesh_and_blood.cards.catalogue import Catalogue, CatalogueError
from tablejudge.judge.games.flesh_and_blood.compiler.scripts.wordings import hashed

GULL_DIVE = {"name": "Gull Dive", "typeText": ATTACK, "pitch": 1, "cost": 0, "defense": 2}
BAIT = "Your next Pirate attack this turn gets +1{p}.\n\nGo again"
OTHER_CARDS = (
    GULL_DIVE | {"power": 5, "functionalText": "**Go again** *(A reminder.)*"},
    {"name": "Net Cast", "typeText": ATTACK, "pitch": 2, "cost": 1, "power": 3, "defense": 3},
    {"name": "Old Oar", "typeText": "Generic Weapon - Club (2H)", "sets": ["Ebb"]},
)


@pytest.fixture
def folder(tmp_path):
    return card_data.write_folder(tmp_path / "english")


@pytest.fixture
def package(tmp_path):
    return card_data.write_package(tmp_path / "cards.tgz", *OTHER_CARDS)


def card(key):
    return card_of(catalogue.installed_library().cards[key])


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


# The folder


@pytest.mark.parametrize("given", [".", "card.csv"])
def test_the_whole_folder_is_read(folder, given):
    assert "ban lists are of 2026-03-01" in run_cards("update", "--file", folder / given).stdout
    found = catalogue.installed()
    assert found.sets["Net Cast (yellow)"] == ("Ebb", "Flood")
    standing = found.standings["Net Cast (yellow)"]
    assert (standing.rarities, standing.numbers) == (("Majestic", "Rare"), ("OLD008", "NEW009"))
    assert (card("Egg (yellow)").back, card("Marla").back) == ("Chick", "")


def test_a_format_that_lacks_one_of_its_lists_has_none(folder):
    (folder / "living-legend-cc.csv").unlink()
    assert set(sources.from_file(folder).dated_lists) == {"Blitz", "Living Legend", "Silver Age"}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("2025-07-01", "01/07/2025", 'banned-cc.csv, line 2: "01/07/2025" is not a date'),
        ("No", "Maybe", 'banned-cc.csv, line 3: "Maybe" is not Yes or No'),
        ("Date In Effect", "When", 'no "date in effect" column'),
    ],
)
def test_a_damaged_ban_list_installs_nothing(folder, old, new, cause):
    edit(folder / "banned-cc.csv", old, new)
    with pytest.raises(CatalogueError, match=cause):
        run_cards("update", "--file", folder)
    assert catalogue.installed() is None


# Downloading


@pytest.fixture
def site(folder, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setattr(sources, "CSV_URL", f"http://127.0.0.1:{server.server_port}/card.csv")
        yield sources.CSV_URL
        server.shutdown()


@pytest.fixture
def npm(package, tmp_path, monkeypatch):
    """A stand-in for npm, with one version of the package."""
    program = tmp_path / "bin" / "npm"
    program.parent.mkdir()
    times = json.dumps({"1.2.3": "2026-01-15T22:00:00.000Z"})
    program.write_text(f"#!/bin/sh\n[ $1 = view ] && echo '{times}' || /bin/cp '{package}' .\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(program.parent))
    return program


def test_a_download_fetches_the_whole_folder(site, folder):
    downloaded = sources.from_url(site.removesuffix("card.csv"))
    assert replace(downloaded, source="") == replace(sources.from_file(folder), source="")


@pytest.mark.usefixtures("site", "npm")
def test_by_default_both_sources_are_taken():
    run_cards("update")
    found = catalogue.installed()
    assert (found.published, found.date) == (datetime.date(2026, 1, 15), datetime.date.today())
    assert {"Old Oar", "Sprat (blue)"} <= catalogue.installed_library().cards.keys()


@pytest.mark.usefixtures("site", "npm")
def test_a_source_that_is_down_costs_nothing_that_it_gave_before(folder):
    run_cards("update")
    before = catalogue.installed()
    (folder / "card.csv").unlink()
    assert "One source was left out" in run_cards("update").stderr
    assert catalogue.installed() == before


@pytest.mark.usefixtures("site")
def test_with_neither_source_both_causes_are_given(folder, npm):
    (folder / "card.csv").unlink()
    npm.write_text("#!/bin/sh\necho 'npm error code ENOTFOUND' >&2; exit 1\n")
    with pytest.raises(CatalogueError, match=r"404.*ENOTFOUND"):
        run_cards("update")


# Two sources


def test_gaps_are_filled_and_a_differing_number_is_disputed(folder, package):
    assert "differ on 1 card." in run_cards("update", "--file", package, "--file", folder).stdout
    assert (card("Net Cast (yellow)").defense, card("Net Cast (yellow)").disputed) == (3, set())
    assert catalogue.installed().sets["Old Oar"] == ("Ebb",)
    assert (card("Gull Dive (red)").power, card("Gull Dive (red)").disputed) == (4, {"power"})
    shown = run_cards("show", "Gull Dive (red)").stdout
    assert "differ on its power" in shown
    assert "english/card.csv: 4\n  @flesh-and-blood/cards 1.2.3: 5\n" in shown
    row = json.loads(run_cards("show", "Gull Dive (red)", "--json").stdout)
    assert list(row["differences"]) == ["power"]


def match_on_two_wordings(newer, older, older_types=ATTACK):
    def source(name, date, types, text):
        cards = (
            define("Marla", "", "Pirate Hero - Young", life=20, intellect=4),
            define("Sprat", "red", types, text=text, cost=0, pitch=1, power=3, defense=3),
            define("Tern", "red", ATTACK, cost=0, pitch=1, power=2, defense=3),
            define("Bait", "red", "Generic Action", text=BAIT, cost=0, pitch=1),
        )
        return Catalogue(name, cards, published=date)

    sources = [
        source("older", datetime.date(2026, 1, 1), older_types, older),
        source("newer", datetime.date(2026, 2, 1), ATTACK, newer),
    ]
    catalogue.install(merge.merged(sources))
    match = scenarios.create("game: flesh-and-blood\nseat A: Marla\nseat B: Marla")
    return scenarios.check(match, "set turn 3 A")


def test_a_line_that_reaches_what_the_sources_word_differently_is_unverified():
    on_hit = "When this hits, gain {}{{h}}."
    match = match_on_two_wordings(on_hit.format(2), on_hit.format(1))
    scenarios.check(
        match,
        """A play Sprat
        B defend Tern
        resolve
        undo
        undo
        resolve      #! unverified differs between the sources
        show A life  #= 22""",
    )


def test_a_keyword_that_one_source_lacks_is_in_doubt():
    match = match_on_two_wordings("Dominate", "When this hits, draw a card.")
    scenarios.check(match, "A play Sprat\nB defend Tern + Tern  #! unverified differs")


def test_a_type_that_one_source_lacks_is_in_doubt_where_it_is_asked_for():
    match = match_on_two_wordings("", "", "Pirate Action - Attack")
    scenarios.check(match, "A play Bait\nA play Sprat  #! unverified may change what Bait")


@pytest.mark.parametrize(
    ("powers", "power", "disputed"),
    [((5,), 3, False), ((5, 3), 3, False), ((3, 5), 3, False), ((6,), 6, False), ((6, 5), 6, True)],
)
def test_a_correction_stands_only_for_the_error_that_it_names(powers, power, disputed):
    found = merge.merged(
        Catalogue(f"source {n}", (define("Pulsing Cardia", "blue", ATTACK, power=n),))
        for n in powers
    )
    (mended,) = map(card_of, catalogue.corrected(found).cards)
    assert (mended.power, bool(mended.disputed)) == (power, disputed)


def test_the_real_sources_differ_only_where_that_is_recorded(catalogues, monkeypatch):
    stored = [sources.from_file(needs.shared("cards", "2026-06"))]
    for source in ("npm", "csv"):
        monkeypatch.setenv("TABLEJUDGE_HOME", str(catalogues(source)))
        stored.append(catalogue.as_stored())
    mended = [catalogue.corrected(each) for each in stored]
    differing = {
        (key, each.trait)
        for key, found in merge.merged(mended).differences.items()
        for each in found
        if each.trait != "text"
    }
    lacks_go_again = {(f"Jack-o'-lantern ({c})", "keywords") for c in ("red", "yellow", "blue")}
    assert differing == {("Silverdrop Downpour (red)", "defense"), *lacks_go_again}
    both = catalogue.corrected(merge.merged(stored[:2]))
    in_doubt = {card_of(e) for e in both.cards if e.key in both.differences}
    assert {each.name for each in in_doubt if each.automated and each.holes} == {
        "Jack-o'-lantern",
        "Murky Water",
        "Snarky Prick",
    }
    used = {key for each in mended for key in (*each.corrected, *each.differences)}
    used.update(both.corrected)
    assert {key.partition(" (")[0] for key in used} == corrections.names()


@pytest.mark.usefixtures("real_cards")
def test_one_source_alone_is_corrected_and_its_disputes_are_known():
    assert "Seismic Surge" in card("Valda, Seismic Impact").text
    assert "Corrected power: 3, not 5." in run_cards("show", "Pulsing Cardia (blue)").stdout
    assert card("Silverdrop Downpour (red)").disputed == {"defense"}


# Updating


def test_an_update_says_what_changed(folder):
    run_cards("update", "--file", folder)
    assert "No card has changed." in run_cards("update", "--file", folder).stdout
    edit(folder / "card.csv", "Kraken Call", "Kraken Song")
    edit(folder / "card.csv", "Sprat\t3\t0\t1\t2\t\t\tUnlimited", "Sprat\t3\t0\t2\t2\t\t\tWhistle.")
    edit(folder / "banned-ll.csv", "\n", "\ns\tYes\t2026-04-01\n")
    assert run_cards("update", "--file", folder).stdout.splitlines()[2:-1] == [
        "New cards (1): Kraken Song (red)",
        "Cards removed or renamed (1): Kraken Call (red)",
        "Errata (1): Sprat (blue), power and text",
        "Cards that have become manual (1): Sprat (blue)",
        "Ban list changes (1): Sprat (blue), banned in Living Legend",
    ]


def test_an_update_names_the_script_that_an_erratum_voids(folder):
    edit(folder / "card.csv", "Unlimited", "Whistle.")
    compiled.scripts_folder().mkdir(parents=True)
    (compiled.scripts_folder() / "mine.toml").write_text(
        f"""[[script]]
        card = "Sprat"
        wordings = ["{hashed("Whistle.", "Sprat").hash}"]
        abilities = 'Keyword("go again")'"""
    )
    run_cards("update", "--file", folder)
    edit(folder / "card.csv", "Whistle.", "Hum.")
    printed = run_cards("update", "--file", folder).stdout
    assert re.search(r"voided \(1\): Sprat, the script in .*mine.toml", printed)


def test_a_match_plays_on_with_the_cards_that_it_pinned(folder, package):
    run_cards("update", "--file", folder)
    match = scenarios.create("game: flesh-and-blood\nseat A: Marla\nseat B: Marla")
    attack = "A play Gull Dive (red)\nresolve\n"
    scenarios.check(match, f"set turn 3 A\n{attack}show B life  #= 16")
    edit(folder / "card.csv", "Gull Dive\t1\t0\t4", "Gull Dive\t1\t0\t7")
    run_cards("update", "--file", folder, "--file", package)
    assert card("Gull Dive (red)").power == 7
    scenarios.check(match, f"{attack}show B life  #= 12")


def test_a_catalogue_in_the_first_releases_form_opens_and_is_corrected(home):
    traits = [["types", ATTACK], ["pitch", "3"], ["power", "5"]]
    stored = {
        "source": "@flesh-and-blood/cards 3.8.6",
        "cards": [{"name": "Pulsing Cardia", "variant": "blue", "traits": traits}],
        "sets": {"Pulsing Cardia (blue)": ["Omens of the Third Age"]},
        "standings": {"Pulsing Cardia (blue)": {"rarities": ["Common"], "banned": ["Blitz"]}},
        "ban_lists": ["Blitz"],
    }
    (home / "cards").mkdir(parents=True)
    (home / "cards" / "flesh-and-blood.json").write_text(json.dumps(stored))
    assert card("Pulsing Cardia (blue)").power == 3
    assert catalogue.installed().date == datetime.date(2026, 5, 15)


def test_coverage_by_format_and_what_a_card_lacks(folder):
    edit(folder / "card.csv", "9\t3\t\t\t", "9\t3\t\t\tWhistle a tune.")
    edit(folder / "card-face-association.csv", "Yes", "No")
    run_cards("update", "--file", folder)
    lines = [" ".join(line.split()) for line in run_cards("coverage").stdout.splitlines()]
    # Each format lacks both heroes and one more card: a suspended one, or the majestic.
    assert {"Classic Constructed 5 6 83.3%", "Silver Age 6 6 100.0%"} <= set(lines)
    assert "Kraken Call Whistle a tune" in " ".join(
        run_cards("coverage", "--format", "cc").stdout.split()
    )
    rows = map(json.loads, run_cards("coverage", "--json").stdout.splitlines())
    (manual,) = (row for row in rows if row["lacks"])
    assert "silver-age" not in manual["formats"]
