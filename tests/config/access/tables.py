from tests.config.access import ANYONE, only

RULES = {
    **only(ANYONE, "home league season results fixtures tonight team team-points league-team"),
    **only(ANYONE, "division league-division what-we-need home-and-away results-grid positions"),
    **only(ANYONE, "averages player find trophies print-trophies"),
    **only(ANYONE, "match game replay move-log more season-rules season-game-rules"),
}


def values(name, night):
    return {
        "number": night.line(1).number,
        "leg": 1,
        "game": "block",
        "division": night.division.slug,
        "player_id": night.players["Ann Ash"].pk,
    }
