import pytest

from league.office.models import RulesDraft
from league.office.rules import draft_of
from league.seasons.models import Season
from league.seasons.presets import PRESETS
from tests.builders import Night, signed_in
from tests.office.new_league import NewLeague
from tests.visitor import Page, Visitor

RULES = "/office/test-league/rules/"


def editor(night):
    return Visitor(RULES, signed_in(night.secretary))


def saved_rules():
    return Season.objects.get().rulebook


@pytest.mark.parametrize("preset", ["darts-and-doms", "fives-point-a-game", "darts-with-beer-leg"])
def test_opening_each_part_and_pressing_done_changes_nothing(db, preset):
    rulebook = PRESETS[preset].rulebook
    secretary = editor(Night(rulebook))
    links = [each for each in Page(secretary.response.text).controls if "Change" in each["text"]]
    assert len(links) == len([*rulebook.format.sections, *rulebook.format.games, *rulebook.tables])
    for link in links:
        secretary.open(link["href"])
        secretary.tap("Done")
        assert secretary.path == RULES
        assert not RulesDraft.objects.exists(), link["href"]


def test_new_points_are_previewed_and_count_only_once_saved(night):
    night.result("Swan", "Plough", darts=(3, 2), doms=(2, 2))
    night.result("Swan", "Crown B", darts=(3, 2), doms=(2, 2))
    night.result("Red Lion A", "Plough", darts=(5, 0), doms=(2, 2))
    night.result("Red Lion A", "Swan", darts=(2, 3), doms=(2, 2))
    night.result("Red Lion A", "Crown B", darts=(5, 0), doms=(2, 2))
    before = night.table("darts")
    secretary = editor(night)
    secretary.tap("Darts table")
    secretary.tap("Done", win=0, per_game=1)
    secretary.tap("Check and save")
    assert "1 ▲ Red Lion A 2nd on 4 12 2 ▼ Swan 1st on 6 9" in secretary.text
    assert "Division 1 Doms" not in secretary.text
    assert saved_rules() == night.season.rulebook
    assert night.table("darts") == before

    secretary.tap("Save the rules")
    assert "The new rules are saved" in secretary.text
    night.season = Season.objects.get()
    assert night.table("darts")["Red Lion A"][-1] == 12


def test_rules_that_would_lose_a_result_are_explained_and_can_be_discarded(night):
    night.result("Swan", "Plough", darts=(3, 2), doms=(2, 2))
    secretary = editor(night)
    secretary.tap("walkover of Doms")
    secretary.tap("Remove it")
    assert "Doms" not in secretary.text
    secretary.tap("Check and save")
    assert "Swan v Plough does not fit the new rules" in secretary.text
    assert "Save the rules" not in secretary.text
    secretary.tap("Format and points")
    secretary.tap("Discard")
    assert draft_of(night.season) == saved_rules() == PRESETS["darts-and-doms"].rulebook


def test_a_page_drawn_from_an_older_draft_changes_nothing(night):
    first, second = editor(night), editor(night)
    for secretary in (first, second):
        secretary.tap("4 × Singles")
    for secretary in (first, second):
        secretary.tap("Remove these games")
    assert "The rules changed while this page was open" in second.text
    assert len(draft_of(night.season).format.games) == 4

    second.tap("Darts table")
    second.tap("Done", win=3)
    first.tap("Save the rules")
    assert saved_rules() == PRESETS["darts-and-doms"].rulebook
    first.open(f"{RULES}games/4/")
    assert first.path == RULES


@pytest.mark.parametrize(
    ("link", "typed", "field", "reason"),
    [
        ("walkover of Darts", {"name": "doms"}, "name", "already a section"),
        ("walkover of Darts", {"walkover_for": 4, "walkover_against": 2}, "walkover_for", "only 5"),
        ("walkover of Darts", {"walkover_for": 2, "walkover_against": 2}, "walkover_for", "a win"),
        ("walkover of Darts", {"walkover_against": 2}, "walkover_for", "both halves"),
        ("2 × Singles", {"rule_deal": 15}, "rule-deal", "too small to deal 15"),
        ("2 × Singles", {"players": 3}, "players", "valid choice"),
        ("2 × Singles", {"count": 60}, "__all__", "60 games at most"),
        ("Doms table", {"name": "Darts"}, "name", "already a table"),
        ("Doms table", {"counts": []}, "counts", "Tick at least one"),
        ("Doms table", {"win": "2.5"}, "win", "whole number"),
    ],
)
def test_a_bad_answer_is_explained_beside_its_box(night, link, typed, field, reason):
    secretary = editor(night)
    secretary.tap(link)
    secretary.tap("Done", **typed)
    assert secretary.response.status_code == 422
    assert reason in secretary.errors[field]
    assert reason in secretary.text
    assert not RulesDraft.objects.exists()


def test_a_walkover_that_no_longer_fits_the_card_becomes_every_game(db):
    secretary = editor(Night(PRESETS["fives-point-a-game"].rulebook))
    assert "A walkover is 5–4" in secretary.text
    secretary.tap("3 × Pairs")
    secretary.tap("Remove these games")
    assert "A walkover is 6–0" in secretary.text


def test_a_run_can_change_its_game_and_keep_the_rest(night):
    secretary = editor(night)
    secretary.tap("4 × Singles")
    secretary.tap("Other game")
    secretary.tap("301, double in")
    secretary.tap("Done")
    secretary.tap("Save the rules")
    run = saved_rules().format.games[0]
    assert (run.count, run.legs, run.rules.summary) == (4, 3, "301, double in")


def test_removing_tables_leaves_no_empty_overall_one(night):
    secretary = editor(night)
    secretary.tap("Darts table")
    secretary.tap("Remove this table")
    assert "No table counts these games" in secretary.text
    secretary.tap("Doms table")
    secretary.tap("Remove this table")
    assert "leave the season with no table" in secretary.text
    assert [table.adds for table in draft_of(night.season).tables] == [(), ("doms",)]


def test_a_house_rule_is_said_once_for_singles_and_pairs(db):
    league = NewLeague(preset="fives-point-a-game")
    league.go("rules/")
    league.change("6 × Singles", rule_out_on_down="no", rule_target=91, rule_deal=7)
    league.secretary.tap("Save and carry on")
    league.find()
    house = {"chip-point": "no", "peg-back": "8", "out-on-down": "no"}
    assert [run.rules.options for run in league.runs] == [
        house | {"target": "91", "deal": "7"},
        house | {"target": "121", "deal": "6"},
    ]


def test_games_that_are_added_have_the_cards_house_rules_unless_told_otherwise(db):
    league = NewLeague("Darts")
    league.add_games(1, "301, double in", rule_bust="no")
    league.add_games(1, "501", players=2)
    league.add_games(1, "701", players=3, rule_bust="yes", everywhere="")
    league.open()
    summaries = [run.rules.summary for run in league.runs]
    assert summaries == ["301, double in, no bust", "501, no bust", "701"]
