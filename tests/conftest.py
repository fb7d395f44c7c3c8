import io

import pytest
from django.core.management import call_command

from tests.builders import Night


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
