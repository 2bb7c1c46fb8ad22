"""Legality on a day, and saying "cannot tell" where the card data does not reach."""

import datetime
import json

import pytest
from typer.testing import CliRunner

from support import card_data, needs
from tablejudge.judge.games.flesh_and_blood.cards import catalogue, merge, sources
from tablejudge.judge.games.flesh_and_blood.cli import commands
from tablejudge.judge.games.flesh_and_blood.decks.registration import Registration
from tablejudge.judge.kernel.decks import DeckQuery
from tablejudge.judge.kernel.errors import SetupError

LEGAL, NOT_LEGAL, CANNOT_TELL = "legal", "not legal", "cannot tell"


@pytest.fixture
def folder(tmp_path):
    path = card_data.write_folder(tmp_path / "english")
    catalogue.install(sources.from_file(path))
    return path


def pool(format_, cards):
    hero, size = ("Marla, Gull Queen", 60) if format_ in ("cc", "ll") else ("Marla", 40)
    return f"Hero: {hero}\n{size} Sprat\n{cards}"


def check(format_, date, cards="", **asked):
    return Registration().check(DeckQuery(pool(format_, cards), format_, date=date, **asked))


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize(
    ("format_", "cards", "verdicts"),
    [
        ("cc", "1 Gull Dive (red)", {"2025-06-30": LEGAL, "2025-07-01": NOT_LEGAL}),
        ("cc", "1 Gull Dive (red)", {"2025-08-31": NOT_LEGAL, "2025-09-01": LEGAL}),
        ("cc", "1 Gull Dive (blue)", {"2025-07-01": LEGAL}),
        ("cc", "1 Net Cast", {"2025-09-30": LEGAL, "2025-10-01": NOT_LEGAL}),
        # The hero becomes a Living Legend, and was released with its set.
        ("cc", "", {"2026-01-31": LEGAL, "2026-02-01": NOT_LEGAL, "": NOT_LEGAL}),
        ("cc", "", {"2025-06-05": NOT_LEGAL, "2025-06-06": LEGAL}),
        ("ll", "", {"2026-03-01": LEGAL, "2026-03-02": CANNOT_TELL, "": CANNOT_TELL}),
        ("ll", "1 Gull Dive (red)", {"2025-08-01": LEGAL}),
        ("ll", "Gull Dive (r)\nGull Dive (b)", {"2025-07-31": LEGAL, "2025-08-01": NOT_LEGAL}),
        # Blitz dropped its ban list.
        ("blitz", "1 Gull Dive (red)", {"2025-12-31": NOT_LEGAL, "2026-01-01": LEGAL}),
        # A majestic is reprinted at rare.
        ("sa", "1 Net Cast", {"2026-01-09": NOT_LEGAL, "2026-01-10": LEGAL}),
        ("sa", "1 Kraken Call", {"2026-01-10": NOT_LEGAL}),
        # The list has the end of this ban, and not its start.
        ("sa", "1 Egg", {"2025-11-30": CANNOT_TELL, "2025-12-01": LEGAL}),
        ("sa", "", {"2025-10-18": CANNOT_TELL, "2025-10-19": LEGAL}),
        ("upf", "", {"2026-01-10": CANNOT_TELL}),
        # A name unlike any card's may be newer than the catalogue. A near one is a typo.
        ("ll", "1 Whale Song (red)", {"2026-03-01": NOT_LEGAL, "2026-03-02": CANNOT_TELL}),
        ("ll", "1 Kraken Cal (red)", {"2026-03-02": NOT_LEGAL}),
    ],
)
def test_the_verdict_on_a_day(format_, cards, verdicts):
    assert {day: check(format_, day, cards).verdict for day in verdicts} == verdicts


@pytest.mark.usefixtures("folder")
def test_the_organiser_can_vouch_for_the_lists():
    day = "2026-04-10"
    vouched = check("ll", day, bans=f"As of: {day}")
    assert (vouched.verdict, vouched.lists_date) == (LEGAL, day)
    assert check("ll", day, bans="as of: 2026-04-09").verdict == CANNOT_TELL
    assert check("ll", day, bans=f"as of: {day}\nSprat").verdict == NOT_LEGAL
    assert check("upf", day, bans=f"as of: {day}").verdict == CANNOT_TELL
    assert check("upf", day, bans="legal: all").verdict == LEGAL
    assert check("sa", "2025-11-30", "1 Egg", bans="legal: Egg").verdict == LEGAL
    with pytest.raises(SetupError, match=r"line 1: .* is not a date"):
        check("ll", day, bans="as of: 10/04/2026")


@pytest.mark.usefixtures("folder")
def test_a_limited_pool_is_checked_against_its_set():
    inferred = check("sealed", "")
    assert inferred.verdict == LEGAL
    assert "High Seas was taken" in inferred.notes[0].message
    assert check("sealed", "", "1 Net Cast").verdict == CANNOT_TELL
    problems = check("draft", "", "1 Net Cast\n1 Kraken Call", set="high seas").problems
    assert [(each.line, each.rule) for each in problems] == [(3, "TRP 8.2"), (4, "TRP A.7")]


def test_card_csv_alone_finds_what_it_can_and_never_says_legal(folder):
    for path in set(folder.iterdir()) - {folder / "card.csv"}:
        path.unlink()
    catalogue.install(sources.from_file(folder))
    assert check("sa", "2026-01-10", "1 Kraken Call").verdict == NOT_LEGAL
    assert {check(name, "2026-01-10").verdict for name in ("sa", "cc", "sealed")} == {CANNOT_TELL}
    assert check("sa", "2026-01-10", bans="legal: all").verdict == CANNOT_TELL


def test_a_ban_that_only_the_older_source_has_is_in_doubt(folder, tmp_path):
    sprat = {"name": "Sprat", "typeText": card_data.ATTACK, "pitch": 3}
    sprat |= {"legalFormats": ["Open"], "bannedFormats": ["Living Legend"]}
    path = card_data.write_package(tmp_path / "cards.tgz", sprat)
    catalogue.install(merge.merged(map(sources.from_file, (folder, path))))
    assert check("ll", "2026-01-10").verdict == CANNOT_TELL


@pytest.mark.usefixtures("folder")
def test_the_command_names_both_dates_and_has_a_status_for_each_verdict(tmp_path):
    def run(*arguments):
        path = tmp_path / "deck.txt"
        path.write_text(pool("ll", ""))
        done = CliRunner().invoke(commands.deck, ["check", str(path), "--format", *arguments])
        return done.exit_code, done.stdout

    status, printed = run("ll")
    assert status == 2
    assert "Legal" not in printed
    assert f"Checked for {datetime.date.today()}." in printed
    assert "as of 2026-03-01" in printed
    assert (run("ll", "--date", "2026-03-01")[0], run("cc")[0]) == (0, 1)
    told = json.loads(run("ll", "--json")[1])
    assert (told["legal"], told["verdict"], told["problems"]) == (False, CANNOT_TELL, [])


def shared_list(name, date):
    return Registration().check(DeckQuery(needs.shared("files", name).read_text(), date=date))


def test_real_lists_on_the_real_folder():
    catalogue.install(sources.from_file(needs.shared("cards", "2026-06")))
    assert shared_list("silver-age-banned-hero.txt", "2026-05-28").verdict == LEGAL
    assert shared_list("silver-age-banned-hero.txt", "2026-05-29").verdict == NOT_LEGAL
    assert shared_list("silver-age-with-a-majestic.txt", "2026-05-28").verdict == NOT_LEGAL


@pytest.mark.usefixtures("real_cards")
def test_undated_lists_answer_for_their_own_day_alone():
    days = ("2026-05-14", "2026-05-15", "2026-06-01")
    verdicts = [shared_list("silver-age-banned-hero.txt", day).verdict for day in days]
    assert verdicts == [CANNOT_TELL, LEGAL, CANNOT_TELL]
    (too_few,) = shared_list("silver-age-unbanned.txt", "2026-05-15").problems
    assert "4 deck-cards" in too_few.message


def test_a_card_with_no_release_date_needs_the_organisers_word(folder):
    dates = folder / "set-printing.csv"
    dates.write_text(dates.read_text().replace("2024-01-01", "").replace("2026-01-10", ""))
    catalogue.install(sources.from_file(folder))
    report = check("ll", "2026-02-01", "1 Net Cast")
    assert report.verdict == CANNOT_TELL
    assert "`legal: Net Cast (yellow)`" in report.unchecked[0].message
    assert check("ll", "2026-02-01", "1 Net Cast", bans="legal: Net Cast").verdict == LEGAL


@pytest.mark.usefixtures("real_cards")
def test_the_package_says_when_a_set_was_released():
    """Omens of the Third Age was in the package three weeks before it was in the shops."""
    query = DeckQuery("Hero: Aurora\n1 Pulsing Cardia (red)", "blitz", date="2026-05-15")
    said = [each.message for each in Registration().check(query).problems]
    assert "Pulsing Cardia (red) was not released until 2026-06-05." in said
