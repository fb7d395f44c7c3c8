import html
import os
import re
import shutil
import signal
import socket
import sqlite3
import stat
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from subprocess import PIPE, Popen
from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from tests.config.processes import MANAGE, Server, fail, fresh_environment, run, serving
from tests.remembering import migrated_database
from tests.transfer.backups.conftest import on_sqlite, overwrite_root_page

PUBLIC = {"CHIPOUT_URL": "https://league.example.org"}


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def environment(data):
    return fresh_environment(data)


@pytest.fixture
def migrated(data):
    """For a test that is not about the first start."""
    data.mkdir()
    shutil.copy(migrated_database(), data / "chipout.sqlite3")


@pytest.mark.whole_system
def test_serve_starts_from_nothing_and_prints_working_links(environment):
    with serving(Server(environment, "--demo")) as [server]:
        site, *links, start = re.findall(r"http://\S+", server.printed)
        assert (site, len(links)) == (f"http://127.0.0.1:{server.port}/", 3)
        assert all("signs you in as" in server.ask(urlsplit(link).path).text for link in links)
        assert server.ask(urlsplit(start).path).status == 200
        stylesheet = re.search(r"/static/chipout\.\w+\.css", server.ask("/").text)[0]
        assert "immutable" in server.ask(stylesheet).headers["Cache-Control"]
        assert server.ask("/healthz").status == 200
        assert "Try another --port" in fail(environment, "serve", "--port", str(server.port))

        with socket.create_connection(("127.0.0.1", server.port), timeout=30) as upload:
            upload.sendall(
                b"POST /score/ HTTP/1.1\r\nHost: pub\r\nContent-Length: 70000000\r\n\r\n"
            )
            refusal = upload.makefile("rb").read().decode()
        assert refusal.startswith("HTTP/1.1 413")

        poll = html.unescape(re.search(r'[^"]*seen=\w+', server.ask("/").text)[0])
        assert server.ask(poll, HX_Request="true").status == 204
        with socket.create_connection(("127.0.0.1", server.port), timeout=30) as phone:
            phone.sendall(b"GET /?seen=old HTTP/1.1\r\nHost: pub\r\nHX-Request: true\r\n\r\n")
            assert b'id="live"' in phone.makefile("rb").read()  # to the end: it has hung up
        table = re.search(r"/leagues/[\w-]+/", server.ask("/").text)[0]
        season = re.search(r"(/leagues/[\w-]+/[\w-]+/)fixtures/", server.ask(table).text)[1]
        assert "BEGIN:VEVENT" in server.ask(f"{season}fixtures.ics").text
        guess = {"username": "Ann " * 100_000, "password": "x"}
        assert server.ask("/sign-in/password/", guess).status == 422


@pytest.mark.whole_system
def test_two_first_starts_at_once_both_work(environment):
    with ThreadPoolExecutor(2) as hosts:
        starts = list(hosts.map(lambda _: run(environment, "invite", "--new-league"), range(2)))
    assert [(start.returncode, start.stderr.count("Upgrading")) for start in starts] == [(0, 0)] * 2


@pytest.mark.parametrize(
    "command",
    [
        ["backup", "friday"],
        ["export_league", "friday", "--league", "Quay"],
        ["standings", "--league", "Quay", "--season", "1"],
        ["check_totals"],
        ["offsite"],
    ],
    ids=lambda command: command[0],
)
@on_sqlite
def test_a_command_that_only_reads_makes_no_database(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(connection.settings_dict, "NAME", tmp_path / "chipout.sqlite3")
    with pytest.raises(CommandError, match="There is no Chipout database"):
        call_command(*command)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.whole_system
def test_a_dry_run_works_with_no_database_and_leaves_none(environment, data):
    (teams := data.parent / "teams.csv").write_text(
        "team,venue\nSwan,Swan\nPlough,Plough\nBell,Bell\n"
    )
    season = ["--league", "Quay", "--season", "1", "--start", "2031-09-02"]
    assert "Plough" in run(environment, "make_fixtures", teams, *season, "--dry-run").stdout
    assert list(data.glob("*.sqlite3")) == []


def soon(condition):
    deadline = time.monotonic() + 30
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.05)
    return met


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is one process")
@pytest.mark.usefixtures("migrated")
@pytest.mark.whole_system
def test_dead_workers_are_replaced_and_none_outlives_a_killed_server(environment):
    with serving(Server(environment, "--workers", "3")) as [server]:
        assert soon(lambda: len(server.children()) == 3 + 4)  # and the back rooms
        first = server.children()
        for pid in first:
            os.kill(pid, signal.SIGKILL)
        assert soon(lambda: len(set(server.children()) - set(first)) == 7)
        assert [server.ask(path).status for path in ("/healthz", "/start/")] == [200, 302]
        server.process.kill()
        # Its output ends only when every process that shares it has ended.
        assert server.process.communicate(timeout=30)[0].count("is replaced") == 7
    socket.create_server(("127.0.0.1", server.port)).close()


@pytest.mark.usefixtures("migrated")
@pytest.mark.whole_system
def test_a_database_found_damaged_at_the_start_is_read_but_not_saved_to(environment, data):
    link = urlsplit(run(environment, "invite", "--new-league").stdout.strip()).path
    run(environment, "backup", data.parent / "friday")
    overwrite_root_page(data / "chipout.sqlite3", "fixtures_match")
    with serving(Server(environment)) as [server]:
        assert [server.ask(path).status for path in ("/healthz", link)] == [503, 200]
        assert "database is damaged" in server.ask(link, {}).text
    assert "Nothing can be saved until you restore" in server.printed
    assert server.process.returncode == 0
    assert "damaged" in fail(environment, "invite", "--new-league")
    run(environment, "restore", data.parent / "friday")
    assert run(environment, "invite", "--new-league").returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot delete an open file")
@pytest.mark.usefixtures("migrated")
@pytest.mark.whole_system
def test_a_public_site_is_secure_logs_no_link_and_notices_a_lost_database(environment, data):
    environment |= PUBLIC
    assert "no issues" in run(environment, "check", "--deploy", "--fail-level", "WARNING").stdout
    assert stat.S_IMODE((data / "secret-key").stat().st_mode) == 0o600
    with serving(Server(environment)) as [server]:
        link = urlsplit(run(environment, "invite", "--new-league").stdout.strip())
        page = server.ask(link.path, Host=link.netloc)
        assert "Secure" in page.headers["Set-Cookie"]
        assert page.headers["Strict-Transport-Security"].startswith("max-age=31536000")
        assert (
            server.ask(link.path, {}, Host=link.netloc, Origin=PUBLIC["CHIPOUT_URL"]).status == 302
        )
        assert PUBLIC["CHIPOUT_URL"] in server.ask("/", Host="old.example.org").text
        secret = link.path.split("/")[2]
        assert not any(secret.encode() in file.read_bytes() for file in data.glob("chipout.*"))

        (data / "chipout.sqlite3").unlink()
        assert [server.ask(path).status for path in (link.path, "/healthz")] == [503, 503]
    assert server.process.returncode == 0
    assert "/sign-in/[secret]/: The database cannot be used" in server.printed
    assert not re.search(r"/sign-in/\w|Traceback", server.printed)

    (data / "backups").mkdir(exist_ok=True)
    (data / "backups" / "yesterday.zip").touch()
    assert "Restore the newest backup" in fail(environment, "serve")


@pytest.mark.whole_system
def test_a_database_that_cannot_be_used_is_left_alone(environment, data):
    data.mkdir()
    with closing(sqlite3.connect(data / "chipout.sqlite3")) as database, database:
        database.execute("CREATE TABLE django_migrations (id, app, name, applied)")
        database.execute("INSERT INTO django_migrations VALUES (1, 'cards', '9999_later', NULL)")
    assert "A later Chipout" in fail(environment, "invite", "--new-league")

    (data / "chipout.sqlite3").write_text("Not a database. " * 100)
    assert "The database cannot be used" in fail(environment, "invite", "--new-league")


@pytest.mark.whole_system
def test_a_postgresql_that_does_not_answer_is_one_line_without_its_password(environment):
    pytest.importorskip("psycopg")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"postgres://chipout:hunter2@127.0.0.1:{closed.getsockname()[1]}/chipout"
        line = fail(environment | {"DATABASE_URL": url, "CHIPOUT_SECRET_KEY": "k"}, "serve")
    assert "The database cannot be used" in line
    assert "hunter2" not in line


def test_a_bad_setting_stops_the_start_in_one_line(environment):
    assert "CHIPOUT_URL" in fail(environment | {"CHIPOUT_URL": "league.example.org"}, "serve")


@pytest.mark.whole_system
@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe another way")
def test_a_reader_that_stops_early_is_no_fault(environment):
    with Popen([*MANAGE, "diffsettings"], env=environment, stdout=PIPE, stderr=PIPE) as command:
        command.stdout.close()
        assert (command.stderr.read(), command.wait()) == (b"", 1)


def test_help_lists_our_commands_and_the_manual_has_each(environment, settings):
    names = re.findall(r"^  (\w+)", run(environment, "--help").stdout, re.MULTILINE)
    manual = (settings.STATICFILES_DIRS[0].parent / "docs/commands.md").read_text(encoding="utf-8")
    assert {"serve", "invite", "standings"} <= set(names)
    assert [name for name in names if f"`{name}" not in manual] == []
