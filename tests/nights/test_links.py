"""An organiser's link, and the boards' codes, stay stopped once they have been stopped."""

import datetime as dt

import pytest

from league.access.actors import HOST
from league.clubs.links import invite_secretary, revoke_secretary
from league.common.errors import Refusal
from league.cups.operations import Settings
from league.nights.models import Night
from league.nights.operations import Plan, change_night, renew_codes, renew_link
from league.nights.permissions import LinkHolder, board_code, board_of, link_secret, may_run
from league.transfer.revocations import carry_over, read_access
from tests.nights.evenings import start_night


@pytest.fixture
def evening(night):
    return start_night(night, [])


@pytest.mark.parametrize(
    ("renew", "working"), [(renew_link, (False, True)), (renew_codes, (True, False))]
)
def test_a_restore_does_not_revive_a_replaced_link_or_code(night, evening, renew, working):
    invite_secretary(night.league, "Sam", by=HOST)
    organiser, code = LinkHolder((link_secret(evening),)), board_code(evening, 1)
    backed_up = Night.objects.values("link", "codes").get()
    renew(evening, by=HOST)
    replaced = read_access()
    Night.objects.update(**backed_up)
    assert carry_over(replaced)
    evening.refresh_from_db()
    assert (may_run(organiser, evening), board_of(evening, code) == 1) == working


def test_a_revoked_secretary_cannot_run_a_night_with_a_link_that_they_copied(night, evening):
    sam = invite_secretary(night.league, "Sam", by=night.secretary).role
    copied = LinkHolder((link_secret(evening),))
    assert may_run(copied, evening)
    revoke_secretary(sam, by=night.secretary)
    assert not may_run(copied, evening)


def test_an_organiser_cannot_prolong_their_link_by_moving_the_night(evening):
    later = Plan(evening.date + dt.timedelta(days=365))
    with pytest.raises(Refusal, match="Only the secretary"):
        change_night(evening, Settings("Open"), later, by=LinkHolder((link_secret(evening),)))
