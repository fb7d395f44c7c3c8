import datetime as dt
import html
import re
from smtplib import SMTPException
from urllib.parse import unquote

import pytest
from django.core.mail import EmailMessage
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.formats import date_format

from league.access.actors import HOST
from league.cards import match_score
from league.cards.confirmation import dispute_card
from league.cards.operations import record_card_entry, record_walkover, send_card
from league.clubs.models import Team
from league.fixtures.operations import move_match
from league.play.log import Submission
from league.seasons.operations import register_player
from scoring.match import StatedScore
from tests.builders import signed_in, words
from tests.money.books import Treasury
from tests.nights.evenings import start_night

DESK = "/office/test-league/"


@pytest.fixture
def late(night):
    contact = {"contact_phone": "07700 900123", "contact_email": "swan@example.org"}
    Team.objects.filter(name="Swan").update(**contact)
    return night.add_match("Swan", "Plough", night.league.today() - dt.timedelta(7))


def test_the_secretarys_home_is_the_desk_with_tonights_cards_and_the_late_ones(desk, late):
    page = words(desk.get("/me/", follow=True))
    assert "Tonight Red Lion A v Crown B" in page
    assert "Cards not in yet Swan v Plough" in page


def test_a_quiet_week_is_a_clean_slate(night, desk):
    assert "not signed in Crown B, Plough, Red Lion A and 1 more" in words(desk.get(DESK))
    for captain in (night.home_captain, night.away_captain, night.other_captain):
        signed_in(captain)
    Team.objects.filter(name="Swan").update(paper_only=True)
    assert "1 thing to do Teams with no matches Plough, Swan Fit them in" in words(desk.get(DESK))
    night.add_match("Plough", "Swan")
    assert "A clean slate" in words(desk.get(DESK))


def test_a_nights_pile_of_paper_cards_is_one_job(night, desk, late):
    Team.objects.update(paper_only=True)
    night.add_match("Crown B", "Red Lion A", late.date)
    assert "2 things to do" in words(desk.get(DESK))
    night.add_match("Plough", "Swan", late.date)
    assert "1 thing to do Cards not in yet 3 cards from" in words(desk.get(DESK))
    for _ in range(11):
        night.add_match("Plough", "Swan", late.date)
    page = words(desk.get(DESK))
    assert "14 cards from" in page
    assert "The rest are in All cards Import them" in page


def test_cards_missing_from_several_nights_are_one_job(night, desk, late):
    Team.objects.update(paper_only=True)
    night.add_match("Crown B", "Red Lion A", late.date - dt.timedelta(2))
    oldest = night.add_match("Plough", "Swan", late.date - dt.timedelta(7))
    span = f"{date_format(oldest.date)} to {date_format(late.date)}"
    assert f"1 thing to do Cards not in yet 3 cards from {span}" in words(desk.get(DESK))


def test_captains_who_keep_to_paper_come_off_the_slate_in_two_taps(night, desk):
    signed_in(night.home_captain)
    address = f"{DESK}confirming/?paper"
    assert address in desk.get(DESK).text
    ticked = desk.get(address).context["form"]["paper_only"].value()
    page = desk.post(address, {"days": 3, "paper_only": ticked}, follow=True)
    assert "On the slate" in words(page)
    assert "not signed in" not in words(page)
    assert [team.name for team in Team.objects.filter(paper_only=False)] == ["Red Lion A"]


def test_teams_with_no_pub_are_given_theirs_from_one_list(night, desk):
    Team.objects.filter(name__in=["Red Lion A", "Swan"]).update(pub=None)
    Team.objects.filter(name="Swan").update(name="Rose, Shamrock & Thistle 'B'")
    assert "have no pub" in words(desk.get(f"{DESK}pubs/"))
    address = f"{DESK}set-up/teams/?pubs"
    typed = {"teams": desk.get(address).context["form"]["teams"].value()}
    page = desk.post(
        address, typed | {"agreed": desk.post(address, typed).context["digest"]}, follow=True
    )
    assert "no pub" not in words(page)
    assert Team.objects.get(name__startswith="Rose").pub.name == "Rose, Shamrock & Thistle"
    assert Team.objects.get(name="Red Lion A").pub.name.endswith("Red Lion")
    assert Team.objects.count() == 4


def test_every_link_on_the_desk_opens(night, desk, late):
    register_player(night.season, late.home.team, "Joe Juniper", approved=False)
    main = desk.get(DESK).text.partition("<main")[2].partition("</main")[0]
    links = set(map(html.unescape, re.findall(r'href="(/[^"]*)"', main)))
    assert len(links) > 25
    assert [link for link in links if desk.get(link, follow=True).status_code != 200] == []


def test_a_dispute_says_what_each_side_claims(night, desk):
    night.winners(0, 0, 0, 1, 1, 0, 0, 1, 1)
    send_card(night.match, by=night.home_captain)
    theirs = {"darts": StatedScore((2, 3)), "doms": StatedScore((2, 2))}
    dispute_card(night.match, theirs, "We won game 1", by=night.away_captain)
    said = "The card says Darts 3–2, Doms 2–2. Crown B say Darts 2–3, Doms 2–2: “We won game 1”"
    page = desk.get(DESK)
    assert f"{said} Settle it" in words(page)
    assert 'Darts <span class="scores">3–2,</span> Doms' in page.text


def test_a_flagged_card_says_what_is_wrong_with_it(night, desk):
    night.winners(1, 1, 1)
    typed = match_score.to_payload({"darts": StatedScore((4, 1))})
    record_card_entry(night.match, Submission(typed, None), by=night.home_captain)
    assert "Darts: The games entered so far (0–3) cannot lead to" in words(desk.get(DESK))


def test_a_postponed_match_wants_a_date_and_is_not_overdue(night, desk, late):
    move_match(late, None, by=HOST)
    page = words(desk.get(DESK))
    assert "Postponed, with no new date Swan v Plough" in page
    assert "Cards not in yet" not in page


def test_a_new_player_is_approved_in_one_tap(night, desk):
    player = register_player(night.season, night.match.home.team, "Joe Juniper", approved=False)
    button = re.search(r'formaction="([^"]*)">Approve', desk.get(DESK).text)
    assert "Joe Juniper" not in words(desk.post(button[1], follow=True))
    assert player.registrations.get().approved


def test_a_squad_is_approved_in_one_tap_but_not_a_name_signed_since(night, desk):
    def sign(name):
        register_player(night.season, night.match.home.team, name, approved=False)

    for name in ("Joe Juniper", "Kit Kale", "Lou Larch"):
        sign(name)
    page = desk.get(DESK)
    assert "Joe Juniper, Kit Kale, Lou Larch Approve all 3" in words(page)
    address, others = re.search(r'action="([^"]*)" name="with" value="([^"]*)"', page.text).groups()
    sign("Meg Maple")
    desk.post(address, {"with": others})
    waiting = night.season.registrations.filter(approved=False)
    assert [signing.player.name for signing in waiting] == ["Meg Maple"]


def test_a_fine_is_shown_on_the_desk_once_the_league_charges_for_it(night, desk):
    record_walkover(night.match, "away", by=HOST)
    assert "?count" not in desk.get(DESK).text
    Treasury(night).charge("walkover", 1000)
    [count] = re.findall(r'hx-get="(\S+\?count)"', desk.get(DESK).text)
    assert words(desk.get(count)) == "1 fine to decide"


@pytest.mark.parametrize(("days", "shown"), [(-1, False), (0, True), (7, True), (8, False)])
def test_a_competition_night_is_on_the_desk_for_a_week_before(night, desk, days, shown):
    evening = start_night(night, ["Ann Ash", "Eve Elm", "Ivy Ings"])
    evening.date = night.league.night() + dt.timedelta(days)
    evening.save()
    assert (f'href="{evening.get_absolute_url()}' in desk.get(DESK).text) == shown


def test_the_season_is_ready_to_close_once_every_result_is_in(night, desk):
    assert "Close the season" not in words(desk.get(DESK))
    record_walkover(night.match, "away", by=HOST)
    assert "Close the season" in words(desk.get(DESK))
    assert "Crown B did not turn up" in words(desk.get(f"{DESK}walkovers/"))


def test_a_season_without_fixtures_is_unfinished(doms):
    assert "not set up yet" in words(signed_in(doms.secretary).get(DESK))


@pytest.mark.parametrize("page", [DESK, f"{DESK}week/"])
def test_more_matches_take_no_more_queries(night, desk, late, page):
    def queries():
        with CaptureQueriesContext(connection) as made:
            desk.get(page)
        return len(made)

    night.result("Plough", "Swan", late.date, darts=(3, 2), doms=(2, 2))
    before = queries()
    for _ in range(3):
        night.add_match("Plough", "Crown B", late.date)
        night.result("Crown B", "Swan", late.date, darts=(3, 2), doms=(2, 2))
    assert queries() == before


def test_a_reminder_is_worded_for_whatsapp(night, desk, late):
    page = desk.get(DESK)
    message = unquote(re.search(r'https://wa.me/447700900123\?text=([^"]*)', page.text)[1])
    assert "card for Swan v Plough on" in message
    assert message.endswith(f"http://testserver/cards/{late.pk}/")
    assert "E-mail" not in words(page)


def test_a_reminder_is_emailed_once_a_day_where_the_site_can(desk, late, settings, mailoutbox):
    remind = f"{DESK}remind/{late.pk}/swan/"
    assert "cannot be e-mailed" in words(desk.post(remind))
    settings.SENDS_EMAIL = True
    for _ in range(2):
        assert "E-mailed Swan on" in words(desk.post(remind, follow=True))
    assert [(mail.to, mail.subject) for mail in mailoutbox] == [
        (["swan@example.org"], "Test League: the card for Swan v Plough")
    ]
    assert desk.post(f"{DESK}remind/{late.pk}/crown-b/").status_code == 404


def test_the_demo_emails_nobody(night, desk, late, settings, mailoutbox):
    settings.SENDS_EMAIL = night.league.is_demo = True
    night.league.save()
    assert (desk.post(f"{DESK}remind/{late.pk}/swan/").status_code, mailoutbox) == (422, [])


def test_a_failed_email_says_so_and_can_be_tried_again(desk, late, settings, monkeypatch):
    def fail(message):
        raise SMTPException

    settings.SENDS_EMAIL = True
    monkeypatch.setattr(EmailMessage, "send", fail)
    assert "was not sent" in words(desk.post(f"{DESK}remind/{late.pk}/swan/"))
    assert not late.reminders.exists()
