from league.access.actors import HOST
from league.cups.draws import make_draw
from league.cups.entries import set_entrants
from league.cups.operations import Settings, create_cup
from tests.config.access import ANYONE, SECRETARY, SIGNERS, only

RULES = {
    **only(ANYONE, "cups cup print-fixtures print-table print-card"),
    **only(SECRETARY, "office-cups new-cup office-cup cup-settings cup-entrants"),
    **only(SECRETARY, "cup-dates cup-draw cup-from-a-table"),
    **only(SIGNERS, "cup-tie"),
}


def values(name, night):
    cup = create_cup(night.season, "teams", Settings("The Cup"), by=HOST)
    set_entrants(cup, night.match.teams, by=HOST)
    make_draw(cup, by=HOST)
    tie = cup.competition.matches.get().tie
    return {"cup": cup.slug, "kind": "teams", "round_id": tie.round_id, "match_id": tie.pk}
