"""What `tablejudge cards coverage` and `cards show` print."""

import json

from typer.testing import CliRunner

from tablejudge.judge.games.flesh_and_blood import commands


def run(*arguments):
    runner = CliRunner(env={"COLUMNS": "200"})
    return runner.invoke(commands.cards, [*map(str, arguments)], catch_exceptions=False)


def test_coverage_by_decklist_counts_copies_and_the_hero(tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text("Hero: Wren\n3 Keystone\n2 Siren's Bargain\n1 Keystoen")
    done = run("coverage", path)
    assert done.stdout.splitlines()[1].split() == ["mine", "4", "7", "Siren's", "Bargain"]
    assert "line 4: No card is called" in done.stderr
    rows = map(json.loads, run("coverage", path, "--json").stdout.splitlines())
    assert [(row["copies"], row["automated"]) for row in rows] == [(1, True), (3, True), (2, False)]


def test_unparsed_phrases_are_ranked_without_their_numbers(tmp_path):
    rows = ["Name,Pitch,Cost,Power,Defense,Health,Intelligence,Functional Text,Type Text"]
    texts = ("Whistle.", "Juggle 2 eels.", "Juggle 3 eels.", "Draw a card.")
    rows += (f"Trick {n},1,0,,2,,,{text},Generic Action" for n, text in enumerate(texts))
    (tmp_path / "card.csv").write_text("\n".join(rows))
    assert "1 of 4 cards" in run("update", "--file", tmp_path / "card.csv").stdout
    lines = [" ".join(line.split()) for line in run("coverage").stdout.casefold().splitlines()]
    assert lines[-4:-2] == ["2 juggle n eels", "1 whistle"]
