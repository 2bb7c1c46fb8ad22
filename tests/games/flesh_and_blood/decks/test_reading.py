"""Decklists as players paste them."""

import csv
import random

import pytest

from support import matches, needs, scenarios
from tablejudge.judge.games.flesh_and_blood.cards import catalogue
from tablejudge.judge.games.flesh_and_blood.cards.card import card_of, define
from tablejudge.judge.games.flesh_and_blood.decks.registration import Registration
from tablejudge.judge.kernel.decks import DeckQuery
from tablejudge.judge.kernel.errors import SetupError

real = pytest.mark.usefixtures("real_cards")


def check(text, **asked):
    return Registration().check(DeckQuery(text, **asked))


@real
def test_the_published_lists():
    folder = needs.shared("decks")
    rows = list(csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t"))
    assert {row["file"] for row in rows} == {path.name for path in folder.glob("*.txt")}
    for row in rows:
        report = check((folder / row["file"]).read_text("utf-8"))
        expected = (row["hero"], int(row["cards"]), row["unknown"])
        assert (report.hero, report.cards, ";".join(report.unknown)) == expected, row["file"]


@real
@pytest.mark.parametrize(
    "line",
    [
        "3 Flic Flak (Red)",
        "3x flic flak (r)",
        "3X FLIC FLAK RED",
        "3 x Flic Flak (1)",
        "3\u00d7Flic Flak(red)",
        "x3 Flic Flak - Red",
        "(3) Flic Flak (1)",
        "[3] Flic Flak [red]",
        "Flic Flak (red) x3",
        "Flic Flak (1) 3x",
        "Flic Flak (red) 3",
        "3 Red Flic Flak",
        "3 Flic Flak (pitch 1)",
        "3 Flic Flak \U0001f534",
        "3\tFlic Flak\tred",
        '"3","Flic Flak","1"',
        "Flic Flak;red;3",
        "| 3 | Flic Flak | Red |",
        "- **3x** [Flic Flak (red)](https://example.org/card)",
        "\ufeff3\xa0Flic\xa0Flak (red)\u200b  # the good one",
        "3 Flic Flak (red) [WTR092]",
        "3 WTR092",
        "3 flic-flak-red",
        "flic_flak_red flic_flak_red flic_flak_red",
        "WTR092 WTR092 WTR092",
        "2 Flic Flak (red)\r\nFlic Flak (red)\r\n0 Flic Flak (blue)",
        "Pitch 1 (3)\n3 Flic Flak",
        "## Reds\n3 Flic Flak",
        "Red: 3 Flic Flak",
        "Count,Name,Pitch\n3,Flic Flak,1",
        "Pitch;Set;Card name;Qty\n1.0;Welcome to Rathe;Flic Flak;3.0",
        "2025 Nationals, top 8\n\n3 Flic Flak (red)\n\n3 cards total\nThanks for reading!",
        "3 Flic Flak (red)\n\nMaybeboard\n2 Snatch (red)\nTokens:\n1 Quicken",
    ],
)
def test_ways_to_write_three_copies(line):
    report = check(line)
    assert (report.listed, report.unknown) == ((("Flic Flak (red)", 3),), ())


@real
@pytest.mark.parametrize(
    ("text", "listed"),
    [
        ("3 Winter\u2019s Bite (blu)", {"Winter's Bite (blue)": 3}),
        ("2 Winter&#8217;s Bite (yel)", {"Winter's Bite (yellow)": 2}),
        ("1 potion of deja vu", {"Potion of D\u00e9j\u00e0 Vu (blue)": 1}),
        ("(3) Snatch (3)", {"Snatch (blue)": 3}),
        ("10,000 Year Reunion", {"10,000 Year Reunion (red)": 1}),
        ("2 10,000 Year Reunion", {"10,000 Year Reunion (red)": 2}),
        ("Deep Blue\nHyper-X3", {"Deep Blue": 1, "Hyper-X3": 1}),
        ("2 Fire Tenet: Strike First (red)", {"Fire Tenet: Strike First (red)": 2}),
        ("2 Everbloom//Life\neverbloom__life_blue", {"Everbloom // Life (blue)": 3}),
        ("2 Invoke Yendurai // Yendurai", {"Invoke Yendurai (red)": 2}),
        ("Pitch 1\n3 Art of War", {"Art of War (yellow)": 3}),
        (
            "Weapons: Dawnblade, Resplendent, Dawnblade, Harmonized Kodachi x2",
            {"Dawnblade, Resplendent": 1, "Dawnblade": 1, "Harmonized Kodachi": 2},
        ),
        ("Sideboard\n1 Ironrot Helm\nArena\n1 Anothos", {"Anothos": 1, "Ironrot Helm": 1}),
        ("Dawnblade\n\nClass: Warrior\nHero: Dorinthea\n(2) Snatch (red)", {"Snatch (red)": 2}),
    ],
)
def test_awkward_names(text, listed):
    report = check(text)
    assert (report.listed, report.unknown) == (tuple(listed.items()), ())


@real
@pytest.mark.parametrize(
    ("line", "hero"),
    [
        ("HERO:jarl vetreidi", "Jarl Vetrei\u00f0i"),
        ("Hero: Jarl", "Jarl Vetrei\u00f0i"),
        ("Hero: Bravo", "Bravo"),
        ("Hero: Bravo, Showstopper\n1x Bravo, Showstopper", "Bravo, Showstopper"),
        ("Hero\nBravo, Showstopper", "Bravo, Showstopper"),
        ("Bravo, Showstopper (Guardian)", "Bravo, Showstopper"),
        ("My new deck (Bravo, Showstopper)", "Bravo, Showstopper"),
        ("Bravo\nHero: Bravo, Showstopper", "Bravo, Showstopper"),
        ("", ""),
    ],
)
def test_ways_to_name_the_hero(line, hero):
    report = check(f"{line}\n3 Pummel (red)")
    assert (report.hero, report.cards, report.unknown) == (hero, 3, ())


@real
@pytest.mark.parametrize(
    ("line", "name", "copies", "words"),
    [
        ("3 Flic Flack (red)", "Flic Flack", 3, "Did you mean Flic Flak"),
        ("3 Command and", "Command and", 3, "Did you mean Command and Conquer"),
        ("2 Snatch", "Snatch", 2, "could be Snatch (red), Snatch (yellow) or Snatch (blue)"),
        ("1 Hyper Driver", "Hyper Driver", 1, "could be"),
        ("3 Art of War (red)", "Art of War", 3, "only Art of War (yellow)"),
        ("Snatch 3", "Snatch 3", 1, "Did you mean Snatch"),
        ("Weapons: Dawnblaed", "Dawnblaed", 1, "Did you mean Dawnblade"),
        ("Blade of Next Year", "Blade of Next Year", 1, "No card is called"),
        ("3 Next Year's Card (red)", "Next Year's Card", 3, "No card is called"),
        ("next_year_red", "next_year", 1, "No card is called"),
        ("Hero: Zyggy Stardust", "Zyggy Stardust", 0, "Did you mean Zyggy Starlight"),
        ("Hero: Ira", "Ira", 0, "could be Ira, Crimson Haze or Ira, Scarlet Revenger"),
    ],
)
def test_a_name_is_never_dropped_or_guessed(line, name, copies, words):
    report = check(f"3 Pummel (red)\n{line}\n3 Pummel (blue)")
    assert (report.unknown, report.cards, report.legal) == ((name,), 6 + copies, False)
    assert report.problems[0].line == 2
    assert words in report.problems[0].message


@real
def test_a_misspelt_first_line_is_no_title_and_a_title_is_mentioned():
    assert check("Dawnblad\n\n3 Pummel (red)").unknown == ("Dawnblad",)
    assert "Store champs" in check("Store champs\n\n3 Pummel (red)").notes[0].message


@real
def test_every_card_is_read_back_from_its_own_name():
    cards = [card_of(each) for each in catalogue.installed().cards]
    keys = [card.key for card in cards if not card.types & {"hero", "token"}]
    for start in range(0, len(keys), 100):
        some = keys[start : start + 100]
        report = check("\n".join(f"2 {key}\n{key}" for key in some))
        assert report.listed == tuple((key, 3) for key in some)


def test_real_cards_need_the_catalogue():
    with pytest.raises(SetupError, match="tablejudge cards update"):
        check("3 Snatch (red)")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("999999 Keystone", "more cards than"),
        ("x\n" * 1001, "1,000 lines"),
        ("\0", "not text"),
        ("", "no cards"),
        ("Qty,Name\n#N/A,Keystone", "not a number"),
    ],
)
def test_what_cannot_be_a_decklist(text, words):
    with pytest.raises(SetupError, match=words):
        check(text)


def test_a_match_reads_its_decks_the_same_way():
    header = "game: flesh-and-blood\nseat A:\nseat B: Osk\ndeck A: a.txt\n"
    text = "Mine\n\nHero: Wren\nWeapons: Oyster Knife, Oyster Knife\n\n(4) Keystone\n"
    seat = scenarios.create(header, {"a.txt": text}).timeline.setup.seats[0]
    assert (seat.hero, len(seat.deck)) == ("Wren, Tidepool Duelist", 6)
    with pytest.raises(SetupError, match=r"a.txt, line 7: .*Keystone.* a.txt, line 8: .*Undertow"):
        scenarios.create(header, {"a.txt": text + "2 Keystoen\n2 Undertoe"})


# Fuzzing: only the readers' own errors may come.

SCRAPS = (
    *("Hero:", "Weapons:", "Format:", "Pitch 1", "Sideboard", "Equipped", "Head:", "Tokens"),
    *("3x", "(2)", "[", ")", "(red)", "0", "9" * 5000, "\u0663", "\u00b2", "x", "_", "//", "#"),
    *(",", ";", ":", "\n", "\n", "\n", "\r", "\t", "\ufeff", "&#0;", "&#x110000;", "\ud800"),
    *(
        "Qty,Name\n",
        '"',
        "banned:",
        "legal: all",
        "Wren",
        "Keystone",
        "Breaker",
        "Oyster Knife",
        "ABC123",
        "\u0130",
    ),
)


def test_no_list_breaks_the_reader():
    chance, outcomes = random.Random(5), set()
    for _ in range(600):
        text, bans = (
            "".join(each + chance.choice(("", " ")) for each in chance.choices(SCRAPS, k=size))
            for size in (chance.randrange(25), chance.choice((0, 0, 3)))
        )
        try:
            report = check(f"2 Keystone\n{text}", bans=bans)
        except SetupError:
            outcomes.add("refused")
        else:
            outcomes.add("unknown" if report.unknown else "read")
            assert report.cards >= 2
    assert outcomes == {"refused", "unknown", "read"}


@real
def test_no_text_breaks_the_compiler(home, monkeypatch):
    cards = [(each.name, dict(each.traits)) for each in catalogue.installed().cards]
    monkeypatch.setenv("TABLEJUDGE_HOME", str(home))
    chance, understood = random.Random(6), set()
    odd = [
        "",
        "0",
        "99",
        "9" * 5000,
        "X",
        "{r}",
        '"',
        ":",
        ".",
        "\n\n",
        "\n- ",
        "//",
        "@0",
        "\u0663",
    ]
    for _ in range(400):
        (name, card), (_, other) = chance.sample(cards, 2)
        words, spare = (each.get("text", "").split(" ") for each in (card, other))
        place, start = chance.randrange(len(words)), chance.randrange(len(spare))
        words[place : place + chance.randrange(3)] = chance.choice(
            ([chance.choice(odd)], spare[start : start + 3], spare[start:], [])
        )
        types = chance.choice((card, other))["types"]
        understood.add(card_of(define(name, "", types, " ".join(words))).automated)
    assert understood == {True, False}


def test_an_inline_deck_is_still_notation():
    match = scenarios.create(matches.SEATS + "deck A: 4 Keyst + Wicker")
    assert len(match.timeline.setup.seats[0].deck) == 5


@real
def test_talishars_json_its_second_weapon_and_a_repeated_unknown_card():
    cards = '{"identifier": "dash_io", "total": 1}, {"identifier": "zero_to_sixty_red", "total": 3}'
    aside = '{"identifier": "sink_below_red", "total": 0, "sideboardTotal": 1}'
    report = check(f'{{"format": "cc", "cards": [{cards}, {aside}]}}')
    assert (report.hero, report.format) == ("Dash I/O", "classic-constructed")
    assert dict(report.listed) == {"Zero to Sixty (red)": 3, "Sink Below (red)": 1}
    report = check("fang_dracai_of_blades obsidian_fire_vein obsidian_fire_vein_r\nsnatch_r")
    assert dict(report.listed) == {"Obsidian Fire Vein": 2, "Snatch (red)": 1}
    report = check("briar star_fall\nnot_yet_printed_red not_yet_printed_red")
    assert (report.cards, sum("not_yet" in each.message for each in report.problems)) == (3, 1)


@pytest.mark.parametrize(
    "text",
    [
        "```text\nHero: Wren\n3 Breaker\nUndertow\n```",
        "Hero: Wren\nQty\tName\n3\tBreaker\n1\tUndertow\n4\tTotal",
        "Hero: Wren\n3\tBreaker\n1\tUndertow\nTotal\t4",
    ],
)
def test_a_fence_tabs_and_a_total_change_nothing(text):
    report = check(text)
    assert (report.cards, report.unknown) == (4, ())
    assert not [each for each in report.notes if "title" in each.message]


@real
def test_the_pool_of_a_preconstructed_deck_or_of_three_boosters():
    """TRP 8.3 takes the deck as it was sold, and 8.4 every deck-card that was opened."""
    sold = "Hero: Katsu\n20 Head Jab (red)\n20 Drone of Brutality (red)"
    report = check(sold, format="blitz-preconstructed")
    assert (report.verdict, [each.rule for each in report.unchecked]) == (
        "cannot tell",
        ["TRP 8.3"],
    )
    assert check(f"{sold}\n13 Snatch (red)", format="blitz-preconstructed").verdict == "not legal"
    opened = "Hero: Dash, Database\n{} Dumpster Dive (red)"
    assert check(opened.format(37), format="Crack, Shuffle, Play", set="Bright Lights").legal
    other = check(f"{opened.format(37)}\n1 Head Jab (red)", format="csp", set="Bright Lights")
    assert [each.rule for each in other.problems if "not in Bright" in each.message] == ["TRP 8.4"]
