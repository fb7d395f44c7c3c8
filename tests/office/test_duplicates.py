import pytest

from league.access.actors import HOST
from league.cards.handicaps import set_handicap
from league.cards.limits import change_limits
from league.cards.models import Appearance, Naming
from league.cards.operations import open_card
from league.clubs.models import Player
from league.common.errors import Refusal
from league.fixtures.operations import add_match
from league.money.operations import record
from league.nights.door import sign_in
from league.nights.queries import Door
from league.office.duplicates import likely_duplicates, merge_players, undo_merge
from league.office.players import rename_player, transfer_player
from league.office.season_end import delete_season, reopen_season, start_next_season
from league.seasons.models import Entrant, Handicap, Registration
from league.seasons.operations import register_player
from tests.builders import words
from tests.money.books import Treasury
from tests.nights.evenings import start_night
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
    moved |= {"PlayerGame.player", "PlayerGame.partner"}
    moved |= {"Handicap.player", "Arrival.player"}
    moved |= {"Answer.player", "Pick.player", "Line.player", "Winner.player"}  # by `merged_into`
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


def give_start(division, player, points):
    handicap = Handicap(competition=division, player=player, game="Darts", points=points)
    set_handicap(handicap, division.rulebook.format, by=HOST)


@pytest.mark.parametrize(("bobs_own", "merged"), [(0, 100), (40, 40)])
def test_a_merged_player_has_one_handicap_and_the_kept_entrys_comes_first(
    night, bobs, bobs_own, merged
):
    def starts():
        return [(night.line(number).game.terms.start.points or [0])[0] for number in (1, 2)]

    change_limits(night.season, unseen_line_ups=False, by=HOST)
    if bobs_own:
        give_start(night.division, bobs[0], bobs_own)
    give_start(night.division, bobs[1], 100)
    merge = merge_players(night.season, *bobs, by=HOST)
    assert starts() == [merged, merged]
    undo_merge(night.season, merge, by=HOST)
    assert starts() == [bobs_own, 100]

    merge_players(night.season, *bobs, by=HOST)
    carried = Handicap.objects.filter(competition__season=roll_over(night))
    assert list(carried.values_list("player", "points")) == [(bobs[0].pk, merged)]


def test_a_player_is_at_the_door_once_after_a_merge_or_a_new_name(night, bobs):
    night.season = roll_over(night)
    evening, (bob, robert) = start_night(night, []), bobs

    def here():
        return [name.label for name in Door(evening).here]

    sign_in(evening, robert.pk, by=HOST)
    merge = merge_players(night.season, bob, robert, by=HOST)
    assert here() == ["Bob Beech"]
    undo_merge(night.season, merge, by=HOST)
    assert here() == ["Robert Beech"]
    sign_in(evening, bob.pk, by=HOST)
    merge_players(night.season, bob, robert, by=HOST)
    rename_player(night.season, bob, "Bob Birch", by=HOST)
    assert here() == ["Bob Birch"]


def test_a_merged_or_renamed_player_has_one_statement(night, bobs):
    money = Treasury(night)
    for player, fee in zip(bobs, (500, 300), strict=True):
        record(night.league, "fee", fee, payer=player, by=HOST)
    merge = merge_players(night.season, *bobs, by=HOST)
    assert money.owed() == {"Bob Beech": 800}
    undo_merge(night.season, merge, by=HOST)
    assert money.owed() == {"Bob Beech": 500, "Robert Beech": 300}
    renamed = rename_player(roll_over(night), bobs[0], "Bob Birch", by=HOST)
    record(night.league, "payment", 200, payer=renamed, method="cash", by=HOST)
    assert money.owed() == {"Bob Birch": 300, "Robert Beech": 300}


def test_undoing_a_merge_gives_back_a_transfer_that_had_been_counted(night, bobs):
    bob, robert = bobs
    robert.registrations.update(transfer=1)
    undo_merge(night.season, merge_players(night.season, bob, robert, by=HOST), by=HOST)
    assert [each.registrations.get().transfer for each in bobs] == [0, 1]


def test_a_player_with_no_team_keeps_a_new_name_when_their_season_is_reopened(night):
    [entrant] = singles_cup(night.season, night.league.players.create(name="Wal Kin"))
    mistake = roll_over(night)
    rename_player(mistake, entrant.player, "Wal King", by=HOST)
    delete_season(mistake, by=HOST)
    reopen_season(night.season, by=HOST)
    assert Entrant.objects.get(pk=entrant.pk).name == "Wal King"
