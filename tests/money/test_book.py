import datetime as dt
import io
import uuid

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from openpyxl import load_workbook

from league.access.actors import HOST
from league.cards.models import Absent
from league.cards.operations import record_result, record_walkover, take_back_walkover
from league.clubs import links
from league.clubs.operations import add_team
from league.common.errors import Refusal
from league.cups.entries import set_entrants
from league.cups.operations import Settings, create_cup, delete_cup
from league.money import operations
from league.money.models import Line
from league.money.queries import Accounts, fines_to_decide
from league.office.models import Treatment
from league.office.season_end import close_season, delete_season, start_next_season
from league.office.setup import delete_demo
from league.office.teams import delete_team
from league.office.withdrawals import withdraw_team
from league.seasons.operations import add_division, create_season, enter_team
from league.transfer.erasure import erase_player
from league.transfer.league_file import download_league, load_league
from tests.builders import signed_in
from tests.money.books import SCORE, STATED
from tests.nights.evenings import start_night
from tests.simulator.site import rows_holding
from tests.visitor import Visitor


def test_fees_follow_corrections_and_keep_the_price_at_which_they_were_charged(money, night):
    charge = money.charge("match", 300)
    first = night.result("Swan", "Plough", **SCORE)
    operations.change_charge(charge, 0, by=HOST)
    night.result("Swan", "Red Lion A", **SCORE)
    operations.change_charge(charge, 500, by=HOST)
    night.result("Swan", "Crown B", **SCORE)
    assert money.owed() == {"Swan": 800, "Plough": 300, "Crown B": 500}

    record_walkover(first, Absent.AWAY, by=HOST)
    assert money.owed() == {"Swan": 500, "Crown B": 500}
    money.pay("Crown B", 500)  # which writes the reversal down
    take_back_walkover(first, by=HOST)
    record_result(first, STATED, by=HOST)
    assert money.owed() == {"Swan": 800, "Plough": 300}

    operations.change_charge(charge, 400, correct=True, by=HOST)
    assert money.owed() == {"Swan": 1200, "Plough": 400, "Red Lion A": 400, "Crown B": -100}
    operations.remove_charge(charge, by=HOST)
    assert money.owed() == {"Crown B": -500}


def test_a_divisions_own_price_from_a_date_leaves_earlier_matches_as_charged(money, night):
    today = night.league.today()
    money.charge("match", 300)
    night.result("Swan", "Plough", today - dt.timedelta(days=7), **SCORE)
    money.charge("match", 500, competition=night.division, since=today)
    night.result("Swan", "Crown B", **SCORE)
    assert money.owed() == {"Swan": 800, "Plough": 300, "Crown B": 500}


def test_an_entry_fee_is_dated_on_the_first_match_night_and_never_ahead(money, night):
    def dates():
        return {line.date for line in money.accounts().lines()}

    today, week = night.league.today(), dt.timedelta(days=7)
    night.league.seasons.update(starts_on=today - 20 * week)
    night.division.matches.update(date=today + week)
    money.charge("entry", 1000)
    assert dates() == {today}
    night.result("Swan", "Plough", today - week, **SCORE)
    assert dates() == {today - week}


def test_a_player_in_a_singles_division_has_a_statement_of_their_own(money, night):
    singles = add_division(night.season, "Singles", by=HOST)
    singles.entrants.create(player=night.players["Ann Ash"])
    money.charge("entry", 500, competition=singles)
    assert money.owed() == {"Ann Ash": 500}
    treasurer = money.visit()
    treasurer.tap("Ann Ash")
    treasurer.tap("Paid by transfer")
    assert (money.owed(), money.accounts().bank) == ({}, 500)


def test_a_fee_that_the_treasurer_reverses_is_not_charged_again(money):
    money.charge("entry", 1000)
    treasurer = money.visit()
    treasurer.tap("Swan")
    treasurer.tap("Entering the league")
    treasurer.tap("Reverse it", reason="New team")
    money.pay("Plough", 1000)
    assert money.owed() == {"Red Lion A": 1000, "Crown B": 1000}


def test_a_fine_counts_only_once_accepted_and_is_queried_if_its_evidence_goes(money, night):
    money.charge("walkover", 1000)
    record_walkover(night.match, Absent.AWAY, by=HOST)
    treasurer = money.visit("fines/")
    assert "Crown B £10.00 Walkover, Red Lion A v Crown B" in treasurer.text
    treasurer.tap("Waive")
    assert "Give a reason" in treasurer.text
    treasurer.tap("Waive", reason="Snow")
    assert (money.owed(), money.proposed()) == ({}, [])

    operations.reverse_line(money.league, Line.objects.get().key, "It had thawed", by=HOST)
    treasurer.open(treasurer.path)
    treasurer.tap("Accept")
    assert (money.owed(), money.proposed()) == ({"Crown B": 1000}, [])
    take_back_walkover(night.match, by=HOST)
    assert [fine.amount for fine in fines_to_decide(money.league).unfounded] == [1000]


def test_a_payment_takes_three_taps_and_a_mistake_is_reversed_with_who_and_when(money, desk):
    money.charge("entry", 1000)
    secretary = Visitor(f"/office/{money.league.slug}/", desk)
    for label in ("Money", "Swan", "Paid in cash"):
        secretary.tap(label)
    assert "Swan paid £10.00 by cash." in secretary.text
    assert "Swan" not in money.owed()

    payment = Line.objects.get(kind="payment")
    treasurer = money.visit(f"lines/{payment.pk}/")
    treasurer.tap("Reverse it", reason="It was Plough’s")
    treasurer.open(f"{money.address}lines/{payment.pk}/")
    assert f"Reversed by Tess (treasurer) on {money.league.today():%a}" in treasurer.text
    assert [line.amount for line in Line.objects.filter(kind="payment")] == [1000, -1000]
    with pytest.raises(Refusal, match="reversed already"):
        operations.reverse_line(money.league, payment.key, "Again", by=HOST)
    with pytest.raises(Refusal, match="currency cannot change"):
        operations.set_up_book(money.league, "EUR", by=HOST)


def test_a_form_sent_twice_pays_once_even_with_another_between(money):
    client, address = signed_in(money.treasurer), f"{money.address}statements/team-swan/"
    one, two = ({"token": uuid.uuid4(), "amount": "4", "method": "cash"} for _ in range(2))
    for form in (one, one, two, one, one | {"amount": "0"}, one | {"amount": "4.001"}):
        client.post(address, form)
    assert money.owed() == {"Swan": -800}


def test_the_register_takes_payments_as_it_goes(money):
    money.charge("entry", 1000)
    treasurer = money.visit("meetings/")
    treasurer.tap("Take the register")
    treasurer.tap("Cash", amount="lots")
    assert (treasurer.response.status_code, "is not an amount" in treasurer.text) == (422, True)
    treasurer.tap("Cash", amount="6")
    assert "£6.00 taken today Crown B Owes £4.00 Paid £6.00 today" in treasurer.text
    assert "Mark the other 3 absent" in treasurer.text


def test_a_nights_entry_money_counts_those_who_came_and_outlives_the_night(money, night, desk):
    evening = start_night(night, ["Ann Ash", "Eve Elm", "Ivy Ings"])
    secretary = Visitor(evening.address("night-settings"), desk)
    secretary.tap("Entry money")
    secretary.tap("Write it in the book", amount="2.50")
    delete_cup(evening.cup, by=HOST)
    assert money.accounts().income == [(f"Entry money: {evening}", 750)]


def test_a_captain_sees_only_their_own_statement_and_the_public_none(money, night, client):
    money.charge("entry", 1234)
    money.pay("Crown B", 777, note="Envelope")
    captain = Visitor("/statement/?team=crown-b", signed_in(night.home_captain))
    assert "Red Lion A Owes £12.34 How to pay Pay 00-00-00 12345678" in captain.text
    assert not any(text in captain.text for text in ("Crown", "7.77", "Envelope"))
    assert "no-store" in captain.response["Cache-Control"]
    captain.open(reverse("my-cards"))
    captain.tap("Our statement")

    season = night.season.get_absolute_url()
    for address in (season, f"{season}teams/crown-b/", night.match.get_absolute_url()):
        with CaptureQueriesContext(connection) as queries:
            assert client.get(address, follow=True).status_code == 200
        assert not any("money_" in query["sql"] for query in queries)

    money.league.teams.update(contact_phone="07700 900123")
    page = money.visit("statements/team-crown-b/").response.text
    assert "wa.me/447700900123?text=Hello%20Crown%20B.%20You%20have%20%C2%A34.57" in page
    assert "%0AThanks%21%0AYour%20statement" in page  # never run on from the bank details


def test_reading_the_book_never_writes_and_a_result_never_reads_it(money, night):
    for kind in ("entry", "match", "signing", "late", "ineligible"):
        money.charge(kind, 100)
    client = signed_in(money.treasurer)

    def reading():
        with CaptureQueriesContext(connection) as queries:
            for page in ("", "fines/", "statements/team-swan/", "balance-sheet/", "book.xlsx"):
                assert client.get(money.address + page).status_code == 200
        assert all(query["sql"].startswith("SELECT") for query in queries)
        return len(queries)

    night.result("Swan", "Crown B", **SCORE)
    money.pay("Swan", 100)
    night.result("Crown B", "Swan", **SCORE)  # so that both readings have unwritten fees to name
    before = reading()
    with CaptureQueriesContext(connection) as queries:
        night.result("Swan", "Plough", **SCORE)
    assert not any("money_" in query["sql"] for query in queries)
    money.pay("Plough", 100)
    night.result("Plough", "Swan", **SCORE)
    assert reading() == before


def test_the_spreadsheet_has_numbers_for_amounts_and_no_formulas(money):
    money.charge("entry", 450)
    money.pay("Swan", 199, note="=1+1")
    book = load_workbook(io.BytesIO(money.visit().client.get(f"{money.address}book.xlsx").content))
    *_, payment = book["Book"].iter_rows()
    assert [cell.value for cell in payment[5:10]] == [1.99, -1.99, 1.99, 0, "=1+1"]
    assert not any(cell.data_type == "f" for page in book for row in page for cell in row)
    assert ("2026-27", "Swan", 0, 2.51) in book["Balances"].values


def test_balances_and_prices_carry_on_and_deleting_a_season_keeps_its_payments(money, night):
    money.charge("entry", 1000)
    money.pay("Swan", 1500)
    close_season(night.season, by=HOST)
    money.pay("Plough", 1000)  # at the AGM
    places = {money.team(name): night.division for name in ("Swan", "Plough", "Crown B")}
    start = night.season.starts_on + dt.timedelta(days=1)
    season = start_next_season(night.season, "Next", start, places, by=HOST)
    assert money.owed() == {"Swan": 500, "Plough": 1000, "Crown B": 2000, "Red Lion A": 1000}
    assert money.accounts().brought_forward == 4000

    money.pay("Crown B", 2000)
    assert Accounts(money.book, night.season).cash == 2500
    delete_season(season, by=HOST)
    assert money.owed() == {"Swan": -500, "Crown B": -1000, "Red Lion A": 1000}
    assert money.accounts().cash == 4500


def test_an_earlier_season_that_is_still_open_carries_its_unwritten_fees(money, night):
    money.charge("match", 300)
    start = night.season.starts_on + dt.timedelta(days=1)
    create_season(night.league, "Next", night.season.rulebook, starts_on=start, by=HOST)
    night.result("Swan", "Plough", **SCORE)
    assert money.owed() == {"Swan": 300, "Plough": 300}


def test_fines_are_shown_forty_at_a_time_and_can_all_be_decided_at_once(money, night):
    money.charge("late", 100, days=2)
    money.send_by_phone("Swan", "Crown B", night.league.today())
    for weeks in range(1, 42):
        night.add_match("Swan", "Plough", night.league.today() - dt.timedelta(weeks=weeks))
    treasurer = money.visit("fines/")
    assert "These are the oldest 40 of 41." in treasurer.text
    treasurer.tap("Accept them all")
    assert money.owed() == {"Swan": 4100}


def test_withdrawing_or_deleting_a_team_or_a_cup_loses_no_money(money, night):
    for kind, amount in {"entry": 1000, "cup": 1500, "match": 300, "walkover": 500}.items():
        money.charge(kind, amount)
    late = add_team(night.league, "Late", by=HOST)
    enter_team(night.division, late, by=HOST)
    cup = create_cup(night.season, "teams", Settings("Knockout"), by=HOST)
    set_entrants(cup, [money.team("Swan"), money.team("Plough")], by=HOST)
    night.result("Crown B", "Red Lion A", **SCORE)
    money.pay("Swan", 2500)

    delete_cup(cup, by=HOST)
    delete_team(night.season, late, by=HOST)
    with pytest.raises(Refusal, match="treasurer’s book"):
        delete_team(night.season, money.team("Swan"), by=HOST)
    withdraw_team(night.entrants["Crown B"], Treatment.EXPUNGE, night.league.today(), by=HOST)
    assert money.owed() == {"Swan": -1500, "Plough": 1000, "Crown B": 1300, "Red Lion A": 1300}
    assert money.accounts().cash == 2500

    night.league.is_demo = True
    delete_demo(night.league, by=HOST)
    assert not Line.objects.exists()


def test_the_league_file_carries_the_book_and_erasure_reaches_it(money, night, transactional_db):
    charge = money.charge("signing", 300)
    money.pay("Red Lion A", 500, note="From Ann Ash")
    operations.change_charge(charge, 900, by=HOST)
    operations.set_up_book(money.league, "GBP", "Give it to Ann Ash", by=HOST)
    links.invite_treasurer(money.league, "Ann Ash", by=HOST)
    erase_player(night.players["Ann Ash"], by=HOST)
    assert rows_holding("Ann Ash") == []

    file = io.BytesIO()
    download_league(money.league, file, by=HOST)
    file.seek(0)
    money.league = load_league(file, "Copy", by=HOST)
    money.book = money.league.book
    assert money.owed() == {"Red Lion A": 700, "Crown B": 1200, "Plough": 300}
    assert not money.league.all_roles().treasurers().exists()


def test_a_league_with_no_book_sees_one_link_that_starts_it(night, desk):
    cards = signed_in(night.home_captain).get(reverse("my-cards"))
    assert (cards.status_code, "/statement/" in cards.text) == (200, False)
    secretary = Visitor(f"/office/{night.league.slug}/", desk)
    assert secretary.response.text.count("/money/") == 1
    secretary.tap("Money")
    secretary.tap("Start the book", currency="EUR")
    secretary.tap("Entering the league")
    secretary.tap("Save", amount="12")
    assert "Entering the league €12.00" in secretary.text
