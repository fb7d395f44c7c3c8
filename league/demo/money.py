"""Gives the demo league a treasurer's book. Every amount in it is made up."""

import datetime as dt

from league.access.actors import HOST
from league.money import operations
from league.money.models import Attendance, Book, Charge, Line
from league.seasons.models import Season

HOW_TO_PAY = "Cash at a meeting, or a transfer to 00-00-00, account 00000000 (made up)."
PRICES = {
    Charge.Kind.ENTRY: 20_00,
    Charge.Kind.CUP: 5_00,
    Charge.Kind.MATCH: 3_00,
    Charge.Kind.WALKOVER: 10_00,
    Charge.Kind.MEETING: 3_00,
}
PAYMENTS = (40_00, 20_00, 35_00, 0, 25_00)
PRIZES = (80_00, 50_00, 25_00)
OTHER_MONEY = (
    (Line.Kind.OPENING, "", 212_40, Line.Method.TRANSFER),
    (Line.Kind.INCOME, "Raffle", 46_50, Line.Method.CASH),
    (Line.Kind.SPENDING, "Engraving the trophies", 64_00, Line.Method.TRANSFER),
)


def add_demo_book(season: Season) -> None:
    league, cash = season.league, Line.Method.CASH
    operations.set_up_book(league, Book.Currency.GBP, HOW_TO_PAY, by=HOST)
    for kind, title, amount, method in OTHER_MONEY:
        operations.record(league, kind, amount, title=title, method=method, by=HOST)
    teams = list(league.teams.all())
    for number, team in enumerate(teams):
        if paid := PAYMENTS[number % len(PAYMENTS)]:
            operations.record(league, Line.Kind.PAYMENT, paid, payer=team, method=cash, by=HOST)
    # Last, so that the fees stay unwritten and their dates slide with the demo's calendar.
    for charged, price in PRICES.items():
        operations.add_charge(league, charged, price, by=HOST)
    last_week = league.today() - dt.timedelta(weeks=1)
    meeting = operations.add_meeting(league, "Captains’ meeting", last_week, by=HOST)
    marks = dict.fromkeys(teams, Attendance.Mark.PRESENT)
    marks |= {teams[3]: Attendance.Mark.ABSENT, teams[4]: Attendance.Mark.APOLOGIES}
    operations.mark_register(meeting, marks, by=HOST)
    tables = [(each, each.rulebook.main_table.key) for each in season.divisions()]
    operations.set_prizes(season, dict.fromkeys(tables, PRIZES), by=HOST)
