import pytest
from django.test import Client

from league.access.actors import HOST
from league.fixtures.models import Match
from league.play.models import Game
from league.seasons.operations import add_division, adjust_points
from scoring import GameResult
from tests.builders import Night, words
from tests.office.helpers import team


def details(night, **changes):
    return {"save": "", "name": "Crown B", "division": night.division.pk} | changes


def test_a_team_is_added_with_its_pub_and_a_contact_that_stays_private(night, office):
    pub = night.league.pubs.get(name="The Swan")
    contact = {"contact_phone": "07700 900123", "contact_email": "pat@example.org"}
    page = office.post(
        "new-team", **details(night, name=" Swan  B", pub=pub.pk, paper_only="on", **contact)
    )
    added = team(night, "Swan B")
    assert (added.pub, added.paper_only, added.contact_phone) == (pub, True, "07700 900123")
    assert "Swan B" in night.table()
    assert "No players yet" in words(page)
    assert "The Swan · 0 players · paper only" in words(office.get("teams"))
    public = Client().get(f"{night.season.get_absolute_url()}teams/swan-b/").text
    assert "Swan B" in public
    assert "900123" not in public
    assert "example.org" not in public


@pytest.mark.parametrize(
    ("field", "typed", "error"),
    [
        ("name", "red lion a", "There is already a team called"),
        ("name", " ", "Type a name"),
        ("contact_phone", "ask Pat", "Type one number"),
        ("contact_email", "pat", "Enter a valid email"),
    ],
)
def test_a_mistake_is_shown_by_its_field_and_saves_nothing(night, office, field, typed, error):
    page = office.post("edit-team", "crown-b", **details(night, paper_only="on", **{field: typed}))
    assert page.status_code == 422
    assert error in page.context["form"].errors[field][0]
    assert not team(night, "Crown B").paper_only


def test_another_leagues_pub_cannot_be_chosen(night, office):
    theirs = Night(name="Rival League").league.pubs.first()
    assert office.post("edit-team", "crown-b", **details(night, pub=theirs.pk)).status_code == 422


def test_a_new_name_reaches_open_cards_links_and_calendars_but_not_addresses(night, office):
    night.enter(1, GameResult(0))
    office.post("edit-team", "crown-b", **details(night, name="Crown Jewels"))
    assert team(night, "Crown Jewels").slug == "crown-b"
    assert night.line(1).game.sides == ["Red Lion A", "Crown Jewels"]
    assert team(night, "Crown Jewels").roles.get().account.name == "Crown Jewels captain"
    assert Match.objects.get().revision > 0


def test_a_team_changes_division_only_until_it_has_a_result(night, office):
    second = add_division(night.season, "Division 2", by=HOST)
    night.result("Plough", "Swan", darts=(3, 2))
    refused = office.post("edit-team", "swan", **details(night, name="Cygnet", division=second.pk))
    assert "has results in Division 1" in refused.context["form"].errors["division"][0]
    assert team(night, "Swan").entrants.get().competition == night.division

    assert night.card.games.exists()
    office.post("edit-team", "crown-b", **details(night, division=second.pk))
    assert team(night, "Crown B").entrants.get().competition == second
    assert [str(match) for match in Match.objects.all()] == ["Plough v Swan"]
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    "record",
    [
        lambda night: night.enter(1, GameResult(0)),
        lambda night: night.result("Crown B", "Swan", darts=(3, 2)),
        lambda night: night.card.photos.create(jpeg=b"card"),
        lambda night: adjust_points(night.entrants["Crown B"], -2, "Late card", by=HOST),
    ],
)
def test_a_team_with_anything_on_record_cannot_be_deleted(night, office, record):
    record(night)
    page = office.post("edit-team", "crown-b", delete="")
    assert page.status_code == 422
    assert "Crown B has results, so it cannot be deleted" in words(page)
    assert team(night, "Crown B").entrants.exists()


def test_a_team_without_results_goes_with_its_fixtures_squad_and_links(night, office):
    assert "Deleted." in words(office.post("edit-team", "crown-b", delete=""))
    assert set(night.table()) == {"Red Lion A", "Plough", "Swan"}
    assert not Match.objects.exists()
    assert night.league.players.count() == 5
    night.away_captain.refresh_from_db()
    assert not night.away_captain.is_active
