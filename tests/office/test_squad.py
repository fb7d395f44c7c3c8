"""The captain's squad page, and who can play."""

import datetime as dt
from urllib.parse import urlparse

import pytest
from django.test import Client

from league.access.actors import HOST
from league.access.operations import close_account
from league.cards.availability import full_side
from league.cards.lineups import Place, name_players
from league.cards.models import Answer
from league.fixtures.models import Match
from league.office.duplicates import merge_players, undo_merge
from league.office.players import release_player
from league.seasons.models import Registration, Season
from league.seasons.operations import sign_player
from league.seasons.presets import PRESETS
from league.transfer.erasure import erase_player
from scoring import GameResult
from tests.builders import SQUADS, signed_in, words
from tests.visitor import Visitor


@pytest.fixture
def captain(night):
    return Visitor("/squad/", signed_in(night.home_captain))


def link_of(captain):
    captain.open("/squad/")
    return urlparse(captain.response.context["link"]).path


def answers(captain, name, reply):
    player = Visitor(link_of(captain))
    player.tap(name)
    player.tap(reply)
    captain.open("/squad/")
    return player


def change(captain, player, action, **fields):
    member = Registration.objects.get(player=player).pk
    data = {"action": action, "member": member, **fields}
    return captain.client.post("/squad/", data, follow=True)


def test_answers_add_up_to_a_side_for_their_own_captain_only(night, captain):
    for name, reply in zip(SQUADS["Red Lion A"], ("Yes", "Yes", "Yes", "Maybe"), strict=True):
        des = answers(captain, name, reply)
    assert "1 short of 4 Yes: Ann Ash, Bob Beech, Cath Cedar Maybe: Des Damson" in captain.text
    assert "Ann Ash" not in des.text
    des.tap("Yes")
    captain.open("/squad/")
    assert "A side: 4" in captain.text
    picking = f"/cards/{night.match.pk}/tonight/home/"
    assert "Those who said yes (4)" in words(captain.client.get(picking))
    assert "said" not in words(signed_in(night.away_captain).get(picking))


def test_a_replaced_link_stops_and_the_new_one_still_knows_the_phone(night, captain):
    ann = answers(captain, "Ann Ash", "Maybe")
    assert list(ann.client.cookies) == ["csrftoken", f"player-{night.match.home.team_id}"]
    assert ann.client.get("/squad/")["Location"] == "/sign-in/"
    captain.tap("Replace the link")
    ann.tap("Yes")
    assert (ann.response.status_code, Answer.objects.get().reply) == (404, "maybe")
    ann.open(link_of(captain))
    assert "Ann Ash Not you?" in ann.text
    close_account(night.home_captain)
    assert ann.client.get(ann.path).status_code == 404


def test_the_link_answers_only_for_its_own_players_and_matches(night, captain):
    other = night.add_match("Plough", "Swan")
    for name, match in (("Eve Elm", night.match), ("Ann Ash", other)):
        whose = {"player": night.players[name].pk, "match_id": match.pk, "night": match.date}
        assert Client().post(link_of(captain), {**whose, "reply": "no"}).status_code == 422
    assert not Answer.objects.exists()


def test_a_match_that_moves_is_asked_about_afresh(night, captain):
    ann = answers(captain, "Ann Ash", "Yes")
    Match.objects.update(date=night.match.date + dt.timedelta(days=2))
    ann.tap("Maybe")
    assert "the match has been moved" in ann.text
    captain.open("/squad/")
    assert "No answers" in captain.text


def test_an_answer_follows_a_merge_and_its_undoing_and_goes_with_an_erased_name(night, captain):
    twin = sign_player(night.season, night.match.home.team, "Annie Ash", by=HOST)
    phone = answers(captain, "Annie Ash", "Yes")
    merge = merge_players(night.season, night.players["Ann Ash"], twin, by=HOST)
    captain.open("/squad/")
    phone.open(phone.path)
    assert ("Yes: Ann Ash" in captain.text, "Ann Ash Not you?" in phone.text) == (True, True)
    undo_merge(night.season, merge, by=HOST)
    captain.open("/squad/")
    assert "Yes: Annie Ash Not answered: Ann Ash" in captain.text
    merge_players(night.season, night.players["Ann Ash"], twin, by=HOST)
    captain.tap("Save", contact_name="Ann Ash")
    erase_player(night.players["Ann Ash"], by=HOST)
    captain.open("/squad/")
    assert not Answer.objects.exists()
    assert "Ash" not in captain.response.text


def test_the_squad_shows_games_played_who_awaits_approval_and_who_may_not_play(night, captain):
    ann = night.players["Ann Ash"]
    name_players(night.card.match, 0, {Place(1, 0): ann, Place(2, 0): ann}, by=HOST)
    night.enter(1, GameResult(0))
    Season.objects.update(starts_on=night.match.date - dt.timedelta(days=60))
    captain.tap("Sign them on", name="Ian Ivy")
    assert "Ann Ash 1 game Name" in captain.text
    assert "Ian Ivy 0 games Awaits approval" in captain.text
    Season.objects.update(signing_closes=night.match.date - dt.timedelta(days=7))
    captain.open("/squad/")
    assert "May not play Ian Ivy signed on after the league’s deadline" in captain.text
    captain.tap("Sign them on", name="ian ivy")
    assert "already has Ian Ivy" in captain.text


def test_a_captain_mends_a_name_but_cannot_swap_the_person_or_touch_another_team(night, captain):
    bob = night.players["Bob Beech"]
    assert "Bob Beach 0 games" in words(change(captain, bob, "mend", name="Bob Beach"))
    refused = change(captain, bob, "mend", name="Phil Power")
    assert "looks like somebody other than Bob Beach" in words(refused)
    assert 'value="Phil Power"' in refused.text
    assert change(captain, night.players["Eve Elm"], "retire").status_code == 404


def test_a_captain_undoes_their_own_retiring_but_not_the_secretarys(night, captain):
    ann, bob = night.players["Ann Ash"], night.players["Bob Beech"]
    captain.open(change(captain, ann, "retire").wsgi_request.get_full_path())
    assert "Ann Ash has been retired" in captain.text
    captain.tap("Undo")
    assert "Ann Ash 0 games Name" in captain.text
    release_player(bob.registrations.get(), by=night.secretary)
    assert "no longer in the squad" in words(change(captain, bob, "retire"))
    captain.tap("Sign them on", name="Bob Beech")
    assert list(bob.registrations.values_list("left_on", "approved")) == [(None, False)]


def test_a_captains_number_is_on_the_opponents_card_and_no_public_page(night, captain):
    captain.tap("Save", contact_name="Pat Pine", contact_phone="07700 900123")
    card = signed_in(night.away_captain).get(f"/cards/{night.match.pk}/")
    assert "Pat Pine, captain of Red Lion A 07700 900123" in words(card)
    assert 'href="tel:07700900123"' in card.text
    for page in (night.match.get_absolute_url(), link_of(captain)):
        assert "900123" not in Client().get(page).text


def test_the_way_to_the_pub_is_on_the_card_and_a_new_date_is_asked_for_from_the_squad(
    night, captain
):
    card = signed_in(night.away_captain).get(f"/cards/{night.match.pk}/")
    assert "maps/search/?api=1&amp;query=The%20Red%20Lion" in card.text
    captain.tap("Ask for a new date")
    assert str(night.match) in captain.text
    assert "Ask for this date" in captain.text


def test_a_number_with_no_name_is_the_secretarys_alone(night):
    night.league.teams.update(contact_phone="07700 900123")
    card = signed_in(night.away_captain).get(f"/cards/{night.match.pk}/")
    assert (card.status_code, "900123" in card.text) == (200, False)


def test_a_full_side_has_a_player_for_each_singles_or_enough_for_the_limits():
    sides = {"darts-and-doms": 4, "seven-and-five": 7, "fives-close-loss": 6}
    assert {key: full_side(PRESETS[key].rulebook.format) for key in sides} == sides
