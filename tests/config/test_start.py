"""The real command line, in a process of its own."""

import os
import re
import socket
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

MANAGE = [sys.executable, str(Path(__file__).parents[2] / "manage.py")]


@pytest.fixture
def environment(tmp_path):
    ours = ("DJANGO_", "CHIPOUT_", "DATABASE_URL")
    kept = {key: value for key, value in os.environ.items() if not key.startswith(ours)}
    return kept | {"CHIPOUT_DATA": str(tmp_path / "data")}


def fail(environment, *args):
    run = subprocess.run([*MANAGE, *args], env=environment, capture_output=True, text=True)
    assert run.returncode
    assert len(run.stderr.splitlines()) == 1
    return run.stderr


def test_serve_starts_from_nothing_and_prints_working_links(environment):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert "Try another --port" in fail(environment, "serve", "--port", port)
    command = [*MANAGE, "serve", "--demo", "--port", port]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            printed = "".join(server.stdout.readline() for _ in range(5))
            site, *links = re.findall(r"http://\S+", printed)
            get = build_opener(ProxyHandler({})).open
            assert (site, len(links)) == (f"http://127.0.0.1:{port}/", 3)
            assert all(b"signs you in as" in get(link).read() for link in links)
            stylesheet = re.search(r"static/chipout\.\w+\.css", get(site).read().decode())[0]
            assert "immutable" in get(site + stylesheet).headers["Cache-Control"]
            assert get(site + "healthz").status == 200
        finally:
            server.terminate()


@pytest.mark.parametrize(
    ("setting", "named"),
    [
        ({"CHIPOUT_URL": "league.example.org"}, "CHIPOUT_URL"),
        ({"DATABASE_URL": "postgres:///chipout"}, "CHIPOUT_SECRET_KEY"),
        ({"DATABASE_URL": "nonsense", "CHIPOUT_SECRET_KEY": "k"}, "DATABASE_URL"),
        ({"CHIPOUT_DATA": __file__}, "CHIPOUT_DATA"),
    ],
)
def test_a_bad_setting_is_named(environment, setting, named):
    assert named in fail(environment | setting, "invite", "--new-league")
