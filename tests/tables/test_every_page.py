"""What must hold for every public page, feed and download of a league."""

import io
import zipfile

import openpyxl
import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from league.clubs.models import League, Player, Pub, Team
from league.seasons.models import Adjustment, Competition
from league.tables import results
from tests.builders import HTMX, signed_in, words
from tests.tables.leagues import grow, poll_address
from tests.tables.sharing.leagues import HOSTILE
from tests.tables.site import crawl, fill, is_page, route_of

UNCACHED = ("find", "move-log")


@pytest.fixture
def visit(client, night):
    fill(night)
    ours = ("/leagues/", "/honours/", "/embed/", "/api/")
    return lambda: {at: got for at, got in crawl(client, night).items() if at.startswith(ours)}


def unpacked(response):
    if not response.content.startswith(b"PK"):
        return response.content
    with zipfile.ZipFile(io.BytesIO(response.content)) as archive:
        return b"".join(map(archive.read, archive.namelist()))


def test_nothing_sets_a_cookie_or_leaks_contacts_or_markup_and_only_the_embed_is_framed(
    client, night, visit
):
    for model in (Team, Pub, Player, Competition):
        model.objects.update(name=HOSTILE)
    for named in (night.league, night.season):
        named.name = HOSTILE
        named.save()
    Adjustment.objects.update(reason=HOSTILE)
    Team.objects.update(contact_phone="07700 900123", contact_email="pat@example.org")
    found = visit()
    for address, response in found.items():
        assert not response.cookies, address
        assert b"900123" not in unpacked(response), address
        assert b"pat@example" not in unpacked(response), address
        if is_page(response):
            assert "<b>O" not in response.text, address
            assert HOSTILE in words(response), address
    framed = [address for address, response in found.items() if "X-Frame-Options" not in response]
    assert framed == ["/embed/test-league/"]
    captain, card = signed_in(night.home_captain), night.card.get_absolute_url()
    assert "<form" not in captain.get(framed[0]).text
    for page in ("", "games/8/", "players/home/", "score/"):
        theirs = captain.get(card + page)
        assert HOSTILE in words(theirs), page
        assert "<b>O" not in theirs.text, page


def test_nothing_is_sent_twice_until_a_result_changes(client, night, visit):
    found = {at: got for at, got in visit().items() if route_of(at) not in UNCACHED}
    seen = {address: {"If-None-Match": response["ETag"]} for address, response in found.items()}
    secretary = signed_in(night.secretary)
    for address, response in found.items():
        again = (client if is_page(response) else secretary).get(address, headers=seen[address])
        assert again.status_code == 304, address
        if not is_page(response):
            assert "Cookie" not in again.get("Vary", ""), address
        elif 'id="live" hx-get' in response.text:
            assert "HX-Request" in response["Vary"]
            assert client.get(poll_address(response), headers=HTMX).status_code == 204, address
    night.result("Swan", "Plough", darts=(3, 2), doms=(2, 2))
    assert {client.get(address, headers=seen[address]).status_code for address in found} == {200}


def test_an_option_that_means_nothing_builds_nothing_again(client, visit, monkeypatch):
    found = {at: got for at, got in visit().items() if route_of(at) not in UNCACHED}
    assert {"download-workbook", "download-logs", "team-calendar"} <= set(map(route_of, found))
    monkeypatch.delattr("league.common.versions._keep")
    for address, response in found.items():
        unread = address.endswith((".xlsx", ".zip", ".csv", ".ics"))
        extra = "table=1&division=2&v=3" if unread else "utm_source=chat"
        again = client.get(f"{address}{'&' if '?' in address else '?'}{extra}")
        assert (again.content, again["ETag"]) == (response.content, response["ETag"]), address


def test_stored_control_characters_break_no_file(client, night, visit):
    broken = "Bell\x07\x1b\u202e\uffff Inn"
    for model in (League, Team, Pub, Player, Competition):
        model.objects.update(name=broken)
    Adjustment.objects.update(reason=broken)
    files = {at: got for at, got in visit().items() if at.endswith((".xlsx", ".csv", ".ics"))}
    assert {address.rpartition(".")[2] for address in files} == {"xlsx", "csv", "ics"}
    for address, response in files.items():
        assert not set(unpacked(response).decode()) & set("\x07\x1b\u202e\uffff"), address
        if address.endswith(".xlsx"):
            assert (
                openpyxl.load_workbook(io.BytesIO(response.content))["Teams"]["A2"].value
                == "Bell Inn"
            )


def test_more_teams_and_divisions_take_no_more_queries(client, night, visit):
    def queries(address):
        cache.clear()
        results._kept.cache_clear()
        with CaptureQueriesContext(connection) as made:
            assert client.get(address).status_code == 200
        return len(made)

    grow(night, 8)
    addresses = visit()
    for_eight = {address: queries(address) for address in addresses}
    grow(night, 24)
    assert {address: queries(address) for address in addresses} == for_eight


def test_every_page_to_print_has_a_link_back(client, night):
    """An iPhone's home-screen app has no Back button."""
    fill(night)
    found = crawl(client, night, "/cards/guide/")
    prints = {at: page.text for at, page in found.items() if is_page(page)}
    prints = {at: text for at, text in prints.items() if "data-print" in text}
    assert len(prints) >= 3
    assert [at for at, text in prints.items() if 'class="back" href="/' not in text] == []
