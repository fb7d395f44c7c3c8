"""Forms of a night or of the book that two phones can send at once, and how each race must end.

Each function sets the stage, and gives the two forms and a check. The check is told which of them
were saved, in that order.
"""

import uuid
from random import Random

from league.access.actors import HOST
from league.cards.operations import record_walkover
from league.cups.models import Ticket
from league.money import operations as book
from league.money.models import Line
from league.money.prizes import prize_changes, prize_lists
from league.money.queries import fines_to_decide
from league.nights.door import draw
from league.nights.permissions import board_code
from tests.builders import SQUADS
from tests.nights.evenings import evening, on_boards, start_night

RIVALS = {}
RACED_ROUTES = set()


def races(*routes):
    def register(stage):
        RIVALS[stage.__name__] = stage
        RACED_ROUTES.update(routes)
        return stage

    return register


# Nights


def _night(scene, drawn=True):
    night = start_night(scene, SQUADS["Red Lion A"], boards=1, legs=1)
    if drawn:
        draw(night, rng=Random(1), by=HOST)
    return night, on_boards(night)[0]


def _tap(scene, night, tap, route="run-night"):
    return scene.form(scene.secretary, route, night_id=night.pk, id=uuid.uuid4(), tap=tap)


def _away_win(scene, night, tie, route="board-score"):
    """From a scoring screen. A board's phone is signed in as nobody who can run the night."""
    who = scene.home_captain if route == "board-score" else scene.secretary
    place = {"night_id": night.pk, "code": board_code(night, 1), "tie_id": tie.pk, "number": 1}
    return scene.form(who, route, **place, id=uuid.uuid4(), pad="leg", leg=1, winner=1)


def _only_one_stands(night, tie):
    def check(home_saved, away_saved):
        assert home_saved != away_saved
        assert [each.result.winner for each in evening(night).results] == [
            tie.match.sides[away_saved]
        ]
        assert on_boards(night)[0].pk != tie.pk

    return check


@races("run-night")
def two_winners_of_one_tie(scene):
    night, tie = _night(scene)
    taps = (_tap(scene, night, f"won:{tie.pk}:1:{side}") for side in (0, 1))
    return *taps, _only_one_stands(night, tie)


@races("run-night")
def the_organiser_and_a_boards_phone(scene):
    night, tie = _night(scene)
    tap = _tap(scene, night, f"won:{tie.pk}:1:0")
    return tap, _away_win(scene, night, tie), _only_one_stands(night, tie)


@races("night-score")
def the_same_leg_from_two_screens(scene):
    night, tie = _night(scene)

    def check(*saved):
        assert any(saved)
        assert tie.line.game.entries.count() == 1
        assert [each.result.winner for each in evening(night).results] == [tie.match.away]

    return _away_win(scene, night, tie, "night-score"), _away_win(scene, night, tie), check


@races("night-codes")
def new_codes_and_a_boards_phone(scene):
    night, tie = _night(scene)

    def check(renewed, scored):
        assert renewed
        assert len(evening(night).results) == scored

    renew = scene.form(scene.secretary, "night-codes", night_id=night.pk, renew="codes")
    return renew, _away_win(scene, night, tie), check


@races("night-settings")
def deleting_a_night_and_its_first_result(scene):
    night, tie = _night(scene)

    def check(deleted, scored):
        assert deleted != scored
        assert scene.season.competitions.filter(one_night=True).count() == scored

    delete = scene.form(scene.secretary, "night-settings", night_id=night.pk, delete="yes")
    return delete, _tap(scene, night, f"won:{tie.pk}:1:0"), check


def _drawn_once(night, sides):
    def check(*saved):
        assert all(saved)
        assert len(evening(night).entrants) == Ticket.objects.count() == sides
        assert len(evening(night).ties) == 2  # for 4 or 5: round 1, or it and two byes

    return check


@races("night-door")
def two_draws(scene):
    night, _ = _night(scene, drawn=False)
    return *(_tap(scene, night, "draw", "night-door") for _ in range(2)), _drawn_once(night, 4)


@races("night-door")
def the_draw_and_the_last_arrival(scene):
    night, _ = _night(scene, drawn=False)
    taps = ("draw", f"in:{scene.players['Eve Elm'].pk}")
    return *(_tap(scene, night, tap, "night-door") for tap in taps), _drawn_once(night, 5)


def _twice(scene, route, rows, **fields):
    """From two pages, so that they are not taken for a double tap. It must add one row."""
    before = rows.count()

    def check(*saved):
        assert any(saved)
        assert rows.count() == before + 1

    return *(scene.form(scene.secretary, route, **fields) for _ in range(2)), check


@races("new-night")
def two_nights_of_one_name(scene):
    fields = {"name": "Open", "format": "501", "boards": 2, "fresh_draw": 0, "plate_rounds": 0}
    rows = scene.season.competitions
    return _twice(scene, "new-night", rows, kind="singles", date=scene.league.today(), **fields)


# The book


def _lines(scene):
    book.set_up_book(scene.league, "GBP", by=HOST)
    return scene.league.lines


def _cash(**fields):
    return {"token": uuid.uuid4(), "amount": "5", "method": Line.Method.CASH, **fields}


@races("money-statement")
def a_payment_twice(scene):
    return _twice(scene, "money-statement", _lines(scene), **_cash(payer="team-red-lion-a"))


@races("money-lines")
def an_expense_twice(scene):
    fields = _cash(kind=Line.Kind.SPENDING, title="Chalk")
    return _twice(scene, "money-lines", _lines(scene), **fields)


@races("money-door")
def a_nights_takings_twice(scene):
    night, _ = _night(scene, drawn=False)
    return _twice(scene, "money-door", _lines(scene), **_cash(cup_id=night.pk, players=4))


@races("money-line")
def a_reversal_twice(scene):
    lines, team = _lines(scene), scene.match.home.team
    paid = book.record(scene.league, Line.Kind.PAYMENT, 500, payer=team, method="cash", by=HOST)
    return _twice(scene, "money-line", lines, key=paid.key, reason="Wrong team")


@races("money-new-charge")
def a_charge_twice(scene):
    _lines(scene)
    return _twice(scene, "money-new-charge", scene.season.charges, kind="entry", amount="10")


@races("money-fines")
def a_fine_accepted_twice(scene):
    lines = _lines(scene)
    book.add_charge(scene.league, "walkover", 500, by=HOST)
    record_walkover(scene.match, "away", by=HOST)
    [cause] = fines_to_decide(scene.league).proposed
    return _twice(scene, "money-fines", lines, fine=cause, accept="yes")


@races("money-prizes")
def a_prize_credited_twice(scene):
    lines, table = _lines(scene), scene.season.rulebook.main_table.key
    record_walkover(scene.match, "away", by=HOST)
    book.set_prizes(scene.season, {(scene.match.competition, table): [3000]}, by=HOST)
    version = book.prizes_version(prize_changes(scene.season, prize_lists(scene.season)))
    return _twice(scene, "money-prizes", lines, credit=version)
