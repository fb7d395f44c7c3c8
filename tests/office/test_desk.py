import datetime as dt
import re

from django.test import Client

from league.office.demo.building import build_demo
from tests.builders import Night, signed_in, words

LINK = "/office/test-league/teams/swan/link/"


def test_the_secretary_sees_what_is_overdue(night):
    night.add_match("Swan", "Plough", night.league.today() - dt.timedelta(7))
    page = words(signed_in(night.secretary).get("/me/", follow=True))
    assert "Tonight Red Lion A v Crown B" in page
    assert "Not sent yet Swan v Plough" in page


def test_the_secretary_hands_out_a_captains_link(night, client):
    link = re.search(r"readonly>(.*)</textarea>", signed_in(night.secretary).post(LINK).text)[1]
    assert "Swan cards" in words(client.post(link, follow=True))


def test_nobody_else_can(night):
    for account in (night.home_captain, Night(name="Rival League").secretary):
        assert signed_in(account).post(LINK).status_code == 403
    assert Client().post(LINK).url == "/sign-in/"


def test_a_real_league_cannot_be_deleted_as_the_demo(night):
    assert signed_in(night.secretary).post("/office/test-league/delete/").status_code == 404


def test_a_database_with_a_league_gets_no_demo(night):
    assert build_demo() is None
