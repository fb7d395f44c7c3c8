import pytest
from django.core.exceptions import PermissionDenied
from django.test import Client

from league.access.models import Account
from league.access.operations import new_link
from league.clubs.links import doubt_links, invite_secretary
from league.clubs.operations import add_team, set_password
from tests.access.phones import use
from tests.builders import lands_on, shown_link, signed_in, words

PAGE = "/office/test-league/secretaries/"


def page_of(account):
    return f"{PAGE}{account.roles.get().pk}/"


def is_in(phone):
    return phone.get(PAGE).status_code == 200


def test_a_co_secretary_is_let_in_and_shut_out(night):
    first = signed_in(night.secretary)
    link = shown_link(first.post(PAGE, {"name": "Pat"}))
    assert "Pat Never used" in words(first.get(PAGE))
    assert "already a secretary called pat" in words(first.post(PAGE, {"name": "pat"}))
    pat = use(link)
    assert is_in(pat)
    first.post(page_of(night.league.roles.get(link_name="Pat").account), {"revoke": ""})
    assert [is_in(phone) for phone in (first, pat, use(link))] == [True, False, False]


def test_the_first_secretary_can_stand_down_only_once_another_has_signed_in(night):
    first, own = signed_in(night.secretary), page_of(night.secretary)
    assert "only way in" in words(first.post(own, {"revoke": ""}))
    link = shown_link(first.post(PAGE, {"name": "Pat"}))
    assert first.post(own, {"revoke": ""}).status_code == 422
    pat = use(link)
    assert lands_on(first.post(own, {"revoke": ""}, follow=True)) == "/leagues/test-league/"
    assert [is_in(first), is_in(pat)] == [False, True]


def test_a_secretary_cannot_be_revoked_from_the_captains_page(night):
    first = signed_in(night.secretary)
    night.secretary.roles.update(link_name="Pat")
    role = night.secretary.roles.get()
    assert first.post(f"/office/test-league/links/{role.pk}/revoke/").status_code == 404
    assert is_in(first)


def test_replacing_your_link_signs_out_every_other_phone_and_frees_your_name(night):
    set_password(night.league, "sam", "sam@example.org", "three odd words", by=night.secretary)
    old_link = new_link(night.secretary)
    here, lost = signed_in(night.secretary), use(old_link)
    assert is_in(lost)
    link = shown_link(here.post(page_of(night.secretary), {"replace": ""}))
    assert [is_in(p) for p in (here, use(link), lost, use(old_link))] == [True, True, False, False]
    fresh = night.league.roles.secretaries().get().account
    set_password(night.league, "sam", "sam@example.org", "three new words", by=fresh)
    assert Client().login(username="sam", password="three new words")


def invite(phone, name):
    return use(shown_link(phone.post(PAGE, {"name": name})))


def role(night, name):
    return night.league.roles.named_links().get(link_name=name)


def live(night):
    return sorted(night.league.roles.named_links().values_list("link_name", flat=True))


@pytest.fixture
def first(night):
    """Who invited Pat and then Sam. Pat made links for Kim and a captain, and Kim one for Lee."""
    first = signed_in(night.secretary)
    pat = invite(first, "Pat")
    invite(first, "Sam")
    pat.post("/office/test-league/teams/swan/link/", {"name": "Skipper"})
    kim = invite(pat, "Kim")
    invite(kim, "Lee")
    kim.post(page_of(role(night, "Kim").account), {"replace": ""})
    return first


@pytest.mark.parametrize(("button", "left"), [("revoke", []), ("replace", ["Pat"])])
def test_shutting_a_secretary_out_ends_the_secretaries_links_that_came_from_them(
    night, first, button, left
):
    page = page_of(role(night, "Pat").account)
    asking = words(first.get(page))
    assert all(name in asking for name in ("Kim (secretary)", "Lee (secretary)", "Skipper (Swan)"))
    assert "Sam" not in asking
    first.post(page, {button: ""})
    assert live(night) == [*left, "Sam", "Skipper"]


def test_each_link_that_they_made_can_be_kept_or_revoked(night, first):
    answers = {
        f"link-{role(night, 'Lee').pk}": "keep",
        f"link-{role(night, 'Skipper').pk}": "revoke",
    }
    answers[f"link-{role(night, 'Sam').pk}"] = "revoke"  # not one of theirs
    first.post(page_of(role(night, "Pat").account), {"revoke": "", **answers})
    assert live(night) == ["Lee", "Sam"]


def test_a_link_with_no_recorded_maker_counts_as_theirs_if_it_is_newer(night, first):
    night.league.roles.update(made_by=None, maker_unknown=True)
    page = page_of(role(night, "Sam").account)
    assert "Who made it was not recorded" in words(first.get(page))
    first.post(page, {"revoke": ""})
    assert live(night) == ["Pat", "Skipper"]


def test_revoking_whoever_made_your_link_gives_you_one_that_they_never_saw(night):
    first = signed_in(night.secretary)
    old_link = shown_link(first.post(PAGE, {"name": "Pat"}))
    pat, copy = use(old_link), use(old_link)
    link = shown_link(pat.post(page_of(night.secretary), {"revoke": ""}))
    phones = (pat, use(link), first, copy, use(old_link))
    assert [is_in(phone) for phone in phones] == [True, True, False, False, False]


def test_standing_down_cannot_take_the_last_way_in_with_it(night):
    first = signed_in(night.secretary)
    pat = invite(first, "Pat")
    answers = {"revoke": "", f"link-{role(night, 'Pat').pk}": "revoke"}
    assert "only way in" in words(first.post(page_of(night.secretary), answers))
    assert [is_in(first), is_in(pat)] == [True, True]


def test_a_request_that_was_waiting_when_its_sender_was_revoked_does_nothing(night):
    Account.objects.filter(pk=night.secretary.pk).update(is_active=False)
    for operation in (invite_secretary, add_team):
        with pytest.raises(PermissionDenied):
            operation(night.league, "Pat", by=night.secretary)


@pytest.mark.parametrize("what", ["secretary", "captain", "replacement"])
def test_a_double_tap_makes_one_link_and_shows_it_both_times(night, what):
    page, data = {
        "secretary": (PAGE, {"name": "Pat"}),
        "captain": ("/office/test-league/teams/swan/link/", {"name": "Pat"}),
        "replacement": (page_of(night.secretary), {"replace": ""}),
    }[what]
    phone, before = signed_in(night.secretary), Account.objects.count()
    cookie = phone.cookies["sessionid"].value
    links = set()
    for _ in range(2):
        links.add(shown_link(phone.post(page, data | {"csrfmiddlewaretoken": "one page"})))
        phone.cookies["sessionid"] = cookie  # the browser never read the answer
    assert (len(links), Account.objects.count()) == (1, before + 1)
    assert "_auth_user_id" in use(links.pop()).session
    assert is_in(phone)


def test_after_a_blind_restore_every_secretary_is_asked_about_the_links(night):
    page, first = "/office/test-league/links/restored/", signed_in(night.secretary)
    pat = invite(first, "Pat")
    first.post("/office/test-league/teams/swan/link/", {"name": "Skipper"})
    assert "no links left" in words(first.get(page))
    assert doubt_links() == 6  # these two, the first secretary and three captains

    # Pat had been revoked, and is the first to come back.
    invite(pat, "Kim")
    assert "no links left" in words(pat.post(page, follow=True))
    assert "Pat (secretary)" in words(first.get(page))
    done = first.post(page, {f"link-{role(night, 'Pat').pk}": "revoke"}, follow=True)
    assert "no links left" in words(done)
    assert live(night) == ["Skipper"]
    assert not night.league.roles.in_doubt().exists()
