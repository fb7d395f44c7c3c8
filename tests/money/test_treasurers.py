"""A treasurer's link: what it opens, and when it stops."""

import pytest
from django.core.exceptions import PermissionDenied

from league.access.actors import HOST
from league.access.models import Account
from league.cards.operations import record_result
from league.clubs import links
from league.clubs.models import Role
from league.clubs.permissions import may_act_for, role_of
from league.money import operations
from league.transfer.revocations import carry_over, read_access
from tests.builders import Night, shown_link, words
from tests.money.books import STATED
from tests.visitor import Visitor


def test_a_treasurers_link_opens_the_book_and_nothing_else(money, night, desk):
    secretary = Visitor(f"{money.address}treasurers/", desk)
    secretary.tap("Make their link", name="Pat")
    pat = Visitor(shown_link(secretary.response))
    pat.tap("Sign in")
    assert pat.path == money.address

    account = Account.objects.get(name="Pat (treasurer)")
    assert (may_act_for(account, money.league), role_of(account)) == (False, None)
    assert [role.account for role in Role.objects.filter(team=None)] == [night.secretary]
    with pytest.raises(PermissionDenied):
        record_result(night.match, STATED, by=account)
    with pytest.raises(PermissionDenied):
        operations.set_up_book(Night(name="Rival").league, "GBP", by=account)

    secretary.open(f"{money.address}treasurers/")
    secretary.tap("Revoke Pat")
    assert "Who owes what" not in words(pat.client.get(money.address, follow=True))


def test_revoking_a_secretary_ends_the_treasurers_link_that_they_made(money, night):
    other = links.invite_secretary(money.league, "Sam", by=HOST).role.account
    role = night.secretary.roles.get()
    assert money.treasurer in [each.account for each in links.links_made_by(role)]
    links.revoke_secretary(role, by=other)
    money.treasurer.refresh_from_db()
    assert not money.treasurer.is_active


def test_a_restore_keeps_a_treasurer_revoked_or_else_asks_the_secretary(money, night):
    account = Account.objects.filter(pk=money.treasurer.pk)
    carry_over(None)
    doubted = links.links_to_check(money.league, night.secretary).get(is_treasurer=True)
    links.check_links(money.league, {doubted.pk: False}, by=night.secretary)
    assert not account.get().is_active

    replaced = read_access()
    account.update(is_active=True)  # as an older backup has it
    carry_over(replaced)
    assert not account.get().is_active
