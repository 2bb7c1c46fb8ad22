"""Installing, showing and searching the publisher's rules."""

import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from typer.testing import CliRunner

from support import needs
from support.inquiries import call
from support.services import refused
from tablejudge.judge.games.flesh_and_blood.cli import commands
from tablejudge.judge.games.flesh_and_blood.reference import rulebook
from tablejudge.judge.kernel.aids.reference import NotFoundError
from tablejudge.judge.kernel.errors import SetupError
from tablejudge.v1 import match_pb2 as pb

CITATION = re.compile(
    r"\b(CR|TRP|PPG) ((?:\d+|A)(?:\.\d+)*[a-z]?(?:(?:, | to | and )\d+(?:\.\d+)+[a-z]?)*)"
)


def run(*arguments):
    return CliRunner().invoke(commands.rules, [*map(str, arguments)], catch_exceptions=False).stdout


def found(words, document=""):
    return [each.citation for each in rulebook.search(words, document).rules]


def test_every_rule_that_the_code_or_the_manual_cites_exists(published):
    numbers = {(doc.code, e.number) for doc, (_, rules) in published.items() for e in rules}
    patterns = ("judge/**/*.py", "judge/**/*.toml", "console/src/**/*.ts*", "docs/**/*.md")
    cited = {
        (code, number): path.name
        for pattern in patterns
        for path in needs.ROOT.glob(pattern)
        for code, several in CITATION.findall(path.read_text())
        for number in re.split(", | to | and ", several)
    }
    assert len(cited) > 200
    assert {each: where for each, where in cited.items() if each not in numbers} == {}


@pytest.mark.parametrize(
    ("typed", "citation"),
    [
        ("7.5.5d", "CR 7.5.5d"),
        ("cr7.5.5 D", "CR 7.5.5d"),
        ("[7.5.5d].", "CR 7.5.5d"),
        ("PPG 2.4", "PPG 2.4"),
        ("penalty guide 2.4", "PPG 2.4"),
        ("Tournament Rules A.7", "TRP A.7"),
        ("Phantasm", "CR 8.3.13"),
        ("hidden card error", "PPG 2.5"),
    ],
)
def test_a_rule_is_found_as_people_cite_it(rules, typed, citation):
    assert rulebook.passage(typed).rule.citation == citation


def test_a_lettered_rule_comes_with_the_one_that_it_qualifies(rules):
    passage = rulebook.passage("7.5.5d")
    assert (passage.parent.citation, passage.rule.place) == ("CR 7.5.5", "Combat > Damage Step")
    assert "CR 7.5.5d" in [each.citation for each in rulebook.passage("7.5.5").subrules]


def test_a_number_that_is_no_rule_names_the_nearest(rules):
    with pytest.raises(NotFoundError, match=r"The nearest is CR 7\.5\.5\."):
        rulebook.passage("7.5.5z")


def test_a_search_puts_a_heading_first_and_takes_no_operator(rules):
    assert found("how does phantasm work?")[0] == "CR 8.3.13"
    assert found("extra cards", "PPG")[0] == "PPG 2.4"
    assert "CR 8.3.13" in found('phantasm NOT "* OR (')
    assert found("zzyzx") == []


def test_without_the_rules_a_message_says_how_to_get_them(service):
    with refused("NOT_FOUND", "tablejudge rules update"):
        call(service.head, "GetRule", citation="7.5.5d")


def test_a_verdicts_citation_leads_to_its_text_for_any_token(rules, service):
    service.table()
    (finding,) = service.head.declare("m", "A play Breaker").entry.verdict.findings
    rule = call(service.role(pb.ROLE_SPECTATOR), "GetRule", citation=finding.rule).rule
    assert (rule.citation, bool(rule.text)) == ("CR 5.1.7a", True)


def test_one_document_is_replaced_and_the_others_are_kept(rules, tmp_path):
    text = needs.shared("rules", "publisher", "en-fab-ppg.txt").read_text()
    saved = tmp_path / "guide (1).TXT"
    saved.write_text(text.replace("Looking at Extra Cards", "Peeking"), "utf-16", newline="\r\n")
    assert "Installed the Penalty Guide" in run("update", "--file", saved)
    assert rulebook.passage("peeking").rule.citation == "PPG 2.4"
    assert "CR 7.5.5d" in run("show", "7.5.5d")


def test_a_file_that_is_cut_short_or_is_something_else_replaces_nothing(rules, tmp_path):
    text = needs.shared("rules", "publisher", "en-fab-cr.txt").read_text()
    for words, problem in ((text[:60_000], "only a part"), ("3x Snatch", "is not the")):
        (tmp_path / "rules.txt").write_text(words)
        with pytest.raises(SetupError, match=problem):
            run("update", "--file", tmp_path / "rules.txt")
    assert found("phantasm")[0] == "CR 8.3.13"


def test_the_rules_are_downloaded():
    handler = partial(SimpleHTTPRequestHandler, directory=needs.shared("rules", "publisher"))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever).start()
        try:
            printed = run("update", "--url", f"http://127.0.0.1:{server.server_port}/")
        finally:
            server.shutdown()
    assert printed.count("Installed") == 3
    assert "PPG 2.4" in run("search", "extra", "cards", "--in", "ppg")
