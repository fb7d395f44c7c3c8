from league.access.actors import HOST
from league.cups.operations import Settings, create_cup
from league.money import operations
from tests.config.access import SECRETARY, SIGNED_IN, TREASURERS, only

RULES = {
    **only(TREASURERS, "money money-settings money-charges money-new-charge money-charge"),
    **only(TREASURERS, "money-fines money-statement money-lines money-line money-door"),
    **only(TREASURERS, "money-meetings money-register money-prizes money-balance-sheet"),
    **only(TREASURERS, "money-download"),
    **only(SECRETARY, "money-treasurers"),
    **only(SIGNED_IN, "my-statement"),  # a captain's own, and anyone else is sent home
}


def values(name, night):
    league = night.league
    operations.set_up_book(league, "GBP", by=HOST)
    return {
        "kind": "match",
        "payer": "team-crown-b",
        "charge_id": operations.add_charge(league, "entry", 1000, by=HOST).pk,
        "key": operations.record(league, "income", 100, method="cash", by=HOST).pk,
        "meeting_id": operations.add_meeting(league, "AGM", league.today(), by=HOST).pk,
        "cup_id": create_cup(night.season, "teams", Settings("Knockout"), by=HOST).pk,
    }
