import pytest

from league.access.actors import HOST
from league.fixtures.models import Match
from league.fixtures.operations import add_match
from league.office.players import rename_player, transfer_player
from league.office.records import games_for
from league.seasons.operations import LARGEST_SQUAD, register_player, squad
from scoring import GameResult
from tests.builders import Night, words
from tests.office.helpers import DAY, names, seat, singles_cup, team


def test_a_pasted_list_becomes_a_squad(night, office):
    office.post("squad", "swan", add="", names="1. Jo Judd\r\n\r\n2) Kim\tKay \n• <b>Lee</b>\n")
    assert set(names(night, "Swan")) == {"Jo Judd", "Kim Kay", "<b>Lee</b>"}
    assert "<b>Lee" not in office.get("squad", "swan").text


@pytest.mark.parametrize(
    "pasted",
    [
        "Jo Judd, Kim Kay, Lee",
        "Our squad: Jo Judd, Kim Kay and Lee",
        "Swan\nPlayers:\nJo Judd (capt) 07700 900123\n07700900124\nKim Kay - +44 7700 900125\nLee",
        "1. Jo Judd: 07700 900123\n2. Kim Kay, captain, tel. (01632) 960123\n3. Lee <l@ex.org>",
        "First name\tSurname\tMobile\nJo\tJudd\t07700 900123\nKim\tKay\t7700900124\nLee\t\t",
        "Name,Team,Phone\nJo Judd,Swan,07700 900123\nKim Kay,Swan,\nLee,Swan,",
        "Jo Judd 07700 900123 Kim Kay 07700 900124; Lee",
    ],
)
def test_only_the_names_are_taken_from_a_message_or_a_spreadsheet(night, office, pasted):
    office.post("squad", "swan", add="", names=pasted)
    assert names(night, "Swan") == ["Jo Judd", "Kim Kay", "Lee"]


@pytest.mark.parametrize("name", ["Jo Judd, Jr", "Jo Judd 2", "Jo Judd (senior)", "Mary-Jo O’Hara"])
def test_an_odd_name_is_left_whole(night, office, name):
    office.post("squad", "swan", add="", names=name)
    assert names(night, "Swan") == [name]


def test_a_first_list_counts_from_the_start_and_later_names_from_today(night, office):
    night.season.starts_on -= 30 * DAY
    night.season.save()
    for name in ("Jo Judd", "Kim Kay"):
        office.post("squad", "swan", add="", names=name)
    signed = team(night, "Swan").registrations.order_by("pk").values_list("signed_on", flat=True)
    assert list(signed) == [None, night.league.today()]


@pytest.mark.parametrize(
    ("pasted", "error"),
    [
        ("Kim Kay\nJudd, Jo", "Line 2: Is “Judd, Jo” one player or two? Write “Jo Judd”"),
        ("Jo Judd\n\nivy ings", "Line 3: Plough already has Ivy Ings"),
        ("Jo Judd\nJo Judd", "Line 2: Plough already has Jo Judd"),
        ("Jo Judd\n" + "x" * 81, "Line 2: A player's name can have 80 characters"),
        ("\n".join(f"Jo {n}" for n in range(LARGEST_SQUAD)), "Line 60: Plough already has 60"),
        (" \n - \n", "Type or paste some names"),
    ],
    ids=["one or two", "there already", "twice", "too long", "too many", "empty"],
)
def test_a_bad_list_names_its_line_and_adds_nobody(night, office, pasted, error):
    page = office.post("squad", "plough", add="", names=pasted)
    assert error in page.context["form"].errors["names"][0]
    assert page.context["form"]["names"].value() == pasted
    assert names(night, "Plough") == ["Ivy Ings"]


def test_removing_a_player_can_be_undone(night, office):
    ivy = night.players["Ivy Ings"].registrations.get()
    assert "Ivy Ings has left Plough" in words(office.post("squad", "plough", release=ivy.pk))
    assert names(night, "Plough") == []
    office.post("squad", "plough", restore=ivy.pk)
    assert names(night, "Plough") == ["Ivy Ings"]


def test_a_button_cannot_name_another_leagues_player(office):
    theirs = Night(name="Rival League").players["Ivy Ings"].registrations.get()
    for value in (theirs.pk, "x", "²", "9" * 30):
        assert office.post("players", release=value).status_code == 404


def test_signings_are_approved_or_turned_down_and_games_are_kept(night, office):
    crown = team(night, "Crown B")
    jo, kim = (register_player(night.season, crown, n, approved=False) for n in ("Jo", "Kim"))
    seat(night.match, 1, 1, kim)
    assert len(office.get("players").context["waiting"]) == 2
    office.post("players", approve=jo.registrations.get().pk)
    page = office.post("players", release=kim.registrations.get().pk)
    assert "Kim is turned down for Crown B" in words(page)
    assert page.context["waiting"] == []
    assert jo.registrations.get().approved
    assert "Kim" not in names(night, "Crown B")
    assert kim.appearances.count() == 1


def test_a_transfer_leaves_past_games_with_the_old_team(night, office):
    ann, today = night.players["Ann Ash"], night.league.today()
    night.season.starts_on = today - 30 * DAY
    night.season.save()
    night.match.date = today - 7 * DAY
    night.match.save()
    seat(night.match, 0, 1, ann)
    night.enter(1, GameResult(0))
    lion, swan = team(night, "Red Lion A"), team(night, "Swan")

    def transfer(to, on):
        return words(office.post("edit-player", ann.pk, transfer="", team=to.pk, on=on))

    assert "played in Red Lion A v Crown B after that date" in transfer(swan, today - 8 * DAY)
    assert "cannot be after today" in transfer(swan, today + DAY)
    assert "already in the squad" in transfer(lion, today)
    transfer(swan, today - DAY)
    dates = ann.registrations.order_by("pk").values_list("team", "signed_on", "left_on")
    assert list(dates) == [(lion.pk, None, today - DAY), (swan.pk, today - DAY, None)]
    assert [games_for(ann, each, night.season).count() for each in (lion, swan)] == [1, 0]
    assert ann in squad(night.season, lion, on=night.match.date)

    old = ann.registrations.get(team=lion)
    assert "is now with Swan" in words(office.post("squad", "red-lion-a", restore=old.pk))
    transfer(lion, today)
    assert ("Ann Ash" in names(night, "Red Lion A"), names(night, "Swan")) == (True, [])


def test_a_name_is_corrected_unless_a_team_mate_has_it(night, office):
    ann = night.players["Ann Ash"]
    refused = office.post("edit-player", ann.pk, rename="", name="bob beech")
    assert "already has Bob Beech" in words(refused)
    office.post("edit-player", ann.pk, rename="", name="Anne Ash")
    assert "Anne Ash" in names(night, "Red Lion A")
    assert [p.pk for p, _ in office.get("players", name="anne").context["players"]] == [ann.pk]


def test_only_a_player_without_games_can_be_deleted(night, office):
    ann, bob = night.players["Ann Ash"], night.players["Bob Beech"]
    seat(night.match, 0, 1, ann)
    assert office.post("edit-player", ann.pk, delete="").status_code == 422
    office.post("edit-player", bob.pk, delete="")
    assert names(night, "Red Lion A") == ["Ann Ash", "Cath Cedar", "Des Damson"]


def test_a_tie_keeps_its_pub_and_tells_namesakes_apart_after_a_rename_and_a_transfer(night):
    ann, eve, today = night.players["Ann Ash"], night.players["Eve Elm"], night.league.today()
    tie = add_match(*singles_cup(night.season, ann, eve), today - 7 * DAY, by=HOST)
    rename_player(night.season, ann, "Eve Elm", by=HOST)
    transfer_player(night.season, ann, team(night, "Swan"), today, by=HOST)
    now = Match.objects.get(pk=tie.pk)
    assert (str(now), now.pub.name) == ("Eve Elm (Swan) v Eve Elm (Crown B)", "The Red Lion")
    assert now.revision > tie.revision
