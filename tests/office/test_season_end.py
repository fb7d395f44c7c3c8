import pytest
from django.test import Client

from league.access.actors import HOST
from league.cards.confirmation import dispute_card
from league.cards.operations import send_card
from league.clubs.operations import add_team
from league.office.season_end import ready_to_close
from league.seasons.operations import add_division, enter_team
from tests.builders import lands_on, signed_in, words
from tests.cups.knockouts import TeamCup
from tests.office.helpers import DAY, names, roll_over, team


@pytest.fixture
def played(night):
    """Plough win Division 1 and Swan are last. Fox win Division 2, from Hare and Owl."""
    night.match.delete()
    second = add_division(night.season, "Division 2", by=HOST)
    for name in ("Owl", "Hare", "Fox"):
        night.entrants[name] = enter_team(second, add_team(night.league, name, by=HOST), by=HOST)
    for order in (["Plough", "Red Lion A", "Crown B", "Swan"], ["Fox", "Hare", "Owl"]):
        for place, winner in enumerate(order):
            for loser in order[place + 1 :]:
                night.result(winner, loser, darts=(3, 2), doms=(3, 1))
    return night


def divisions(season):
    return {d.name: {entrant.name for entrant in d.entrants.all()} for d in season.divisions()}


def as_proposed(page):
    return {field.name: field.value() for field in page.context["form"]} | {"start": ""}


def test_closing_warns_of_what_is_unfinished(night, office):
    night.add_match("Plough", "Swan")
    night.winners(0, 0, 0, 1, 1, 0, 0, 0, 1)
    send_card(night.match, by=night.home_captain)
    dispute_card(night.match, {}, "Game 3 was ours", by=night.away_captain)
    page = words(office.get("close-season"))
    assert "1 disputed result would count as it stands Red Lion A v Crown B" in page
    assert "1 match has no result, and would not count Plough v Swan" in page
    assert "Close 2026-27 anyway" in page
    assert not ready_to_close(night.season)


def test_a_shared_title_is_pointed_out_and_honoured(night, office):
    for winner in ("Plough", "Swan"):
        night.result(winner, "Crown B", darts=(3, 2), doms=(3, 1))
    assert "Plough and Swan are level at the top" in words(office.get("close-season"))
    office.post("close-season", close="")
    assert "Division 1, Overall (shared) Plough, Swan" in words(office.get("honours"))


def test_a_cup_is_warned_of_until_it_is_won_and_then_honoured(night, office):
    night.match.delete()
    cup = TeamCup(night, ("Swan", "Plough"))
    assert "Cup has no winner yet" in words(office.get("close-season"))
    assert not ready_to_close(night.season)
    cup.play("Swan", "Plough")
    assert ready_to_close(night.season)
    office.post("close-season", close="")
    assert "Champions Cup Swan Runners-up: Plough" in words(office.get("honours"))


def test_honours_are_public_while_the_season_is_closed(played, office):
    def honours():
        response = Client().get(office.url("honours"))
        assert not response.cookies
        return words(response)

    assert ready_to_close(played.season)
    assert "Every result is in" in words(office.get("close-season"))
    assert "Plough" not in honours()
    office.post("close-season", close="")
    assert "Division 1, Overall Plough Runners-up: Red Lion A" in honours()
    assert "Division 2, Darts Fox Runners-up: Hare" in honours()
    office.post("close-season", reopen="")
    assert "Plough" not in honours()
    assert not played.division.entrants.exclude(final_name="").exists()


def test_the_next_season_starts_from_one_screen(played, office):
    last = played.season
    last.squad_limit, last.signing_closes = 10, played.league.today() + 100 * DAY  # the first night
    last.save()
    played.players["Bob Beech"].registrations.update(left_on=last.starts_on)
    played.players["Ann Ash"].registrations.update(signed_on=last.starts_on + 200 * DAY)
    played.season.divisions().last().entrants.filter(team__name="Owl").update(
        withdrawn_on=last.starts_on
    )

    answers = as_proposed(office.post("close-season", close=""))
    assert lands_on(office.post("close-season", **answers)) == office.url("make-fixtures")
    season = played.league.seasons.first()
    assert divisions(season) == {
        "Division 1": {"Plough", "Red Lion A", "Crown B", "Fox"},
        "Division 2": {"Swan", "Hare"},
    }
    assert (season.name, season.closed_on, season.squad_limit) == ("2027-28", None, 10)
    assert season.rulebook == last.rulebook
    assert season.signing_closes == season.starts_on + 100 * DAY
    assert names(played, "Red Lion A", season) == ["Ann Ash", "Cath Cedar", "Des Damson"]
    assert not season.registrations.exclude(signed_on=None).exists()
    assert signed_in(played.home_captain).get("/cards/").status_code == 200

    office.post("season-end", last.slug, **answers)
    assert played.league.seasons.count() == 2


def test_the_proposal_can_be_changed_and_a_mistake_keeps_the_changes(played, office):
    answers = as_proposed(office.post("close-season", close=""))
    answers[f"team-{team(played, 'Swan').pk}"] = str(played.division.pk)
    answers[f"team-{team(played, 'Plough').pk}"] = "none"
    for mistake in ({"name": "2026-27"}, {"starts_on": played.season.starts_on}):
        page = office.post("close-season", **answers | mistake)
        assert list(page.context["form"].errors) == list(mistake)
        assert as_proposed(page)[f"team-{team(played, 'Plough').pk}"] == "none"
    office.post("close-season", **answers)
    season = played.league.seasons.first()
    assert divisions(season)["Division 1"] == {"Red Lion A", "Crown B", "Swan", "Fox"}
    assert names(played, "Plough", season) == []


def test_a_season_can_be_deleted_only_while_it_has_no_results(night, office):
    assert office.post("close-season", delete="").status_code == 422
    night.result("Plough", "Swan", darts=(3, 2))
    last, night.season = night.season, roll_over(night)
    TeamCup(night, plate_rounds=1)
    office.post("season-end", "2026-27", reopen="")
    assert office.post("season-end", "2026-27", delete="").status_code == 422
    office.post("season-end", "2027-28", delete="")
    assert list(night.league.seasons.all()) == [last]


def test_deleting_a_season_ends_on_the_last_one_however_often_it_is_tapped(night, office):
    roll_over(night)
    for _ in range(2):
        page = office.post("season-end", "2027-28", delete="")
        assert (page.status_code, "2026-27 is closed" in words(page)) == (200, True)
    assert night.league.seasons.count() == 1


def test_the_next_season_is_proposed_a_year_on_from_the_first_match(night, office):
    page = office.post("close-season", close="")
    assert page.context["form"]["starts_on"].value() == night.match.date + 364 * DAY
