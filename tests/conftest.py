import datetime as dt
import errno
import gc
import io
import os
import shutil
from functools import partial
from types import SimpleNamespace

import pytest
from django.contrib.contenttypes.management import create_contenttypes
from django.core.management import call_command
from django.db import connection
from django.db.backends.utils import CursorWrapper
from django.db.models.signals import post_migrate

from league.access.actors import HOST
from league.fixtures.drafts import publish_fixtures
from league.fixtures.models import Match
from league.fixtures.values import Plan
from league.seasons.presets import PRESETS
from tests.browser import chromium, webkit
from tests.builders import Night, signed_in, usual_night
from tests.office.helpers import Office
from tests.remembering import migrated_database
from tests.variables import take_missing

# Folders and files that try the site as a whole, and slowly. Single tests have the mark.
WHOLE_SYSTEM = {
    *("backups", "browser", "demo", "races", "releases"),
    *("test_every_page", "test_load_league", "test_real_leagues", "test_round_trip", "test_walls"),
}
MATCH_NIGHT = "test_a_whole_card_at_every_depth_reaches_an_open_table"  # it stays in `make test`
LONGEST = {"browser", "iphone", "simulator"}  # fixtures, or folders


def pytest_addoption(parser):
    parser.addoption(
        "--database-only", action="store_true", help="leave out tests that use no database"
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "whole_system: slow, so `make test-system` runs it")


def pytest_collection_modifyitems(config, items):
    def uses_database(item):
        return "django_db_setup" in item.fixturenames or item.get_closest_marker("django_db")

    for item in items:
        if WHOLE_SYSTEM & {item.path.parent.name, item.path.stem} and item.name != MATCH_NIGHT:
            item.add_marker("whole_system")
    # The longest go first, so that one process does not finish long after the others.
    items.sort(key=lambda item: not (LONGEST & {*item.fixturenames, item.path.parent.name}))
    if config.getoption("--database-only"):
        config.hook.pytest_deselected(items=[item for item in items if not uses_database(item)])
        items[:] = filter(uses_database, items)


def pytest_collection_finish():
    """What is loaded by now lasts the whole run, so the collector need not keep searching it."""
    gc.freeze()
    gc.set_threshold(20_000)


def under_a_huge_frame(test, /, **fixtures):
    return test(**fixtures)


under_a_huge_frame.__code__ = under_a_huge_frame.__code__.replace(co_stacksize=17_000)


@pytest.hookimpl(wrapper=True)
def pytest_pyfunc_call(pyfuncitem):
    """Run a test under one huge frame, which leaves the next 100 kB of the call stack in one piece.

    CPython maps and frees that stack 16 kB at a time (its gh-142183). With xdist an edge falls
    among the ORM's innermost calls, and crossing it costs about 7% of the run.
    """
    test = pyfuncitem.obj
    pyfuncitem.obj = partial(under_a_huge_frame, test)
    try:
        return (yield)
    finally:
        pyfuncitem.obj = test


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """A template that read a missing variable fails the test."""
    try:
        outcome = yield
    finally:
        missing = take_missing()
    if missing:
        pytest.fail("\n".join(["Missing in a template (tests/variables.py):", *missing]), False)
    return outcome


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(call):
    """CI installs all that the tests need, so there a missing module is a failure."""
    report = yield
    if os.environ.get("CI") and report.skipped:
        reason = str(call.excinfo.value) if call.excinfo else ""
        if reason == chromium.ADVICE or reason.startswith("could not import"):
            report.outcome, report.longrepr = "failed", reason
    return report


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    for advice in (chromium.ADVICE, webkit.ADVICE):
        if any(advice in str(report.longrepr) for report in skipped):
            terminalreporter.write_line(advice, yellow=True)


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_keepdb, django_db_modify_db_settings):
    """On SQLite the tests start from a copy of a migrated file, as migrating takes seconds."""
    # Chipout reads neither, and Django would make them all again after each test that commits.
    post_migrate.disconnect(create_contenttypes)
    post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")
    if connection.vendor != "sqlite":
        return django_db_keepdb
    shutil.copy(migrated_database(), connection.settings_dict["TEST"]["NAME"])
    return True


@pytest.fixture
def night(db):
    """Tonight's match in a Darts & Doms league, with everyone who might turn up."""
    return usual_night()


@pytest.fixture
def command(db):
    """Runs a management command, and gives back its standard output and standard error."""

    def run(*args):
        out, err = io.StringIO(), io.StringIO()
        call_command(*map(str, args), stdout=out, stderr=err)
        return out.getvalue(), err.getvalue()

    return run


@pytest.fixture
def disk(monkeypatch):
    """Set `disk.is_full`, and the database can be read but not written."""
    state, execute = SimpleNamespace(is_full=False), CursorWrapper.execute

    def unless_full(cursor, sql, params=None):
        if state.is_full and sql.startswith(("INSERT", "UPDATE", "DELETE")):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return execute(cursor, sql, params)

    monkeypatch.setattr(CursorWrapper, "execute", unless_full)
    return state


@pytest.fixture
def desk(night):
    """The secretary's browser."""
    return signed_in(night.secretary)


@pytest.fixture
def doms(db):
    """Eight games a night, one table, two points for a win, and no fixtures yet."""
    night = Night(PRESETS["doms-pairs"].rulebook)
    night.match.delete()
    return night


@pytest.fixture
def office(night):
    return Office(night)


@pytest.fixture
def start(night):
    """A Tuesday that is more than a week away."""
    today = night.league.today()
    return today + dt.timedelta(14 + 1 - today.weekday())


@pytest.fixture
def published(night, start):
    """Four teams, home and away, with nothing played. `night.match` is Red Lion A v Crown B."""
    home, away = night.match.sides
    night.match.delete()
    publish_fixtures(night.season, Plan(start), by=HOST)
    night.match = Match.objects.with_league().get(home=home, away=away)
    return night
