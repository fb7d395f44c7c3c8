import datetime as dt

from league.demo.seed import build_demo
from tests.builders import signed_in, words


def test_the_secretary_sees_what_is_overdue(night):
    night.add_match("Swan", "Plough", night.league.today() - dt.timedelta(7))
    page = words(signed_in(night.secretary).get("/me/", follow=True))
    assert "Tonight Red Lion A v Crown B" in page
    assert "Cards not in yet Swan v Plough" in page


def test_a_real_league_cannot_be_deleted_as_the_demo(night):
    assert signed_in(night.secretary).post("/office/test-league/delete/").status_code == 404


def test_a_database_with_a_league_gets_no_demo(night):
    assert build_demo() is None
