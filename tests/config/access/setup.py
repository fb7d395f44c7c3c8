from tests.config.access import ANYONE, SECRETARY, only

RULES = {
    **only(ANYONE, "recover"),
    **only(SECRETARY, "set-up choose-format paste-teams recovery-code"),
    **only(SECRETARY, "edit-rules check-rules add-section edit-section add-games edit-games"),
    **only(SECRETARY, "add-table edit-table handicaps"),
    **only(SECRETARY, "league-settings league-details season-limits"),
}


def values(name, night):
    return {"index": 0, "competition": night.division.slug}
