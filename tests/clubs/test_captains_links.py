import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.test import Client

from league.access.actors import HOST
from league.cards.markers import become_marker, make_marker_code
from league.clubs.links import invite_captain, revoke_link
from scoring import GameResult
from tests.builders import Night, lands_on, shown_link, signed_in, words

LINKS = "/office/test-league/links/"
NEW_LINK = "/office/test-league/teams/crown-b/link/"


@pytest.fixture
def secretary(night):
    return signed_in(night.secretary)


@pytest.fixture
def crown(night):
    return night.match.away.team


def phone_with(link):
    phone = Client()
    phone.post(link)
    return phone


def test_a_link_is_offered_three_ways_and_opens_the_card(night, secretary, client):
    page = secretary.post(NEW_LINK, {"name": "Vice-captain"})
    assert all(way in page.text for way in ("https://wa.me/", 'class="qr"', "data-copy"))
    assert "signs you in as Vice-captain (Crown B)" in words(client.get(shown_link(page)))
    assert lands_on(client.post(shown_link(page), follow=True)) == f"/cards/{night.match.pk}/"


def test_each_link_leads_on_to_the_next_team_without_one(night, secretary):
    invite_captain(night.entrants["Plough"].team, by=HOST)
    assert "Next: the link for Red Lion A" in words(secretary.post(NEW_LINK, {"name": "Captain"}))


def test_a_teams_links_cannot_share_a_name(secretary):
    secretary.post(NEW_LINK, {"name": "Pat"})
    again = secretary.post(NEW_LINK, {"name": " pat"})
    assert again.status_code == 422
    assert "already has a link called pat" in words(again)


def test_the_secretary_sees_whose_link_has_never_been_used(secretary, crown, client):
    captain, vice = (invite_captain(crown, name, by=HOST) for name in ("Captain", "Vice"))
    client.get(captain.address)  # as a chat app's preview does
    assert "4 teams have not signed in" in words(secretary.get(LINKS))
    phone_with(vice.address)
    page = words(secretary.get(LINKS))
    assert "Crown B Captain Never used" in page
    assert "Vice Used" in page
    assert "3 teams have not signed in" in page


def test_revoking_signs_out_that_links_phones_and_no_others(night, secretary, crown):
    captain, vice = (invite_captain(crown, name, by=HOST) for name in ("Captain", "Vice"))
    phones = [phone_with(link.address) for link in (captain, captain, vice)]
    revoke = f"{LINKS}{captain.role.pk}/revoke/"
    secretary.get(revoke)
    assert phones[0].get("/cards/").status_code == 200
    assert "Link revoked" in words(secretary.post(revoke, follow=True))
    assert [phone.get("/cards/").status_code for phone in phones] == [302, 302, 200]
    assert phones[0].post(captain.address).status_code == 404
    assert "Captain (Crown B)" not in words(secretary.get(LINKS))


def test_what_a_revoked_link_entered_is_kept_and_its_name_is_free(night, crown):
    role, _ = invite_captain(crown, by=HOST)
    night.enter(1, GameResult(1), by=role.account)
    revoke_link(role, by=night.secretary)
    assert night.line(1).game.entries.get().author == role.account
    assert invite_captain(crown, by=HOST).role.link_name == "Captain"


def test_nobody_else_can_see_make_or_revoke_links(night, crown):
    role, _ = invite_captain(crown, by=HOST)
    marker = become_marker(make_marker_code(night.match, by=HOST), by=AnonymousUser())
    rival = Night(name="Rival League").secretary
    revoke = f"{LINKS}{role.pk}/revoke/"
    for account in (role.account, night.other_captain, marker, rival):
        phone = signed_in(account)
        answers = [phone.get(LINKS), phone.post(NEW_LINK, {"name": "Me"}), phone.post(revoke)]
        assert {answer.status_code for answer in answers} == {403}
        with pytest.raises(PermissionDenied):
            invite_captain(crown, by=account)
        with pytest.raises(PermissionDenied):
            revoke_link(role, by=account)
    for answer in (Client().get(LINKS), Client().post(NEW_LINK), Client().post(revoke)):
        assert answer.url == "/sign-in/"
    assert signed_in(rival).post(revoke.replace("test-", "rival-")).status_code == 404
    assert list(night.league.roles.named_links()) == [role]
