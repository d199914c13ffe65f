"""Running turnwright's commands, and working the page as a player does."""

import re
import subprocess
import sys
from contextlib import contextmanager

CENTRE_OF_SQUARE = """([x, y]) => {
    const world = document.querySelector(".world");
    const [box, scale] = [world.getBoundingClientRect(), new DOMMatrix(getComputedStyle(world).transform).a];
    return [box.x + (x + 0.5) * 48 * scale, box.y + (y + 0.5) * 48 * scale];
}"""


def expect(found):
    from playwright.sync_api import expect

    return expect(found)


@contextmanager
def running(*arguments):
    """A command that serves, for as long as the block lasts; it gives the address that the command printed."""
    command = [sys.executable, "-m", "turnwright", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()
            assert process.wait(20) == 0


class Game:
    def __init__(self, page):
        self.page = page
        self.errors = []
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.prompt = page.locator(".prompt")
        self.log = page.get_by_label("Battle log")
        self.tip = page.locator(".tip")
        self.card = page.locator(".card")
        self.dialog = page.get_by_role("dialog")
        self.notices = page.locator(".notices")
        self.order = page.get_by_label("Turn order").locator("li")

    def start(self, scenario, mode):
        self.page.get_by_text(mode).click()
        self.page.locator(".scenario").filter(has=self.page.locator("b").get_by_text(scenario, exact=True)).click()
        expect(self.prompt).to_be_visible()
        return self

    def leave(self):
        self.page.goto("about:blank")

    def ready(self, unit, points):
        """Wait until it is a unit's turn, with so many points."""
        expect(self.prompt).to_contain_text(f"{unit}{points} point")

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def token(self, unit):
        return self.page.locator(f'.token[data-unit="{unit}"]')

    def health(self, unit):
        return self.token(unit).locator(".hp")

    def point_of(self, what):
        """Where a unit, or a cell of a square map, is on the screen."""
        if not isinstance(what, str):
            return self.page.evaluate(CENTRE_OF_SQUARE, what)
        box = self.token(what).locator(".face").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def hover(self, what):
        self.page.mouse.move(*self.point_of(what))

    def click(self, what):
        self.page.mouse.click(*self.point_of(what))

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
