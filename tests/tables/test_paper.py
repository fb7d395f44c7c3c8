import datetime as dt
import re

import pytest
import segno
from django.urls import reverse

from league.access.actors import HOST
from league.cards.operations import record_result
from league.fixtures.operations import move_match
from league.office.models import Treatment
from league.office.withdrawals import withdraw_team
from league.seasons.formats import Games
from league.seasons.operations import adjust_points
from league.seasons.presets import PRESETS, one_table
from scoring import Rules
from scoring.match import StatedScore
from tests.builders import Night, words
from tests.cups.knockouts import CROWN, PLOUGH, RED, SWAN, TeamCup


@pytest.fixture
def sheet(client):
    def get(night, route, *args, **query):
        return client.get(reverse(route, args=[night.league.slug, night.season.slug, *args]), query)

    return get


def test_each_sheet_has_a_qr_code_for_its_page(night, sheet):
    season = night.season.get_absolute_url()
    for page, path in [
        (sheet(night, "print-table"), season),
        (sheet(night, "print-table", table="doms"), f"{season}?table=doms"),
        (sheet(night, "print-fixtures"), f"{season}fixtures/"),
        (sheet(night, "print-fixtures", team="swan"), f"{season}teams/swan/"),
        (sheet(night, "print-card", night.match.pk), night.match.get_absolute_url()),
    ]:
        squares = re.search(r' d="([^"]+)"', segno.make_qr(f"http://testserver{path}").svg_inline())
        assert squares[1] in page.text
        assert not page.cookies


@pytest.mark.parametrize(
    ("opened_at", "held"),
    [
        ("localhost:8000", "192.168.1.4:8000"),
        ("127.0.0.1:8000", "192.168.1.4:8000"),
        ("league.example", "league.example"),
    ],
)
def test_a_qr_code_holds_an_address_that_a_phone_can_reach(
    night, client, settings, opened_at, held
):
    settings.SHARED_ADDRESS = "http://192.168.1.4:8000"
    season = night.season.get_absolute_url()
    page = client.get(f"{season}print/?table=doms", headers={"Host": opened_at})
    code = segno.make_qr(f"http://{held}{season}?table=doms")
    assert re.search(r' d="([^"]+)"', code.svg_inline())[1] in page.text


def test_the_fixture_list_shows_byes_and_postponements(night, sheet):
    night.entrants[SWAN].delete()
    night.match.delete()
    first, second = dt.date(2027, 1, 5), dt.date(2027, 1, 12)
    night.add_match(RED, CROWN, first)
    move_match(night.add_match(PLOUGH, RED, second), None, by=HOST)
    assert (
        "Tue 5 Jan 2027 Red Lion A v Crown B Bye: Plough Tue 12 Jan 2027 Bye: Crown B "
        "To be arranged Plough v Red Lion A (was Tue 12 Jan)"
    ) in words(sheet(night, "print-fixtures"))
    assert "Tue 5 Jan Red Lion A Away, The Red Lion Tue 12 Jan Bye" in words(
        sheet(night, "print-fixtures", team="crown-b")
    )


def test_the_table_has_every_column_and_its_notes(night, sheet):
    night.result(PLOUGH, SWAN, darts=(4, 1), doms=(1, 3))
    adjust_points(night.entrants[PLOUGH], -1, "late card", table="darts", by=HOST)
    shown = words(sheet(night, "print-table", table="darts"))
    assert "1 Plough 1 1 0 0 4 1 1*" in shown
    assert "late card" in shown
    assert "Plough v Swan 4–1, 1–3" in shown


@pytest.mark.parametrize(
    ("preset", "games", "names", "legs", "feats"),
    [
        ("darts-and-doms", 9, 11, 17, "180s and finishes of 100+"),
        ("darts-with-bonuses", 7, 10, 21, "Scores of 171+ and finishes of 101+"),
        ("darts-weighted", 10, 12, 10, "180s and finishes of 100+"),
        ("doms-pairs", 8, 16, 8, None),
    ],
)
def test_a_blank_card_has_room_for_its_format(db, sheet, preset, games, names, legs, feats):
    night = Night(PRESETS[preset].rulebook)
    page = sheet(night, "print-card", night.match.pk)

    def spaces(kind):
        return "".join(re.findall(f'class="{kind}">(.*?)</div>', page.text, re.S)).count("<span>")

    assert re.findall(r'scope="row">(\d+)<', page.text) == [str(n + 1) for n in range(games)]
    assert (spaces("seats"), spaces("leg-boxes")) == (2 * names, 2 * legs)
    assert (feats in words(page)) if feats else ("finishes" not in words(page))
    for wanted in ("New signings", "Signed for Red Lion A", "Signed for Crown B"):
        assert wanted in words(page)


def test_a_cup_ties_card_is_in_the_cups_format(night, sheet):
    cup = TeamCup(night, (RED, CROWN), final_format=PRESETS["darts-weighted"].rulebook.format)
    shown = words(sheet(night, "print-card", cup.match(RED, CROWN).pk))
    assert all(each in shown for each in ("Cup, Final", "worth 3", "Whole team", "decider"))


def test_another_leagues_match_or_an_unknown_team_is_not_found(night, sheet):
    assert sheet(night, "print-card", Night(name="Rival").match.pk).status_code == 404
    assert sheet(night, "print-fixtures", team="nobody").status_code == 404


@pytest.mark.parametrize("treatment", Treatment)
def test_a_withdrawn_teams_matches_leave_the_printed_fixtures(night, sheet, treatment):
    today = night.league.today()
    night.add_match(PLOUGH, SWAN)
    night.add_match(RED, SWAN, today + dt.timedelta(7))
    night.add_match(CROWN, PLOUGH, today + dt.timedelta(7))
    withdraw_team(night.entrants[SWAN], treatment, today, by=HOST)
    whole = words(sheet(night, "print-fixtures"))
    assert "Swan" not in whole + words(sheet(night, "print-fixtures", team="red-lion-a"))
    assert "Crown B v Plough Bye: Red Lion A" in whole


def test_the_printed_table_has_its_promotion_and_relegation_lines(night, sheet):
    night.season.divisions().update(promoted=1, relegated=1)
    rows = re.findall(r'<tr( class="cut")?>\s*<td', sheet(night, "print-table").text)
    assert [bool(cut) for cut in rows] == [True, False, True, False]


def test_a_single_game_is_printed_in_legs(db, sheet):
    night = Night(one_table("Darts", Games("match", 1, Rules.of("darts"), None, legs=5)))
    assert "Darts legs won" in words(sheet(night, "print-card", night.match.pk))
    record_result(night.match, {"match": StatedScore((1, 0), (3, 2))}, by=HOST)
    assert "Red Lion A v Crown B 3–2" in words(sheet(night, "print-table"))
    assert "2–3" in words(sheet(night, "print-fixtures", team="crown-b"))
