from league.access.actors import HOST
from league.cards.operations import record_result
from league.cups.draws import make_draw
from league.cups.entries import set_entrants
from league.cups.formats import formats_for
from league.cups.operations import Settings, create_cup
from scoring.match import StatedScore
from tests.builders import signed_in, words


def test_a_captain_can_open_a_singles_tie_that_the_secretary_typed_in(night):
    _, card = formats_for(night.season, "singles")[0]
    cup = create_cup(night.season, "singles", Settings("Singles", card, 1), by=HOST)
    set_entrants(cup, [night.players["Ann Ash"], night.players["Eve Elm"]], by=HOST)
    make_draw(cup, list(cup.competition.entrants.values_list("pk", flat=True)), by=HOST)
    match = cup.competition.matches.get()
    record_result(match, {"match": StatedScore((1, 0))}, by=night.secretary)

    page = signed_in(night.home_captain).get(f"/cards/{match.pk}/")

    assert page.status_code == 200
    assert "Dispute it" in words(page)
