"""Running the `console` blocks of a page. In their output, a line of `...` stands for any lines."""

import os
import re
import subprocess
from pathlib import Path

from support import services
from support.needs import ROOT

_COMMAND = re.compile(r"(?ms)^\$ ([^\n]*<<'END'\n.*?^END|[^\n]*)\n(.*?)(?=^\$ |\Z)")


def check(page, service, folder):
    blocks = re.findall(r"(?ms)^```console\n(.*?)^```", (ROOT / page).read_text())
    commands = [each for block in blocks for each in _COMMAND.findall(block)]
    assert commands, f"{page} has no transcript"
    env = os.environ | {
        "PATH": f"{Path(services.COMMAND).parent}{os.pathsep}{os.environ['PATH']}",
        "TABLEJUDGE_SERVER": service.address,
        "TABLEJUDGE_TOKEN": services.TOKEN,
    }
    for command, shown in commands:
        done = subprocess.run(
            ["bash", "-c", command], env=env, cwd=folder, capture_output=True, text=True
        )
        rows = (r"(.*\n)*" if e == "..." else re.escape(f"{e}\n") for e in shown.splitlines())
        assert re.fullmatch("".join(rows), done.stdout), f"{command}\n{done.stdout}{done.stderr}"
