"""A closed season stays exactly as it was."""

import re

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.test import Client

from league.access.actors import HOST
from league.cards.operations import send_card
from league.common.errors import Refusal
from league.fixtures.models import Match
from league.office import divisions, duplicates, pubs, teams
from league.office.players import (
    add_players,
    delete_player,
    release_player,
    rename_player,
    restore_player,
    transfer_player,
)
from league.office.season_end import close_season, delete_season, reopen_season
from league.seasons.operations import (
    add_division,
    adjust_points,
    approve_signing,
    enter_team,
    sign_player,
)
from league.seasons.presets import PRESETS
from tests.builders import expunge, words
from tests.cups.knockouts import TeamCup
from tests.office.helpers import names, roll_over, seat, singles_cup, team


def pages(night):
    """The main part of each public page that can be reached within the season."""
    root = night.season.get_absolute_url()
    found, waiting = {}, [root, f"/honours/{night.league.slug}/"]
    while waiting:
        if (address := waiting.pop()) not in found:
            html = Client().get(address).text.partition("<main")[2].partition("</main>")[0]
            found[address] = re.sub(r"\b(seen|v)=\w+", "", html)
            waiting += re.findall(rf'href="({root}[^"#?.]*/)[#"]', html)
            waiting += [f"{root}{page}/" for page in ("results", "fixtures", "rules")]
    return found


@pytest.mark.whole_system
def test_nothing_done_in_a_later_season_changes_a_closed_seasons_pages(night):
    players = night.players
    seat(night.match, 0, 1, players["Ann Ash"])
    seat(night.match, 0, 4, players["Bob Beech"])  # he loses: a merge does reach a trophy's winner
    seat(night.match, 1, 1, players["Eve Elm"])
    night.winners(0, 0, 0, 1, 1, 0, 0, 0, 1)
    send_card(night.match, by=HOST)
    lion, swan = team(night, "Red Lion A"), team(night, "Swan")
    neutral = night.result("Plough", "Crown B", darts=(3, 2), doms=(2, 2))
    Match.objects.filter(pk=neutral.pk).update(venue=swan.pub)
    night.add_match("Red Lion A", "Swan")
    cup = TeamCup(night)
    cup.play("Red Lion A", "Crown B")
    cup.cup.competition.rounds.update(venue=swan.pub)
    season = roll_over(night)
    before = pages(night)
    assert {"Ann Ash", "The Red Lion", "The Swan"} <= set(
        re.findall("Ann Ash|The Red Lion|The Swan", str(before))
    )

    division = season.divisions().get()
    pubs.change_pub(lion.pub, "The Lion Hotel", "2 New Road", 2, by=HOST)
    pubs.change_pub(swan.pub, "The Cygnet", "", 1, by=HOST)
    teams.change_team(season, lion, teams.TeamDetails("Zebras", swan.pub, division), by=HOST)
    teams.change_team(season, swan, teams.TeamDetails("Swan"), by=HOST)
    divisions.change_division(division, "Premier", 1, 1, by=HOST)
    rename_player(season, players["Ann Ash"], "Ann Oak", by=HOST)
    transfer_player(season, players["Eve Elm"], lion, night.league.today(), by=HOST)
    release_player(players["Fred Fir"].registrations.get(season=season), by=HOST)
    add_players(season, lion, "Jo Judd", by=HOST)
    duplicates.merge_players(season, players["Cath Cedar"], players["Bob Beech"], by=HOST)
    season.rulebook_data = list(PRESETS.values())[-1].rulebook.to_data()
    season.save()
    for deletion in (
        lambda: teams.delete_team(season, swan, by=HOST),
        lambda: delete_player(season, players["Hal Holly"], by=HOST),
        lambda: pubs.delete_pub(night.league.pubs.get(name="The Lion Hotel"), by=HOST),
    ):
        with pytest.raises(Refusal, match="cannot be deleted"):
            deletion()
    assert names(night, "Zebras", season) == [
        "Ann Oak",
        "Cath Cedar",
        "Des Damson",
        "Eve Elm",
        "Jo Judd",
    ]
    assert night.league.pubs.count() == 4
    assert [address for address, html in pages(night).items() if html != before[address]] == []

    reopen_season(night.season, by=HOST)
    close_season(night.season, by=HOST)
    assert pages(night) == before


def test_an_unplayed_singles_tie_keeps_its_pub_when_the_players_team_later_moves(night):
    home, away = singles_cup(night.season, night.players["Ann Ash"], night.players["Eve Elm"])
    tie = home.competition.matches.create(home=home, away=away)
    season, lion = roll_over(night), team(night, "Red Lion A")
    details = teams.TeamDetails(lion.name, team(night, "Swan").pub, season.divisions().get())
    teams.change_team(season, lion, details, by=HOST)
    assert Match.objects.get(pk=tie.pk).pub.name == "The Red Lion"
    delete_season(season, by=HOST)
    reopen_season(night.season, by=HOST)
    assert Match.objects.get(pk=tie.pk).pub.name == "The Swan"


def test_a_misspelt_name_is_corrected_in_a_closed_season_only_on_request(night, office):
    roll_over(night)
    old_page = f"{night.season.get_absolute_url()}teams/plough/"
    page = office.post("edit-player", night.players["Ivy Ings"].pk, rename="", name="Ivy Inns")
    assert "Ivy Ings" in words(Client().get(old_page))
    office.post(
        "edit-player", page.context["player"].pk, rename="", name="Ivy Inns", in_the_past="on"
    )
    assert "Ivy Inns" in words(Client().get(old_page))


def test_reopening_the_latest_season_brings_its_pubs_up_to_date(night):
    pub = team(night, "Swan").pub
    Match.objects.update(venue=pub)
    close_season(night.season, by=HOST)
    pubs.change_pub(pub, "The Cygnet", "", 1, by=HOST)
    assert Match.objects.get().pub.name == "The Swan"
    reopen_season(night.season, by=HOST)
    assert Match.objects.get().pub == pub


def test_every_change_is_refused_to_outsiders_and_in_a_closed_season(night):
    season, swan, entrant = night.season, team(night, "Swan"), night.entrants["Swan"]
    ann, bob, cath = list(night.players.values())[:3]
    merge = duplicates.merge_players(season, bob, cath, by=HOST)
    registration, details = ann.registrations.get(), teams.TeamDetails("Fox")
    changes = [
        (add_division, season, "Division 2"),
        (enter_team, night.division, swan),
        (expunge, entrant),
        (adjust_points, entrant, 1, ""),
        (sign_player, season, swan, "Jo"),
        (approve_signing, registration),
        (teams.create_team, season, details),
        (teams.change_team, season, swan, details),
        (teams.delete_team, season, swan),
        (divisions.change_division, night.division, "Top", 0, 0),
        (divisions.delete_division, night.division),
        (add_players, season, swan, "Jo"),
        (rename_player, season, ann, "Jo"),
        (transfer_player, season, ann, swan, night.league.today()),
        (release_player, registration),
        (restore_player, registration),
        (delete_player, season, ann),
        (duplicates.merge_players, season, ann, bob),
        (duplicates.undo_merge, season, merge),
        (close_season, season),
        (delete_season, season),
    ]
    for change, *arguments in changes:
        for outsider in (AnonymousUser(), night.home_captain):
            with pytest.raises(PermissionDenied):
                change(*arguments, by=outsider)
    close_season(season, by=HOST)
    for change, *arguments in changes:
        with pytest.raises(Refusal, match="2026-27 is closed"):
            change(*arguments, by=HOST)


@pytest.mark.whole_system
def test_closing_and_reopening_changes_no_page(night):
    seat(night.match, 0, 1, night.players["Ann Ash"])
    night.winners(0, 0, 0, 1, 1, 0, 0, 0, 1)
    send_card(night.match, by=HOST)
    TeamCup(night).play("Red Lion A", "Crown B")
    night.add_match("Red Lion A", "Swan")
    before = pages(night)
    close_season(night.season, by=HOST)
    reopen_season(night.season, by=HOST)
    assert pages(night) == before
