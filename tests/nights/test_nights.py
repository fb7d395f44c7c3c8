"""A night from its door to its final: by its operations, and by its pages without JavaScript."""

import datetime as dt
import re
import uuid
from itertools import pairwise
from random import Random

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from league.access.actors import HOST
from league.cards.queries import card_lists
from league.clubs.models import League
from league.common.errors import Refusal
from league.cups.entries import keep_ties_pubs
from league.cups.queries import cup_winners
from league.nights import operations
from league.nights.door import draw, put_name_down, sign_in_by_name
from league.nights.models import Night
from league.nights.permissions import board_code
from league.nights.queries import nights_of
from league.nights.slides import slides
from league.play.models import Game
from league.tables.player_totals import SeasonTallies, total
from league.tables.results import read_season
from league.transfer.erasure import erase_player
from league.transfer.league_file import load_league
from tests.builders import SQUADS, shown_link, signed_in, usual_night, words
from tests.nights.evenings import evening, on_boards, play_out, start_night, tap
from tests.transfer.files import file_of
from tests.visitor import Visitor

pytestmark = pytest.mark.django_db
EIGHT = [*SQUADS["Red Lion A"], *SQUADS["Crown B"]]


def drawn(names=EIGHT, **settings):
    league = usual_night()
    night = start_night(league, names, **settings)
    draw(night, rng=Random(1), by=HOST)
    return league, night


def shown(night):
    now = evening(night)
    boards = [(str(board.tie), str(board.chalker)) for board in now.boards]
    return boards, [str(tie) for tie in now.waiting], [str(tie) for tie in now.results]


def test_the_draw_keeps_team_mates_apart_if_asked_to():
    _, night = drawn(keep_apart=True)
    ties = evening(night).ties.values()
    assert [tie.match.home.teams != tie.match.away.teams for tie in ties] == [True] * 4


def test_a_result_calls_the_next_tie_and_its_undo_puts_everything_back():
    _, night = drawn()
    before, (first, second) = shown(night), on_boards(night)
    tap(night, "won", second.pk, 1, 1)
    assert shown(night)[0][1] == (before[1][0], second.match.home.name)
    tap(night, "undo", second.pk)
    assert shown(night) == before
    tap(night, "absent", first.pk, 0)
    assert shown(night)[0][0] == (before[1][0], "None")  # someone who is not here cannot chalk
    tap(night, "undo", first.pk)
    assert shown(night) == before


def test_a_tap_from_a_page_that_was_behind_never_replaces_a_result():
    _, night = drawn(EIGHT[:2], boards=1)
    [first] = on_boards(night)
    tap(night, "won", first.pk, 1, 0)
    tap(night, "legs", first.pk, 1, 2, 1)
    tap(night, "won", first.pk, 1, 0)
    with pytest.raises(Refusal, match="already down as winning"):
        tap(night, "won", first.pk, 1, 1)
    with pytest.raises(Refusal):
        tap(night, "legs", first.pk, 1, 3, 0)
    assert evening(night).results[0].result.figures == (2, 1)


def test_a_finished_night_has_its_winner_and_stays_out_of_the_leagues_own_lists():
    league, night = drawn(EIGHT[2:6], final_legs=7)
    first = on_boards(night)[0]
    final = play_out(night).results[0]
    assert (final.match.round_name, final.line.game.best_of) == ("Final", 7)
    assert cup_winners(league.season)[0][1:] == final.match.sides
    keep_ties_pubs(final.match.home.player)  # as a transfer or a merge does
    assert {tie.match.pub for tie in evening(night).results} == {None}
    with pytest.raises(Refusal, match="Undo that tie first"):
        tap(night, "correct", first.pk, 1, 1)
    # Its three ties are in nobody's list of cards, and do not crowd out the league's results.
    assert card_lists(league.league).tonight[0].match == league.match
    assert len(card_lists(league.league).tonight + card_lists(league.league).sent) == 1
    assert read_season(league.season).played == []
    feed = Client().get(f"/leagues/{league.league.slug}/{league.season.slug}/fixtures.ics").text
    assert feed.count("BEGIN:VEVENT") == 2  # the league's match, and the night as one event
    assert SeasonTallies(league.season).players == []
    assert total(SeasonTallies(league.season, with_cups=True).players).played == 2 * 3
    assert final.match.home.name in Visitor(f"/honours/{league.league.slug}/").text


def test_the_organiser_can_move_hold_and_hurry_ties_close_a_board_and_name_a_chalker():
    _, night = drawn()
    a, b = on_boards(night)
    c, d = evening(night).waiting

    def where():
        return [tie and tie.pk for tie in on_boards(night)]

    tap(night, "move", a.pk, 2)
    assert where() == [b.pk, a.pk]
    tap(night, "next", d.pk)
    tap(night, "hold", b.pk)
    assert where() == [d.pk, a.pk]
    tap(night, "chalk", a.pk, c.match.home_id)
    assert evening(night).boards[1].chalker == c.match.home
    with pytest.raises(Refusal, match="while playing"):
        tap(night, "chalk", a.pk, d.match.home_id)
    tap(night, "board", 1, 0)
    tap(night, "won", d.pk, 1, 0)
    tap(night, "won", a.pk, 1, 0)
    assert where() == [None, c.pk]


def test_a_latecomer_takes_a_bye_but_not_from_someone_who_is_on_a_board():
    _, night = drawn(EIGHT[:5], boards=2)
    on = on_boards(night)  # round 1, and the two byes who meet in a semi-final
    sign_in_by_name(night, "Len Late", by=HOST)
    assert [tie.pk for tie in on_boards(night)] == [tie.pk for tie in on]
    [late] = evening(night).waiting
    assert (late.match.away.name, late.match.date) == ("Len Late", night.date)


@pytest.mark.parametrize("settings", [{}, {"fresh_draw": True, "plate_rounds": 1}])
def test_with_no_bye_a_latecomer_plays_someone_uncalled_for_their_place(settings):
    league, night = drawn(EIGHT[:4], boards=1, final_legs=7, **settings)
    [on], [uncalled] = on_boards(night), evening(night).waiting
    for name in ("Len Late", "Lil Later"):
        sign_in_by_name(night, name, by=HOST)
    extra = evening(night).waiting
    assert [tie.match.away.name for tie in extra] == ["Len Late", "Lil Later"]
    assert {tie.match.home for tie in extra} == set(uncalled.match.sides)
    assert {(tie.match.round_name, tie.match.date) for tie in extra} == {
        ("Preliminary round", night.date)
    }
    assert f"{extra[0].match.home} or Len Late" in Visitor(night.get_absolute_url()).text
    with pytest.raises(Refusal, match="nobody left for Tom Toolate to play"):
        sign_in_by_name(night, "Tom Toolate", by=HOST)
    assert not night.league.players.filter(name="Tom Toolate").exists()

    assert on_boards(night)[0].pk == on.pk
    ties = play_out(night, lambda tie: 1).ties.values()
    main = [tie for tie in ties if tie.match.competition == night.cup.competition]
    assert sorted(tie.line.game.best_of for tie in main) == [3, 3, 3, 3, 7]
    assert {"Len Late", "Lil Later"} in [{side.name for side in tie.match.sides} for tie in main]
    assert cup_winners(league.season)[0][1] == main[-1].match.away


def test_the_odd_one_out_in_blind_pairs_plays_alone_until_a_latecomer_joins_them():
    league, night = drawn(EIGHT[:7], kind="blind-pairs")
    [alone] = [each for each in evening(night).entrants if not each.partner]
    door = Visitor(night.address("night-door"), signed_in(league.secretary))
    assert f"The next you tap partners {alone.player}." in door.text
    door.tap("Add", name="Len Late")
    assert f"Last in: {alone.player} & Len Late." in door.text
    [tie] = [tie for tie in on_boards(night) if alone in tie.match.sides]
    assert f"{alone.player} & Len Late" in tie.line.game.sides
    assert tie.line.appearances.count() == 4


@pytest.mark.whole_system
def test_a_night_of_groups_and_two_legs_with_a_plate_is_played_to_its_end():
    league, night = drawn(EIGHT[:7], groups=2, two_legs="until-final", plate_rounds=1, boards=3)
    names = sorted(EIGHT)

    def first_in_the_alphabet(tie):
        return int(names.index(tie.match.away.name) < names.index(tie.match.home.name))

    assert "Group B" in Visitor(night.address("night-tv")).text
    ended = play_out(night, first_in_the_alphabet)
    assert ended.is_over
    assert len(ended.results) == (6 + 3) + 4 + 1 + 1  # groups, semi-finals, final and plate
    assert cup_winners(league.season)[0][1].name == "Ann Ash"

    copy = load_league(file_of(league.league), "Copy", by=HOST).seasons.get()
    assert cup_winners(copy)[0][1].name == "Ann Ash"
    assert shown(nights_of(copy).get()) == shown(night)


@pytest.mark.whole_system
@pytest.mark.parametrize("settings", [{}, {"two_legs": "always"}])
def test_on_the_tv_each_tie_is_beside_the_two_that_feed_it_even_after_a_latecomer(settings):
    _, night = drawn(EIGHT[:5], boards=1, **settings)
    sign_in_by_name(night, "Len Late", by=HOST)
    [slide] = slides(play_out(night))
    rounds = [boxes for _, boxes in slide.rounds]
    assert list(map(len, rounds)) == [4, 2, 1]
    for earlier, later in pairwise(rounds):
        through = [n.words for box in earlier for n in box.names if n.won or not box.number]
        met = [{name.words for name in box.names} for box in later]
        assert met == [set(through[at : at + 2]) for at in range(0, len(through), 2)]


def test_the_door_flags_a_player_who_is_not_qualified_and_still_lets_them_in():
    league = usual_night()
    night, phone = start_night(league, ["Ann Ash", "Wally Walker"]), signed_in(league.secretary)
    assert "not qualified" not in words(phone.get(night.address("night-door"))).lower()
    league.league.seasons.update(knockouts_open_to="signed")
    door = words(phone.get(night.address("night-door")))
    assert "Wally Walker had not signed before the knockout began" in door
    assert "2 in · 1 not qualified" in door


def test_the_organisers_link_runs_that_night_and_nothing_else():
    league = usual_night()
    office = f"/office/{league.league.slug}/"
    secretary = Visitor(office, signed_in(league.secretary))
    secretary.tap("Competition nights")
    secretary.tap("Pairs")
    secretary.tap("Next: the door", boards=1)
    secretary.tap("Share")
    link = re.findall(r"readonly>(.*)</textarea>", secretary.response.text)[1]
    night, other = Night.objects.get(), start_night(league, [])

    player = Visitor(shown_link(secretary.response))
    player.tap("Put my name down")
    player.tap("Send it to the organiser", name="eve elm", partner_name="Wally Walker")
    assert "The organiser has your name" in player.text
    assert not league.league.players.filter(name="Wally Walker").exists()

    organiser = Visitor(link)
    assert "eve elm & Wally Walker asks to play Crown B; A new name" in organiser.text
    for label in ("Accept", "Ann Ash", "Fred Fir"):
        organiser.tap(label)
    organiser.tap("Add", name="Mistyped Nmae")
    organiser.tap("Mistyped Nmae")
    assert not league.league.players.filter(name="Mistyped Nmae").exists()
    organiser.tap("Make the draw")
    assert {e.name for e in evening(night).entrants} == {
        "Eve Elm & Wally Walker",
        "Ann Ash & Fred Fir",
    }
    organiser.tap("Settings")
    organiser.tap("Save", final_legs=9)
    assert "best of 9" in organiser.text
    organiser.tap("Share")
    assert "/link/" not in organiser.response.text

    phone = organiser.client
    match = night.cup.competition.matches.get()
    assert phone.get(office).url == phone.get(f"/cards/{match.pk}/").url == "/sign-in/"
    assert phone.get(other.address("run-night")).status_code == 403
    assert phone.post(night.address("night-codes"), {"renew": "link"}).status_code == 403
    assert phone.post(night.address("night-settings"), {"delete": "yes"}).status_code == 403
    secretary.client.post(night.address("night-codes"), {"renew": "link"})
    assert phone.get(night.address("run-night")).status_code == 403
    assert phone.get(link).status_code == 404
    for by in (AnonymousUser(), league.home_captain):
        with pytest.raises(PermissionDenied):
            tap(night, "won", match.pk, 1, 0, by=by)


def test_a_tap_that_is_sent_again_after_its_undo_is_not_done_again():
    league, night = drawn(EIGHT[:2])
    phone, [tie, _] = signed_in(league.secretary), on_boards(night)
    sent = {"id": uuid.uuid4().hex, "tap": f"won:{tie.pk}:1:0"}

    def send(data):
        answer = phone.post(night.address("night-door"), data, headers={"From-Outbox": "1"})
        assert answer["Entry-Received"] == data["id"]
        return answer.json()

    assert "2 in" in send(sent)["html"]
    tap(night, "undo", tie.pk)
    assert send(sent)["problem"] == ""
    assert evening(night).results == []
    for bad in ("won:1", "won:x:1:0", f"won:{tie.pk}:1:7", f"won:{league.match.pk}:1:0", "drop"):
        assert send(sent | {"tap": bad})["problem"]


def test_players_score_from_their_boards_code_until_the_organiser_has_ruled():
    _, night = drawn(EIGHT[:4], boards=1, legs=1)
    [first] = on_boards(night)
    player = Visitor(night.address("night-board", board_code(night, 1)))
    player.tap("Score this tie")

    def enter(pad, **fields):
        head = Game.objects.get(pk=first.line.game_id).head or ""
        data = {"pad": pad, "id": uuid.uuid4(), "follows": head, "leg": 1, **fields}
        return player.client.post(player.path, data)

    assert enter("leg", winner=1).status_code == 302
    assert evening(night).results[0].result.winner == first.match.away
    assert on_boards(night)[0].pk != first.pk
    assert enter("undo").status_code == 302
    assert on_boards(night)[0].pk == first.pk
    enter("leg", winner=1)
    tap(night, "correct", first.pk, 1, 0)
    assert "tell the organiser" in words(enter("undo"))
    ruled = evening(night).results[0]
    assert (ruled.result.winner, ruled.result.card.flagged) == (first.match.home, False)
    operations.renew_codes(night, by=HOST)
    assert enter("undo").status_code == 404


def test_a_player_is_told_where_they_are_wanted_and_more_players_take_no_more_queries():
    league, night = drawn(EIGHT[:6], boards=1)
    phone = signed_in(league.secretary)

    def count_queries():
        with CaptureQueriesContext(connection) as queries:
            for route in ("night", "night-tv", "run-night", "night-door"):
                assert phone.get(night.address(route)).status_code == 200
        return len(queries)

    def told(entrant):
        return Visitor(f"{night.get_absolute_url()}?me={entrant.pk}").text

    [tie] = on_boards(night)
    tap(night, "won", tie.pk, 1, 0)
    on, few = on_boards(night)[0].match, count_queries()
    assert f"{on.home} Board 1, now Round 1, against {on.away}" in told(on.home)
    assert f"{tie.match.away} Chalk on board 1" in told(tie.match.away)
    assert f"{tie.match.home} Up next Semi-final, against" in told(tie.match.home)
    for name in EIGHT[6:]:
        sign_in_by_name(night, name, by=HOST)
    tap(night, "won", on.pk, 1, 0)
    assert count_queries() == few


def test_an_erased_name_that_was_waiting_at_the_door_goes_too():
    league = usual_night()
    night = start_night(league, [])
    put_name_down(night, "Ann Ash")
    erase_player(league.players["Ann Ash"], by=HOST)
    assert "Ann" not in night.arrivals.get().name


def test_a_pub_with_no_league_runs_a_night_that_no_list_shows(monkeypatch):
    landlord = Visitor("/score/")
    landlord.tap("Run a competition")
    landlord.tap("Next", names="Ann\nBob\n\nann", boards=1)
    assert landlord.errors == {
        "__all__": "ann is already in. If this is someone else, add an initial."
    }
    assert not League.with_unlisted.exists()
    landlord.tap("Next", names="Ann\nBob\nCath", boards=1)
    landlord.tap("Make the draw")
    night = Night.objects.get()
    play_out(night)
    landlord.open(night.address("run-night"))
    assert "Singles night: won by" in landlord.text
    for route in ("night", "night-tv"):
        assert "/leagues/" not in Visitor(night.address(route)).response.text
    assert Client().get(night.address("run-night")).status_code == 403
    assert not League.objects.exists()
    assert night.league.slug not in Visitor("/").response.text
    tie = night.cup.competition.matches.first()
    for path in (f"/cards/{tie.pk}/", f"/leagues/any/any/matches/{tie.pk}/"):
        assert Client().get(path).status_code == 404
    for path in ("", "tonight/", "tonight/results/"):
        assert Client().get(f"/leagues/{night.league.slug}/{path}").status_code == 404

    monkeypatch.setattr(operations, "PUB_NIGHTS_A_DAY_FROM_ONE_ADDRESS", 1)
    landlord.open("/score/night/pairs/")
    assert "Your nights Singles night" in landlord.text
    landlord.tap("Next", names="Ann & Bob")
    assert landlord.response.status_code == 429
    Night.objects.update(created_at=timezone.now() - dt.timedelta(days=31))
    assert Client().get(night.get_absolute_url()).status_code == 404
    landlord.tap("Next", names="Ann & Bob")
    assert (League.with_unlisted.count(), Game.objects.count()) == (1, 0)


def test_a_second_tap_on_delete_leads_where_the_first_did():
    league = usual_night()
    address, desk = (
        start_night(league, EIGHT).address("night-settings"),
        signed_in(league.secretary),
    )
    led_to = [desk.post(address, {"delete": "yes"}).get("Location") for _ in range(2)]
    assert led_to == ["/office/test-league/nights/"] * 2
    assert not Night.objects.exists()
    assert desk.get(address).status_code == 404
