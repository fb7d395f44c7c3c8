"""Walkovers, no-shows, and conceded and void games."""

from dataclasses import replace

from league.cards.operations import record_walkover, send_card, take_back_walkover
from league.seasons.presets import PRESETS
from scoring import GameResult
from tests.builders import Night, post_entry, signed_in, words
from tests.cards.helpers import home_win


def test_void_games_leave_a_score_short_of_the_card(night):
    captain = signed_in(night.home_captain)
    night.winners(0, 0, 1, 0, 0, 1, 1, 1, 0)
    post_entry(captain, night.line(4), "unplayed", result="to-1")
    post_entry(captain, night.line(5), "unplayed", result="to-None")
    send_card(night.match, by=night.home_captain)
    assert night.table("darts")["Red Lion A"] == (1, 0, 1, 0, 2, 2, 1)
    page = words(captain.get(night.card.get_absolute_url()))
    assert "Won: conceded" in page
    assert "Void" in page


def test_a_walkover_takes_the_leagues_set_score_and_can_be_taken_back(db):
    rulebook = PRESETS["darts-and-doms"].rulebook
    darts, doms = rulebook.format.sections
    sections = (replace(darts, walkover_for=3, walkover_against=2), doms)
    night = Night(replace(rulebook, format=replace(rulebook.format, sections=sections)))
    night.enter(1, GameResult(1))
    page = signed_in(night.home_captain).post(
        f"{night.card.get_absolute_url()}walkover/", {"absent": "away"}, follow=True
    )
    assert "Walkover: Crown B did not turn up" in words(page)
    assert night.card.status == "provisional"
    assert night.table("darts")["Red Lion A"] == (1, 1, 0, 0, 3, 2, 2)
    assert night.table("doms")["Crown B"] == (1, 0, 0, 1, 0, 4, 0)

    take_back_walkover(night.match, by=night.home_captain)
    assert (night.card.sent_at, night.line(1).game.winner) == (None, 1)
    assert night.table()["Red Lion A"][0] == 0


def test_a_forfeit_taken_back_leaves_the_captains_card_counting(night):
    home_win(night)
    record_walkover(night.match, "home", by=night.secretary)
    assert night.table("darts")["Crown B"][1] == 1
    take_back_walkover(night.match, by=night.secretary)
    assert night.table("darts")["Red Lion A"] == (1, 1, 0, 0, 5, 0, 2)
