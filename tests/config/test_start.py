import html
import re
import socket
import sqlite3
import stat
import sys
from contextlib import ExitStack, closing
from subprocess import PIPE, Popen
from urllib.parse import urlsplit

import pytest

from tests.config.processes import MANAGE, Server, fail, fresh_environment, run, serving

PUBLIC = {"CHIPOUT_URL": "https://league.example.org"}


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def environment(data):
    return fresh_environment(data)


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
        assert "up to 64 MB" in refusal

        poll = html.unescape(re.search(r'[^"]*seen=\w+', server.ask("/").text)[0])
        staying = server.ask(poll, HX_Request="true")
        leaving = server.ask(poll, HX_Request="true", Connection="close")
        assert (staying.status, staying.headers["Connection"]) == (204, None)
        assert (leaving.status, leaving.headers["Connection"]) == (204, "close")
        with ExitStack() as crowd:
            for _ in range(60):
                crowd.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            assert server.ask("/healthz").headers["Connection"] == "close"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot delete an open file")
def test_a_public_site_from_its_first_start_to_losing_its_database(environment, data):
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


def test_a_database_that_cannot_be_used_is_left_alone(environment, data):
    data.mkdir()
    with closing(sqlite3.connect(data / "chipout.sqlite3")) as database, database:
        database.execute("CREATE TABLE django_migrations (id, app, name, applied)")
        database.execute("INSERT INTO django_migrations VALUES (1, 'cards', '9999_later', NULL)")
    assert "A later Chipout" in fail(environment, "invite", "--new-league")

    (data / "chipout.sqlite3").write_text("Not a database. " * 100)
    assert "The database cannot be used" in fail(environment, "invite", "--new-league")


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
