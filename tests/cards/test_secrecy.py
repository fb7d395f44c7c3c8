"""A side's order is nowhere to be found until both are named, or its section has begun."""

import io
import re
import uuid
import zipfile

import openpyxl
import pytest
from django.core.cache import cache
from django.db import transaction
from django.test import Client

from league.access.actors import HOST
from league.cards.card_sheet import CardSheet
from league.cards.handicaps import set_handicap
from league.cards.held_entries import choose, held_entries
from league.cards.history import clear_card, put_back
from league.cards.limits import change_limits
from league.cards.lineups import Choice, Place, draw_order, name_player, name_players, seated
from league.cards.models import Absent, Fate, Naming, Side
from league.cards.operations import record_walkover
from league.cards.replacements import unseen
from league.play.log import UNDO, Submission
from league.seasons.models import Handicap
from league.sheets.downloads.sheets import sheets_of
from scoring import GameResult, Visit
from tests.builders import HTMX, SQUADS, hand_in, post_entry, signed_in, words
from tests.cards.helpers import home_win, marker_of
from tests.tables.sharing.leagues import address

DARTS = [Place(1, 0), Place(2, 0), Place(3, 0), Place(4, 0), Place(5, 0), Place(5, 1)]
AWAY = ["Eve Elm", "Fred Fir", "Gail Gorse", "Hal Holly", "Eve Elm", "Fred Fir"]
HOME = [*SQUADS["Red Lion A"], "Ann Ash", "Bob Beech"]
# What differs between two drawings of one page: ids, tokens, versions and times.
RANDOM = re.compile(
    r'[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\b[0-9a-f]{16,}\b|value="\w{64}"|"at": [\d.]+'
    r"|[\d-]{10}T[\d:.+]+|\d\d:\d\d"
)


def name(night, side, names, by, places=DARTS):
    for place, each in zip(places, names, strict=False):
        choice = Choice(side, place, each and night.players[each], skip=not each)
        name_player(night.match, choice, by=by)


def shown(night, viewer=None, game=1):
    return CardSheet(night.card, viewer=viewer).rows[game].line.player_names()


def all_that_outsiders_get(night, opponent, marker):
    card, match = f"/cards/{night.match.pk}/", night.match.get_absolute_url()
    season = night.season.get_absolute_url()
    public = [match, f"{match}games/1/", f"{match}games/5/", f"{season}teams/crown-b/"]
    public += [f"/api/v1{season}matches", f"/leagues/test-league/players/{night.eve.pk}/"]
    written = ["", "kit/", "players/away/", "players/away/?game=1&seat=0", "tonight/away/"]
    written += ["games/1/?pad=feat", "games/5/?pad=visit"]
    answers = [Client().get(address) for address in public]
    answers += [marker.get(card + page) for page in ("", "kit/")]
    answers += [opponent.get(card + page) for page in (*written, "history/", "wrong-match/")]
    assert {answer.status_code for answer in answers} == {200}

    def entry(page, headers=HTMX, **fields):
        return opponent.post(card + page, {"id": uuid.uuid4(), **fields}, headers=headers)

    outbox = {"From-Outbox": "true"}
    answers += [
        entry("games/1/", pad="visit", leg=1, thrower="1:3", score=179),
        entry("games/5/result/", pad="feat", thrower="1:0", kind="finish", score=169),
        entry("players/away/", game=1, seat=0, player=night.eve.pk),
        entry("players/away/", outbox, game=5, seat=1, player=night.eve.pk),
        entry("players/away/", outbox, pad="fill", places=f"2:0:{night.eve.pk}"),
        opponent.get("/cards/"),
        opponent.get(card),
    ]
    return [(each.status_code, RANDOM.sub("", each.text)) for each in answers]


@pytest.mark.whole_system
def test_outsiders_get_the_same_pages_and_answers_whatever_the_order_is(night):
    night.eve = night.players["Eve Elm"]
    marker = signed_in(marker_of(night.card.match, night.home_captain))
    opponent, seen = signed_in(night.home_captain), []
    for order in (AWAY[:5], ["Hal Holly", "Eve Elm", None, "Hal Holly", "Gail Gorse"]):
        with transaction.atomic():
            name(night, Side.AWAY, order, night.away_captain)
            seen.append(all_that_outsiders_get(night, opponent, marker))
            transaction.set_rollback(True)
    for one, other in zip(*seen, strict=True):
        assert one == other


def downloads_and_feeds(night):
    cache.clear()

    def get(route, *more):
        answer = Client().get(address(night, route, *more))
        assert answer.status_code == 200
        return answer.content

    found = {each.slug: get("download-csv", each.slug) for each in sheets_of(night.season)}
    found |= {route: RANDOM.sub("", get(route).decode()) for route in ("round-up", "downloads")}
    found["calendar"] = re.sub(rb"\d{8}T\d{6}Z", b"", get("season-calendar"))
    book = openpyxl.load_workbook(io.BytesIO(get("download-workbook")))
    found["workbook"] = [list(sheet.values) for sheet in book]
    with zipfile.ZipFile(io.BytesIO(get("download-logs"))) as logs:
        [log] = logs.namelist()
        return found | {"logs": logs.read(log)}


@pytest.mark.whole_system
def test_no_download_or_feed_depends_on_an_order_until_it_has_been_played(night):
    log = "game: fives-and-threes\nplayers: Ann, Eve\nAnn 5-5\nEve 5-4\n"
    post_entry(signed_in(night.home_captain), night.line(7), "log", text=log, first_side=0)
    secret, played = [], []
    for order in (AWAY[:2], AWAY[2:4]):  # at darts, which has not begun
        with transaction.atomic():
            name(night, Side.AWAY, order, night.away_captain)
            secret.append(downloads_and_feeds(night))
            home_win(night)
            played.append(downloads_and_feeds(night))
            transaction.set_rollback(True)
    assert secret[0] == secret[1]
    for download in ("averages", "workbook"):
        assert played[0][download] != played[1][download]


def test_a_side_is_seen_by_its_captain_the_secretary_and_whoever_named_it(night):
    name(night, Side.HOME, HOME[:1], night.home_captain)
    name(night, Side.AWAY, AWAY[:1], night.home_captain)
    assert shown(night) == [[], []]
    assert shown(night, night.away_captain) == [[], ["Eve Elm"]]
    for viewer in (night.home_captain, night.secretary):
        assert shown(night, viewer) == [["Ann Ash"], ["Eve Elm"]]


def test_a_section_is_shown_once_both_sides_are_named_or_skipped(night):
    page = night.match.get_absolute_url()
    name(night, Side.AWAY, AWAY, night.away_captain)
    name(night, Side.AWAY, ["Hal Holly"], night.away_captain, [Place(6, 0)])
    name(night, Side.HOME, HOME[:5], night.home_captain)
    assert "Eve Elm" not in words(Client().get(page))
    name(night, Side.HOME, [None], night.home_captain, DARTS[5:])
    assert "Ann Ash v Eve Elm" in words(Client().get(page))
    assert shown(night, game=6) == [[], []]


def test_a_sections_first_game_shows_that_section_only(night):
    name(night, Side.AWAY, ["Eve Elm", "Fred Fir"], night.away_captain, [Place(1, 0), Place(6, 0)])
    night.enter(3, GameResult(0))
    assert (shown(night), shown(night, game=6)) == ([[], ["Eve Elm"]], [[], []])


def test_undoing_a_stray_tap_makes_the_section_secret_again(night):
    name(night, Side.AWAY, ["Eve Elm"], night.away_captain)
    tapped = night.enter(3, GameResult(0))
    hand_in(night.match, night.line(3), Submission(UNDO, tapped), by=night.home_captain)
    assert shown(night) == shown(night, night.home_captain) == [[], []]


def test_undoing_a_stray_tap_from_the_history_makes_the_section_secret_again(night):
    name(night, Side.AWAY, ["Eve Elm"], night.away_captain)
    night.enter(3, GameResult(0))
    put_back(night.match, night.line(3).game.entries.get().created_at, by=night.home_captain)
    assert shown(night) == shown(night, night.home_captain) == [[], []]


@pytest.mark.parametrize("trick", ["clear and undo", "walkover", "draw"])
def test_rewriting_the_card_shows_the_opponents_nothing(night, trick):
    change_limits(night.season, random_order=True, by=HOST)
    name(night, Side.AWAY, AWAY, night.away_captain)
    match, by = night.match, night.home_captain
    if trick == "walkover":
        record_walkover(match, Absent.AWAY, by=by)
    elif trick == "draw":
        draw_order(match, Side.AWAY, ["?"] * 6 + [""] * 5, by=by)
        assert night.card.rewrites.count() == 1
    else:
        clear_card(match, by=by)
        put_back(match, night.card.rewrites.get().began_at, by=by)
    assert len(seated(night.card, Side.AWAY)) == 6
    assert [shown(night, by, game)[1] for game in range(1, 6)] == [[]] * 5


def test_a_name_that_waited_on_the_opponents_phone_is_compared_once_the_order_is_out(night):
    name(night, Side.AWAY, AWAY[:2], night.away_captain)
    name(night, Side.AWAY, ["Eve Elm", "Hal Holly"], night.home_captain)
    night.enter(1, GameResult(0))
    theirs = Naming.objects.filter(author=night.home_captain)
    assert [each.fate for each in theirs] == [Fate.AGREED, Fate.HELD]


def test_the_opponents_are_told_that_their_choice_was_replaced_but_not_by_whom(night):
    name(night, Side.AWAY, ["Eve Elm"], night.home_captain)
    by = night.away_captain
    name_player(night.match, Choice(1, DARTS[0], night.players["Hal Holly"], "Eve Elm"), by=by)
    assert held_entries(night.card, night.home_captain) == []
    [question] = held_entries(night.card, by)
    choose(night.match, question.id, question.seen, theirs=True, by=by)
    [notice] = unseen(night.card, night.home_captain)
    assert notice.words == "Crown B chose someone else to play game 1 for Crown B."


def test_a_players_handicap_gives_nobody_away_and_counts_from_the_first_entry(night):
    eve = night.players["Eve Elm"]
    handicap = Handicap(competition=night.division, player=eve, game="Darts", points=100)
    set_handicap(handicap, night.season.rulebook.format, by=HOST)
    name(night, Side.AWAY, ["Eve Elm"], night.away_captain)
    assert not night.line(1).game.terms.start.points
    night.enter(1, Visit(1, Side.AWAY, 60))
    assert night.line(1).game.terms.start.points == (0, 100)


def test_a_league_can_have_its_line_ups_public_at_once(night):
    name_players(night.card.match, Side.AWAY, {DARTS[0]: night.players["Eve Elm"]}, by=HOST)
    page = night.match.get_absolute_url()
    assert "Eve Elm" not in words(Client().get(page))
    change_limits(night.season, unseen_line_ups=False, by=HOST)
    assert "Eve Elm" in words(Client().get(page))
