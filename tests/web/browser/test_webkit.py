"""One short visit in WebKit, the engine of every iPhone, coming in by the token as a phone does."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.webkitgtk.service import Service

import mazelens
from mazelens.solver.geometry import resampled
from mazelens.web.guards import Access
from tests.web import mazes, servers
from tests.web.servers import eventually

DRIVER, XVFB = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
GIVE = """const data = new DataTransfer();
data.items.add(new File([arguments[0]], "round.maze.json"));
document.body.dispatchEvent(new DragEvent("drop", { dataTransfer: data, bubbles: true }));"""
ON_SCREEN = """const matrix = document.querySelector("#stage").getScreenCTM();
return arguments[0].map(([x, y]) => new DOMPoint(x, y).matrixTransform(matrix)).map(({ x, y }) => [x, y]);"""


@contextmanager
def webkit(home):
    command = [XVFB, "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            settings = {"DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(home)}
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
            options.add_argument("--automation")
            with webdriver.WebKitGTK(options, Service(DRIVER, env=os.environ | settings)) as browser:
                yield browser
        finally:
            screen.terminate()


@pytest.mark.skipif(not ((DRIVER and XVFB) or os.environ.get("CI")), reason="no webkit2gtk-driver or Xvfb")
def test_a_maze_is_solved_traced_and_reloaded_in_webkit(tmp_path):
    saved = mazes.round_page().to_bytes("json")
    maze = mazelens.read(saved).redrawn().maze
    with servers.in_a_thread(Access(token="sesame")) as url, webkit(tmp_path) as browser:

        def reads(selector, words):
            script = "return document.querySelector(arguments[0])?.innerText ?? ''"
            eventually(lambda: words in browser.execute_script(script, selector))

        browser.get(f"{url}/?token=sesame")
        reads("#samples", "Hampton Court")
        assert "sesame" not in browser.current_url
        browser.execute_script(GIVE, saved.decode())
        reads("#solve .verdict", "Solved")
        browser.find_element(By.CSS_SELECTOR, '[data-mode="walk"]').click()
        reads("#walk .verdict", "You are at the start")

        first, *others = browser.execute_script(
            ON_SCREEN, resampled(maze.solve().route, maze.corridor).tolist()
        )
        actions = webdriver.ActionChains(browser, duration=0)
        finger = actions.w3c_actions.pointer_action
        finger.move_to_location(*map(round, first)).pointer_down()
        for place in others:
            finger.move_to_location(*map(round, place))
        finger.pointer_up()
        actions.perform()
        reads("#walk .verdict", "That is the shortest way")
        browser.refresh()
        reads("#walk .verdict", "You made it")
