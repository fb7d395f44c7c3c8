"""Phones, as the server sees them. The client is tiny, so that its own time flatters no ratio."""

import gzip
import re
import socket
import time
import uuid
from dataclasses import dataclass
from functools import cached_property
from html import unescape
from urllib.parse import urlencode

PATIENCE = 60  # seconds
CSRF = "x" * 32
HTMX = {"HX-Request": "true"}
BLOCK_GAME = 6  # its line on the card


class WrongAnswer(Exception):
    pass


@dataclass
class Answer:
    status: int
    head: str
    body: bytes
    seconds: float

    @cached_property
    def content(self):
        return gzip.decompress(self.body) if "Content-Encoding: gzip" in self.head else self.body

    @cached_property
    def text(self):
        return self.content.decode(errors="replace")

    @property
    def queries(self):
        return int(re.search(r"Queries: (\d+)", self.head)[1])

    def expect(self, *statuses, saying=""):
        if self.status not in statuses or saying not in self.head + self.text:
            raise WrongAnswer(f"Wanted {statuses} {saying}, and got {self.head}{self.text[:300]}")
        return self

    @property
    def poll(self):
        """The address that this page would ask for next."""
        return unescape(re.search(r'hx-get="([^"]*[?&;]seen=[^"]*)"', self.text)[1])

    @property
    def poll_seconds(self):
        return int(re.search(r'hx-trigger="every (\d+)s', self.text)[1])


class Phone:
    """Keeps its connection open, as a browser does."""

    def __init__(self, port, session=None):
        self.port, self.socket = port, None
        self.headers = {"Host": f"127.0.0.1:{port}", "Accept-Encoding": "gzip"}
        if session:
            self.headers |= {"Cookie": f"sessionid={session}; csrftoken={CSRF}"}

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.hang_up()

    def hang_up(self):
        if self.socket:
            self.socket.close()
        self.socket = None

    def get(self, path, headers=None):
        return self.ask(self.request("GET", path, headers or {}))

    def post(self, path, fields):
        body = urlencode(fields)
        headers = {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": CSRF}
        headers |= HTMX | {"Content-Length": len(body)}
        return self.ask(self.request("POST", path, headers) + body.encode())

    def request(self, method, path, headers):
        lines = [f"{name}: {value}" for name, value in (self.headers | headers).items()]
        return "\r\n".join([f"{method} {path} HTTP/1.1", *lines, "", ""]).encode()

    def send(self, data):
        if self.socket is None:
            self.socket = socket.socket()  # `create_connection` would look the address up each time
            self.socket.settimeout(PATIENCE)
            self.socket.connect(("127.0.0.1", self.port))
        self.socket.sendall(data)

    def ask(self, request):
        """Timed to the last byte, with any connecting that the server has made necessary."""
        started = time.perf_counter()
        try:
            self.send(request)
            data = self._receive()
            while b"\r\n\r\n" not in data:
                data += self._receive()
            head, _, body = data.partition(b"\r\n\r\n")
            length = re.search(rb"Content-Length: (\d+)", head)
            while length and len(body) < int(length[1]):
                body += self._receive()
            if b"Transfer-Encoding: chunked" in head:
                body = self._unchunked(body)
        except OSError:
            self.hang_up()
            raise
        seconds = time.perf_counter() - started
        if b"Connection: close" in head:
            self.hang_up()
        return Answer(int(head[9:12]), head.decode(), body, seconds)

    def _unchunked(self, data):
        body = b""
        while True:
            line, found, rest = data.partition(b"\r\n")
            if not found or len(rest) < (size := int(line, 16)) + 2:
                data += self._receive()
            elif size:
                body, data = body + rest[:size], rest[size + 2 :]
            else:
                return body

    def _receive(self):
        if data := self.socket.recv(1 << 16):
            return data
        raise ConnectionError("The server hung up.")


class Watcher(Phone):
    """Opens a page, and then polls it as htmx does."""

    def __init__(self, port, page, session=None):
        super().__init__(port, session)
        self.page, self.next, self.every = page, None, None

    def look(self):
        answer = self.get(self.next, HTMX) if self.next else self.get(self.page)
        if answer.expect(200, 204).status == 200:
            self.next, self.every = answer.poll, answer.poll_seconds
        return answer


class Captain(Phone):
    """Adds to one log. An entry that gets no answer is sent again, as the outbox would send it."""

    def __init__(self, port, card):
        super().__init__(port, card["captains"][0])
        self.card, self.acknowledged, self.waiting = card["card"], [], None

    def enter(self, path, fields):
        follows = self.acknowledged[-1] if self.acknowledged else ""
        self.waiting = self.waiting or {**fields, "id": uuid.uuid4(), "follows": follows}
        receipt = f"Entry-Received: {self.waiting['id']}"
        answer = self.post(self.card + path, self.waiting).expect(200, saying=receipt)
        self.acknowledged.append(self.waiting["id"])
        self.waiting = None
        return answer

    def save_hand(self, pips):
        """The sides take turns to chip out, leaving the other these pips."""
        hand = {"pad": "pips", "leg": 1, "out": len(self.acknowledged) % 2, "left_0": pips}
        answer = self.enter(f"games/{BLOCK_GAME}/", hand | {"unsent": True})
        return answer.expect(200, saying="Saved")

    def type_result(self):
        """All 30 scores in turn. The card is sent after the first, so each changes the table."""
        turn = len(self.acknowledged)
        darts, doms = (5, 0, 4, 1, 3, 2)[turn % 6], (0, 1, 3, 4, 2)[turn // 6 % 5]
        score = {"darts_home": darts, "darts_away": 5 - darts}
        score |= {"doms_home": doms, "doms_away": 4 - doms}
        return self.enter("score/", score | {"pad": "score"})

    def send_card(self):
        self.post(f"{self.card}send/", {}).expect(200)
