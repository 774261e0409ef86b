"""Make web.png from the samples: `uv run python docs/images/make_web.py`. It needs Chromium."""

import io
import shutil
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from tests.web.browser.users import Phone, User
from tests.web.servers import PATIENCE_S, in_a_thread

HEIGHT, GAP, BEZEL = 620, 28, 8
FRAME = (29, 27, 32)
MOVES_WALKED = 9


def opened(browser, url, kind, width, sample):
    page = browser.new_page(**kind.options | {"viewport": {"width": width, "height": HEIGHT}})
    page.set_default_timeout(1000 * PATIENCE_S)
    page.goto(url)
    user = kind(page)
    with page.expect_request_finished(lambda request: request.url.endswith("/picture")):
        user.press(sample)
    return user


def walk_a_little(user):
    user.press("Walk")
    for _ in range(MOVES_WALKED):
        user.press("Hint")
        user.activate(user.page.locator("#pad .hinted"))
        user.settle()


def framed(user, radius):
    screen = Image.open(io.BytesIO(user.page.screenshot()))
    device = Image.new("RGBA", (screen.width + 2 * BEZEL, screen.height + 2 * BEZEL))
    device.paste(FRAME, mask=rounded(device.size, radius + BEZEL))
    device.paste(screen, (BEZEL, BEZEL), rounded(screen.size, radius))
    return device


def rounded(size, radius, finer=4):
    mask = Image.new("L", (size[0] * finer, size[1] * finer))
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), radius * finer, 255)
    return mask.reduce(finer)


if __name__ == "__main__":
    with in_a_thread() as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        desktop = framed(opened(browser, url, User, 940, "A puzzle book"), 6)
        player = opened(browser, url, Phone, 340, "Letters in order")
        walk_a_little(player)
        phone = framed(player, 20)
    picture = Image.new("RGB", (desktop.width + GAP + phone.width, desktop.height), "white")
    picture.paste(desktop, (0, 0), desktop)
    picture.paste(phone, (desktop.width + GAP, 0), phone)
    picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=2).save(
        Path(__file__).with_name("web.png"), optimize=True
    )
