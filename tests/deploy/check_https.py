"""The real server behind the real Caddy and deploy/Caddyfile, on loopback.

`.ci/check-deploy` runs these. Caddy uses its own authority, which only these tests trust.
"""

import base64
import hashlib
import json
import os
import re
import socket
import ssl
import subprocess
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPException, HTTPSConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest
from django.db import connection
from PIL import Image

from league.access.operations import new_link
from tests.browser import chromium
from tests.browser.phone import Phone
from tests.builders import Night, signed_in
from tests.config.processes import CSRF_TOKEN, Server, fresh_environment, serving

CADDYFILE = Path(__file__).parents[2] / "deploy/Caddyfile"
PATIENCE = 60  # seconds


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


class Caddy:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"https://localhost:{self.port}"
        self.log = folder / "caddy.log"

    @contextmanager
    def in_front_of(self, servers):
        options = Path(__file__).with_name("loopback.caddy").read_text()
        options += f"\thttp_port {free_port()}\n\thttps_port {self.port}\n"
        text = CADDYFILE.read_text().replace("\n{\n", "\n{\n" + options, 1)
        assert "local_certs" in text
        text = text.replace("league.example.org", f"localhost:{self.port}")
        text = text.replace("127.0.0.1:8000", " ".join(f"127.0.0.1:{s.port}" for s in servers))
        if len(servers) > 1:
            text = re.sub(r"# (health_|\tHost|}\n)", r"\1", text)
        (self.folder / "Caddyfile").write_text(text)
        with self.log.open("w") as log:
            home = {"HOME": str(self.folder), "PATH": os.environ["PATH"]}
            process = subprocess.Popen(["caddy", "run"], cwd=self.folder, env=home, stderr=log)
        try:
            self._wait_until_ready(process)
            yield
        finally:
            process.kill()
            process.wait()

    def _wait_until_ready(self, process):
        deadline = time.monotonic() + PATIENCE
        while process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError):
                if self.ask("/healthz")[0].status == 200:
                    return
            time.sleep(0.1)
        raise AssertionError(self.log.read_text())

    def ask(self, path, form=None, session=""):
        [root] = [*self.folder.rglob("root.crt")] or ["not yet made"]
        trust = ssl.create_default_context(cafile=root)
        headers = {
            "Cookie": f"sessionid={session}; csrftoken={CSRF_TOKEN}",
            "X-CSRFToken": CSRF_TOKEN,
            "Origin": self.url,
            "From-Outbox": "true",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        with closing(
            HTTPSConnection("localhost", self.port, timeout=PATIENCE, context=trust)
        ) as to:
            to.request("POST" if form else "GET", path, urlencode(form or {}), headers)
            answer = to.getresponse()
            return answer, answer.read()

    def public_key_hash(self):
        """Chromium can be told to trust one key, and then treats the site as truly secure."""
        [key] = self.folder.rglob("localhost.key")
        public = subprocess.check_output(
            ["openssl", "pkey", "-in", key, "-pubout", "-outform", "der"]
        )
        return base64.b64encode(hashlib.sha256(public).digest()).decode()


@pytest.fixture
def caddy(tmp_path):
    return Caddy(tmp_path)


@pytest.fixture
def new_server(transactional_db, caddy, settings, tmp_path):
    """Makes servers that share the tests' database and key."""
    if connection.vendor != "postgresql":
        pytest.fail("Run these with .ci/check-deploy, which starts PostgreSQL.")
    url = urlsplit(os.environ["DATABASE_URL"])
    shared = {
        "DATABASE_URL": f"postgres://{url.netloc}/{connection.settings_dict['NAME']}?{url.query}",
        "CHIPOUT_SECRET_KEY": settings.SECRET_KEY,
        "CHIPOUT_URL": caddy.url,
    }
    return lambda name: Server(fresh_environment(tmp_path / name, **shared), "--workers", "1")


@contextmanager
def phone_that_trusts(caddy):
    from playwright.sync_api import sync_playwright

    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        trust = f"--ignore-certificate-errors-spki-list={caddy.public_key_hash()}"
        browser = playwright.chromium.launch(
            executable_path=chromium.find(playwright), args=[*chromium.QUIET, trust]
        )
        phone = Phone(browser, caddy.url, service_workers="allow")
        yield phone
        connection.close()  # Playwright's event loop has one of its own
        assert phone.script_errors == []


def test_a_captain_signs_in_scores_with_no_signal_reloads_and_sends_a_photo(
    caddy, new_server, tmp_path
):
    night, photo = Night(), tmp_path / "card.jpg"
    link = urlsplit(new_link(night.home_captain)).path
    Image.effect_noise((2000, 1500), 80).convert("RGB").save(photo, quality=95)
    assert photo.stat().st_size > 2**20  # where some proxies stop

    with serving(new_server("one")) as servers, caddy.in_front_of(servers):
        with phone_that_trusts(caddy) as captain:
            captain.open(link)
            captain.tap("Sign in")
            cookies = {cookie["name"]: cookie["secure"] for cookie in captain.context.cookies()}
            assert cookies == {"csrftoken": True, "sessionid": True}
            captain.has_stored(night.match, installed=True)

            captain.lose_signal()
            captain.tap("Hands of game 7")
            captain.tap("Red Lion A 8")
            captain.tap("Crown B 3")
            captain.page.reload()
            captain.tap("Red Lion A 4")
            assert captain.scores() == [12, 3]
            assert not night.card.started

            captain.find_signal()
            captain.has_sent_everything()
            assert night.line(7).game.legs.get().scores == [12, 3]

            captain.open(f"{night.card.get_absolute_url()}photos/")
            captain.page.get_by_label("Take or choose a photo").set_input_files(photo)
            captain.tap("Attach the photo")
            captain.page.wait_for_function("() => document.querySelector('.photo')?.naturalWidth")
            assert night.card.photos.count() == 1

        servers[0].stop()
        assert caddy.ask(link)[0].status == 502
    assert "connection refused" in caddy.log.read_text()
    assert link.split("/")[2] not in caddy.log.read_text()


def test_no_entry_is_lost_or_doubled_when_one_of_two_servers_is_killed(caddy, new_server):
    night, pegs = Night(), 40
    matches = [night.match, night.add_match("Plough", "Swan")]
    session = signed_in(night.secretary).session.session_key
    half_way = threading.Event()

    def peg_a_game(match, game):
        """As the outbox does: each entry is sent again, after a pause, until it is acknowledged."""
        sent = []
        for turn in range(pegs):
            entry = {"id": str(uuid.uuid4()), "follows": "".join(sent[-1:]), "leg": 1}
            entry |= {"pad": "peg", "peg": f"{turn % 2}:2", "unsent": "True"}
            for pause in (0.5, 1, 2, 4, 8, 16):
                with suppress(HTTPException, OSError):
                    answer, body = caddy.ask(f"/cards/{match.pk}/games/{game}/", entry, session)
                    if answer.headers["Entry-Received"] == entry["id"]:
                        assert json.loads(body)["problem"] == ""
                        sent.append(entry["id"])
                        break
                time.sleep(pause)
            else:
                raise AssertionError(f"Entry {turn} was never acknowledged.")
            if turn == pegs // 2:
                half_way.set()
        return sent

    games = [(match, game) for match in matches for game in (7, 8)]
    with (
        serving(new_server("one"), new_server("two")) as (one, two),
        caddy.in_front_of([one, two]),
        ThreadPoolExecutor(len(games)) as phones,
    ):
        nights = [phones.submit(peg_a_game, *game) for game in games]
        assert half_way.wait(PATIENCE)
        for pid in [one.process.pid, *one.children()]:
            os.kill(pid, 9)
        acknowledged = [each.result() for each in nights]

    assert f"127.0.0.1:{one.port}" in caddy.log.read_text()  # Caddy met the dead one
    for (night.match, game), ids in zip(games, acknowledged, strict=True):
        stored = night.line(game).game
        assert sorted(str(entry.pk) for entry in stored.entries.all()) == sorted(ids)
        assert stored.legs.get().scores == [40, 40]
