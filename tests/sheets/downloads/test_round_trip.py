import datetime as dt

import pytest
from django.urls import reverse
from hypothesis import given

from league.access.actors import HOST
from league.cards.operations import send_card
from league.clubs.models import Player
from league.office.models import Treatment
from league.office.withdrawals import withdraw_team
from league.seasons.formats import Games, MatchFormat, Section
from league.seasons.models import CarriedForward, Entrant
from league.seasons.presets import PRESETS
from league.seasons.rulebook import Rulebook, Table
from league.tables.operations import record_play_off
from scoring import Feat, Rules
from tests.builders import Night
from tests.sheets.downloads.seasons import (
    QUICK,
    empty_season,
    every_table,
    played_season,
    seasons,
    undone,
)


@pytest.fixture
def again(client, command, tmp_path):
    """The tables of a new league with the same rules, once it has imported one download."""

    def tables(season, route, *sheet, at_home=False):
        download = client.get(reverse(route, args=[season.league.slug, season.slug, *sheet]))
        path = tmp_path / ("results.csv" if sheet else "season.xlsx")
        path.write_bytes(download.content)
        new = empty_season("New League", season.rulebook)
        command("import_results", path, "--league", "New League", "--season", new.name)
        if at_home:  # where nothing must count twice
            before, league = every_table(season), season.league.name
            command("import_results", path, "--league", league, "--season", season.name)
            assert every_table(season) == before
        return every_table(new)

    return tables


@QUICK
@given(seasons)
def test_exported_results_import_to_the_same_tables(again, drawn):
    with undone():
        season = played_season(*drawn)
        for entrant in season.divisions()[0].entrants.filter(home_matches=None, away_matches=None):
            entrant.delete()  # a list of results cannot name a team that has not played
        assert again(season, "download-csv", "results") == every_table(season)


@QUICK
@given(seasons)
def test_the_workbook_imports_to_the_same_tables_with_their_deductions(again, drawn):
    with undone():
        season = played_season(*drawn)
        docked = season.divisions()[0].entrants.earliest("pk")
        docked.adjustments.create(table=season.rulebook.tables[0].key, points=-2, reason="late")
        assert again(season, "download-workbook") == every_table(season)


def test_the_workbook_has_totals_carried_forward_and_play_offs(again, night, secretary):
    secretary.imports(
        "Darts\nTeam,P,W,L,Pts\nSwan,3,3,0,6\nPlough,3,0,3,0", "--up-to", "2026-10-06"
    )
    night.result("Swan", "Plough", dt.date(2026, 10, 6), darts=(4, 1), doms=(2, 2))
    night.result("Plough", "Swan", dt.date(2026, 10, 13), darts=(4, 1), doms=(2, 2))
    places = {night.entrants["Swan"].pk: 1, night.entrants["Plough"].pk: 2}
    record_play_off(night.season, night.season.rulebook.table("doms"), places, by=HOST)
    tables = again(night.season, "download-workbook", at_home=True)
    assert tables == every_table(night.season)
    assert [row["points"] for row in tables["Division 1", "darts"]] == [6, 2, 0, 0]
    assert [row["position"] for row in tables["Division 1", "doms"]] == [1, 2, 3, 3]


def test_the_workbook_has_bonus_points(again):
    night = Night(PRESETS["darts-with-bonuses"].rulebook)
    night.winners(0, 0, 0, 0, 1, 1, 1)
    night.enter(1, Feat(0, "visit", 180))
    send_card(night.match, by=night.home_captain)
    [table] = again(night.season, "download-workbook", at_home=True).values()
    assert [row["points"] for row in table] == [5, 3, 0, 0]


@pytest.mark.parametrize("treatment", Treatment)
def test_the_workbook_gives_the_same_tables_after_a_withdrawal(again, night, treatment):
    night.result("Swan", "Crown B", dt.date(2026, 10, 6), darts=(4, 1), doms=(3, 1))
    night.result("Swan", "Plough", dt.date(2026, 10, 13), darts=(2, 3), doms=(2, 2))
    withdraw_team(night.entrants["Crown B"], treatment, dt.date(2026, 10, 7), by=HOST)
    assert again(night.season, "download-workbook", at_home=True) == every_table(night.season)
    left = Entrant.objects.filter(team__league__name="New League").exclude(withdrawn_on=None)
    expected = [] if treatment == Treatment.EXPUNGE else [("Crown B", dt.date(2026, 10, 7))]
    assert list(left.values_list("team__name", "withdrawn_on")) == expected


def test_a_table_before_any_match_is_not_carried_forward(again, night):
    night.entrants["Swan"].adjustments.create(table="darts", points=-2)
    assert again(night.season, "download-workbook") == every_table(night.season)
    assert not CarriedForward.objects.exists()


def test_the_workbook_has_singles_and_pairs_divisions(again, secretary):
    night = Night(PRESETS["singles-darts"].rulebook)
    sides = "team,division,played by\nAnn Ash,Open,singles\nEve Elm,Open,singles\nZoe,Open,singles"
    secretary.imports(f"{sides}\nAnn Ash,Ladies,singles\nAnn Ash & Zoe,Doubles,pairs")
    secretary.imports("division,home,away,score\nOpen,Ann Ash,Zoe,3-1\nLadies,Ann Ash,Zoe,2-3")
    secretary.imports("team,points,reason,division\nAnn Ash,-1,late,Ladies")
    tables = again(night.season, "download-workbook", at_home=True)
    assert tables == every_table(night.season)
    points = [(row["team"], row["points"]) for row in tables["Ladies", "darts"]]
    assert points == [("Zoe", 2), ("Ann Ash", -1)]
    assert Entrant.objects.filter(player__league__name="New League").count() == 6


def test_the_workbook_keeps_two_players_of_one_name_apart(again, secretary):
    night = Night(PRESETS["singles-darts"].rulebook)
    secretary.imports("team,player\nSwan,John Smith\nPlough,John Smith")
    swan, plough = "John Smith (Swan)", "John Smith (Plough)"
    sides = [f"{one},Open,singles" for one in (swan, plough, "Zoe")]
    sides += [f"{one},Doubles,pairs" for one in (f"{swan} & Zoe", f"{plough} & Yves")]
    secretary.imports("\n".join(["team,division,played by", *sides]))
    secretary.imports(f"home,away,score\n{swan},{plough},3-1")
    assert again(night.season, "download-workbook", at_home=True) == every_table(night.season)
    people = Player.objects.filter(league__name="New League").values_list("name", flat=True)
    assert sorted(people) == ["John Smith", "John Smith", "Yves", "Zoe"]


@pytest.mark.parametrize(
    ("name", "rules", "heading"),
    [
        ("Shove ha'penny", Rules.of("other", {"name": "Shove ha'penny"}), "home_shove-hapenny"),
        ("Crib", Rules.of("other", {"name": "Crib"}), "home_crib"),
        ("Darts", Rules.of("darts"), "home_match"),  # as the first release had it
    ],
)
def test_another_game_has_its_own_columns_even_if_it_is_first(again, client, name, rules, heading):
    sections = Section("match", name), Section("doms", "Doms")
    card = MatchFormat(sections, (Games("match", 3, rules), Games("doms", 3, Rules.of("block"))))
    night = Night(Rulebook(card, tuple(Table(one.key, one.name, (one.key,)) for one in sections)))
    night.result("Swan", "Plough", dt.date(2026, 10, 6), match=(2, 1), doms=(0, 3))
    results = client.get(reverse("download-csv", args=["test-league", "2026-27", "results"]))
    assert f",meeting,{heading}," in results.text
    assert again(night.season, "download-workbook") == every_table(night.season)
