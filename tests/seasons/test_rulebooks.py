"""Real leagues' formats and points fit, and a night under each scores as its rules say."""

import json

import pytest

from league.cards.operations import send_card
from league.common.errors import Refusal
from league.seasons.formats import Games, MatchFormat, Section
from league.seasons.points import PointsScheme
from league.seasons.presets import PRESETS
from league.seasons.rulebook import Rulebook, Table
from scoring import Feat, GameResult, Rules
from tests.builders import Night


def play(preset, winners):
    night = Night(PRESETS[preset].rulebook)
    night.winners(*map(int, winners))
    return night


def points(night, table=None):
    send_card(night.match, by=night.home_captain)
    rows = night.table(table)
    return rows["Red Lion A"][-1], rows["Crown B"][-1]


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_rulebook_survives_storage(preset):
    stored = json.loads(json.dumps(preset.rulebook.to_data()))
    assert Rulebook.from_data(stored) == preset.rulebook


@pytest.mark.parametrize(
    ("preset", "winners", "table", "expected"),
    [
        ("seven-and-five", "0000000" + "01111", "darts", (2, 0)),
        ("seven-and-five", "0000000" + "01111", "doms", (0, 2)),
        ("darts-and-block-pairs", "0000111" + "001", "overall", (4, 0)),
        ("fives-point-a-game", "000000111", None, (8, 3)),
        ("fives-close-loss", "000001111", None, (3, 1)),
        ("fives-close-loss", "000000111", None, (3, 0)),
        ("doms-pairs", "00001111", None, (1, 1)),
        ("darts-point-a-leg", "000000011", None, (7, 2)),
        ("darts-with-beer-leg", "000001111" + "1", "darts", (2, 0)),
        ("darts-with-beer-leg", "000001111" + "1", "beer-leg", (0, 1)),
        ("darts-weighted", "000000" + "111" + "1", None, (0, 2)),  # 6 to 9
    ],
)
def test_a_night_earns_what_the_league_gives(db, preset, winners, table, expected):
    assert points(play(preset, winners), table) == expected


def test_big_visits_and_finishes_earn_a_bonus_from_their_marks(db):
    night = play("darts-with-bonuses", "0000111")
    night.enter(1, Feat(1, "visit", 171), Feat(1, "visit", 170), Feat(1, "finish", 101))
    night.enter(2, Feat(0, "finish", 100), Feat(0, "visit", 180))
    assert points(night) == (4 + 1, 3 + 2)


def test_points_for_legs_need_the_legs(db):
    games = Games("match", 2, Rules.of("darts"), legs=3)
    table = Table("darts", "Darts", ("match",), PointsScheme(win=0, draw=0, per_leg=1))
    night = Night(Rulebook(MatchFormat((Section("match", "Darts"),), (games,)), (table,)))
    night.enter(1, GameResult(0, (2, 1)))
    night.enter(2, GameResult(0))
    with pytest.raises(Refusal, match="are missing for game 2"):
        points(night)
    night.enter(2, GameResult(0, (2, 0)))
    assert points(night) == (4, 1)


ONE_SECTION = MatchFormat((Section("a", "A"),))


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: Games("a", 0, Rules.of("block")), "count must be"),
        (lambda: Games("a", 1, Rules.of("block"), players=3), "singles or pairs"),
        (lambda: MatchFormat((), ()), "at least one section"),
        (
            lambda: MatchFormat(ONE_SECTION.sections, (Games("b", 1, Rules.of("block")),)),
            "no section",
        ),
        (lambda: PointsScheme(draw=0.5), "whole number"),
        (lambda: Table("t", "T"), "count games or add tables"),
        (lambda: Table("t", "T", ("a",), tie_breaks=("luck",)), "not a tie-break"),
        (lambda: Rulebook(ONE_SECTION, (Table("t", "T", ("b",)),)), "cannot count b"),
        (lambda: Rulebook(ONE_SECTION, (Table("t", "T", adds=("t",)),)), "cannot count t"),
    ],
)
def test_rules_that_make_no_sense_are_refused(make, reason):
    with pytest.raises(Refusal, match=reason):
        make()
