"""The system's Firefox, driven over WebDriver BiDi. Playwright can drive only its own build."""

import json
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from support import needs
from support.browsers import PATIENCE_MS, PHONE

# Firefox's own background requests go to this closed port on loopback, and so nowhere.
PREFERENCES = {
    "network.proxy.type": 1,
    **{f"network.proxy.{kind}": "127.0.0.1" for kind in ("http", "ssl")},
    **{f"network.proxy.{kind}_port": 9 for kind in ("http", "ssl")},
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
}
# Finds the control whose name begins so, in the last place that fits `within`, if any does.
FIND = """(name, within) => {
    const place = [...document.querySelectorAll(within)].at(-1) ?? document;
    const called = (each) => each.ariaLabel ?? (each.labels?.[0] ?? each).textContent.trim();
    const found = [...place.querySelectorAll("a, button:enabled, input, textarea")]
        .find((each) => called(each).startsWith(name) && each.offsetParent);
    found?.scrollIntoView({ block: "nearest" });
    return found;
}"""


@contextmanager
def launched(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        needs.missing("Firefox is not installed")
    profile.mkdir()
    rows = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in PREFERENCES.items())
    (profile / "user.js").write_text("".join(rows))
    log = profile / "errors.log"
    flags = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with log.open("w") as errors:
        process = subprocess.Popen([program, *flags], stdout=errors, stderr=errors)
    try:
        address = _until(lambda: re.search(r"ws://\S+(?=\s)", log.read_text()), "Firefox to start")
        with connect(f"{address[0]}/session", max_size=None, proxy=None) as socket:
            yield Page(socket)
    finally:
        process.terminate()
        process.wait()


def _until(look, what):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (found := look()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}."
        time.sleep(0.05)
    return found


class Page:
    """A phone-sized tab. `faults` has the errors that its scripts have thrown or logged."""

    def __init__(self, socket):
        self._socket, self._ids, self.faults = socket, count(1), []
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])
        self._tab = self._send("browsingContext.create", type="tab")["context"]
        self._send("browsingContext.setViewport", context=self._tab, viewport=PHONE["viewport"])

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(PATIENCE_MS / 1000)))["type"] == "event":
            if answer["params"]["level"] == "error":
                self.faults.append(answer["params"]["text"])
        assert answer["type"] == "success", answer
        return answer["result"]

    def _call(self, function, *texts):
        return self._send(
            "script.callFunction",
            functionDeclaration=function,
            arguments=[{"type": "string", "value": text} for text in texts],
            target={"context": self._tab},
            awaitPromise=False,
        )["result"]

    def _act(self, kind, actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self._send("input.performActions", context=self._tab, actions=[source])

    def goto(self, url):
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def back(self):
        self._send("browsingContext.traverseHistory", context=self._tab, delta=-1)

    def press(self, name, within="dialog[open]"):
        found = _until(lambda: self._call(FIND, name, within).get("sharedId"), f"“{name}”")
        origin = {"type": "element", "element": {"sharedId": found}}
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}
        click = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act("pointer", [move, *click])
        # This forgets the click, so that the next is not counted as its double.
        self._send("input.releaseActions", context=self._tab)

    def type(self, text):
        """A line break is the Enter key."""
        keys = text.replace("\n", "\ue007")
        self._act("key", [{"type": t, "value": k} for k in keys for t in ("keyDown", "keyUp")])

    def see(self, text, shown=True):
        has = "(text) => document.body.innerText.replace(/\\s+/g, ' ').includes(text)"
        _until(lambda: self._call(has, text)["value"] == shown, f"{text} to be shown: {shown}")
