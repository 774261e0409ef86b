"""Three ways to work the page, so that each test runs by touch, by mouse and by keyboard alone."""

import re
from urllib.parse import urlsplit

import numpy as np
from playwright.sync_api import expect

MOST_TABS = 60
ARROW_KEYS = {(0, 1): "ArrowRight", (0, -1): "ArrowLeft", (1, 1): "ArrowDown", (1, -1): "ArrowUp"}


class User:
    """Works with a mouse, at a desktop's size. Points are in the picture's pixels."""

    options = {"viewport": {"width": 1280, "height": 800}}  # noqa: RUF012

    def __init__(self, page):
        self.page = page

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.activate(self.button(name))
        self.settle()

    def activate(self, control):
        control.click()

    def give(self, name, data):
        with self.page.expect_file_chooser() as chooser:
            self.activate(self.button("Choose a file"))
        chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})

    def open(self, name, data):
        self.give(name, data)
        expect(self.page.locator("#workspace")).to_be_visible()

    def settle(self):
        expect(self.page.locator("#workspace")).not_to_have_attribute("data-busy", "true")

    def reads(self, words):
        expect(self.page.locator(".verdict:visible")).to_contain_text(words)

    def maze(self, number=0):
        """What the server holds for the draft in the address bar."""
        url = urlsplit(self.page.url)
        return self.page.request.get(f"http://{url.netloc}/api/drafts/{url.fragment}").json()["mazes"][number]

    def on_screen(self, point):
        script = "([x, y]) => new DOMPoint(x, y).matrixTransform(stage.getScreenCTM()).toJSON()"
        place = self.page.evaluate(script, list(map(float, point)))
        return place["x"], place["y"]

    def place_of(self, selector):
        return np.array(re.findall(r"-?[\d.]+", self.page.get_attribute(selector, "transform")), float)

    def player(self):
        return np.array([float(self.page.get_attribute(".player", axis)) for axis in ("cx", "cy")])

    def tap(self, point):
        self.page.mouse.click(*self.on_screen(point))
        self.settle()

    def drag(self, begin, end):
        self.trace(np.linspace(begin, end, 5))

    def trace(self, points):
        first, *others = map(self.on_screen, points)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for place in others:
            self.page.mouse.move(*place)
        self.page.mouse.up()
        self.settle()

    def move_end(self, end, point):
        self.drag(self.place_of(f'[data-end="{end}"]'), point)

    def step(self, _here, there):
        self.tap(there)

    def choose(self, radio):
        self.activate(radio)

    def type(self, field, text):
        field.fill(text)

    def slide_to(self, slider, notch):
        slider.fill(str(notch))

    def zoom_in(self, point):
        self.page.mouse.move(*self.on_screen(point))
        self.page.mouse.wheel(0, -300)

    def pan(self, point):
        self.drag(point, np.add(point, 30))


class Phone(User):
    options = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}  # noqa: RUF012

    def activate(self, control):
        """A tap's click comes a moment after the finger lifts."""
        control.evaluate("it => { window.heard = false; it.addEventListener('click', () => heard = true) }")
        control.tap()
        self.page.wait_for_function("() => heard")

    def tap(self, point):
        self.page.touchscreen.tap(*self.on_screen(point))
        self.settle()

    def trace(self, points):
        self._touch(np.array([[self.on_screen(point)] for point in points]))

    def zoom_in(self, point):
        apart = np.array([[-30, 0], [30, 0]])
        self._touch(np.linspace(apart, 2 * apart, 5) + self.on_screen(point))

    def _touch(self, moments):
        """Playwright itself can only tap."""
        session = self.page.context.new_cdp_session(self.page)
        for number, fingers in enumerate(moments.tolist()):
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)]
            kind = "touchMove" if number else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.settle()


class SmallPhone(Phone):
    options = Phone.options | {"viewport": {"width": 320, "height": 568}}


class Typist(User):
    """Never points at anything, and reaches each control by Tab."""

    def tab_to(self, control):
        control = control.element_handle()
        for _ in range(MOST_TABS):
            if control.evaluate("control => control === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError("Tab does not reach this control")

    def activate(self, control):
        self.tab_to(control)
        self.page.keyboard.press("Enter")

    def tap(self, point):
        self.page.keyboard.press("ArrowDown")
        self.page.keyboard.press("ArrowUp")
        for axis in (0, 1):
            here = self.place_of(".crosshair")[axis]
            stride = 0
            while abs(point[axis] - here) > stride / 2:
                self.page.keyboard.press(ARROW_KEYS[axis, np.sign(point[axis] - here)])
                before, here = here, self.place_of(".crosshair")[axis]
                stride = abs(here - before) + 1e-6
        self.page.keyboard.press("Enter")
        self.settle()

    def drag(self, begin, end):
        self.tap(begin)
        self.tap(end)

    def move_end(self, end, point):
        self.press(end.title())
        self.tap(point)

    def step(self, here, there):
        way = np.subtract(there, here)
        axis = int(abs(way).argmax())
        self.page.keyboard.press(ARROW_KEYS[axis, np.sign(way[axis])])
        self.settle()

    def choose(self, radio):
        for _ in range(MOST_TABS):
            if radio.is_checked():
                return
            self.page.keyboard.press("ArrowDown")
        raise AssertionError("The arrow keys do not reach this choice")

    def type(self, field, text):
        self.tab_to(field)
        self.page.keyboard.type(text)

    def slide_to(self, slider, notch):
        self.tab_to(slider)
        for key in ["Home", *["ArrowRight"] * notch]:
            self.page.keyboard.press(key)

    def zoom_in(self, _point):
        self.page.keyboard.press("+")

    def pan(self, _point):
        self.page.keyboard.press("ArrowLeft")
