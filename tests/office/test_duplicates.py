import pytest

from league.access.actors import HOST
from league.cards.models import Appearance, Naming
from league.cards.operations import open_card
from league.clubs.models import Player
from league.common.errors import Refusal
from league.common.names import alike
from league.fixtures.operations import add_match
from league.office.duplicates import likely_duplicates, merge_players, undo_merge
from league.office.players import rename_player, transfer_player
from league.office.season_end import delete_season, reopen_season, start_next_season
from league.seasons.models import Entrant, Registration
from league.seasons.operations import register_player
from tests.builders import words
from tests.office.helpers import DAY, names, roll_over, seat, singles_cup, team


@pytest.fixture
def bobs(night):
    """Bob plays game 1, and game 2 as Robert, who was signed on the card."""
    bob, today = night.players["Bob Beech"], night.league.today()
    lion = team(night, "Red Lion A")
    robert = register_player(night.season, lion, "Robert Beech", approved=False, signed_on=today)
    seat(night.match, 0, 1, robert)
    seat(night.match, 0, 1, bob)
    seat(night.match, 0, 2, robert)
    return bob, robert


def everything():
    return (
        set(Appearance.objects.values_list("card_game", "side", "seat", "player")),
        set(Registration.objects.values_list("team", "player", "signed_on", "left_on", "approved")),
        set(Naming.objects.values_list("pk", "player", "replaced")),
        set(Entrant.objects.values_list("pk", "player", "partner")),
        set(Player.objects.values_list("pk", "name", "merged_into")),
    )


def test_a_merge_knows_every_row_that_points_at_a_player():
    relations = Player._meta.get_fields(include_hidden=True)
    pointing = {
        f"{r.related_model.__name__}.{r.field.name}"
        for r in relations
        if r.auto_created and r.is_relation
    }
    moved = {"Appearance.player", "Registration.player", "Entrant.player", "Entrant.partner"}
    moved |= {"Naming.player", "Naming.replaced"}
    moved |= {"Answer.player", "Pick.player"}  # read through `merged_into`
    about_merges = {"Player.merged_into", "Merge.kept", "Merge.duplicate"}
    assert pointing == moved | about_merges | {"TwoPeople.older", "TwoPeople.newer"}


@pytest.mark.parametrize("keep", [0, 1])
def test_a_merge_moves_games_squads_and_cups_and_is_undone_exactly(night, office, bobs, keep):
    kept, duplicate = bobs[keep], bobs[1 - keep]
    night.season.registrations.create(team=team(night, "Swan"), player=duplicate)
    pair, eve = singles_cup(night.season, night.players["Ann Ash"], night.players["Eve Elm"])
    pair.partner = duplicate
    pair.save()
    game = open_card(add_match(pair, eve, None, by=HOST), by=HOST).games.first().game
    before = everything()

    page = office.post("merge-players", bobs[0].pk, query=f"?with={bobs[1].pk}", keep=kept.pk)
    assert f"{duplicate} was merged into this entry" in words(page)
    assert kept.appearances.filter(card_game__card=night.card).count() == 2
    assert not duplicate.appearances.exists()
    assert not Naming.objects.filter(player=duplicate) | Naming.objects.filter(replaced=duplicate)
    terms = kept.registrations.order_by("team__name").values_list(
        "team__name", "signed_on", "approved"
    )
    assert list(terms) == [("Red Lion A", None, True), ("Swan", None, True)]
    assert names(night, "Swan") == []
    assert duplicate.name not in words(office.get("players"))
    game.refresh_from_db()
    assert game.sides == [f"Ann Ash & {kept}", "Eve Elm"]

    office.post("edit-player", kept.pk, unmerge=kept.merges.get().pk)
    assert everything() == before


def test_undoing_leaves_what_has_happened_since_with_the_kept_entry(night, bobs):
    bob, robert = bobs
    merge = merge_players(night.season, bob, robert, by=HOST)
    seat(night.match, 0, 3, bob)
    transfer_player(night.season, bob, team(night, "Swan"), night.league.today(), by=HOST)
    undo_merge(night.season, merge, by=HOST)
    games = [sorted(p.appearances.values_list("card_game__number", flat=True)) for p in bobs]
    assert games == [[1, 3], [2]]
    assert names(night, "Swan") == ["Bob Beech"]
    assert "Bob Beech" not in names(night, "Red Lion A")


def test_two_who_are_in_one_game_or_one_cup_are_not_merged(night, office, bobs):
    seat(night.match, 0, 5, *bobs)
    before = everything()
    page = office.post("merge-players", bobs[0].pk, query=f"?with={bobs[1].pk}", keep=bobs[0].pk)
    assert "Both are named in game 5 of Red Lion A v Crown B" in words(page)
    assert everything() == before
    assert likely_duplicates(night.league) == []

    seat(night.match, 0, 5, None, None)
    singles_cup(night.season, *bobs)
    with pytest.raises(Refusal, match="Both are entered in Singles"):
        merge_players(night.season, *bobs, by=HOST)


def test_a_merged_entry_cannot_be_merged_again_nor_a_player_with_themselves(night, bobs):
    bob, robert = bobs
    merge_players(night.season, bob, robert, by=HOST)
    for pair in ((robert, bob), (bob, robert), (bob, bob)):
        with pytest.raises(Refusal):
            merge_players(night.season, *pair, by=HOST)


def test_a_merge_cannot_be_undone_once_its_season_has_closed(night, bobs):
    merge = merge_players(night.season, *bobs, by=HOST)
    with pytest.raises(Refusal, match="while 2026-27 is closed"):
        undo_merge(roll_over(night), merge, by=HOST)


def test_duplicates_are_suggested_until_the_secretary_says_they_are_two(night, office, bobs):
    swan = team(night, "Swan")
    register_player(night.season, swan, "Anne Ash")  # only similar, and in another team
    eve = register_player(night.season, swan, "eve  ELM")
    assert likely_duplicates(night.league) == [(night.players["Eve Elm"], eve), bobs]
    office.post("merge-players", eve.pk, query=f"?with={night.players['Eve Elm'].pk}", apart="")
    assert likely_duplicates(night.league) == [bobs]


@pytest.mark.parametrize(
    "other", ["Robert Beech", "B. Beech", "Bob B", "Bob Beach", "bob", "Beech, Bob", "BobBeech"]
)
def test_names_that_are_alike(other):
    assert alike("Bob Beech", other)
    assert alike(other, "Bob Beech")


@pytest.mark.parametrize("other", ["Sue Beech", "Bob Holly", "Ann", "?"])
def test_names_that_are_not(other):
    assert not alike("Bob Beech", other)


@pytest.mark.parametrize(("one_team", "swan"), [(True, []), (False, ["Eve Elm"])])
def test_a_merged_player_has_one_team_unless_the_league_allows_more(night, one_team, swan):
    night.league.seasons.update(one_team_each=one_team)
    again = register_player(night.season, team(night, "Swan"), "E. Elm")
    merge_players(night.season, night.players["Eve Elm"], again, by=HOST)
    assert names(night, "Swan") == swan
    assert "Eve Elm" in names(night, "Crown B")


@pytest.mark.parametrize("then", ["reopen", "start again"])
def test_a_merge_and_a_new_name_outlast_the_deleting_of_their_season(night, bobs, then):
    mistake = roll_over(night)
    merge_players(mistake, *bobs, by=HOST)
    rename_player(mistake, night.players["Ann Ash"], "Ann Oak", by=HOST)
    delete_season(mistake, by=HOST)
    season = night.season
    if then == "reopen":
        reopen_season(season, by=HOST)
        assert bobs[0].appearances.count() == 2
    else:
        places = {team(night, "Red Lion A"): night.division}
        season = start_next_season(season, "Again", season.starts_on + 364 * DAY, places, by=HOST)
    assert names(night, "Red Lion A", season) == [
        "Ann Oak",
        "Bob Beech",
        "Cath Cedar",
        "Des Damson",
    ]
