"""Real leagues' charges, set up through the forms. The teams and what they do are made up."""

import datetime as dt

from league.access.actors import HOST
from league.cards.lineups import Place, name_players
from league.cards.models import Absent, Card
from league.cards.operations import record_walkover, send_card
from league.cups.entries import set_entrants
from league.cups.operations import Settings, create_cup
from league.office.players import transfer_player
from league.seasons.models import Season
from tests.money.books import SCORE

DAY = dt.timedelta(days=1)


def set_up(money, charges):
    treasurer = money.visit("charges/")
    for name, boxes in charges.items():
        treasurer.open(f"{money.address}charges/")
        [link] = [
            kind.value
            for kinds in treasurer.response.context["offers"].values()
            for kind in kinds
            if kind.label == name
        ]
        treasurer.open(f"{money.address}charges/new/{link}/")
        treasurer.tap("Save", **boxes if isinstance(boxes, dict) else {"amount": boxes})
        assert "Saved." in treasurer.text
    return treasurer


def test_fees_are_charged_and_three_kinds_of_fine_proposed_as_at_northwich(money, night):
    treasurer = set_up(
        money,
        {
            "Entering the league": "10",
            "Entering a cup": "15",
            "Match played": "3",
            "Missed meeting": {"amount": "3", "apologies": "2"},
            "Late card": {"amount": "2", "days": "2"},
            "Ineligible player": "10",
        },
    )
    today = night.league.today()
    cup = create_cup(night.season, "teams", Settings("Knockout"), by=HOST)
    set_entrants(cup, [money.team("Swan"), money.team("Plough")], by=HOST)
    money.send_by_phone("Swan", "Plough", today - 5 * DAY)
    Season.objects.update(signing_days_ahead=3)
    night.players["Eve Elm"].registrations.update(signed_on=today)
    name_players(night.card.match, 1, {Place(1, 0): night.players["Eve Elm"]}, by=HOST)
    night.winners(*[0] * 9)
    send_card(night.match, by=night.home_captain)
    for week in (3, 2, 1):
        treasurer.open(f"{money.address}meetings/")
        treasurer.tap("Take the register", date=today - 7 * week * DAY)
        marks = {"Swan": "apologies", "Plough": "present", "Red Lion A": "present"}
        for team, mark in (marks | ({"Crown B": "present"} if week > 1 else {})).items():
            treasurer.client.post(treasurer.path, {"team": money.team(team).pk, "mark": mark})
    treasurer.open(treasurer.path)
    treasurer.tap("Mark the other 1 absent")

    assert money.owed() == {"Swan": 2800, "Plough": 2800, "Red Lion A": 1300, "Crown B": 1300}
    assert money.proposed() == [
        ("Crown B", "Ineligible player", 1000),
        ("Crown B", "Missed meeting", 300),
        ("Swan", "Late card", 200),
        ("Swan", "Missed meeting", 300),  # their third apology
    ]
    treasurer.open(f"{money.address}fines/")
    assert "Eve Elm did not sign on 3 days before the match" in treasurer.text
    treasurer.tap("Accept them all")
    assert money.owed() == {"Swan": 3300, "Plough": 2800, "Red Lion A": 1300, "Crown B": 2600}


def test_late_and_unsigned_cards_are_fined_as_at_eccles(money, night):
    set_up(money, {"Late card": {"amount": "5", "days": "3"}, "Unsigned card": "2"})
    today = night.league.night()
    money.send_by_phone("Swan", "Plough", today - 4 * DAY)
    money.send_by_phone("Plough", "Swan", today - 3 * DAY)  # its last day
    night.winners(*[0] * 9)
    send_card(night.match, by=night.home_captain)
    assert money.proposed() == [("Swan", "Late card", 500)]
    Card.objects.filter(match=night.match).update(answer_by=today - DAY)
    assert money.proposed() == [("Crown B", "Unsigned card", 200), ("Swan", "Late card", 500)]
    assert money.owed() == {}


def test_a_book_begun_in_mid_season_charges_past_matches_but_fines_no_past_card(money, night):
    tonight = night.league.night()
    money.send_by_phone("Swan", "Plough", tonight - 14 * DAY)
    night.add_match("Swan", "Crown B", tonight - 7 * DAY)
    treasurer = set_up(money, {"Match played": "3", "Late card": "5", "Unsigned card": "2"})
    assert money.owed() == {"Swan": 300, "Plough": 300}
    assert money.proposed() == []
    starts = dict(night.season.charges.values_list("kind", "since"))
    assert starts == {"match": None, "late": tonight, "unsigned": tonight}

    treasurer.tap("Late card")
    treasurer.tap("Save", since="")
    assert money.proposed() == [("Swan", "Late card", 500)] * 2


def test_each_signing_is_charged_and_a_cancellation_fined_as_at_shgddcl(money, night):
    set_up(money, {"Entering the league": "50", "Player signed": "3", "Cancellation": "20"})
    called_off = night.add_match("Swan", "Plough", night.league.today() + 2 * DAY)
    record_walkover(called_off, Absent.AWAY, by=HOST)
    assert money.owed() == {"Red Lion A": 6200, "Crown B": 6200, "Plough": 5300, "Swan": 5000}
    assert money.proposed() == [("Plough", "Cancellation", 2000)]
    money.charge("walkover", 3000)
    record_walkover(night.match, Absent.BOTH, by=HOST)
    assert money.proposed() == [
        ("Crown B", "Walkover", 3000),
        ("Plough", "Cancellation", 2000),
        ("Red Lion A", "Walkover", 3000),
    ]


def test_a_match_is_charged_only_if_it_was_played_as_at_paddl(money, night):
    set_up(money, {"Entering the league": "10", "Match played": "4.50"})
    night.result("Swan", "Plough", **SCORE)
    night.result("Crown B", "Swan", **SCORE)
    record_walkover(night.match, Absent.HOME, by=HOST)
    assert money.owed() == {"Swan": 1900, "Plough": 1450, "Crown B": 1450, "Red Lion A": 1000}


def test_transfers_are_charged_and_the_balance_sheet_adds_up_as_at_solihull(money, night):
    treasurer = set_up(money, {"Entering the league": "100", "Transfer": "5"})
    today, ann, eve = night.league.today(), night.players["Ann Ash"], night.players["Eve Elm"]
    Season.objects.update(starts_on=today - 30 * DAY)
    night.season.refresh_from_db()
    for player, team, ago in [
        *[(ann, "Swan", 9), (ann, "Red Lion A", 2)],  # there and back is two transfers
        *[(eve, "Plough", 1), (eve, "Crown B", 1)],  # but on one day it is a slip
    ]:
        transfer_player(night.season, player, money.team(team), today - ago * DAY, by=HOST)
    money.pay("Swan", 12000)
    for kind, title, amount, method in [
        ("opening", "", "250", "transfer"),
        ("income", "Raffle", "30.25", "cash"),
        ("spending", "Trophies", "180", "transfer"),
        ("banked", "", "100", "cash"),
    ]:
        treasurer.open(f"{money.address}lines/")
        treasurer.tap("Write it in the book", kind=kind, title=title, amount=amount, method=method)
    treasurer.open(money.address)
    treasurer.tap("Balance sheet")
    assert (
        "Income Entering the league £400.00 Transfer £10.00 Raffle £30.25 Total income £440.25 "
        "Spending Trophies £180.00 Total spending £180.00 "
        "The league’s funds Brought forward £250.00 Income less spending £260.25 "
        "Carried forward £510.25 "
        "Made up of Cash in hand £50.25 At the bank £170.00 Owed to the league £305.00 "
        "Less owed by the league −£15.00 Total £510.25 Treasurer, and date Examined by"
    ) in treasurer.text


def test_level_teams_share_their_prizes_to_the_penny_as_at_troy_town(money, night):
    night.result("Swan", "Plough", **SCORE)
    night.result("Crown B", "Red Lion A", **SCORE)
    treasurer = money.visit("prizes/")
    box = f"prizes-{night.division.pk}-overall"
    treasurer.tap("Save", **{box: "130,100"})
    assert "Put a space between prizes" in treasurer.text
    treasurer.tap("Save", **{box: "£130, 100.01 60 30"})
    treasurer.tap("Credit the prizes")
    assert money.owed() == {"Crown B": -11501, "Swan": -11500, "Plough": -4500, "Red Lion A": -4500}

    night.result("Swan", "Red Lion A", darts=(5, 0), doms=(4, 0))
    treasurer.open(f"{money.address}prizes/")
    treasurer.tap("Credit the prizes")
    assert (money.owed()["Swan"], sum(money.owed().values())) == (-13000, -32001)
    treasurer.tap("Swan")
    treasurer.tap("Paid out in cash")
    assert "Swan" not in money.owed()
    assert money.accounts().cash == -13000
