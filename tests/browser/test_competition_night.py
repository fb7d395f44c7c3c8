"""A whole competition night on one phone, through a patch of no signal."""

import re

from league.access.actors import HOST
from league.clubs.operations import add_team, appoint, create_league
from league.cups.queries import cup_winners
from league.nights.models import Night
from league.nights.permissions import board_code
from league.seasons.operations import add_division, create_season, enter_team, sign_player
from league.seasons.presets import PRESETS
from tests.nights.evenings import evening

FIRST_NAMES = ["Alma", "Boris", "Cyril", "Dilys", "Edgar", "Freda", "Gwyn"]
TEAMS = {"Anchor": "Ashby", "Mitre": "Birtle", "Talbot": "Firth"}


def league_of_21():
    league = create_league("Quay League", by=HOST)
    season = create_season(league, "Winter", PRESETS["darts-and-doms"].rulebook, by=HOST)
    division = add_division(season, by=HOST)
    for name, surname in TEAMS.items():
        team = enter_team(division, add_team(league, name, by=HOST), by=HOST).team
        for first in FIRST_NAMES:
            sign_player(season, team, f"{first} {surname}", by=HOST)
    return season


def settles(phone):
    waiting = "Object.keys(localStorage).some((key) => key.startsWith('night:'))"
    phone.page.wait_for_function(f"() => !{waiting}", polling=20)


def names_on(phone, board):
    return phone.texts(f"#board-{board} > form .pick > span")


def test_23_players_on_3_boards_from_the_door_to_the_final_at_one_tap_each(phone):
    season = league_of_21()
    organiser = phone()
    organiser.open_as(appoint(season.league, None, by=HOST), "/office/quay-league/nights/")
    page = organiser.page
    organiser.tap("Singles")
    page.get_by_label("How many boards or tables?").fill("3")
    organiser.tap("Next: the door")

    def tap(name, within=None):
        """Keys, not a finger: two quick touches in one place count as a double tap."""
        scope = page.locator(within) if within else page
        scope.get_by_role("button", name=name, exact=True).press("Enter")
        organiser.taps += 1

    def walk_in(name):
        page.get_by_label("Find a player").fill(name)
        tap("Add")
        settles(organiser)

    # The door: 21 from the squads and a walk-in, at a tap each.
    organiser.taps = 0
    for surname in TEAMS.values():
        for first in FIRST_NAMES:
            tap(f"{first} {surname}")
            settles(organiser)
    walk_in("Wally Walker")
    organiser.sees("22 in")
    assert organiser.taps == 22
    organiser.tap("Make the draw")
    organiser.sees("Up next")
    organiser.tap("Door")
    walk_in("Len Late")
    organiser.tap("Boards")
    night = Night.objects.get()
    assert sum(t.match.round_name == "Round 1" for t in evening(night).ties.values()) == 23 - 16

    # A no-show.
    absent, present = names_on(organiser, 1)
    page.locator("#board-1 summary").click()
    tap(f"{absent} is not here")
    organiser.sees(f"{present} beat {absent} Walkover", ".latest-tap")

    # The wrong name is tapped, undone, and put right with its legs. The loser then chalks.
    wrong, right = names_on(organiser, 2)
    tap(f"{wrong} won", "#board-2")
    organiser.sees(f"{wrong} beat {right}", ".latest-tap")
    tap("Undo", ".latest-tap")
    settles(organiser)
    tap(f"{right} won", "#board-2")
    settles(organiser)
    tap("2–1", ".latest-tap")
    organiser.sees(f"{right} beat {wrong} 2–1", ".latest-tap")
    organiser.sees(f"Chalking: {wrong}", "#board-2")

    # With no signal two results wait on the phone, and outlast its page.
    organiser.lose_signal()
    winners = [names_on(organiser, board)[0] for board in (1, 3)]
    for name in winners:
        tap(f"{name} won")
    organiser.sees("2 kept on this phone, as there is no signal")
    assert page.locator(".latest-tap").get_by_role("button", name="Undo").is_disabled()
    page.close()
    organiser.find_signal()
    organiser.new_tab(night.address("run-night"))
    page = organiser.page
    settles(organiser)
    assert [tie.result.winner.name for tie in evening(night).results[1::-1]] == winners

    # A result is corrected after the night has moved on.
    page.locator("#results summary", has_text=f"{right} beat").click()
    tap(f"No, {wrong} won")
    organiser.sees(f"{wrong} beat {right}", "#results")

    # Players chalk from their board's code. A visit made with no signal goes when there is one.
    player = phone()
    player.open(night.address("night-board", board_code(night, 1)))
    player.tap("Score this tie")
    player.page.get_by_role("radio").first.check()
    player.lose_signal()
    player.page.locator(".score-60").click()
    player.sees("did not get through")
    player.find_signal()
    player.sees("441")

    organiser.taps = 0
    while (keys := page.locator(".game > form .pick")).count():
        on_boards = organiser.texts(".game > form .pick > span")
        assert len(on_boards) == len(set(on_boards))
        assert absent not in on_boards
        assert right not in on_boards
        tap(keys.first.get_attribute("aria-label"), ".game > form")
        settles(organiser)
    assert organiser.taps == 22 - 4
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    [(_, champion, _)] = cup_winners(season)
    organiser.sees(re.compile(f"won by\\s+{champion}"))


def test_a_finger_that_is_down_when_an_answer_comes_still_signs_its_player_in(phone):
    season = league_of_21()
    organiser = phone()
    organiser.open_as(appoint(season.league, None, by=HOST), "/office/quay-league/nights/")
    page = organiser.page
    organiser.tap("Singles")
    organiser.tap("Next: the door")
    page.get_by_role("button", name="Boris Ashby", exact=True).hover()
    page.mouse.down()
    page.get_by_role("button", name="Alma Ashby", exact=True).evaluate("key => key.click()")
    settles(organiser)
    page.mouse.up()
    organiser.sees("2 in")
