import io

import pytest
from django.core.management import call_command

from tests.browser.chromium import ADVICE
from tests.builders import Night


def pytest_terminal_summary(terminalreporter):
    if any(ADVICE in str(report.longrepr) for report in terminalreporter.stats.get("skipped", [])):
        terminalreporter.write_line(ADVICE, yellow=True)


@pytest.fixture
def night(db):
    """Tonight's match in a Darts & Doms league, with everyone who might turn up."""
    return Night()


@pytest.fixture
def command(db):
    """Runs a management command, and gives back its standard output and standard error."""

    def run(*args):
        out, err = io.StringIO(), io.StringIO()
        call_command(*map(str, args), stdout=out, stderr=err)
        return out.getvalue(), err.getvalue()

    return run
