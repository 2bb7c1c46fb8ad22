"""A fresh service, and pages of one size that look at it."""

import re
from dataclasses import dataclass

from support import browsers, services
from support.needs import ROOT


def sheets(page, *names, under=None):
    """Opens and closes the sheet behind each button, which may be `under` another."""
    for name in names:
        if under:
            browsers.press(page, under)
        page.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first.click()
        yield "sheet-" + "-".join(re.findall(r"\w+", name.lower())), page
        browsers.press(browsers.dialog(page), "Close")
        page.wait_for_timeout(400)


@dataclass
class Scene:
    service: services.Service
    devices: browsers.Devices
    device: dict

    def visit(self, match="", role=None, seat="", token=services.TOKEN):
        if role:
            return self.devices.as_role(role, match, seat, device=self.device)
        return self.devices.open(token, match, self.device)

    def record(self, name, text, folder=ROOT):
        """Records the text of a match file."""
        rows = [row for each in text.splitlines() if (row := each.partition("#")[0].strip())]
        header = [row for row in rows if re.match(r"(?!judge)[\w -]+:", row)]
        named = [e.partition(":")[2].strip() for e in header if e.startswith(("file", "deck"))]
        files = {e: (folder / e).read_text() for e in named if re.search(r"\.\w+$", e)}
        self.service.head.create_match(name, "\n".join(header), files)
        for row in rows:
            if row not in header and not row.startswith(("show", "why")):
                self.service.head.declare(name, row)

    def example(self, name, path, more=""):
        """Records a file of `examples/`, and then some more lines."""
        path = ROOT / "examples" / path
        self.record(name, path.read_text() + more, path.parent)
