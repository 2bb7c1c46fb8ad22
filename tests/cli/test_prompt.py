"""The prompt, in a real terminal."""

import os
import sys

import pexpect
import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from support import services
from tablejudge.clients.terminal.completion import LineCompleter

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


@pytest.fixture
def prompt(service):
    env = os.environ | {"TABLEJUDGE_SERVER": service.address, "TABLEJUDGE_TOKEN": services.TOKEN}
    env |= {"TERM": "xterm", "NO_COLOR": "1", "PROMPT_TOOLKIT_NO_CPR": "1"}
    arguments = ["record", "--match", "m"]
    child = pexpect.spawn(
        services.COMMAND, arguments, env=env, encoding="utf-8", timeout=60, dimensions=(50, 140)
    )
    yield child
    child.close(force=True)


def type_after(prompt, waited, keys):
    prompt.expect_exact(waited)
    prompt.send(keys)


def test_a_judge_sets_up_a_match_and_sees_each_verdict_and_the_board(prompt, service):
    for line in ("game: flesh-and-blood", "seat A: Wren", "seat B: Oks, Quarry Warden", ""):
        type_after(prompt, "\x1b[?2004h", line + "\r")
    prompt.expect_exact("Did you mean Osk")
    for line in ("seat B: Osk", ""):
        type_after(prompt, "\x1b[?2004h", line + "\r")
    type_after(prompt, "2>", "A play skip\r")
    prompt.expect_exact("A play Skipping Stone (red)")
    prompt.expect_exact("legal")
    prompt.expect_exact("layer step")
    service.head.declare("m", "judge set A life 3")
    type_after(prompt, "3>", "resolve\r")
    prompt.expect_exact("Somebody else moved first")
    type_after(prompt, "4>", "\r")
    prompt.expect_exact("life 17")
    type_after(prompt, "5>", "\x04")
    prompt.expect(pexpect.EOF)
    assert prompt.wait() == 0


def test_a_line_is_kept_while_the_service_is_down(service, request):
    service.table()
    prompt = request.getfixturevalue("prompt")
    prompt.expect_exact("3>")
    service.stop()
    prompt.send("A play skip\r")
    prompt.expect_exact("Your line is kept")
    service.start()
    type_after(prompt, "3>", "\r")
    if prompt.expect_exact(["legal", "Your line is kept"]):  # The channel may still be backing off.
        type_after(prompt, "3>", "\r")
        prompt.expect_exact("legal")
    assert service.head.match("m").match.receipt.entry == 3


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("res", "resolve"),
        ("a pl", "play"),
        ("judge rew", "rewind"),
        ("[x] A play ski", "Skipping Stone (red)"),
        ("A play Breaker; pi", "pitch"),
        ("A play Breaker; pitch Keystone + read the t", "Read the Tide (yellow)"),
        ("A use ", "Wren, Tidepool Duelist"),
        ("A use t", "Tinker's Mitts"),
        ("A play x; from ar", "arsenal"),
        ("why B li", "life"),
        ("set A arena dri", "Driftwood Sabre"),
        ("judge amend 3: B block beac", "Beachcomb (yellow)"),
    ],
)
def test_completion(service, typed, first):
    service.table("set A arena Tinker's Mitts")
    completer = LineCompleter(
        service.head.game("flesh-and-blood"), service.head.card_names("m"), []
    )
    completer.state = service.head.state("m").state
    assert next(completer.get_completions(Document(typed), CompleteEvent())).text == first
