from league.access.actors import HOST
from league.nights.door import draw
from league.nights.permissions import board_code, link_secret
from tests.config.access import ANYONE, SECRETARY, only
from tests.nights.evenings import start_night

RULES = {
    **only(ANYONE, "night night-tv join-night night-link night-board board-score pub-night"),
    **only(SECRETARY, "office-nights new-night"),
    # And whoever holds the night's own link: see tests/nights.
    **only(SECRETARY, "night-door run-night night-settings night-codes night-score"),
}


def values(name, league):
    night = start_night(league, ["Ann Ash", "Eve Elm"])
    draw(night, by=HOST)
    return {
        "night_id": night.pk,
        "kind": "singles",
        "secret": link_secret(night),
        "code": board_code(night, 1),
        "tie_id": night.cup.competition.matches.get().pk,
        "number": 1,
    }
