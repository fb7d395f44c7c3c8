"""The real command line and server, in processes of their own."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlencode

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]
CSRF_TOKEN = "t" * 32
WORKERS = ("--workers", "2") if sys.platform == "linux" else ()


def fresh_environment(folder, **settings):
    ours = ("DJANGO_", "CHIPOUT_", "DATABASE_URL")
    kept = {key: value for key, value in os.environ.items() if not key.startswith(ours)}
    return kept | {"CHIPOUT_DATA": str(folder), **settings}


def run(environment, *args):
    return subprocess.run([*MANAGE, *args], env=environment, capture_output=True, text=True)


def fail(environment, *args):
    """The one line with which a command gives up."""
    result = run(environment, *args)
    assert result.returncode
    assert len(result.stderr.splitlines()) == 1, result.stderr
    return result.stderr


class Server:
    def __init__(self, environment, *args):
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.process = subprocess.Popen(
            [*MANAGE, "serve", "--port", str(self.port), *WORKERS, *args],
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.printed = ""

    def wait_until_ready(self):
        for line in self.process.stdout:
            self.printed += line
            if "Press Ctrl+C" in line:
                return
        raise AssertionError(self.printed)

    def ask(self, path, form=None, session="", **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()} | {
            "Cookie": f"sessionid={session}; csrftoken={CSRF_TOKEN}",
            "X-CSRFToken": CSRF_TOKEN,
            "Content-Type": "application/x-www-form-urlencoded",
        }
        link = HTTPConnection("127.0.0.1", self.port, timeout=30)
        link.request("GET" if form is None else "POST", path, urlencode(form or {}), headers)
        answer = link.getresponse()
        text = answer.read().decode()
        link.close()
        return SimpleNamespace(status=answer.status, headers=answer.headers, text=text)

    def children(self):
        pid = self.process.pid
        return [int(each) for each in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]

    def stop(self):
        if self.process.returncode is None:
            self.process.terminate()
            self.printed += self.process.communicate(timeout=30)[0]


@contextmanager
def serving(*servers):
    try:
        for server in servers:
            server.wait_until_ready()
        yield servers
    finally:
        for server in servers:
            server.stop()
