import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied

from league.access.actors import HOST
from league.cards.markers import become_marker, make_marker_code
from league.clubs.links import invite_captain, revoke_link
from scoring import GameResult
from tests.access.phones import use
from tests.builders import Night, lands_on, shown_link, signed_in, words

LINKS = "/office/test-league/links/"
NEW_LINK = "/office/test-league/teams/crown-b/link/"


@pytest.fixture
def crown(night):
    return night.match.away.team


def test_a_link_is_offered_three_ways_and_opens_the_card(night, desk, client):
    page = desk.post(NEW_LINK, {"name": "Vice-captain"})
    assert all(way in page.text for way in ("https://wa.me/", 'class="qr"', "data-copy"))
    assert "signs you in as Vice-captain (Crown B)" in words(client.get(shown_link(page)))
    assert lands_on(client.post(shown_link(page), follow=True)) == f"/cards/{night.match.pk}/"


def test_each_link_leads_on_to_the_next_team_without_one(night, desk):
    invite_captain(night.entrants["Plough"].team, by=HOST)
    assert "Next: the link for Red Lion A" in words(desk.post(NEW_LINK, {"name": "Captain"}))


def test_a_teams_links_cannot_share_a_name(desk):
    desk.post(NEW_LINK, {"name": "Pat"})
    again = desk.post(NEW_LINK, {"name": " pat"})
    assert again.status_code == 422
    assert "already has a link called pat" in words(again)


def test_the_secretary_sees_whose_link_has_never_been_used(desk, crown, client):
    captain, vice = (invite_captain(crown, name, by=HOST) for name in ("Captain", "Vice"))
    client.get(captain.address)  # as a chat app's preview does
    assert "4 teams have not signed in" in words(desk.get(LINKS))
    use(vice.address)
    page = words(desk.get(LINKS))
    assert "Crown B Captain Never used" in page
    assert "Vice Used" in page
    assert "3 teams have not signed in" in page


def test_revoking_signs_out_that_links_phones_and_no_others(night, desk, crown):
    captain, vice = (invite_captain(crown, name, by=HOST) for name in ("Captain", "Vice"))
    phones = [use(link.address) for link in (captain, captain, vice)]
    revoke = f"{LINKS}{captain.role.pk}/revoke/"
    desk.get(revoke)
    assert phones[0].get("/cards/").status_code == 200
    assert "Link revoked" in words(desk.post(revoke, follow=True))
    assert [phone.get("/cards/").status_code for phone in phones] == [302, 302, 200]
    assert phones[0].post(captain.address).status_code == 404
    assert "Captain (Crown B)" not in words(desk.get(LINKS))


def test_what_a_revoked_link_entered_is_kept_and_its_name_is_free(night, crown):
    role, _ = invite_captain(crown, by=HOST)
    night.enter(1, GameResult(1), by=role.account)
    revoke_link(role, by=night.secretary)
    assert night.line(1).game.entries.get().author == role.account
    assert invite_captain(crown, by=HOST).role.link_name == "Captain"


def test_only_the_leagues_secretary_makes_or_revokes_a_link(night, crown):
    role, _ = invite_captain(crown, by=HOST)
    marker = become_marker(make_marker_code(night.match, by=HOST), by=AnonymousUser())
    rival = Night(name="Rival League").secretary
    for account in (role.account, night.other_captain, marker, rival):
        with pytest.raises(PermissionDenied):
            invite_captain(crown, by=account)
        with pytest.raises(PermissionDenied):
            revoke_link(role, by=account)
    from_their_office = f"/office/rival-league/links/{role.pk}/revoke/"
    assert signed_in(rival).post(from_their_office).status_code == 404
    assert list(night.league.roles.named_links()) == [role]
