"""Fees and fines where a forfeit, a competition night, a new season or a merge is involved."""

import pytest

from league.access.actors import HOST
from league.cards import signatures
from league.cards.forfeits import forfeit
from league.cards.limits import change_limits
from league.cards.operations import record_result
from league.nights.door import draw
from league.office.duplicates import merge_players
from league.office.players import transfer_player
from tests.money.books import STATED
from tests.nights.evenings import on_boards, start_night, tap
from tests.office.helpers import roll_over, seat


def test_a_forfeited_match_keeps_its_fee_and_its_ineligible_player_and_is_no_walkover(money, night):
    for kind, amount in [("match", 300), ("ineligible", 500), ("walkover", 1000)]:
        money.charge(kind, amount)
    change_limits(night.season, limited_game="doms", most_shared=0, by=HOST)
    for game in (1, 6):
        seat(night.match, 0, game, night.players["Ann Ash"])
    record_result(night.match, STATED, by=HOST)
    forfeit(night.match, 0, [], "Ann played both", seen=signatures.version(night.card), by=HOST)
    assert money.owed() == {"Red Lion A": 300, "Crown B": 300}
    assert money.proposed() == [("Red Lion A", "Ineligible player", 500)]


def test_a_no_show_at_a_competition_night_fines_nobody(money, night):
    money.charge("walkover", 1000)
    evening = start_night(night, ["Ann Ash", "Eve Elm"])
    draw(evening, by=HOST)
    tap(evening, "absent", on_boards(evening)[0].pk, 0)
    assert money.proposed() == []


def test_a_move_before_the_season_starts_is_one_signing_and_no_transfer(money, night):
    season = roll_over(night)
    money.charge("signing", 100)
    money.charge("transfer", 500)
    before = money.owed()
    ann, today = night.players["Ann Ash"], night.league.today()
    transfer_player(season, ann, money.team("Swan"), today, by=HOST)
    assert money.owed() == before | {"Red Lion A": 300, "Swan": before.get("Swan", 0) + 100}


@pytest.mark.parametrize(("kept", "duplicate"), [("Ann Ash", "Ivy Ings"), ("Ivy Ings", "Ann Ash")])
def test_merging_two_teams_entries_for_one_player_is_no_transfer(money, night, kept, duplicate):
    money.charge("signing", 100)
    money.charge("transfer", 500)
    merge_players(night.season, night.players[kept], night.players[duplicate], by=HOST)
    assert money.owed() == {"Red Lion A": 400, "Crown B": 400, "Plough": 100}
