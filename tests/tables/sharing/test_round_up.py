import html
import io
import re
from urllib.parse import unquote

import pytest
from PIL import Image

from league.access.actors import HOST
from league.cards.models import Absent
from league.cards.operations import record_walkover, send_card
from league.fixtures.operations import move_match
from league.tables.picture import font, wrap
from scoring.tally.events import Feat
from tests.builders import words
from tests.tables.leagues import WEEK
from tests.tables.sharing.leagues import (
    HOSTILE,
    PLAYED_ON,
    address,
    enter,
    round_up,
    second_division,
)


def whatsapp(client, night):
    page = client.get(address(night, "round-up")).text
    return unquote(re.search(r'https://wa.me/\?text=([^"]*)', page)[1])


def test_the_round_up_tells_of_the_latest_week(client, night):
    night.result("Plough", "Crown B", PLAYED_ON - WEEK, darts=(3, 2), doms=(2, 2))
    night.result("Swan", "Plough", PLAYED_ON, darts=(5, 0), doms=(3, 1))
    text = round_up(client, night)
    assert text.startswith("Test League\n2026-27 · Results to Tue 7 Oct 2025\n")
    assert "Swan go top with 4 points, 1 ahead of Plough." in text
    # Red Lion A have yet to play their first match, so only Crown B had the night off.
    results = "Results, Tue 7 Oct (darts, with doms in brackets)\nSwan 5(3), Plough 0(1)"
    assert f"{results}\nBye: Crown B\n\n" in text
    assert (
        "Overall table\n1. Swan – 4 pts, played 1\n2. Plough – 3 pts, played 2\n3. Crown B" in text
    )
    assert "\nRed Lion A v Crown B\nBye: Plough and Swan\n\nTables, results and fixtures" in text


def test_a_postponed_match_is_listed_with_its_nights_results(client, night):
    night.result("Swan", "Plough", PLAYED_ON, darts=(5, 0), doms=(3, 1))
    move_match(night.add_match("Crown B", "Red Lion A", PLAYED_ON), None, by=HOST)
    assert "Plough 0(1)\nCrown B v Red Lion A – postponed\n" in round_up(client, night)


def test_walkovers_are_named_and_one_awarded_early_does_not_hide_the_week(client, night):
    record_walkover(night.add_match("Swan", "Plough", PLAYED_ON), Absent.AWAY, by=HOST)
    record_walkover(night.add_match("Crown B", "Red Lion A", PLAYED_ON), Absent.BOTH, by=HOST)
    to_come = night.add_match("Plough", "Swan", night.league.today() + 4 * WEEK)
    record_walkover(to_come, Absent.HOME, by=HOST)
    text = round_up(client, night)
    assert "Results to Tue 7 Oct 2025" in text
    assert "Swan 5(4), Plough 0(0) – walkover\nCrown B v Red Lion A: neither side turned up" in text


def test_feats_name_their_players_and_an_unconfirmed_score_says_so(client, night):
    night.line(1).appearances.create(side=0, seat=0, player=night.players["Ann Ash"])
    night.enter(1, Feat(0, "visit", 180), Feat(0, "visit", 180), Feat(0, "finish", 40))
    night.enter(5, Feat(1, "finish", 121))
    night.winners(0, 0, 0, 1, 1, 0, 0, 0, 1)
    send_card(night.match, by=night.home_captain)
    text = round_up(client, night)
    assert "Red Lion A 3(3), Crown B 2(1) – provisional" in text
    assert "Best darts\n180: Ann Ash (Red Lion A) ×2\n121 finish: Crown B\n\n" in text


def test_one_division_can_be_sent_alone(client, night):
    second_division(night)
    assert "Red Lion A" in round_up(client, night)
    alone = round_up(client, night, "?division=section-4")
    assert "Team 4 3(2), Team 5 2(2)" in alone
    assert "Red Lion A" not in alone


def test_an_empty_season_says_when_to_come_back(client, night):
    night.match.delete()
    assert "Come back once there are some" in words(client.get(address(night, "round-up")))


def test_names_stay_text_in_the_message(client, night):
    enter(night, HOSTILE)
    enter(night, "*Stars* & #1")
    night.result(HOSTILE, "*Stars* & #1", PLAYED_ON, darts=(3, 2), doms=(2, 2))
    assert f"{HOSTILE} 3(2), *Stars* & #1 2(2)" in round_up(client, night)
    message = whatsapp(client, night)
    assert message.startswith("*Test League*\n")
    assert f"{HOSTILE} 3(2), ∗Stars∗ & #1 2(2)" in message
    assert message.endswith("fixtures: http://testserver/leagues/test-league/2026-27/")


def test_a_shared_link_unfurls_with_a_picture_whose_address_follows_the_results(client, night):
    def picture():
        page = client.get(night.season.get_absolute_url()).text
        assert re.search('property="og:title" content="[^"]*Test League"', page)
        return html.unescape(re.search('property="og:image" content="([^"]*)', page)[1])

    before, drawn = picture(), client.get(picture()).content
    night.result("Swan", "Plough", PLAYED_ON, darts=(5, 0), doms=(3, 1))
    assert before.startswith("http://testserver/")
    assert picture() != before
    assert client.get(picture()).content != drawn
    assert Image.open(io.BytesIO(drawn)).width == 1080


@pytest.mark.parametrize("bold", [False, True])
def test_the_bundled_font_has_accents(bold):
    face = font(32, bold=bold)
    missing = bytes(face.getmask("\uffff"))
    assert [letter for letter in "éŵŷÑłŐß’–·ЖΩ" if bytes(face.getmask(letter)) == missing] == []


@pytest.mark.parametrize(
    "name", ["W" * 80, "The Old Thirteenth Cheshire Astley Volunteer", HOSTILE]
)
def test_a_long_name_is_wrapped_and_loses_nothing(name):
    lines = wrap(name, font(32), 300)
    assert len(lines) > 1
    assert max(map(font(32).getlength, lines)) <= 300
    assert "".join(lines).replace(" ", "") == name.replace(" ", "")
