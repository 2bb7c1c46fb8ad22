import pytest

from support import services, transcripts


@pytest.mark.usefixtures("real_cards")
def test_the_page_on_rulings(service, tmp_path):
    transcripts.check("docs/judges/rulings.md", service, tmp_path)


def test_a_penalty_with_no_call_by_command_line(service, tmp_path):
    rows = "1,Player One,Player Two\n2,Player Three,Player Four\n3,Player Five,BYE\n"
    (tmp_path / "pairings.csv").write_text(rows)

    def event(*arguments):
        names = {"TABLEJUDGE_SERVER": service.address, "TABLEJUDGE_TOKEN": services.TOKEN}
        return services.run("event", *arguments, **names)

    event("create", "calling", "--game", "flesh-and-blood", "--level", "competitive")
    event("pair", "calling", tmp_path / "pairings.csv", "--round", "1")
    event("open", "calling", "--table", "2", "--hero", "Wren", "--hero", "Osk")
    assert (
        "Player One: IP2 for tardiness" in event("penalty", "calling", "player one", "tard").stdout
    )
    floor = event("floor", "calling").stdout
    assert "not recorded; due: IP2 for Player One" in floor
    assert "Player Three 20 against Player Four 20" in floor
    assert '"tardiness","","IP2"' in event("ledger", "calling", "--csv").stdout
    failed = event("pair", "calling", tmp_path / "missing.csv")
    assert (failed.returncode, "Cannot read" in failed.stderr) == (2, True)
