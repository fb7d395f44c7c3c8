"""A competition night: on one phone, with no signal, under quick fingers, and on the TV."""

import re

import pytest

from league.access.actors import HOST
from league.clubs.operations import add_team, appoint, create_league
from league.cups.formats import formats_for
from league.cups.operations import Settings
from league.cups.queries import cup_winners
from league.nights.door import draw
from league.nights.models import Night
from league.nights.operations import start_pub_night
from league.nights.permissions import board_code, link_secret
from league.scorer.models import TableGame
from league.seasons.operations import add_division, create_season, enter_team, sign_player
from league.seasons.presets import PRESETS
from tests.builders import usual_night
from tests.nights.evenings import evening, on_boards, start_night
from tests.nights.evenings import tap as taps_elsewhere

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
    phone.has_sent_everything()
    phone.page.locator(".on-its-way, #kept").first.wait_for(state="detached")


def names_on(phone, board):
    return phone.texts(f"#board-{board}  form .pick:visible > span")


def test_23_players_on_3_boards_go_from_the_door_to_the_final_at_one_tap_each(phone):
    season = league_of_21()
    organiser = phone()
    organiser.open_as(appoint(season.league, None, by=HOST), "/office/quay-league/nights/")
    page = organiser.page
    organiser.tap("Singles")
    page.get_by_label("How many boards or tables?").fill("3")
    organiser.tap("Next: the door")

    def tap(name, within=None):
        """Keys, not a finger, which just after a redraw goes to what had been under it."""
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
    tap("Make the draw")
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

    # A result is corrected after the night has moved on.
    page.locator("#results summary", has_text=f"{right} beat").press("Enter")
    tap(f"No, {wrong} won")
    organiser.sees(f"{wrong} beat {right}", "#results")

    organiser.taps = 0
    while (keys := page.locator(".game > form .pick")).count():
        playing = organiser.texts(".game > form .pick > span")
        assert len(playing) == len(set(playing))
        assert absent not in playing
        assert right not in playing
        tap(keys.first.get_attribute("aria-label"), ".game > form")
        settles(organiser)
    assert organiser.taps == 22 - 2
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    [(_, champion, _)] = cup_winners(season)
    organiser.sees(re.compile(f"won by\\s+{champion}"))


def names(count):
    """Made up, and as long as most."""
    surnames = ["Ashby", "Birtle", "Featherstone", "Hollingworth", "Ingram", "Ramsbottom"]
    surnames += ["Gorse", "Dunnet", "Elwood", "Winterbottom"]
    return [f"{first} {surname}" for surname in surnames for first in FIRST_NAMES][:count]


def drawn_night(count, **settings):
    league = usual_night()
    night = start_night(league, names(count), **settings)
    draw(night, by=HOST)
    return league, night


def is_kept_for_no_signal(phone, *paths):
    phone.is_installed()
    for path in paths:
        phone.until(f"caches.match('{path}').then(Boolean)")


def test_with_no_signal_the_organiser_reloads_and_carries_on_with_the_ties_up_next(phone, network):
    """At a pub's own night, so with no account."""
    settings = Settings("Open", dict(formats_for(usual_night().season, "singles"))["501"])
    night = start_pub_night("singles", settings, 2, [[name] for name in names(8)], "")
    draw(night, by=HOST)
    boards, door = night.address("run-night"), night.address("night-door")
    organiser = phone(site=network.url, service_workers="allow")
    organiser.open(night.address("night-link", link_secret(night)))
    is_kept_for_no_signal(organiser, boards, door)
    (_, second), (third, fourth) = on_boards(night), evening(night).waiting

    def wins(side):
        organiser.page.get_by_role("button", name=f"{side} won", exact=True).press("Enter")

    network.is_down = True
    wins(second.match.away)
    organiser.sees("1 kept on this phone, as there is no signal")
    organiser.page.reload()
    organiser.sees(f"{second.match.away} won", "#board-2")
    assert names_on(organiser, 2) == [side.name for side in third.match.sides]
    wins(third.match.away)
    organiser.sees(f"{third.match.away} won", "#board-2")
    organiser.page.locator("#board-2").get_by_role("button", name="Undo").press("Enter")
    wins(third.match.home)
    organiser.sees(fourth.match.home.name, "#board-2")

    organiser.open(door)  # which this phone has never opened
    organiser.page.get_by_label("Find a player").fill(third.match.home.name)
    organiser.page.keyboard.press("Enter")
    organiser.sees("3 kept on this phone")
    organiser.page.close()
    assert evening(night).results == []

    network.is_down = False
    organiser.new_tab(night.get_absolute_url())  # any page sends them, and tells of a refusal
    organiser.sees(f"{third.match.home} is already in")
    organiser.tap("OK")
    organiser.has_sent_everything()
    winners = [tie.result.winner for tie in evening(night).results]
    assert winners == [third.match.home, second.match.away]
    assert on_boards(night)[1].pk == fourth.pk


@pytest.mark.parametrize("where", ["at a board", "at any table"])
def test_a_visit_made_with_no_signal_outlasts_its_page_and_counts_once(phone, network, where):
    player = phone(site=network.url, service_workers="allow")
    if where == "at a board":
        _, night = drawn_night(2)
        player.open(night.address("night-board", board_code(night, 1)))
        player.tap("Score this tie")
        player.page.get_by_role("radio").first.check()
        game = on_boards(night)[0].line.game
    else:
        player.open("/score/new/501/")
        for seat, name in enumerate(names(2), 1):
            player.page.get_by_label(f"Player {seat}").fill(name)
        player.tap("Start")
        player.page.locator(".keypad.started").wait_for()
        game = TableGame.objects.get().game
    path = player.page.url.removeprefix(player.site)
    is_kept_for_no_signal(player, path)
    network.is_down = True
    player.page.locator(".score-60").click()
    player.sees("“60” is kept on this phone")
    player.page.close()
    player.new_tab(path)
    player.sees("“60” is kept on this phone")
    network.is_down = False
    player.sees("441")
    player.page.locator(".keypad.started .score-100").click()
    player.sees("401")
    player.has_sent_everything()
    assert game.entries.count() == 2


def test_no_redraw_loses_a_press_at_the_door(phone):
    league = usual_night()
    night, organiser = start_night(league, []), phone(clock=True)
    organiser.open_as(league.secretary, night.address("night-door"))
    page = organiser.page
    first, second, third, fourth, fifth = (
        page.locator(f"#player-{player.pk}") for player in list(league.players.values())[:5]
    )

    # The answer to one tap comes while the finger is down, lifted, and down again.
    second.hover()
    page.mouse.down()
    first.evaluate("key => key.click()")
    organiser.has_sent_everything()
    page.mouse.up()
    third.hover()
    page.mouse.down()
    organiser.has_sent_everything()
    page.clock.run_for(500)
    page.mouse.up()
    organiser.sees("3 in")

    # News from another phone comes between reaching a name and pressing Enter.
    fourth.focus()
    taps_elsewhere(night, "in", fifth.get_attribute("value").removeprefix("in:"))
    organiser.waits_for_news()
    organiser.sees("4 in")
    page.keyboard.press("Enter")
    organiser.sees("5 in")


def test_a_finger_that_lands_as_a_board_changes_taps_the_tie_that_it_was_aimed_at(phone):
    league, night = drawn_night(8)
    organiser = phone(clock=True)
    organiser.open_as(league.secretary, night.address("run-night"))
    page, aimed_at, called = organiser.page, on_boards(night)[0], evening(night).waiting[0]
    box = page.locator("#board-1 .pick").first.bounding_box()
    page.clock.set_fixed_time(page.evaluate("Date.now()") / 1000 + 1)  # no time to react
    taps_elsewhere(night, "hold", aimed_at.pk)
    organiser.waits_for_news()
    organiser.sees(called.match.home.name, "#board-1")
    page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    organiser.sees(f"{aimed_at.match.home} beat")
    assert [tie.pk for tie in evening(night).results] == [aimed_at.pk]


ON_THE_TV = """() => {
  const shown = [...document.querySelectorAll(".slide .row > span, .on-now strong, aside li span")]
    .filter((name) => name.innerText && name.checkVisibility({ visibilityProperty: true }));
  const size = (name) => parseFloat(getComputedStyle(name).fontSize);
  const page = document.documentElement;
  return {
    names: shown.filter((name) => name.closest(".slide")).map((name) => name.textContent.trim()),
    smallest: Math.min(...shown.map((name) => size(name))),
    broken: shown.some((name) => name.offsetHeight > 3 * size(name)),
    fits: page.scrollHeight <= innerHeight && page.scrollWidth <= innerWidth,
  };
}"""


def test_the_tv_shows_all_64_in_the_bracket_a_quarter_at_a_time_in_large_type(phone):
    _, night = drawn_night(64, boards=4)
    tv = phone(clock=True, viewport={"width": 1920, "height": 1080}, is_mobile=False)
    for boards in (4, 8):
        Night.objects.update(boards=boards)
        for tie in on_boards(night)[:2]:  # so that there are scores, ticks and chalkers
            taps_elsewhere(night, "legs", tie.pk, 1, 2, 1)
        tv.open(night.address("night-tv"))
        tv.stop_clock()
        seen = []
        for _ in range(4):
            tv.page.clock.run_for(10_000)
            screen = tv.page.evaluate(ON_THE_TV)
            assert screen["fits"]
            assert not screen["broken"]  # two words on three lines
            assert screen["smallest"] >= 24  # on a 50-inch screen, capitals a centimetre high
            seen.append({name for name in names(64) if name in " ".join(screen["names"])})
        assert [len(quarter) for quarter in seen] == [16] * 4
        assert set.union(*seen) == set(names(64))
