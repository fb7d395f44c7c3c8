"""A real league is never taken for the demo."""

from league.demo.seed import build_demo


def test_a_real_league_cannot_be_deleted_as_the_demo(desk):
    assert desk.post("/office/test-league/delete/").status_code == 404


def test_a_database_with_a_league_gets_no_demo(night):
    assert build_demo() is None
