"""Which games a handicap is for, and entries that were scored before it changed."""

import uuid

import pytest

from league.access.actors import HOST
from league.cards.handicaps import set_handicap
from league.cards.lineups import Place, name_players
from league.seasons.forms import HandicapForm
from league.seasons.models import Handicap
from scoring import Peg
from tests.builders import signed_in

FIVES = 7


def give(night, game, points, legs=0, **holder):
    match = night.match
    holder = holder or {"team": match.home.team}
    start = Handicap(competition=match.competition, game=game, points=points, legs=legs, **holder)
    set_handicap(start, match.rulebook.format, by=HOST)


def deliver(night, number, pad, **fields):
    """Sends an entry from a phone's outbox, and gives the problem with it."""
    line = night.line(number)
    entry = {"pad": pad, "id": uuid.uuid4(), "follows": line.game.head or "", "leg": 1} | fields
    phone = signed_in(night.home_captain)
    answer = phone.post(line.get_absolute_url(), entry, headers={"From-Outbox": "true"})
    return answer.json()["problem"]


def pegs(night):
    return night.line(FIVES).game.legs.get().scores


def test_a_start_can_differ_with_a_games_length_and_points_are_never_chalks(night):
    form = HandicapForm(night.match.competition, night.match.rulebook.format, None)
    darts = ["Darts", "Darts (501)", "Darts (701)"]
    assert form.games == ["Block", "Block for chalks", *darts, "Fives and threes"]
    for game, points in (("Darts (701)", 100), ("Darts", 50), ("Block", 20)):
        give(night, game, points)
    starts = [night.line(number).game.terms.start.points for number in (1, 5, 6, 9)]
    assert starts == [(50, 0), (100, 0), (20, 0), ()]


@pytest.mark.parametrize(("seen", "expected"), [("", [8, 2]), ("10,0/", [18, 2])])
def test_waiting_entries_count_from_the_start_that_their_phone_showed(night, seen, expected):
    give(night, "Fives and threes", 53)  # from which an eight would win
    for peg in ("0:8", "1:2"):
        assert not deliver(night, FIVES, "peg", peg=peg, handicap=seen)
    assert (pegs(night), night.line(FIVES).game.finished) == (expected, False)


def test_a_waiting_entry_does_not_count_from_a_players_start_that_its_phone_could_not_know(night):
    ann = night.players["Ann Ash"]
    give(night, "Fives and threes", 53, player=ann)
    night.line(FIVES)
    name_players(night.match, 0, {Place(FIVES, 0): ann}, by=night.home_captain)
    assert not deliver(night, FIVES, "peg", peg="0:8")
    assert pegs(night) == [8, 0]


def test_a_winner_alone_leaves_the_new_start_and_its_legs_bring_back_the_old(night):
    give(night, "Darts", 0, legs=1)
    assert not deliver(night, 1, "result", result="1")
    assert night.line(1).game.terms.start.legs == (1, 0)
    assert not deliver(night, 1, "result", result="0-2")
    assert night.line(1).game.legs_won == [0, 2]


@pytest.mark.parametrize("seen", ["", "lots", "99,0/", "1/"])
def test_a_waiting_entry_is_refused_if_its_game_has_play_from_another_start(night, seen):
    give(night, "Fives and threes", 10)
    if not seen:
        night.enter(FIVES, Peg(1, 1, 2))
    problem = deliver(night, FIVES, "peg", peg="0:8", handicap=seen)
    assert "another handicap for game 7. Start for Red Lion A: 10 pegs." in problem
    assert night.line(FIVES).game.entries.count() == (not seen)
