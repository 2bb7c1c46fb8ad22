"""The examples in the README, the docs and `examples/` are true."""

import re
import subprocess
import sys

import pytest

from support import scenarios, services
from support.needs import ROOT
from tablejudge.judge.service.errors import Reason
from tablejudge.judge.service.server import SERVICE


def blocks(page):
    return re.findall(r"(?ms)^```\w*\n(.*?)^```", (ROOT / page).read_text())


@pytest.mark.usefixtures("real_cards")
def test_the_readmes_dispute():
    *_, typed, printed = blocks("README.md")
    example = ROOT / "examples/flesh-and-blood/life-dispute.match"
    assert re.sub(r" *#.*", "", example.read_text()).startswith(typed)
    assert printed in services.run("replay", example).stdout


@pytest.mark.usefixtures("real_cards")
@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("examples/flesh-and-blood/*.match")), ids=lambda p: p.stem
)
def test_an_example(path):
    scenarios.play(path.read_text())


def test_the_notation_page():
    scenarios.play(blocks("docs/notation.md")[0])


def test_the_api_page(service, monkeypatch):
    monkeypatch.setenv("TABLEJUDGE_SERVER", service.address)
    monkeypatch.setenv("TABLEJUDGE_TOKEN", services.TOKEN)
    (code,) = blocks("docs/api.md")
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout.splitlines() == re.findall(r"print.*# (.*)", code)
    page = (ROOT / "docs/api.md").read_text()
    assert all(f"`{each.name}`" in page for each in (*SERVICE.methods, *Reason))


def test_links_lead_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/*.md")):
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text()):
            assert (page.parent / link).exists(), f"{page.name}: {link}"
