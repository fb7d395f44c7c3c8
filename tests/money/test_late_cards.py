"""A late card is proposed for a fine only when the site knows that it was late."""

import datetime as dt

import pytest

from league.access.actors import HOST
from league.cards.confirmation import settle_card
from league.cards.history import clear_card
from league.cards.models import Card, Photo
from league.cards.operations import open_card, record_result
from league.money.queries import fines_to_decide
from tests.money.books import SCORE, STATED


@pytest.fixture
def days_ago(money, night):
    """A card is due within two days."""
    money.charge("late", 200, days=2)
    return lambda days: night.league.night() - dt.timedelta(days)


def offered(money):
    return sorted(due.team.name for due in fines_to_decide(money.league).unproved.values())


def test_a_card_that_a_captain_sent_late_stays_late_once_it_is_settled(money, night, days_ago):
    money.send_by_phone("Plough", "Swan", days_ago(2))
    late = money.send_by_phone("Swan", "Plough", days_ago(3))
    settle_card(late, "Checked", by=night.secretary)
    assert (money.proposed(), offered(money)) == ([("Swan", "Late card", 200)], [])


def test_a_slow_secretary_gets_nobody_fined(money, night, days_ago, command, tmp_path):
    night.result("Plough", "Swan", days_ago(2), **SCORE)
    night.result("Swan", "Plough", days_ago(14), **SCORE)
    night.add_match("Red Lion A", "Swan", days_ago(7))  # still in the pile
    sheet = tmp_path / "results.csv"
    sheet.write_text(
        "date,home,away,home_darts,away_darts,home_doms,away_doms\n"
        f"{days_ago(14)},Crown B,Red Lion A,3,2,2,2\n"
    )
    command("import_results", sheet, "--league", night.league.name, "--season", night.season.name)
    assert len(fines_to_decide(money.league)) == 0
    assert offered(money) == ["Crown B", "Red Lion A", "Swan"]


def test_a_missing_card_is_late_from_a_side_that_sends_its_own_unless_a_photo_came(
    money, night, days_ago
):
    money.send_by_phone("Swan", "Crown B", days_ago(1))
    missing = night.add_match("Swan", "Plough", days_ago(3))
    assert (money.proposed(), offered(money)) == ([("Swan", "Late card", 200)], [])
    Photo.objects.create(card=open_card(missing, by=HOST), jpeg=b"")
    assert (money.proposed(), offered(money)) == ([], ["Swan"])


def test_a_card_that_was_sent_and_cleared_is_not_late_when_it_is_typed_in(money, night, days_ago):
    match = money.send_by_phone("Swan", "Plough", days_ago(7))
    clear_card(match, by=Card.objects.get(match=match).sent_by)
    record_result(match, STATED, by=HOST)
    assert (money.proposed(), offered(money)) == ([], ["Swan"])


def test_a_paper_card_is_fined_from_the_list_and_the_fine_outlasts_its_typing_in(
    money, night, days_ago
):
    match = night.add_match("Swan", "Plough", days_ago(7))
    [cause] = fines_to_decide(money.league).unproved
    treasurer = money.visit("fines/")
    assert "No fine is waiting" in treasurer.text
    treasurer.tap("It was late")
    assert "Choose one from the list first" in treasurer.text
    treasurer.open(f"{money.address}fines/")
    treasurer.tap("It was late", fine=cause)
    assert "paper card" not in treasurer.text
    record_result(match, STATED, by=HOST)
    assert (money.owed(), len(fines_to_decide(money.league))) == ({"Swan": 200}, 0)


def test_accepting_them_all_fines_no_paper_card(money, night, days_ago):
    for days in (3, 4):
        money.send_by_phone("Swan", "Plough", days_ago(days))
    night.result("Plough", "Swan", days_ago(7), **SCORE)
    money.visit("fines/").tap("Accept them all")
    assert money.owed() == {"Swan": 400}
