"""Namesakes, cup ties, cards begun under other rules, and seasons of very many cards."""

import uuid
from dataclasses import replace

import pytest

from league.access.actors import HOST
from league.cards.bulk import Result, record_results
from league.cards.forms import MatchScoreForm
from league.cards.history import move_card
from league.cards.lineups import Place, draw_order, lots, name_players, seated
from league.cards.models import Absent
from league.cards.operations import record_walkover
from league.cards.queries import card_lists
from league.common.errors import Refusal
from league.fixtures.models import Match
from league.seasons.models import Competition, Season
from league.seasons.presets import PRESETS
from scoring.match import StatedScore
from tests.builders import Night, change_rulebook, signed_in, words


@pytest.fixture
def smiths(night):
    """Two John Smiths play for Red Lion A, and one for Crown B."""
    players = [night.players[name] for name in ("Ann Ash", "Bob Beech", "Eve Elm")]
    night.league.players.filter(pk__in=[each.pk for each in players]).update(name="John Smith")
    card = night.card
    name_players(card.match, 0, {Place(1, 0): players[0], Place(2, 0): players[1]}, by=HOST)
    name_players(card.match, 1, {Place(1, 0): players[2]}, by=HOST)
    return night


@pytest.mark.parametrize(
    ("page", "labels"),
    [
        ("", ["Red Lion A, 1", "Red Lion A, 2", "Crown B"]),
        ("games/1/", ["Red Lion A", "Crown B"]),
        ("players/home/", ["Red Lion A, 1", "Red Lion A, 2"]),
    ],
)
def test_players_of_one_name_are_told_apart(smiths, page, labels):
    smiths.winners(0)  # so the line-ups are not secret
    shown = words(signed_in(smiths.home_captain).get(smiths.card.get_absolute_url() + page))
    assert [label for label in labels if f"John Smith ({label})" in shown] == labels


@pytest.mark.parametrize("labelled", [False, True])
def test_drawing_the_order_keeps_both_namesakes(smiths, labelled):
    Season.objects.update(random_order=True)
    first, second = (f"John Smith (Red Lion A, {n})" if labelled else "John Smith" for n in (1, 2))
    draw_order(smiths.match, 0, [first, second, *[""] * 9], by=HOST)
    drawn = lots(smiths.match, 0)
    assert seated(smiths.card, 0) == {
        Place(drawn[1], 0): smiths.players["Ann Ash"],
        Place(drawn[2], 0): smiths.players["Bob Beech"],
    }


def test_saving_a_score_again_keeps_legs_that_the_form_does_not_ask_for(night):
    said = {"darts": StatedScore((3, 2), (7, 5)), "doms": StatedScore((3, 1), (3, 1))}
    typed = {"id": uuid.uuid4(), "darts_home": 3, "darts_away": 2, "doms_home": 2, "doms_away": 2}
    form = MatchScoreForm(night.match, said, typed)
    assert form.is_valid(), form.errors
    assert "darts_legs_home" not in form.fields
    assert form.scores() == {"darts": said["darts"], "doms": StatedScore((2, 2))}


def test_my_cards_names_a_ties_cup_and_round(night):
    Competition.objects.update(kind=Competition.Kind.CUP, name="Brewery Cup")
    Match.objects.update(round_name="Semi-final")
    assert "Brewery Cup, Semi-final" in words(signed_in(night.home_captain).get("/cards/"))


@pytest.mark.parametrize(("typed", "stored"), [((1, 2), [(0, 1, [1, 2])]), ((3, 1), [])])
def test_a_best_of_three_tie_is_typed_and_shown_in_legs(db, typed, stored):
    rulebook = PRESETS["darts-and-doms"].rulebook
    darts = replace(rulebook.format, sections=rulebook.format.sections[:1], games=())
    one_game = replace(darts, games=(replace(rulebook.format.games[0], count=1),))
    night = Night(replace(rulebook, format=one_game, tables=(rulebook.table("darts"),)))
    captain, card = signed_in(night.home_captain), night.card.get_absolute_url()
    score = {"id": uuid.uuid4(), "darts_home": typed[0], "darts_away": typed[1]}
    answer = captain.post(f"{card}score/", score)
    captain.post(f"{card}send/")
    assert list(night.card.scores.values_list("home", "away", "legs")) == stored
    if stored:
        assert "Darts 1–2" in words(captain.get(card))
        assert "Sent 1–2" in words(captain.get("/cards/"))
    else:
        assert "cannot end 3–1" in words(answer)


class TestACardBegunUnderOtherRules:
    """It has four darts singles and a pairs. The league has since gone to six singles."""

    @pytest.fixture
    def old(self, night):
        night.winners(0)
        rulebook = night.season.rulebook
        singles, *others = rulebook.format.games
        format = replace(rulebook.format, games=(replace(singles, count=6), *others))
        change_rulebook(night.season, replace(rulebook, format=format), by=HOST)
        return night

    def test_its_walkover_is_of_its_own_games(self, old):
        record_walkover(old.match, Absent.AWAY, by=old.home_captain)
        assert old.card.scores.get(section="darts").home == 5

    def test_its_order_is_drawn_among_its_own_games(self, old):
        drawn = lots(old.card.match, 0)
        assert ({drawn[game] for game in (1, 2, 3, 4)}, drawn[5], len(drawn)) == (
            {1, 2, 3, 4},
            5,
            9,
        )

    def test_it_does_not_move_onto_the_new_games(self, old):
        with pytest.raises(Refusal, match="different games"):
            move_card(old.match, old.add_match("Red Lion A", "Swan"), by=old.home_captain)


def test_more_than_a_thousand_cards_can_be_listed(night):
    home, away = night.match.sides
    matches = Match.objects.bulk_create(
        Match(competition=night.division, home=home, away=away, meeting=n) for n in range(2, 1102)
    )
    result = Result(night.season.rulebook, dict.fromkeys(("darts", "doms"), StatedScore((2, 2))))
    record_results(night.season, [(match, result) for match in matches], by=HOST)
    assert len(card_lists(night.league).sent) == 1100
