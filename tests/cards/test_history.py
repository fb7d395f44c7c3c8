"""A card's history, and clearing the card, moving it, and putting it back."""

import re

import pytest
from django.core.exceptions import PermissionDenied

from league.access.actors import HOST
from league.cards import totals
from league.cards.history import clear_card, history_of, move_card, put_back
from league.cards.lineups import Place, name_players
from league.cards.operations import open_card
from league.common.errors import Refusal
from league.play.log import UNDO, correction
from scoring import Feat, GameResult, HandResult, Peg, event_to_data
from tests.builders import signed_in, usual_night, words
from tests.cards.helpers import home_win
from tests.remembering import remembered


@pytest.fixture
@remembered
def begun(db):
    night = usual_night()
    open_card(night.match, by=HOST)
    name_players(night.match, 0, {Place(1, 0): night.players["Ann Ash"]}, by=night.home_captain)
    name_players(night.match, 1, {Place(1, 0): night.players["Eve Elm"]}, by=night.home_captain)
    night.enter(1, GameResult(0, (2, 1)), Feat(0, "visit", 180, 0))
    night.enter(6, HandResult(1, None, (5, 12)))
    night.enter(7, Peg(1, 1, 4))
    return night


def contents(match):
    lines = open_card(match, by=HOST).games.select_related("game")
    return {
        line.number: (
            [[seat.label for seat in line.seated if seat.side == side] for side in (0, 1)],
            line.game.legs_won,
            [leg.scores for leg in line.game.legs.all()],
        )
        for line in lines
        if line.game.depth or line.seated
    }


BEGUN = {
    1: ([["Ann Ash"], ["Eve Elm"]], [2, 1], []),
    6: ([[], []], [0, 0], [[12, 0]]),
    7: ([[], []], [0, 0], [[0, 4]]),
}


def test_a_cleared_card_comes_back_in_a_tap(begun):
    captain, card = signed_in(begun.home_captain), begun.card.get_absolute_url()
    page = captain.post(f"{card}wrong-match/", {"to": ""}, follow=True)
    assert "The card was cleared. Undo" in words(page)
    assert (contents(begun.match), begun.card.started) == ({}, False)
    captain.post(f"{card}history/", {"before": page.context["emptied"].began_at.isoformat()})
    assert contents(begun.match) == BEGUN
    assert [change.words for change in history_of(begun.card)[:2]] == [
        "The card was put back as it had been.",
        "The card was cleared.",
    ]


def test_a_team_keeps_its_results_when_the_card_moves_to_the_return_match(begun):
    away_leg = begun.add_match("Crown B", "Red Lion A")
    move_card(begun.match, away_leg, by=begun.home_captain)
    assert contents(begun.match) == {}
    assert contents(away_leg) == {
        1: ([["Eve Elm"], ["Ann Ash"]], [1, 2], []),
        6: ([[], []], [0, 0], [[0, 12]]),
        7: ([[], []], [0, 0], [[4, 0]]),
    }
    assert away_leg.card.games.first().game.feats[0]["side"] == 1


@pytest.mark.parametrize("undone_from", ["source", "target"])
def test_undoing_a_move_mends_both_cards(begun, undone_from):
    other = begun.add_match("Red Lion A", "Plough")
    move_card(begun.match, other, by=begun.home_captain)
    assert contents(other)[1][0] == [["Ann Ash"], []]
    match = begun.match if undone_from == "source" else other
    put_back(match, history_of(open_card(match, by=HOST))[0].at, by=begun.home_captain)
    assert (contents(begun.match), contents(other)) == (BEGUN, {})


def test_a_card_moves_only_to_an_empty_card_of_ones_own(begun):
    with pytest.raises(PermissionDenied):
        move_card(begun.match, begun.add_match("Crown B", "Swan"), by=begun.home_captain)
    played = begun.result("Red Lion A", "Swan", darts=(3, 2), doms=(2, 2))
    with pytest.raises(Refusal, match="results of its own"):
        move_card(begun.match, played, by=begun.home_captain)
    assert contents(begun.match) == BEGUN


def test_every_line_of_the_history_can_be_gone_back_to(begun):
    sizes = []
    for change in history_of(begun.card):
        put_back(begun.match, change.at, by=begun.away_captain)
        sizes.append(len(contents(begun.match)))
    assert sizes == [2, 1, 1, 1, 1, 0]


def test_the_history_keeps_what_was_undone_or_changed(night):
    first = night.enter(7, Peg(1, 0, 4))
    night.enter(7, Peg(1, 1, 8), UNDO, correction(first, event_to_data(Peg(1, 0, 6))))
    changes = signed_in(night.secretary).get(f"/cards/{night.match.pk}/history/").context["changes"]
    starts = ["Changed to: Red Lion A pegged 6", "Undo", "Crown B pegged 8", "Red Lion A pegged 4"]
    for change, start in zip(changes, starts, strict=True):
        assert change.words.startswith(f"Game 7: {start}")


def test_only_its_sender_clears_a_sent_card_and_it_leaves_the_table(night):
    home_win(night)
    with pytest.raises(Refusal, match="dispute it"):
        clear_card(night.match, by=night.away_captain)
    clear_card(night.match, by=night.home_captain)
    assert night.table()["Red Lion A"][0] == 0
    assert night.card.sent_at is None
    assert totals.in_words(totals.totals_of(night.card)) == "Darts 0–0, Doms 0–0"


@pytest.mark.parametrize("before", ["0001-01-01T00:00+05:00", "9999-12-31T23:59-05:00", "soon"])
def test_a_time_that_is_not_in_the_history_changes_nothing(begun, before):
    page = f"{begun.card.get_absolute_url()}history/"
    assert signed_in(begun.home_captain).post(page, {"before": before}).status_code == 422
    assert contents(begun.match) == BEGUN


@pytest.mark.parametrize("moving", [False, True], ids=["cleared", "moved"])
def test_a_card_emptied_twice_by_a_slow_signal_comes_back_with_one_undo(begun, moving):
    to = begun.add_match("Red Lion A", "Plough").pk if moving else ""
    captain, card = signed_in(begun.home_captain), begun.card.get_absolute_url()
    for _ in range(2):
        assert captain.post(f"{card}wrong-match/", {"to": to}).status_code == 302
    undo = re.search(r'name="before" value="(.*?)"', captain.get(card).text)[1]
    captain.post(f"{card}history/", {"before": undo})
    assert contents(begun.match) == BEGUN
