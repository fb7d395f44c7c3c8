from league.access.actors import HOST
from league.seasons.operations import adjust_points
from tests.config.access import SECRETARY, only

RULES = {
    **only(SECRETARY, "email-reminder approve-from-desk week-of-cards walkovers play-offs"),
    **only(SECRETARY, "adjustments remove-adjustment withdrawals reinstate"),
    **only(SECRETARY, "every-card notices edit-notice pin-notice trophy-list edit-trophy"),
}


def values(name, night):
    swan = night.entrants["Swan"]
    return {
        "team": "crown-b",
        "entrant_id": swan.pk,
        "registration_id": night.season.registrations.first().pk,
        "adjustment_id": adjust_points(swan, -2, "Late card", by=HOST).pk,
        "notice_id": night.league.notices.create(text="AGM", posted_on=night.league.today()).pk,
    }
