"""Published leagues' rules, built from an empty card through the forms, and a night under each."""

import pytest

from league.cards.operations import open_card, record_game_entries, record_walkover, send_card
from league.clubs.models import League
from league.fixtures.operations import add_match
from league.play.log import Submission
from league.seasons.models import Entrant
from league.tables.results import read_season
from league.tables.standings import standings
from scoring import Feat, GameResult, event_to_data
from tests.visitor import founder

pytestmark = pytest.mark.django_db
HOME, AWAY = GameResult(0), GameResult(1)


class NewLeague:
    def __init__(self, first_section, **walkover):
        self.secretary = founder()
        self.secretary.tap("Next", preset="own")
        self.change("Name and walkover", name=first_section, **walkover)
        self.section = first_section

    def change(self, link, **typed):
        self.secretary.tap(link)
        self._done(typed)

    def _done(self, typed):
        self.secretary.tap("Done", **typed)
        assert self.secretary.path.endswith("/rules/"), self.secretary.errors

    def add_section(self, name):
        self.change("Add a section", name=name)
        self.section = name

    def add_games(self, count, game, **typed):
        self.secretary.tap(f"Add games to {self.section}")
        self.secretary.tap(game)
        self._done({"count": count, **typed})

    def open(self):
        self.secretary.tap("Save and carry on")
        self.secretary.tap("Check the list", teams="Anchor\nBell\nCrown")
        self.secretary.tap("Yes, add them")
        self.season = League.objects.get().seasons.get()
        self.by = self.season.league.roles.get().account
        self.runs = self.season.rulebook.format.games

    def match(self, home="Anchor", away="Bell"):
        sides = (Entrant.objects.get(team__name=name) for name in (home, away))
        return add_match(*sides, self.season.league.today(), by=self.by)

    def play(self, *games, **sides):
        """Each game is one event, or a list of them."""
        match = self.match(**sides)
        for line, events in zip(open_card(match, by=self.by).games.all(), games, strict=True):
            payloads = map(event_to_data, events if isinstance(events, list) else [events])
            record_game_entries(line, *Submission.chain(list(payloads), None), by=self.by)
        send_card(match, by=self.by)

    def rows(self, name=None):
        results = read_season(self.season)
        return standings(results, results.divisions[0], self.season.rulebook.table(name)).rows

    def table(self, name=None):
        """Games won and points, in order, for the teams that have played."""
        played = (row for row in self.rows(name) if row.record.played)
        return [(row.entrant.name, row.record.games_for, row.record.points) for row in played]


def test_darts_and_block_pairs_split_by_legs_as_at_hdddcl():
    league = NewLeague("Darts")
    league.add_games(5, "501", legs=3)
    league.add_games(2, "1001", players=2)
    league.add_section("Doms")
    league.add_games(3, "Block, first to 5 hands", players=2, legs=3)
    split = {"tie_break_0": "legs", "tie_break_1": "head-to-head", "tie_break_2": ""}
    league.change("Doms table", everywhere="on", **split)
    league.open()
    darts = [GameResult(0, (2, 0))] * 4 + [GameResult(1, (1, 2)), AWAY, AWAY]
    league.play(*darts, GameResult(0, (2, 1)), GameResult(0, (2, 1)), GameResult(1, (0, 2)))
    darts = [GameResult(0, (2, 1))] * 5 + [AWAY, AWAY]
    doms = [GameResult(0, (2, 0)), GameResult(0, (2, 0)), GameResult(1, (1, 2))]
    league.play(*darts, *doms, home="Crown")
    # Legs: at darts Crown have 10 to Anchor's 9, and at doms 5 to their 4.
    assert league.table("darts") == [("Crown", 5, 2), ("Anchor", 4, 2), ("Bell", 5, 0)]
    assert league.table("doms") == [("Crown", 2, 2), ("Anchor", 2, 2), ("Bell", 2, 0)]
    assert [row.position for row in league.rows("doms")] == [1, 2, 3]
    assert league.runs[2].rules.summary == "Block, first to 5 hands"


def test_a_table_each_for_darts_and_doms_as_at_radcliffe():
    league = NewLeague("Darts")
    league.add_games(7, "501")
    league.add_section("Doms")
    league.add_games(5, "Fives and threes to 61")
    league.change("Add an overall table")
    league.open()
    league.play(*[HOME] * 8, *[AWAY] * 4)
    assert league.table("darts") == [("Anchor", 7, 2), ("Bell", 0, 0)]
    assert league.table("doms") == [("Bell", 4, 2), ("Anchor", 1, 0)]
    assert league.table() == [("Anchor", 8, 2), ("Bell", 4, 2)]


def test_a_point_a_game_and_two_for_the_match_as_at_leek():
    league = NewLeague("Doms", walkover_for=5, walkover_against=4)
    house = {"rule_chip_point": "no", "rule_peg_back": 8}
    league.add_games(9, "Fives and threes to 61", rule_deal=9, **house)
    league.add_games(3, "Fives and threes to 61", players=2, rule_target=121, rule_deal=6, **house)
    league.change("9 × Singles", count=6)
    league.change("Doms table", per_game=1)
    assert "Winning 6–3 earns 8 points, and the losers get 3." in league.secretary.text
    league.open()
    league.play(*[HOME] * 6, *[AWAY] * 3)
    assert league.table() == [("Anchor", 6, 8), ("Bell", 3, 3)]
    record_walkover(league.match("Crown", "Anchor"), "away", by=league.by)
    assert ("Crown", 5, 7) in league.table()
    assert [run.rules.options for run in league.runs] == [
        {"chip-point": "no", "deal": "9", "peg-back": "8"},
        {"chip-point": "no", "deal": "6", "peg-back": "8", "target": "121"},
    ]


def test_a_point_for_a_close_loss_as_at_solihull():
    league = NewLeague("Doms")
    league.add_games(6, "Fives and threes to 121", most_each=1)
    league.add_games(3, "Fives and threes to 121", players=2, most_each=1)
    league.change("Doms table", win=3, close_loss=1)
    assert "Winning 6–3 earns 3 points, and the losers get 0." in league.secretary.text
    assert "Winning 5–4 earns 3 points, and the losers get 1." in league.secretary.text
    league.open()
    league.play(*[HOME] * 5, *[AWAY] * 4)
    assert league.table() == [("Anchor", 5, 3), ("Bell", 4, 1)]
    assert [(run.most_each, run.rules.target) for run in league.runs] == [(1, 121), (1, 121)]


def test_eight_pairs_games_as_at_northallerton():
    league = NewLeague("Doms")
    league.add_games(4, "Block to 100", players=2)
    league.add_games(4, "Fives and threes to 121", players=2)
    league.change("Name and walkover", walkover_for=6, walkover_against=0)
    assert "Drawing 4–4 earns 1 point each." in league.secretary.text
    league.open()
    league.play(*[HOME] * 4, *[AWAY] * 4)
    record_walkover(league.match("Crown", "Bell"), "away", by=league.by)
    assert league.table() == [("Crown", 6, 2), ("Anchor", 4, 1), ("Bell", 4, 1)]


def test_a_point_a_leg_as_at_hartington():
    league = NewLeague("Darts")
    league.add_games(6, "501", rule_double_in="yes")
    league.add_games(3, "701", players=2, rule_double_in="yes")
    league.secretary.tap("3 × Pairs")
    league.secretary.tap("Play these earlier")
    league.change("Darts table", win=0, draw="", per_leg=1)
    assert "Winning 6–3 earns 6 points, and the losers get 3." in league.secretary.text
    league.open()
    league.play(*[HOME] * 7, *[AWAY] * 2)
    assert league.table() == [("Anchor", 7, 7), ("Bell", 2, 2)]
    assert [run.rules.summary for run in league.runs] == ["701, double in", "501, double in"]


def test_a_bonus_for_big_visits_and_finishes_as_at_bognor():
    league = NewLeague("Darts")
    for count, players in ((5, 1), (1, 2), (1, 3)):
        league.add_games(count, "501", players=players, legs=3)
    bonus = {"per_feat": 1, "high_visit": 171, "high_finish": 101}
    league.change("Darts table", win=0, draw=0, per_game=1, **bonus)
    assert "add 1 for each visit of 171 or more and finish of 101 or more" in league.secretary.text
    league.open()
    first = [Feat(1, "visit", 171), Feat(0, "visit", 170), Feat(0, "finish", 100), HOME]
    league.play(first, *[HOME] * 3, [Feat(1, "finish", 101), AWAY], AWAY, AWAY)
    assert league.table() == [("Bell", 3, 5), ("Anchor", 4, 4)]


def test_a_beer_leg_with_its_own_table_as_at_poole():
    league = NewLeague("Darts")
    league.add_games(6, "501")
    league.add_games(3, "501", players=2)
    league.add_section("Beer leg")
    league.add_games(1, "1001", players=0)
    league.change("Beer leg table", win=1)
    league.open()
    league.play(*[HOME] * 5, *[AWAY] * 5)
    assert league.table("darts") == [("Anchor", 5, 2), ("Bell", 4, 0)]
    assert league.table("beer-leg") == [("Bell", 1, 1), ("Anchor", 0, 0)]


def test_games_worth_one_two_and_three_as_at_wimborne():
    league = NewLeague("Darts")
    league.add_games(6, "501")
    league.add_games(3, "501", players=2, worth=2)
    league.add_games(1, "1001", players=0, worth=3)
    league.open()
    league.play(*[HOME] * 6, *[AWAY] * 4)
    assert league.table() == [("Bell", 9, 2), ("Anchor", 6, 0)]
