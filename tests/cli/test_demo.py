import os
import shutil
from urllib.request import urlopen

import pexpect
import pytest

from support import services


@pytest.mark.usefixtures("real_cards")
def test_the_demo_settles_a_dispute_on_real_cards(tmp_path):
    shutil.copytree(os.environ["TABLEJUDGE_HOME"], tmp_path / "own")
    for _ in range(2):
        done = services.run("demo", TABLEJUDGE_HOME=str(tmp_path / "own"))
        assert (done.returncode, done.stderr) == (0, "")
    # 20, less 4 - 2, less 1 + 1, less 5 + 2 - 3; then the last link is defended with 6.
    for words in (
        "but the record has 12",
        "7 power = 5 printed + 2 Flying Kick",
        "show B life: 15",
    ):
        assert words in done.stdout
    assert not {"illegal", "unreadable", "unverified"} & set(done.stdout.replace(",", " ").split())


@pytest.fixture
def offline(tmp_path):
    """A PATH whose npm cannot fetch anything."""
    npm = tmp_path / "bin" / "npm"
    npm.parent.mkdir()
    npm.write_text("#!/bin/sh\necho 'npm error code ENOTFOUND' >&2; exit 1\n")
    npm.chmod(0o755)
    return {"PATH": str(npm.parent)}


def test_without_the_real_cards_it_says_so_and_uses_the_practice_set(offline):
    done = services.run("demo", **offline)
    assert (done.returncode, done.stderr) == (0, "")
    for words in ("ENOTFOUND", "uses the practice set", "but the record has 14", "show B life: 17"):
        assert words in done.stdout


def test_on_a_terminal_it_leaves_the_service_running(offline):
    env = os.environ | offline | {"NO_COLOR": "1"}
    demo = pexpect.spawn(services.COMMAND, ["demo"], env=env, encoding="utf-8", timeout=60)
    try:
        demo.expect(r"TABLEJUDGE_SERVER=([\d.:]+)\s")
        address = demo.match[1]
        demo.expect(r"(http://127.0.0.1:\d+/)#token=tj_[\w-]+&match=demo-1\s+$")
        with urlopen(demo.match[1]) as page:
            assert b"<title>Tablejudge" in page.read()
        assert "judge rewind" in services.run("log", "demo-1", TABLEJUDGE_SERVER=address).stdout
        demo.sendintr()
        demo.expect(pexpect.EOF)
        assert demo.wait() == 0
    finally:
        demo.close(force=True)
