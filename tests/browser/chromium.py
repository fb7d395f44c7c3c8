"""Finds a browser for the tests. Run as a module, it fetches Playwright's if there is none."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

COMMANDS = ["chromium-headless-shell"]  # the same engine with no window, which is much lighter
COMMANDS += ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
PLACES = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
]
FEATURES_OFF = [
    # Each new phone would start three processes, two of them for an address bar that is not shown.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"),
    "RenderDocument",  # a fresh frame for each page
    # Only the last such list counts, so these are Playwright's own again.
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "AvoidCorsURLLoaderRestartOnRedirect"),
    *("DestroyProfileOnBrowserClose", "PaintHolding", "ThirdPartyStoragePartitioning"),
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "AimEnabled", "LensOverlay"),
    *("MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints", "PreconnectToSearch"),
]
QUIET = [
    f"--disable-features={','.join(FEATURES_OFF)}",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-gpu-compositing",
    "--disable-quic",
    "--disable-sync",
]
FETCH_SECONDS = 90
ADVICE = "Browser tests not run: install Chromium or Chrome (apt install chromium), then make test."


def find(playwright):
    places = [*map(shutil.which, COMMANDS), *map(os.path.expandvars, PLACES)]
    places.append(playwright.chromium.executable_path)
    return next((place for place in places if place and Path(place).is_file()), None)


def fetch_if_missing():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        if find(playwright):
            return
    print(f"No Chromium or Chrome here: trying for {FETCH_SECONDS} s to fetch Playwright's.")
    with suppress(subprocess.TimeoutExpired):
        install = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
        quiet = subprocess.DEVNULL
        subprocess.run(install, stdout=quiet, stderr=quiet, timeout=FETCH_SECONDS, check=False)


if __name__ == "__main__":
    fetch_if_missing()
