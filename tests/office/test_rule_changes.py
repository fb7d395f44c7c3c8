"""Rules changed under a season that has results."""

import io
from dataclasses import replace

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.access.actors import HOST
from league.cards.models import Card
from league.cards.operations import open_card, record_walkover, send_card
from league.cards.rule_changes import RuleChange
from league.common.errors import Refusal
from league.office.rules import effects_of
from league.seasons import rulebook_edits
from league.seasons.formats import Section
from league.seasons.operations import adjust_points
from league.seasons.points import PointsScheme
from league.seasons.presets import PRESETS, darts_and_doms
from tests.builders import change_rulebook

SEVEN_AND_FIVE = PRESETS["seven-and-five"].rulebook


def change(night, edit, *arguments):
    change_rulebook(night.season, edit(night.season.rulebook, *arguments), by=HOST)


def test_a_new_walkover_score_reaches_the_walkovers_already_given(night):
    night.winners(0)
    record_walkover(night.add_match("Swan", "Plough"), "home", by=HOST)
    assert night.table("darts")["Plough"] == (1, 1, 0, 0, 5, 0, 2)
    change(night, rulebook_edits.with_section, Section("darts", "Arrows", 3, 2))
    assert night.table("darts")["Plough"] == (1, 1, 0, 0, 3, 2, 2)
    assert night.table("darts")["Swan"] == (1, 0, 0, 1, 2, 3, 0)


def test_a_whitewash_and_a_typed_score_keep_the_games_of_their_night(night):
    walkover = night.add_match("Swan", "Plough")
    record_walkover(walkover, "home", by=HOST)
    typed = night.result("Crown B", "Red Lion A", darts=(3, 2), doms=(2, 2))
    change_rulebook(night.season, SEVEN_AND_FIVE, by=HOST)
    assert night.table("darts")["Plough"] == (1, 1, 0, 0, 5, 0, 2)
    assert [open_card(match, by=HOST).games.count() for match in (walkover, typed)] == [9, 9]
    call_command("check_totals", stdout=io.StringIO())


def test_seeing_the_effect_writes_nothing_and_costs_the_same_queries_for_more_cards(night):
    rulebook = rulebook_edits.with_section(night.season.rulebook, Section("darts", "Darts", 3, 2))
    counts = []
    for walkovers in (1, 5):
        for _ in range(walkovers):
            record_walkover(night.add_match("Swan", "Plough"), "home", by=HOST)
        with CaptureQueriesContext(connection) as queries:
            effects = effects_of(night.season, rulebook)
        assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
        counts.append(len(queries))
    assert (effects.tables, counts[0]) == ([], counts[1])


def test_the_effect_shown_is_the_effect_saved(night):
    record_walkover(night.add_match("Swan", "Plough"), "home", by=HOST)
    rulebook = rulebook_edits.with_section(night.season.rulebook, Section("darts", "Darts", 3, 2))
    by_games = replace(rulebook.table("darts"), scheme=PointsScheme(win=0, draw=0, per_game=1))
    rulebook = rulebook_edits.with_table(rulebook, by_games)
    darts = effects_of(night.season, rulebook).tables[0]
    shown = {now.entrant.name: now.record.points for _, now in darts.rows}
    assert shown == {"Plough": 3, "Swan": 2, "Crown B": 0, "Red Lion A": 0}
    change_rulebook(night.season, rulebook, by=HOST)
    assert {team: row[-1] for team, row in night.table("darts").items()} == shown


def test_a_walkover_given_while_a_change_is_prepared_takes_the_new_score(night):
    rulebook = rulebook_edits.with_section(night.season.rulebook, Section("darts", "Darts", 3, 2))
    prepared = RuleChange(night.season, rulebook)
    record_walkover(night.add_match("Swan", "Plough"), "home", by=HOST)
    prepared.save(by=HOST)
    assert night.table("darts")["Plough"] == (1, 1, 0, 0, 3, 2, 2)


def test_a_result_sent_while_a_change_is_prepared_can_still_refuse_it(night):
    prepared = RuleChange(
        night.season, rulebook_edits.without_section(night.season.rulebook, "darts")
    )
    night.winners(0)
    with pytest.raises(Refusal, match="Darts on it"):
        prepared.save(by=HOST)


def test_adding_a_section_flags_the_sent_cards_and_removing_it_clears_them(night):
    match = night.result("Swan", "Plough", darts=(3, 2), doms=(2, 2))
    change(night, rulebook_edits.with_section, Section("", "Crib"))
    assert Card.objects.get(match=match).flagged
    change(night, rulebook_edits.without_section, "crib")
    assert not Card.objects.get(match=match).flagged


def test_new_games_leave_every_result_as_it_was_played(night):
    night.winners(0, 0, 0, 1, 1, 0, 1, 1, 1)
    send_card(night.match, by=night.home_captain)
    night.result("Swan", "Plough", darts=(3, 2), doms=(4, 0))
    coming = night.add_match("Crown B", "Swan")
    open_card(coming, by=HOST)
    before = night.table()
    shorter = replace(SEVEN_AND_FIVE.format.games[1], count=3)
    for rulebook in (SEVEN_AND_FIVE, rulebook_edits.with_run(SEVEN_AND_FIVE, 1, shorter)):
        change_rulebook(night.season, rulebook, by=HOST)
        assert night.table() == before
    assert night.card.games.count() == 9
    assert (night.card.status, night.card.flagged) == ("provisional", False)
    assert open_card(coming, by=HOST).games.count() == 10


def test_a_card_in_play_is_finished_with_the_games_it_began_with(night):
    night.winners(0)
    change_rulebook(night.season, SEVEN_AND_FIVE, by=HOST)
    night.winners(*[0] * 9)
    send_card(night.match, by=night.home_captain)
    assert night.table()["Red Lion A"] == (1, 1, 0, 0, 9, 0, 4)


def test_a_typed_score_must_fit_the_first_games_that_a_season_is_given(night):
    change_rulebook(night.season, darts_and_doms(), by=HOST)
    night.result("Swan", "Plough", darts=(6, 3), doms=(2, 1))
    with pytest.raises(Refusal, match="6–3 adds up to 9, but only 7"):
        change_rulebook(night.season, SEVEN_AND_FIVE, by=HOST)


def test_a_section_that_has_been_played_cannot_be_removed(night):
    night.winners(0)
    with pytest.raises(Refusal, match=r"Red Lion A v Crown B does not fit.*Darts on it"):
        change(night, rulebook_edits.without_section, "darts")


def test_a_table_cannot_start_counting_a_section_that_its_results_lack(night):
    night.result("Swan", "Plough", darts=(3, 2), doms=(2, 2))
    change(night, rulebook_edits.with_section, Section("", "Crib"))
    assert night.table("darts")["Swan"][-1] == 2
    both = replace(night.season.rulebook.tables[0], sections=("darts", "crib"))
    with pytest.raises(Refusal, match="lacks a score that the Darts table would need"):
        change(night, rulebook_edits.with_table, both)


def test_a_table_with_a_deduction_cannot_be_removed(night):
    adjust_points(night.entrants["Swan"], -2, "Late card", table="doms", by=HOST)
    with pytest.raises(Refusal, match="Doms table has points added or deducted"):
        change(night, rulebook_edits.without_table, "doms")


def test_a_closed_season_keeps_its_rules(night):
    night.season.closed_on = night.league.today()
    night.season.save()
    with pytest.raises(Refusal, match="is closed"):
        change_rulebook(night.season, SEVEN_AND_FIVE, by=HOST)
