import datetime as dt
import io

import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from icalendar import Calendar
from PIL import Image

from league.about import operations
from league.about.models import Document
from league.access.actors import HOST
from league.clubs.operations import create_league
from league.cups.formats import formats_for
from league.cups.operations import Settings
from league.fixtures.drafts import present_plan, publish_fixtures
from league.fixtures.models import Match
from league.nights.operations import Plan, create_night
from league.office.pubs import change_pub
from league.seasons.operations import create_season
from league.transfer.archive import Damaged
from league.transfer.erasure import erase_player
from league.transfer.league_file import load_league
from tests.builders import signed_in, words
from tests.transfer.files import everything, file_of, members, with_values, zipped
from tests.visitor import Visitor

LEAGUE, OFFICE = "/leagues/test-league/", "/office/test-league/about/"
ABOUT, SEASON = f"{LEAGUE}about/", f"{LEAGUE}2026-27/"
PDF, RED = b"%PDF-1.4 minutes", (255, 0, 0)


def picture():
    file = io.BytesIO()
    Image.new("RGB", (60, 30), RED).save(file, "PNG")
    return file.getvalue()


def add_page(league, title, text="", private=False):
    return operations.save_page(league, None, title, text, captains_only=private, by=HOST)


def attach(page, title, private=False):
    return operations.attach_document(page, title, io.BytesIO(PDF), captains_only=private, by=HOST)


def has_red(response):
    drawn = Image.open(io.BytesIO(response.content)).convert("RGB")
    return any(r > 220 and g < 40 and b < 40 for _, (r, g, b) in drawn.getcolors())


def test_a_league_with_no_badge_or_pages_shows_no_sign_of_them(night, client):
    for address in (LEAGUE, f"{SEASON}more/", f"{SEASON}fixtures/", f"{SEASON}fixtures/print/"):
        html = client.get(address).text
        assert f'href="{ABOUT}' not in html
        assert "emblem" not in html
    add_page(night.league, "History")
    assert f'href="{ABOUT}"' in client.get(f"{SEASON}more/").text


def test_the_badge_is_on_pages_prints_and_pictures_until_it_is_removed(night, desk, client):
    pictures = (f"{SEASON}table.png", f"{ABOUT}picture.png")
    script = SimpleUploadedFile("badge.png", b"<svg onload='alert(1)'/>")
    assert "JPEG, PNG or WebP" in words(desk.post(f"{OFFICE}badge/", {"picture": script}))
    desk.post(f"{OFFICE}badge/", {"picture": SimpleUploadedFile("b.png", picture() + b"<script>")})

    served = client.get(f"{ABOUT}badge")
    assert (served["Content-Type"], served["X-Content-Type-Options"]) == ("image/png", "nosniff")
    assert b"<script>" not in served.content
    badge = Image.open(io.BytesIO(served.content)).convert("RGBA")
    assert (badge.size, badge.getbbox()) == ((384, 384), (0, 96, 384, 288))
    prints = ("print/", "fixtures/print/", f"matches/{night.match.pk}/print/", "trophies/print/")
    for address in ("", *prints):
        assert f"{ABOUT}badge?v=" in client.get(SEASON + address).text
    assert all(has_red(client.get(address)) for address in pictures)

    desk.post(f"{OFFICE}badge/", {"remove": ""})
    assert client.get(f"{ABOUT}badge").status_code == 404
    assert not any(has_red(client.get(address)) for address in pictures)


def test_what_is_for_captains_reaches_no_stranger_and_no_cache(night, client):
    league = night.league
    secret, minutes = add_page(league, "Door code", "It is 4321", True), add_page(league, "Minutes")
    files = [attach(secret, "Plan"), attach(minutes, "Dispute", True)]
    attach(minutes, "AGM")
    contact = {"phone": "01632 960123", "email": "zoe@example.org", "email_is_public": True}
    operations.save_officer(league, None, job="Chair", name="Zoe Zed", **contact, by=HOST)
    private = [each.get_absolute_url() for each in (secret, *files)]

    captain = signed_in(night.home_captain)
    seen = [captain.get(address) for address in (ABOUT, minutes.get_absolute_url(), *private)]
    assert all("no-store" in each["Cache-Control"] for each in seen)
    assert "01632 960123" in seen[0].text
    assert "Dispute" in seen[1].text
    assert "4321" in words(seen[2])
    assert "og:" not in seen[2].text
    assert seen[3].content == seen[4].content == PDF

    night.home_captain.roles.update(league=create_league("Rival", by=HOST), team=None)
    for stranger in (client, captain):
        assert [stranger.get(address).status_code for address in private] == [404] * 3
        html = stranger.get(ABOUT).text + stranger.get(minutes.get_absolute_url()).text
        assert not [each for each in ("Door code", "Dispute", "960123", "2 PDFs") if each in html]
        assert "zoe@example.org" in html
        assert "AGM" in html


def test_a_page_is_written_previewed_renamed_and_shared(night, desk, client):
    typed = {"title": "How to <join>", "text": "Ask **Pat**.", "captains_only": False}
    preview = desk.post(f"{OFFICE}pages/new/", typed | {"preview": ""})
    assert "<strong>Pat</strong>" in preview.text
    too_long = desk.post(f"{OFFICE}pages/new/", typed | {"text": "x" * 50_001, "save": ""})
    assert "50,000 characters" in words(too_long)
    assert not night.league.pages.exists()

    editor = desk.post(f"{OFFICE}pages/new/", typed | {"save": ""}).url
    html = client.get(f"{ABOUT}how-to-join/").text
    assert '"og:title" content="How to &lt;join&gt; · Test League"' in html
    assert '"og:description" content="Ask Pat."' in html
    assert f'"og:image" content="http://testserver{ABOUT}picture.png' in html
    desk.post(editor, typed | {"title": "Joining", "save": ""})
    assert "<h1>Joining" in client.get(f"{ABOUT}how-to-join/").text

    desk.post(OFFICE, {"page_up": add_page(night.league, "History").pk})
    assert "History Joining" in words(client.get(ABOUT))
    assert "Joining" in words(desk.get(OFFICE))


def test_a_pdf_is_only_ever_a_download_and_has_limits(night, desk, client, monkeypatch):
    editor = f"{OFFICE}pages/{add_page(night.league, 'Minutes').pk}/"
    typed = {"title": "Minutes", "text": "Just typed", "captains_only": False, "save": "pdfs"}
    pdfs = desk.post(editor, typed).url
    assert night.league.pages.get().text == "Just typed"
    assert "Choose a PDF" in words(desk.get(pdfs))

    def send(content):
        file = SimpleUploadedFile("AGM_2026.pdf", content)
        return desk.post(pdfs, {"attach": "", "pdf-file": file, "pdf-captains_only": False})

    assert "That is not a PDF" in words(send(b"<html><script>"))
    assert "over 10 MB" in words(send(PDF + bytes(10 * 2**20)))
    send(PDF)
    monkeypatch.setattr(operations, "ALL_DOCUMENTS_MB", 1)
    assert "Remove an old one" in words(send(PDF + bytes(2**20 - 20)))

    document = Document.objects.get()
    served = client.get(document.get_absolute_url())
    assert served["Content-Disposition"] == 'attachment; filename="agm-2026.pdf"'
    assert (served["Content-Type"], served.content) == ("application/pdf", PDF)
    desk.post(pdfs, {"make_private": document.pk})
    again = client.get(document.get_absolute_url(), headers={"If-None-Match": served["ETag"]})
    assert again.status_code == 404
    desk.post(editor, {"remove": ""})
    assert not Document.objects.exists()


def test_only_this_leagues_secretary_changes_its_pages(night):
    theirs = add_page(create_league("Rival", by=HOST), "History")
    with pytest.raises(PermissionDenied):
        operations.save_page(night.league, theirs, "X", "", captains_only=False, by=night.secretary)
    with pytest.raises(PermissionDenied):
        operations.remove(theirs, by=night.secretary)


def test_links_in_a_notice_work_and_its_tags_do_not(night, client):
    night.league.notices.create(text="<b>See</b> https://example.org/a.", posted_on="2026-10-01")
    night.league.renew_token()
    assert '&lt;b&gt;See&lt;/b&gt; <a href="https://example.org/a"' in client.get(LEAGUE).text


def test_a_meeting_joins_the_fixtures_and_moves_in_calendars(night, desk, client):
    def in_feed():
        feed = Calendar.from_ical(client.get(f"{SEASON}teams/swan/fixtures.ics").content)
        return [(e["uid"], e["sequence"], e["dtstart"].dt) for e in feed.walk("vevent")]

    pub, date = night.league.pubs.first(), dt.date(night.league.today().year + 1, 7, 1)
    typed = {"kind": "meeting", "title": "The AGM", "date": date, "pub": pub.pk}
    desk.post(f"{OFFICE}diary/new/", typed)
    for page in (f"{SEASON}fixtures/", f"{SEASON}fixtures/print/", f"{SEASON}teams/swan/", ABOUT):
        assert "The AGM" in words(client.get(page))
    [(uid, *first)] = in_feed()
    assert first == [0, date]

    editor = f"{OFFICE}diary/{night.league.meetings.get().pk}/"
    for _ in range(2):
        desk.post(editor, typed | {"starts_at": "19:30"})
    summer_time = dt.datetime.combine(date, dt.time(18, 30), dt.UTC)
    assert in_feed() == [(uid, 1, summer_time)]
    change_pub(pub, "The Star", "", 1, by=HOST)
    assert in_feed() == [(uid, 2, summer_time)]

    clash = desk.post(editor, typed | {"date": night.match.date}, follow=True)
    assert "1 match is that night too" in words(clash)
    assert "The AGM" in words(client.get(LEAGUE))
    desk.post(editor, {"remove": ""})
    assert in_feed() == []


def test_a_competition_night_is_in_the_diary_by_itself(night, client):
    card = dict(formats_for(night.season, "singles"))["501"]
    settings, date = Settings("Open Singles", card), night.league.today() + dt.timedelta(3)
    singles = create_night(night.season, "singles", settings, Plan(date, 2), by=HOST)
    for page in (ABOUT, f"{SEASON}fixtures/"):
        assert f'<a href="{singles.get_absolute_url()}">Open Singles</a>' in client.get(page).text
    feed = Calendar.from_ical(client.get(f"{SEASON}teams/swan/fixtures.ics").content)
    assert [(e["summary"], e["dtstart"].dt) for e in feed.walk("vevent")] == [
        ("Open Singles", date)
    ]
    assert 'content="Open Singles · Test League"' in client.get(singles.get_absolute_url()).text


def test_a_season_cannot_take_the_address_of_the_leagues_own_pages(night):
    assert create_season(night.league, "About", night.season.rulebook, by=HOST).slug == "about-2"


def test_the_scheduler_leaves_free_a_match_night_that_the_diary_has(doms):
    start = present_plan(doms.season).start
    for days in (7, 15):
        date = start + dt.timedelta(days)
        operations.save_meeting(doms.league, None, title=f"Meeting {days}", date=date, by=HOST)
    html = signed_in(doms.secretary).get("/office/test-league/fixtures/dates/").text
    assert ("Meeting 7" in html, "Meeting 15" in html) == (True, False)
    publish_fixtures(doms.season, present_plan(doms.season), by=HOST)
    weeks = {(date - start).days // 7 for date in Match.objects.values_list("date", flat=True)}
    assert weeks == {0, 2, 3, 4, 5, 6}


def test_erasing_a_player_reaches_the_pages_committee_and_diary(night):
    league = night.league
    attach(add_page(league, "Ann Ash remembered", "_Ann Ash_ and Bob Beech"), "By Ann Ash")
    for name, phone in (("Ann Ash", "01632 960123"), ("Bob Beech", "01632 960999")):
        details = {"phone": phone, "phone_is_public": True}
        operations.save_officer(league, None, job="Chair", name=name, **details, by=HOST)
    details = {"title": "Ann Ash Night", "note": "Ask Ann Ash"}
    operations.save_meeting(league, None, date=league.today(), **details, by=HOST)
    erase_player(night.players["Ann Ash"], by=HOST)

    stored = str(everything())
    assert not [each for each in ("Ann Ash", "ann-ash", "960123") if each in stored]
    assert league.pages.get().text == "_[name removed]_ and Bob Beech"
    assert league.meetings.get().revision > 0
    assert words(Client().get(ABOUT)).count("Chair") == 1


def test_the_leagues_own_pages_travel_in_a_league_file_within_the_same_limits(night, client):
    league = night.league
    operations.set_badge(league, io.BytesIO(picture()), by=HOST)
    attach(add_page(league, "Minutes", "Read them."), "AGM", private=True)
    operations.save_officer(league, None, job="Chair", name="Zoe Zed", by=HOST)
    operations.save_meeting(league, None, title="The AGM", date=league.today(), by=HOST)
    file = file_of(league)

    contents = members(file)
    for hostile in (
        zipped(contents | {"files/clubs.badge/1.png": picture()}),
        zipped(contents | {"files/about.document/1.pdf": b"<html>".ljust(len(PDF))}),
        with_values(file, "clubs.meeting", date="9999-12-31"),
        with_values(file, "about.page", text="x" * 50_001),
    ):
        with pytest.raises(Damaged):
            load_league(hostile, "Copy", by=HOST)

    copy = load_league(file, "Copy", by=HOST)
    assert copy.badge_png() == league.badge_png()
    document = copy.pages.get().documents.get()
    assert (bytes(document.pdf), document.is_public) == (PDF, False)
    shown = words(client.get("/leagues/copy/about/"))
    assert all(each in shown for each in ("Minutes", "Zoe Zed", "The AGM"))


def test_a_page_that_someone_else_has_changed_is_not_overwritten(night):
    page = operations.save_page(night.league, None, "Rules", "One.", captains_only=False, by=HOST)
    address = reverse("edit-page", args=[night.league.slug, page.pk])
    first, second = (Visitor(address, signed_in(night.secretary)) for _ in range(2))
    first.tap("Save the page", text="Two.")
    second.tap("Save the page", text="Three.")
    assert "has been changed since you opened it" in second.text
    assert "Three." in second.response.text
    assert night.league.pages.get().text == "Two."
