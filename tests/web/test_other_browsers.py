"""Both games in Firefox and WebKit, online and off. Run with `python3 scripts/test.py --other-browsers`."""

import json
import os
import time
from contextlib import suppress

import pytest
from pyvirtualdisplay import Display
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By

from scripts.programs import program
from tests.server.clients import recorded
from tests.web.hosting import READY
from tests.web.visitor import LAY, NEXT_TAPS, PATIENCE_MS, VERDICT

_REDRAWN = (
    exceptions.StaleElementReferenceException,
    exceptions.NoSuchElementException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
)
_NOTE_FAULTS = """
window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
console.error = (...words) => faults.push(words.join(" "));
"""
_CARD_SIZES = """return [...document.querySelectorAll(".board:not([inert]) .hand button[data-card]")]
    .map((card) => [card.offsetWidth, card.offsetHeight])"""
_FIRST_OF = "return arguments[0].find((selector) => document.querySelector(selector)) ?? null"


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def driver(request):
    with Display(size=(1280, 900), manage_global_env=False) as display:
        env = {**os.environ, "DISPLAY": display.new_display_var}
        if request.param == "firefox":
            options = webdriver.FirefoxOptions()
            options.binary_location = program("firefox")
            # It would look up its makers' hosts in the background.
            options.set_preference("network.dns.disabled", True)
            options.set_preference("network.proxy.type", 0)
            started = webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"), env=env))
        else:
            service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=env)
            started = webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)
        with started:
            started.set_window_size(500, 850)
            yield started


def first_of(driver, selectors):
    deadline = time.monotonic() + 2 * PATIENCE_MS / 1000
    while not (found := driver.execute_script(_FIRST_OF, selectors)):
        assert time.monotonic() < deadline, driver.find_element(By.TAG_NAME, "body").text
        time.sleep(0.02)
    return found


def click(driver, selector):
    with suppress(*_REDRAWN):
        driver.find_element(By.CSS_SELECTOR, selector).click()


def play_out(driver):
    """Gives the sizes of the cards that were offered."""
    sizes = []
    for _ in range(500):
        if (selector := first_of(driver, [VERDICT, *NEXT_TAPS])) == VERDICT:
            break
        sizes += driver.execute_script(_CARD_SIZES)
        click(driver, selector)
        if selector == NEXT_TAPS[-1]:
            first_of(driver, [LAY])
    return sizes


@pytest.mark.parametrize(
    ("game", "language", "seats", "options"),
    [("pasur", "fa", 3, {"target": 1}), ("chorvoli", "en", 4, {"rounds": 4})],
)
def test_a_whole_match(driver, shared_server, game, language, seats, options):
    asked = {"game": game, "name": "Sara", "seats": ["human"] + ["easy"] * (seats - 1), "options": options}
    opened = shared_server.http.post("/api/tables", json=asked).json()
    driver.get(shared_server.url)
    driver.execute_script("""localStorage["yazdah.settings"] = '{"speed": "instant"}'""")
    driver.get(f"{shared_server.url}/t/{opened['table']}?lang={language}#token={opened['token']}")
    driver.execute_script(_NOTE_FAULTS)
    sizes = play_out(driver)
    assert sizes and all(24 <= width < height for width, height in sizes)
    cells = driver.find_elements(By.CSS_SELECTOR, ".sheet .total td")
    totals = [cell.get_property("textContent").strip("\u2066\u2069") for cell in cells]
    match = recorded(shared_server, opened["table"])
    assert (match.over, tuple(int(total.replace("−", "-")) for total in totals)) == (True, match.scores)
    assert driver.execute_script("return faults") == []


@pytest.mark.parametrize(("game", "options"), [("pasur", {"target": 1}), ("chorvoli", {"rounds": 2})])
def test_a_match_against_master_and_its_review_with_the_server_gone(driver, server, game, options):
    driver.get(server.url)
    setup = {"rules": "basic", "options": options, "bot": "master"}
    kept = {"yazdah.settings": json.dumps({"speed": "instant"}), f"yazdah.setup.{game}": json.dumps(setup)}
    driver.execute_script("Object.assign(localStorage, arguments[0])", kept)
    first_of(driver, [READY])
    server.kill()
    # Not `refresh`, which in Firefox goes past the service worker.
    driver.get("about:blank")
    driver.get(server.url)
    driver.execute_script(_NOTE_FAULTS)
    click(driver, first_of(driver, [f"[data-game={game}] .primary"]))
    assert play_out(driver) and "/#/here/" in driver.current_url
    click(driver, ".onward .icon-chart")
    first_of(driver, [".stepper"])
    assert driver.execute_script("return faults") == []
