"""Typing a week of paper cards. Tonight's card has 5 games of darts and 4 of doms."""

import datetime as dt
import html
import re
from dataclasses import replace

import pytest
from django.utils.formats import date_format

from league.access.actors import HOST
from league.cards.models import Card, Score
from league.cards.operations import record_result, send_card
from league.cards.week import read_box
from league.common.errors import Refusal
from league.fixtures.models import Match
from league.fixtures.values import day_and_year
from league.seasons.formats import Games, MatchFormat, Section
from league.seasons.points import PointsScheme
from league.seasons.presets import PRESETS, one_table
from league.seasons.rulebook import Rulebook, Table
from scoring import Rules
from scoring.match import StatedScore
from tests.builders import Night, change_rulebook, signed_in, words
from tests.cups.knockouts import TeamCup

WEEK = "/office/test-league/week/"


def inputs(response):
    return re.findall(r'<input [^>]*name="(m\d+-[^"]+)"([^>]*)>', response.text)


def boxes(response):
    found = {name: re.search(r'value="([^"]*)"', rest) for name, rest in inputs(response)}
    return {name: html.unescape(value[1]) if value else "" for name, value in found.items()}


def cursor(response):
    return [name for name, rest in inputs(response) if "autofocus" in rest]


def save(client, typed, page=None):
    """Post the sheet as a browser would, with these boxes changed."""
    changed = {f"m{match.pk}-{key}": text for match in typed for key, text in typed[match].items()}
    return client.post(WEEK, boxes(page or client.get(WEEK)) | changed, follow=True)


def scores(match):
    return list(Score.objects.filter(card=match.pk).order_by("pk").values_list("home", "away"))


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("w/o", "Say who gets"),
        ("P-P", "postponed"),
        ("5-4 w/o", "type just home w/o"),
    ],
)
def test_an_unclear_box_is_refused_and_not_guessed(typed, said):
    with pytest.raises(Refusal, match=said):
        read_box(typed, out_of=9)


def test_scores_and_walkovers_reach_the_table(night, desk):
    other = night.add_match("Plough", "Swan")
    page = save(desk, {night.match: {"darts": "3-2", "doms": "1 3"}, other: {"darts": "away w/o"}})
    assert "2 matches saved" in words(page)
    assert night.table() == {
        "Swan": (1, 1, 0, 0, 9, 0, 4),
        "Crown B": (1, 1, 0, 0, 5, 4, 2),
        "Red Lion A": (1, 0, 0, 1, 4, 5, 2),
        "Plough": (1, 0, 0, 1, 0, 9, 0),
    }
    assert "Nothing new was typed" in words(save(desk, {}))


@pytest.mark.parametrize(
    ("typed", "box", "said"),
    [
        ({"darts": "3-2", "doms": "4-3"}, "doms", "Doms: 4–3 adds up to 7, but only 4"),
        ({"darts": "3-2"}, "doms", "Doms: Type this score too."),
        ({"darts": "<b>", "doms": "2-2"}, "darts", '"<b>" is not a score'),
        ({"darts": "hw", "doms": "2-2"}, "doms", "A walkover is for the whole match"),
    ],
)
def test_one_bad_row_saves_nothing_and_loses_nothing(night, desk, typed, box, said):
    bad = night.add_match("Plough", "Swan")
    page = save(desk, {night.match: {"darts": "3-2", "doms": "13"}, bad: typed})
    assert (page.status_code, Score.objects.count()) == (422, 0)
    assert said in words(page).partition("Plough v Swan")[2]
    assert boxes(page)[f"m{night.match.pk}-doms"] == "13"
    assert cursor(page) == [f"m{bad.pk}-{box}"]


def test_a_score_can_be_corrected_and_taken_back(night, desk):
    save(desk, {night.match: {"darts": "3-2", "doms": "1-3"}})
    assert "2-2 is only 4 of the 5" in words(save(desk, {night.match: {"darts": "2-2"}}))
    assert scores(night.match) == [(2, 2), (1, 3)]
    save(desk, {night.match: {"darts": "neither", "doms": ""}})
    assert night.table()["Crown B"] == (1, 0, 0, 1, 0, 0, 0)
    assert "Removed" in words(save(desk, {night.match: {"darts": ""}}))
    assert (scores(night.match), Card.objects.get().sent_at) == ([], None)


def test_a_card_that_a_captain_sends_meanwhile_is_not_overwritten(night, desk):
    other = night.add_match("Plough", "Swan")
    opened = desk.get(WEEK)
    night.winners(0, 0, 0, 0, 0, 1, 1, 1, 1)
    send_card(night.match, by=night.home_captain)
    typed = {"darts": "3-2", "doms": "1-3"}
    page = save(desk, {night.match: typed, other: typed}, opened)
    assert "A captain has sent this card, with Darts 5-0, Doms 0-4" in words(page)
    page = save(desk, {}, page)
    assert (page.status_code, scores(night.match), scores(other)) == (409, [(5, 0), (0, 4)], [])

    page = save(desk, {night.match: {"darts": "", "doms": ""}}, page)
    assert (scores(night.match), scores(other)) == ([(5, 0), (0, 4)], [(3, 2), (1, 3)])
    assert f"m{night.match.pk}-darts" not in boxes(page)


def test_another_secretarys_score_is_replaced_only_once_it_has_been_seen(night, desk):
    opened = desk.get(WEEK)
    record_result(night.match, {"darts": StatedScore((5, 0)), "doms": StatedScore((4, 0))}, by=HOST)
    save(desk, {}, opened)
    page = save(desk, {night.match: {"darts": "3-2", "doms": "1-3"}}, opened)
    assert "has changed to Darts 5-0, Doms 4-0" in words(page)
    assert scores(night.match) == [(5, 0), (4, 0)]
    save(desk, {}, page)
    assert scores(night.match) == [(3, 2), (1, 3)]


def test_a_sheet_that_is_saved_twice_enters_each_score_once(night, desk):
    opened = desk.get(WEEK)
    for _ in range(2):
        assert save(desk, {night.match: {"darts": "32", "doms": "13"}}, opened).status_code == 200
    assert Card.objects.get().entries.count() == 1


def test_a_score_must_agree_with_the_games_on_a_card_that_was_begun(night, desk):
    night.winners(1, 1, 1)
    page = save(desk, {night.match: {"darts": "3-2", "doms": "1-3"}})
    assert "own games make it Darts 0-3" in words(page)
    save(desk, {night.match: {"darts": "2-3"}}, page)
    assert scores(night.match) == [(2, 3), (1, 3)]
    save(desk, {night.match: {"darts": "", "doms": ""}})
    assert (scores(night.match), night.line(3).game.winner) == ([], 1)


def test_a_match_that_is_moved_meanwhile_still_gets_its_score(night, desk):
    night.add_match("Plough", "Swan")
    opened = desk.get(WEEK)
    Match.objects.filter(pk=night.match.pk).update(date=night.match.date - dt.timedelta(30))
    save(desk, {night.match: {"darts": "3-2", "doms": "1-3"}}, opened)
    assert scores(night.match) == [(3, 2), (1, 3)]


def test_a_score_is_not_given_to_sides_that_have_changed_places(night, desk):
    opened = desk.get(WEEK)
    Match.objects.update(home=night.match.away, away=night.match.home)
    page = save(desk, {night.match: {"darts": "3-2", "doms": "1-3"}}, opened)
    assert "This match is now Crown B v Red Lion A" in words(page)
    assert scores(night.match) == []
    save(desk, {night.match: {"darts": "2-3", "doms": "3-1"}}, page)
    assert night.table("darts")["Red Lion A"] == (1, 1, 0, 0, 3, 2, 2)


def test_a_score_for_a_match_that_has_gone_is_not_dropped_in_silence(night, desk):
    gone = night.add_match("Plough", "Swan")
    opened = desk.get(WEEK)
    Match.objects.filter(pk=gone.pk).delete()
    page = save(desk, {night.match: {"darts": "hw"}, gone: {"darts": "3-2", "doms": "1-3"}}, opened)
    assert "for which you typed 3-2, 1-3 has gone" in words(page)
    save(desk, {}, page)
    assert scores(night.match) == [(5, 0), (4, 0)]


def test_a_cup_tie_is_typed_with_the_rest_and_a_level_one_joins_the_to_do_list(night, desk):
    cup = TeamCup(night)
    first, second = cup.matches()
    save(desk, {first: {"darts": "aw"}, second: {"darts": "2-2", "doms": "2-2"}})
    assert "ended level Plough v Swan" in words(desk.get("/office/test-league/"))
    save(desk, {second: {"darts": "3-2"}})
    assert cup.ties("Cup, Final") == ["Crown B v Plough"]


def test_legs_are_asked_for_where_they_earn_points(db):
    rulebook = PRESETS["darts-with-bonuses"].rulebook
    table = replace(rulebook.tables[0], scheme=PointsScheme(win=0, draw=0, per_leg=1))
    night = Night(replace(rulebook, tables=(table,)))
    desk = signed_in(night.secretary)
    assert "Darts: Legs earn points" in words(save(desk, {night.match: {"match": "4-3"}}))
    save(desk, {night.match: {"match": "4-3", "match_legs": "9-8"}})
    assert [night.table()[team][-1] for team in ("Red Lion A", "Crown B")] == [9, 8]


def test_the_sheet_opens_at_the_latest_week_that_awaits_a_card_with_older_ones_below(night, desk):
    today = night.league.today()
    night.add_match("Swan", "Plough", today - dt.timedelta(21))
    latest = night.add_match("Plough", "Crown B", today - dt.timedelta(7))
    page = desk.get(WEEK)
    assert re.findall(r"(\w+) v ", words(page)) == ["Plough", "Swan"]
    assert cursor(page) == [f"m{latest.pk}-darts"]
    for asked in ("9999-12-31", "0001-01-01", "soon"):
        assert desk.get(WEEK, {"of": asked, "saved": "x." + "9" * 30}).status_code == 200


def test_turning_to_another_week_saves_this_one(night, desk):
    next_week = night.add_match("Plough", "Swan", night.match.date + dt.timedelta(7))
    typed = {f"m{night.match.pk}-darts": "hw", "then": next_week.date}
    page = words(desk.post(WEEK, boxes(desk.get(WEEK)) | typed, follow=True))
    assert "Plough v Swan" in page
    assert "Walkover to Red Lion A ✓ Saved" in page


def test_a_closed_season_takes_no_scores(night, desk):
    night.season.closed_on = night.league.today()
    night.season.save()
    assert "is closed" in words(save(desk, {night.match: {"darts": "3-2", "doms": "1-3"}}))
    assert scores(night.match) == []


@pytest.mark.parametrize("preset", PRESETS)
def test_every_format_names_its_matches_and_saves_their_scores(db, preset):
    night = Night(PRESETS[preset].rulebook)
    desk, card = signed_in(night.secretary), night.season.rulebook.format
    heading = f"{date_format(night.match.date)} Red Lion A v Crown B"
    assert heading in words(desk.get(WEEK))
    whitewash = {part.key: card.played_for(part.key) for part in card.sections}
    save(desk, {night.match: {key: f"{games}-0" for key, games in whitewash.items()}})
    assert scores(night.match) == [(games, 0) for games in whitewash.values()]


@pytest.mark.parametrize("key", ["seen", "sides", "night", "card", "errors", "darts_legs"])
def test_a_section_may_have_any_name(db, key):
    card = MatchFormat((Section("darts", "Darts"), Section(key, "Other")))
    table = Table("all", "All", ("darts", key), tie_breaks=("legs",))
    night = Night(Rulebook(card, (table,)))
    desk = signed_in(night.secretary)
    names = re.findall(
        r'<small>(?:Darts|Other)</small><input [^>]*name="m\d+-([^"]+)', desk.get(WEEK).text
    )
    page = save(desk, {night.match: dict(zip(names, ["3-2", "1-4"], strict=True))})
    assert "Red Lion A v Crown B ✓ Saved" in words(page)
    assert scores(night.match) == [(3, 2), (1, 4)]


@pytest.fixture
def singles(night):
    """Ann Ash v Eve Elm, over the best of three legs."""
    game = Games("match", 1, Rules.of("darts"), legs=3)
    rulebook = one_table("Darts", game)
    cup = night.season.competitions.create(name="Singles Cup", slug="singles", kind="cup")
    ann, eve = (cup.entrants.create(player=night.players[n]) for n in ("Ann Ash", "Eve Elm"))
    return cup.matches.create(
        home=ann,
        away=eve,
        date=night.league.today(),
        round_name="Final",
        rulebook_data=rulebook.to_data(),
    )


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("2-1", (1, 0, [2, 1])), ("0-2", (0, 1, [0, 2])), ("1-0", (1, 0, None))],
)
def test_a_single_game_is_typed_and_shown_in_legs(desk, singles, typed, stored):
    page = save(desk, {singles: {"match": typed}})
    assert Score.objects.values_list("home", "away", "legs").get() == stored
    assert "Ann Ash v Eve Elm Singles Cup, Final ✓ Saved Darts legs" in words(page)
    assert boxes(page)[f"m{singles.pk}-match"] == typed
    assert "Nothing new was typed" in words(save(desk, {}))


def test_the_example_score_fits_the_leagues_card(night, desk):
    assert "Type 4-1 or 4.1" in words(desk.get("/office/test-league/week/"))


@pytest.mark.parametrize("typed", ["3-0", "2-2", "1-1"])
def test_legs_that_the_game_cannot_end_on_are_refused(desk, singles, typed):
    assert "A best of 3 legs cannot end" in words(save(desk, {singles: {"match": typed}}))
    assert scores(singles) == []


SCORE = {"darts": "3-2", "doms": "1-3"}
DAY = dt.timedelta(1)


def dates(match):
    return Match.objects.values_list("date", "planned_for").get(pk=match.pk)


def test_a_score_for_a_future_week_is_queried_and_then_dated_the_night_played(night, desk):
    due, tonight = night.match.date + 21 * DAY, night.league.night()
    Match.objects.update(date=due)
    page = save(desk, {night.match: SCORE})
    assert f"not due until {day_and_year(due)}" in words(page)
    assert scores(night.match) == []
    save(desk, {}, page)
    assert (scores(night.match), dates(night.match)) == ([(3, 2), (1, 3)], (tonight, due))
    save(desk, {night.match: {"darts": "", "doms": ""}})
    assert dates(night.match) == (due, None)


def test_the_night_played_is_given_with_the_score_or_afterwards(night, desk):
    due = night.match.date
    save(desk, {night.match: SCORE | {"night": due - 2 * DAY}})
    assert dates(night.match) == (due - 2 * DAY, due)
    save(desk, {night.match: {"night": due - 3 * DAY}})
    assert (scores(night.match), dates(night.match)) == ([(3, 2), (1, 3)], (due - 3 * DAY, due))


def test_a_night_on_which_a_team_had_another_match_is_queried(night, desk):
    due = night.match.date
    opened = desk.get(WEEK)
    night.result("Swan", "Crown B", due - 7 * DAY, darts=(3, 2), doms=(2, 2))
    page = save(desk, {night.match: SCORE | {"night": due - 7 * DAY}}, opened)
    assert "Crown B already have a match" in words(page)
    assert (scores(night.match), dates(night.match)) == ([], (due, None))
    save(desk, {}, page)
    assert dates(night.match) == (due - 7 * DAY, due)


@pytest.mark.parametrize(("typed", "said"), [(SCORE, "has not come yet"), ({}, "Type the score")])
def test_a_night_must_have_come_and_have_a_score(night, desk, typed, said):
    due = night.match.date
    assert said in words(save(desk, {night.match: typed | {"night": due + DAY}}))
    assert dates(night.match) == (due, None)


def test_more_matches_than_fit_one_form_are_all_reached_sheet_by_sheet(night, desk):
    done = night.result("Plough", "Swan", darts=(3, 2), doms=(2, 2))
    home, away = night.match.sides
    dates = [done.date] * 120 + [done.date - dt.timedelta(weeks=1)] * 64 + [None] * 64
    Match.objects.bulk_create(
        Match(competition=night.division, home=home, away=away, date=date, meeting=number)
        for number, date in enumerate(dates, 2)
    )
    page, seen = desk.get(WEEK, {"of": done.date}), []
    for rows in ("1 to 112", "113 to 224", "225 to 250"):
        assert f"These are matches {rows} of 250." in words(page)
        ids = [int(pk) for pk in re.findall(r'name="m(\d+)-seen"', page.text)]
        seen += ids
        [address] = re.findall(r'action="(\?of=[^"]*)"', page.text)
        onward = re.search(r'name="from" value="(\d*)"', page.text)[1]
        typed = {f"m{ids[-1]}-{key}": text for key, text in SCORE.items()} if not seen[112:] else {}
        sent = boxes(page) | typed | {"from": onward}
        page = desk.post(WEEK + html.unescape(address), sent, follow=True)
    assert sorted(seen) == sorted(Match.objects.values_list("pk", flat=True))
    assert scores(Match.objects.get(pk=seen[111])) == [(3, 2), (1, 3)]
    assert "These are matches 1 to 112" in words(page)
    assert desk.get("/office/test-league/walkovers/").status_code == 200


@pytest.mark.parametrize("now", [{"count": 5}, {"count": 1, "legs": 3}])
def test_an_old_card_is_corrected_against_its_own_games(db, now):
    def rules(count, legs=1):
        return one_table("Darts", Games("match", count, Rules.of("darts"), legs=legs))

    night = Night(rules(9))
    desk = signed_in(night.secretary)
    save(desk, {night.match: {"match": "5-4"}})
    change_rulebook(night.season, rules(**now), by=HOST)
    assert boxes(desk.get(WEEK))[f"m{night.match.pk}-match"] == "5-4"
    assert "only 9 are played for" in words(save(desk, {night.match: {"match": "8-2"}}))
    save(desk, {night.match: {"match": "7-2"}})
    assert scores(night.match) == [(7, 2)]
