import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError
from django.test import Client

from league.access import sessions
from league.access.models import SignInLink
from league.access.operations import new_link
from league.clubs.models import League
from tests.access.phones import use
from tests.builders import lands_on, words

LEAGUE = ("--league", "Test League")


def invite(command, *args):
    link, _ = command("invite", *args)
    assert link.count("\n") == 1
    return link.strip()


def test_a_captains_link_opens_tonights_card_on_any_number_of_phones(night, command):
    link = invite(command, *LEAGUE, "--team", "crown b")
    for phone in (Client(), Client()):
        assert lands_on(phone.post(link, follow=True)) == f"/cards/{night.match.pk}/"
        assert lands_on(phone.get(link, follow=True)) == f"/cards/{night.match.pk}/"


def test_a_link_preview_signs_nobody_in(night, command, client):
    response = client.get(invite(command, *LEAGUE, "--secretary"))
    assert "signs you in as Secretary" in words(response)
    assert client.get("/me/").url == "/sign-in/"


def test_the_secret_is_not_stored(night, command):
    secret = invite(command, *LEAGUE, "--secretary").split("/")[-2]
    assert secret not in str(list(SignInLink.objects.values()))


def test_a_cut_off_link_or_a_closed_account_does_not_work(night, command, client):
    link = invite(command, *LEAGUE, "--secretary")
    assert client.post(link[:-2] + "/").status_code == 404
    night.secretary.is_active = False
    night.secretary.save()
    assert client.post(link).status_code == 404


def test_links_use_the_sites_public_address(night, command, settings):
    settings.SITE_URL = "https://league.example.org"
    assert invite(command, *LEAGUE, "--secretary").startswith("https://league.example.org/sign-in/")


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("--secretary",), "Say which league"),
        ((*LEAGUE, "--team", "Red Loin A"), "Choose from: Crown B, Plough, Red Lion A, Swan"),
        ((*LEAGUE, "--team", ""), "no team called"),
        ((*LEAGUE, "--new-league"), "takes no --league"),
        ((*LEAGUE, "--secretary", "--name", "Pat"), "goes with --team"),
        ((*LEAGUE, "--team", "Swan", "--name", " "), "needs a name"),
        ((*LEAGUE, "--team", "Swan", "--name", "x" * 31), "30 characters at most"),
    ],
)
def test_a_mistake_gets_one_clear_message(night, command, args, message):
    with pytest.raises(CommandError, match=message):
        command("invite", *args)


def test_a_new_league_link_starts_one_league(night, command, client):
    answers = {
        "season": "2027",
        "match_night": 3,
        "start_time": "20:30",
        "time_zone": "Europe/Dublin",
    }
    assert lands_on(client.post(invite(command, "--new-league"), follow=True)) == "/start/"
    assert "already a league" in words(client.post("/start/", answers | {"name": "test league"}))
    office = client.post("/start/", answers | {"name": "Quay League"}, follow=True)
    assert lands_on(office) == "/office/quay-league/set-up/format/"
    client.post("/start/", answers | {"name": "Second League"})
    assert [league.name for league in League.objects.all()] == ["Quay League", "Test League"]
    assert League.objects.first().get_match_night_display() == "Thursday"
    assert client.get("/office/test-league/").status_code == 403


def test_each_run_makes_a_link_with_a_name_of_its_own(night, command):
    for naming in ((), (), ("--name", "Vice-captain")):
        invite(command, *LEAGUE, "--team", "Swan", *naming)
    names = night.league.roles.named_links().order_by("pk").values_list("link_name", flat=True)
    assert list(names) == ["Captain", "Captain 2", "Vice-captain"]


@pytest.mark.parametrize("message", ["{link}", " Here it is: {link} Cheers", "{bare}", "({bare})."])
def test_a_link_can_be_pasted(night, command, client, message):
    link = invite(command, *LEAGUE, "--secretary")
    pasted = message.format(link=link, bare=link.removeprefix("http://").rstrip("/"))
    assert "signs you in as Secretary" in words(
        client.post("/sign-in/", {"link": pasted}, follow=True)
    )


@pytest.mark.parametrize("pasted", ["", "hello", "https://example.org/", "/sign-out/", "//[/"])
def test_pasting_anything_else_leads_nowhere(db, client, pasted):
    assert client.post("/sign-in/", {"link": pasted}).status_code == 422


def test_a_pasted_link_never_leads_off_the_site(db, client):
    pasted = {"link": "https://example.org/sign-in/abc/"}
    assert client.post("/sign-in/", pasted).url == "/sign-in/abc/"


def test_one_link_keeps_only_so_many_phones_signed_in(night, monkeypatch):
    monkeypatch.setattr(sessions, "MOST_PHONES", 3)
    link = new_link(night.secretary)
    phones = [use(link) for _ in range(5)]
    assert Session.objects.count() == 3
    assert [phone.get("/office/test-league/").status_code for phone in phones[1:3]] == [302, 200]
