"""The secretary's trophies: who leads them, and who is fixed as having won them."""

from dataclasses import replace

import pytest
from django.test import Client
from django.urls import reverse

from league.access.actors import HOST
from league.cards.handicaps import set_handicap
from league.cards.operations import open_card, record_result, send_card
from league.fixtures.operations import add_match
from league.nights.door import draw
from league.office.duplicates import merge_players, undo_merge
from league.office.players import rename_player
from league.office.season_end import close_season, reopen_season
from league.seasons.formats import Games, MatchFormat, Section
from league.seasons.models import Competition, Handicap, Season
from league.seasons.operations import add_division, sign_player
from league.seasons.rulebook import Rulebook, Table
from league.tables.honours import honours_of
from league.tables.trophies import save_trophy
from league.transfer.erasure import erase_player
from scoring import Feat, GameResult, HandResult, Peg, Rules, Visit
from scoring.match import StatedScore
from tests.builders import Night, signed_in, words
from tests.nights.evenings import play_out, start_night
from tests.office.helpers import roll_over, seat, singles_cup
from tests.visitor import Visitor

CRIB = Rulebook(
    MatchFormat(
        (Section("crib", "Crib"),), (Games("crib", 1, Rules.of("other", {"name": "Crib"}), legs=5),)
    ),
    (Table("crib", "Crib", ("crib",)),),
)


@pytest.fixture
def played(night):
    """At darts singles Ann wins two of three, in 5 legs. Bob and Eve each win their one."""
    who = night.players
    games = [
        ("Ann Ash", "Fred Fir", (2, 0), [Feat(0, "visit", 180), Feat(0, "visit", 139)]),
        ("Ann Ash", "Fred Fir", (2, 1), [Feat(1, "visit", 180), Feat(1, "visit", 140)]),
        ("Ann Ash", "Eve Elm", (1, 2), [Feat(1, "finish", 121), Feat(0, "finish", 120)]),
        ("Bob Beech", "Gail Gorse", (2, 1), [Feat(1, "visit", 177), Feat(1, "visit", 140)]),
    ]
    for number, (home, away, legs, feats) in enumerate(games, 1):
        seat(night.match, 0, number, who[home])
        seat(night.match, 1, number, who[away])
        night.enter(number, *feats, GameResult(int(legs[1] > legs[0]), legs), by=HOST)
    for number in range(5, 10):
        night.enter(number, GameResult(0), by=HOST)
    send_card(night.match, by=HOST)
    return night


def leaders(season):
    return {
        each.title: [f"{holder} {holder.figure}".strip() for holder in each.winners]
        for each in honours_of(Season.objects.get(pk=season.pk))
    }


def public(night, route="trophies", **query):
    return words(Client().get(reverse(route, args=[night.league.slug, night.season.slug]), query))


def at_the_list(night):
    secretary = Visitor(reverse("office", args=[night.league.slug]), signed_in(night.secretary))
    secretary.tap("Trophies")
    return secretary


def add(secretary, kind="player", **typed):
    secretary.tap(f"Add one for a {kind}")
    secretary.tap("Save the trophy", **typed)


def test_a_league_that_has_listed_none_has_the_usual_trophies_for_its_format(played):
    assert leaders(played.season) == {
        "Division 1, Overall": ["Red Lion A"],
        "Division 1, Darts": ["Red Lion A"],
        "Division 1, Doms": ["Red Lion A"],
        "Most games won at darts": ["Ann Ash 2"],
        "Most 180s": ["Ann Ash 1", "Fred Fir 1"],
        "Highest finish": ["Eve Elm 121"],
    }
    page = public(played)
    assert "Most 180s (shared) Ann Ash Red Lion A 1 Fred Fir Crown B 1" in page
    assert "Highest finish Eve Elm Crown B 121 Then: Ann Ash (120)" in page
    assert "Most eights" not in page


def test_a_trophy_that_the_secretary_chose_is_listed_before_anybody_leads_it(played):
    save_trophy(played.season, "player:eights:doms", name="The Eights Cup", by=HOST)
    assert "The Eights Cup Nobody yet." in public(played)


def test_the_secretary_adds_renames_and_removes_trophies_and_they_carry_over(played):
    secretary = at_the_list(played)
    add(secretary, subject="legs", least_games=0)
    add(secretary, subject="share", least_games=0, name="Anyone’s Cup")
    add(secretary, subject="share", least_games=3)
    add(secretary, subject="140s", least_games=0)
    add(secretary, subject="100s", least_games=0)
    add(secretary, subject="won", size="2", least_games=0)
    add(secretary, "place", subject="darts", place=2)
    secretary.tap("Doms table")
    secretary.tap("Save the trophy", name="The Jubilee Shield")
    for title in ("Most eights", "Most 180s"):
        secretary.tap(title)
        secretary.tap("Remove it")
    secretary.tap("Put it back: Most 180s")
    add(secretary, subject="eights", discipline="darts")
    assert secretary.errors == {"discipline": "“Most eights” cannot be won at darts."}

    found = leaders(played.season)
    assert "Most eights" not in found
    expected = {
        "Most legs won at darts": ["Ann Ash 5"],
        "Anyone’s Cup": ["Bob Beech 100.0%", "Eve Elm 100.0%"],
        "Best share of games won at darts": ["Ann Ash 66.7%"],
        "Most 140s": ["Gail Gorse 2"],
        "Most 100s": ["Ann Ash 1"],
        "Most games won at darts pairs": [],
        "The Jubilee Shield": ["Red Lion A"],
        "Most 180s": ["Ann Ash 1", "Fred Fir 1"],
        # Crown B lost 1-4, so the two teams that have not played are above them on difference.
        "Division 1, Darts, 2nd place": ["Plough", "Swan"],
    }
    assert {title: found[title] for title in expected} == expected
    usual = {"Most games won at darts", "Most 180s", "Highest finish"}
    assert leaders(roll_over(played)) == {title: [] for title in found.keys() - usual}


def test_cup_ties_count_only_where_the_trophy_says_and_in_the_players_own_division(played):
    season, who = played.season, played.players
    add_division(season, "Division 2", by=HOST)
    walk_in = played.league.players.create(name="Wal Kin")
    eve, wal = singles_cup(season, who["Eve Elm"], walk_in)
    one_game = replace(season.rulebook.format.games[0], count=1)
    card = MatchFormat((Section("darts", "Darts"),), (one_game,))
    rules = Rulebook(card, (Table("cup", "Cup", ("darts",)),)).to_data()
    for home, away, games in [(eve, wal, (1, 0)), (wal, eve, (1, 0)), *[(wal, eve, (1, 0))] * 2]:
        meeting = home.home_matches.count() + 1
        tie = home.home_matches.create(
            competition=home.competition, away=away, rulebook_data=rules, meeting=meeting
        )
        open_card(tie, by=HOST).scores.create(section="darts", home=games[0], away=games[1])
    secretary = at_the_list(played)
    add(secretary, subject="won", least_games=0, with_cups="on", name="Each")
    add(secretary, subject="won", least_games=0, with_cups="on", name="All", where="*")
    found = leaders(season)
    assert found["Most games won at darts, Division 1"] == ["Ann Ash 2"]
    assert (found["Each, Division 1"], found["Each, Division 2"]) == (
        ["Ann Ash 2", "Eve Elm 2"],
        [],
    )
    assert found["All"] == ["Wal Kin 3"]


def test_a_competition_night_has_a_trophy_at_once_and_its_ties_can_count(night, office):
    evening = start_night(night, ["Ann Ash", "Eve Elm", "Ivy Ings", "Wal Kin"])
    assert leaders(night.season)["Open"] == []
    draw(evening, by=HOST)
    play_out(evening, lambda tie: int(tie.match.away.name == "Wal Kin"))  # who has no team
    add(at_the_list(night), subject="won", least_games=0, with_cups="on", name="With cups")
    found = leaders(night.season)
    [winner] = found["Open"]
    assert winner == "Wal Kin"
    assert found["With cups"] == [f"{winner} 2"]
    assert "Most games won at darts" not in found
    assert f"Open {winner} Runner-up:" in words(office.get("honours"))


def test_averages_and_eights_come_from_the_games_that_were_chalked_or_pegged(night, office):
    for number in (1, 7):
        seat(night.match, 0, number, night.players["Ann Ash"])
        seat(night.match, 1, number, night.players["Eve Elm"])
    night.enter(1, Visit(1, 0, 60), Visit(1, 1, 100), Visit(1, 0, 41), Visit(1, 1, 45), by=HOST)
    night.enter(7, Peg(1, 1, 8), Peg(1, 0, 8), Peg(1, 1, 8), HandResult(1, None), by=HOST)
    for number in range(1, 10):
        night.enter(number, GameResult(0), by=HOST)
    send_card(night.match, by=HOST)
    office.post("season-limits", signing_days_ahead=0, games_to_qualify=1, averages_by="average")
    add(at_the_list(night), subject="average")
    found = leaders(night.season)
    assert found["Best three-dart average"] == ["Eve Elm 72.5"]
    assert found["Most eights"] == ["Eve Elm 2"]
    assert "1 Eve Elm Crown B 1 0 72.5 2 Ann Ash Red Lion A 1 1 50.5" in public(night, "averages")


def test_singles_and_pairs_are_added_together_whether_or_not_one_has_its_own_trophy(night):
    ann, bob = night.players["Ann Ash"], night.players["Bob Beech"]
    for number, players in ((1, [ann]), (5, [ann, bob])):
        seat(night.match, 0, number, *players)
    for number in range(1, 10):
        night.enter(number, GameResult(0), by=HOST)
    send_card(night.match, by=HOST)
    assert leaders(night.season)["Most games won at darts"] == ["Ann Ash 2"]
    add(at_the_list(night), subject="won", size="2", least_games=0)
    found = leaders(night.season)
    assert found["Most games won at darts"] == ["Ann Ash 2"]
    assert found["Most games won at darts pairs"] == ["Ann Ash 1", "Bob Beech 1"]


def test_closing_fixes_the_winners_and_only_merging_and_erasing_reach_them(played, office):
    season, who = played.season, played.players
    save_trophy(season, "player:finish:darts", name="The Eve Elm Cup", by=HOST)
    assert "Not final." in public(played, "print-trophies")
    close_season(season, by=HOST)
    reopen_season(season, by=HOST)
    assert not season.winners.exists()
    following = roll_over(played)
    sheet = public(played, "print-trophies")
    assert "The winners." in sheet
    assert "Most games won at darts Ann Ash Red Lion A (2)" in sheet
    played.card.scores.all().delete()  # nothing is worked out again
    before = leaders(season)
    assert before["Most 180s"] == ["Ann Ash 1", "Fred Fir 1"]

    annie = sign_player(following, played.match.home.team, "Annie Ash", by=HOST)
    merge = merge_players(following, annie, who["Ann Ash"], by=HOST)
    assert "Most games won at darts Annie Ash Red Lion A 2" in words(office.get("honours"))
    undo_merge(following, merge, by=HOST)
    rename_player(following, who["Fred Fir"], "Frederick Fir", by=HOST)
    assert leaders(season) == before
    erase_player(who["Eve Elm"], by=HOST)
    page = words(office.get("honours"))
    assert "Eve" not in page
    assert "Former player 1 Crown B 121" in page


@pytest.mark.parametrize(
    ("by", "top"),
    [
        ("share", "1= Bob Beech Red Lion A 1 1 100 1= Eve Elm Crown B 1 1 100 3 Ann Ash"),
        ("won", "1 Ann Ash Red Lion A 3 2 67 2= Bob Beech"),
        ("legs", "Legs 1 Ann Ash Red Lion A 3 2 5 2= Bob Beech"),
    ],
)
def test_the_averages_are_ranked_by_the_leagues_own_choice(played, office, by, top):
    office.post("season-limits", signing_days_ahead=0, games_to_qualify=1, averages_by=by)
    assert top in public(played, "averages")


def test_a_singles_league_of_crib_has_averages_and_trophies_from_typed_scores(db):
    night = Night(CRIB)
    night.match.delete()
    singles = add_division(night.season, "Singles", by=HOST)
    Competition.objects.filter(pk=singles.pk).update(played_by="singles")
    ann, eve, ivy = (
        singles.entrants.create(player=night.players[name])
        for name in ("Ann Ash", "Eve Elm", "Ivy Ings")
    )
    for home, away, legs in [(ann, eve, (3, 2)), (eve, ivy, (3, 0)), (ivy, ann, (1, 3))]:
        match = add_match(home, away, night.league.today(), by=HOST)
        games = (1, 0) if legs[0] > legs[1] else (0, 1)
        record_result(match, {"crib": StatedScore(games, legs)}, by=HOST)
    secretary = at_the_list(night)
    secretary.tap("Add one for a player")
    assert "180s" not in secretary.text
    secretary.tap("Save the trophy", subject="legs", where="singles", least_games=2, runner_up="on")
    page = public(night)
    assert "Singles Ann Ash Runner-up: Eve Elm" in page
    assert "Most legs won, Singles Ann Ash Red Lion A 6 Runner-up: Eve Elm (5) Then: Ivy" in page
    assert "Ann Ash 2 2 100" in public(night, "averages", discipline="crib")
    # With a start of one leg in each of her two matches, Ann won four of her six.
    start = Handicap(competition=singles, player=ann.player, legs=1)
    start.game = CRIB.format.games[0].rules.title
    set_handicap(start, CRIB.format, by=HOST)
    assert "Most legs won, Singles Eve Elm Crown B 5 Runner-up: Ann Ash (4)" in public(night)
    add_match(eve, ann, night.league.today(), by=HOST)
    career = Client().get(reverse("player", args=[night.league.slug, ann.player_id]))
    assert "Crib singles won 2 of 2" in words(career)
    assert "Eve Elm v Ann Ash" in words(career).partition("To play")[2]
