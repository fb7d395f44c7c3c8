from urllib.parse import urlsplit

from django.test import Client

from league.access.links import new_link
from league.office.signing_in.passwords import set_password
from tests.builders import lands_on, shown_link, signed_in, words

PAGE = "/office/test-league/secretaries/"


def page_of(account):
    return f"{PAGE}{account.roles.get().pk}/"


def use(link):
    phone = Client()
    phone.post(urlsplit(link).path)
    return phone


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


def test_the_captains_page_is_no_way_round_that(night):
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
