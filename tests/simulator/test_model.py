"""The simulator's own model, against sums worked by hand."""

import datetime as dt
import subprocess
import sys

from tests.simulator import model
from tests.simulator.model import Card, Game, Match, Rules, Score, Season, Section, Table, Team
from tests.variables import PROJECT

NIGHT = dt.date(2026, 10, 6)
POINTS = {"win": 3, "draw": 1, "loss": 0, "close_loss": 1, "per_game": 0, "per_leg": 0}
POINTS |= {"per_feat": 0, "high_visit": 180, "high_finish": 100}


def test_a_table_counts_a_close_loss_but_not_in_a_walkover_and_splits_by_head_to_head():
    swan, bell, crown = teams = [Team(name, name, "one") for name in ("Swan", "Bell", "Crown")]
    table = Table("Doms", ("doms",), points=POINTS, tie_breaks=("head-to-head",))
    rules = Rules({"doms": Section("Doms", (5, 4))}, [(9, Game("doms", "block", {}))], {"t": table})
    season = Season("2026-27", "2026-27", rules)
    cards = {
        (swan, bell): Card(typed={"doms": Score((4, 5), None)}),
        (swan, crown): Card(absent="away"),
        (crown, bell): Card(typed={"doms": Score((5, 4), None)}),
    }
    for id, (sides, card) in enumerate(cards.items()):
        season.matches[id] = Match(id, "one", sides, rules, NIGHT, None, "", card=card)
        season.matches[id].send(model.SECRETARY, NIGHT)

    rows = model.table(season, teams, "t")

    shown = {team: (row["position"], row["for"], row["points"]) for team, row in rows.items()}
    assert shown == {bell: (1, 9, 4), swan: (2, 9, 4), crown: (3, 9, 3)}


def test_the_model_loads_none_of_the_product():
    code = "import sys, tests.simulator.model; print({m.split('.')[0] for m in sys.modules})"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=PROJECT, text=True)
    assert "'tests'" in loaded
    assert not [name for name in ("league", "scoring", "django") if f"'{name}'" in loaded]
