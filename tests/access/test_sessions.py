import datetime as dt

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from league.access.sessions import SessionStore


@pytest.fixture
def key(db):
    session = SessionStore()
    session["who"] = "Ann"
    session.create()
    return session.session_key


def test_a_session_is_read_in_one_query(key, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert SessionStore(key)["who"] == "Ann"


@pytest.mark.parametrize("ending", ["expired", "signed out"])
def test_a_session_that_has_ended_gives_nothing_and_its_key_is_not_used_again(key, ending):
    assert SessionStore(key)["who"] == "Ann"
    if ending == "expired":
        Session.objects.update(expire_date=timezone.now() - dt.timedelta(seconds=1))
    else:
        Session.objects.all().delete()
    session = SessionStore(key)
    assert (session.get("who"), session.session_key) == (None, None)
