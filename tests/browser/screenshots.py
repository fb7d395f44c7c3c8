"""Retakes the README's screenshots from a fresh demo."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser import chromium

ROOT = Path(__file__).parents[2]
PORT = "8765"


def walk(page, site):
    def save(name):
        page.wait_for_timeout(400)
        page.screenshot(path=ROOT / "docs" / "screenshots" / f"{name}.png")

    def tap(selector):
        page.locator(selector).click()
        page.wait_for_timeout(500)

    page.goto(f"{site}?table=darts")
    page.locator(".demo").evaluate("box => box.hidden = true")  # as a real league's page looks
    save("table")
    page.reload()
    page.get_by_role("button", name="Home captain").click()
    card = page.url
    for side in ("home", "away"):
        page.goto(f"{card}players/{side}/")
        for seat in range(11):
            tap(f".squad .pick >> nth={seat % 7}")
    page.goto(card)
    for key in ("#win-1-0", "#legs-1-2-1", "#win-2-1"):
        tap(key)
    page.evaluate("scrollTo(0, 0)")
    save("card")
    page.goto(f"{card}games/7/")
    for key in ("0-4", "1-8", "0-3", "1-2", "0-8", "1-6", "0-4"):
        tap(f"#peg-{key}")
    save("pegs")
    page.goto(f"{card}games/8/?pad=move")
    for tile in ("6-6", "6-3", "5-3", "5-5", "6-4", "4-4", "4-2", "5-0"):
        tap(f"#tile-{tile}")
    save("referee")


def main():
    serve = [sys.executable, ROOT / "manage.py", "serve", "--demo", "--port", PORT]
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        environment = os.environ | {"CHIPOUT_DATA": data}
        with subprocess.Popen(serve, env=environment, stdout=subprocess.PIPE, text=True) as server:
            try:
                site = server.stdout.readline().split()[-1]
                path = chromium.find(playwright)
                browser = playwright.chromium.launch(executable_path=path, args=chromium.QUIET)
                size = {"width": 360, "height": 640}
                phone = {"device_scale_factor": 1.5, "is_mobile": True, "has_touch": True}
                walk(browser.new_page(viewport=size, **phone), site)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
