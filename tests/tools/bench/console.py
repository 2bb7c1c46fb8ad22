"""How long the console takes to open a long match, in the system's Chromium."""

import json
import re
from statistics import median

from support import browsers, services
from tablejudge.judge.cli.join_link import join_link
from tools.bench.harness import Row

ROUNDS = 5
# The timeline can be moved once the whole log has been read.
PARTS = {"board": ".life", "log": ".log li", "timeline": ".timeline input:enabled"}
# Notes when each part reaches the page.
WATCH = """new MutationObserver(() => {
    for (const part of PARTS)
        if (document.querySelector(part)) (window.shown ??= {})[part] ??= performance.now();
}).observe(document, { attributes: true, childList: true, subtree: true })"""


def _open(browser, url):
    """Seconds from following the link, with nothing in the browser's cache."""
    with browser.new_context(**browsers.LAPTOP) as context:
        context.add_init_script(WATCH.replace("PARTS", json.dumps([*PARTS.values()])))
        page = context.new_page()
        page.goto(url)
        page.locator(PARTS["timeline"]).wait_for()
        shown = page.evaluate("window.shown")
    return [shown[each] / 1000 for each in PARTS.values()]


def measure(folder, usual, long):
    with (
        services.process(folder / "console.db", folder) as (_, head),
        browsers.chromium() as browser,
    ):
        log = max(folder.glob("serve-*.log")).read_text()
        port = json.loads(re.search(r'(?m)^.*"event":"console".*$', log)[0])["url"].split(":")[-1]
        times = []
        for name, game in (("usual", usual), ("long", long)):
            head.create_match(name, game.header)
            for start in range(0, len(game.lines), 500):
                head.declare_batch(name, game.lines[start : start + 500])
            url = join_link(f"http://{browsers.HOST}:{port}", services.TOKEN, name)
            rounds = [_open(browser, url) for _ in range(ROUNDS)]
            times.append([*map(median, zip(*rounds, strict=True))])
    return [
        Row(
            f"{len(usual.lines)} to {len(long.lines)} lines: the console shows the {part}",
            f"{short:.2f} to {seconds:.2f} s, {seconds / short:.2f}x",
            "under 1 s",
            seconds < 1,
        )
        for part, short, seconds in zip(PARTS, *times, strict=True)
    ]
