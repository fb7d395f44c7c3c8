"""Moving matches, remaking the fixtures, late teams, and pubs."""

import datetime as dt
from collections import Counter
from itertools import combinations

from tests.simulator import checks
from tests.simulator.model import AWAY, HOME, SECRETARY, Team, Unknown
from tests.simulator.phone import expect, expect_same
from tests.simulator.steps.about import diary_of
from tests.simulator.steps.people import add_squad
from tests.simulator.world import FIRST_NIGHT, step


def next_night(world):
    return world.today + dt.timedelta((FIRST_NIGHT.weekday() - world.today.weekday() - 1) % 7 + 1)


def publish(world):
    """From the preview. Each two teams must then meet once a round, with no new clash."""
    world.secretary.tap("Publish the fixtures")
    checks.adopt(world, lambda match: not match.cup and not match.begun)
    checks.expect_no_new_clash(world)
    met = Counter(frozenset(m.sides) for m in world.season.matches.values() if not m.cup)
    for pair in combinations(world.playing + world.pairs, 2):
        rounds = world.season.rounds * (pair[0].division == pair[1].division)
        expect_same(f"The meetings of {pair}", met[frozenset(pair)], rounds)


def open_move(world, match, who=SECRETARY):
    phone = world.phone_of(match, who)
    phone.open(f"/matches/{match.id}/move/")
    return phone


def change_after_any_warning(world, button, fill=None):
    """Whether it was changed. Given a warning, the secretary sometimes thinks better of it."""
    secretary = world.secretary
    if secretary.attempt(button, fill):
        return True
    anyway = secretary.page.button("Change it anyway")
    if world.chance(0.3):
        return False
    secretary.press(anyway)
    world.clash_chosen = True
    return True


def expect_no_unwarned_clash(world):
    if not world.clash_chosen:
        checks.expect_no_new_clash(world)


@step(2)
def move_a_match(world):
    match = world.pick_match(lambda match: not match.begun, cups=True)
    date = max(match.date or world.today, world.today) + dt.timedelta(world.pick([1, 2, 7, 14]))
    world.note(f"To {date}")
    button = open_move(world, match).page.button("Move to this date")
    if change_after_any_warning(world, button, {"date": date}):
        match.move(date)
        expect_no_unwarned_clash(world)


@step()
def put_the_next_match_back_a_day(world):
    """The round-up still looks ahead to the league's own night."""
    coming = [m for m in world.matches if not m.begun and m.date and m.date >= world.today]
    match = world.pick_match(lambda m: m in coming and m.date == min(each.date for each in coming))
    date, secretary = match.date + dt.timedelta(days=1), open_move(world, match)
    world.overrule_any_warning(secretary.page.button("Move to this date"), {"date": date})
    match.move(date)
    checks.round_up(world)


@step()
def move_a_match_and_put_it_back(world):
    match = world.pick_match(
        lambda m: not m.begun and not m.planned_for and m.date and m.date > world.today
    )
    secretary = open_move(world, match)
    with checks.undone(world, world.public("fixtures/")):
        secretary.tap("Postpone")
        world.overrule_any_warning(secretary.page.button("Put it back"))
    match.request = None


@step(2)
def postpone_a_match(world):
    match = world.pick_match(lambda match: not match.begun and match.date)
    open_move(world, match).tap("Postpone")
    match.move(None)


@step(2)
def ask_for_a_new_date(world):
    match = world.pick_match(lambda m: not m.used and not m.begun and not m.request)
    side = world.pick([HOME, AWAY])
    phone = open_move(world, match, side)
    offered = [b for b in phone.page.offers(action="date") if "date" in b.sends]
    button = world.pick(b for b in offered if b.sends["date"] != str(match.planned_for))
    phone.press(button)
    match.request = side, dt.date.fromisoformat(button.sends["date"])


@step(3, after="ask_for_a_new_date")
def answer_a_request_for_a_date(world):
    """It has stood through whatever has happened since, unless that was to the match itself."""
    match = world.pick_match(lambda match: match.request and match.request[1] > world.today)
    (side, date), match.request = match.request, None
    phone = open_move(world, match, world.pick([1 - side, SECRETARY]))
    if world.chance(0.2):
        phone.tap("Decline")
    elif phone.attempt(phone.page.button("Accept")):
        match.move(date)
        checks.expect_no_new_clash(world)
    else:
        rivals = [other for other in world.matches if other.date == date]
        rivals += [entry for entry in diary_of(world).values() if entry.date == date]
        rivals += [night for night in world.season.nights if night.date == date]
        expect(rivals, f"{date} was refused, though nothing is on: {phone.page.problems}")


@step()
def swap_home_and_away(world):
    match = world.pick_match(lambda match: not match.begun and not match.used)
    button = open_move(world, match).page.button(action="swap")
    fill = {"with_return": False} if "with_return" in button.form.boxes else {}
    if change_after_any_warning(world, button, fill):
        # It may have a new address.
        del world.season.matches[match.id]
        (match.id,) = checks.read_matches(world).keys() - world.season.matches.keys()
        match.sides, match.request = match.sides[::-1], None
        match.pub = Unknown(match.pub, match.sides[HOME].pub)
        match.own_pub = match.own_pub and None
        world.season.matches[match.id] = match
        expect_no_unwarned_clash(world)


@step()
def play_at_another_pub(world):
    match = world.pick_match(lambda match: not match.begun)
    pub = world.pick(pub for pub in world.boards if pub not in (match.pub, match.sides[HOME].pub))
    button = open_move(world, match).page.button("Save the pub")
    if change_after_any_warning(world, button, {"pub": pub}):
        match.pub, match.own_pub, match.request = pub, True, None
        expect_no_unwarned_clash(world)


@step()
def close_a_pub_and_remake_the_fixtures(world):
    match = world.pick_match(lambda m: not m.begun and m.date and m.date > world.today and m.pub)
    pub, date = match.pub, match.date
    world.office("fixtures/closures/").tap("Add the closure", {"pub": pub, "first": date})
    was_left_alone = {m for m in world.matches if m.planned_for or m.cup or m.begun or m.used}
    world.office("fixtures/dates/").tap("Preview the fixtures", {"start": next_night(world)})
    publish(world)
    there = [m for m in world.matches if (m.pub, m.date) == (pub, date) and m.own_pub is False]
    there = [m for m in there if m not in was_left_alone and not any(t.withdrawn for t in m.sides)]
    expect(not there, f"{there} is at {pub} on {date}, when it is closed")
    world.office("fixtures/closures/").tap("Remove")


def add_pub(world):
    pub = f"The {world.new_name('place')}"
    world.office("pubs/").tap("Add the pub", {"name": pub, "boards": 1})
    world.boards[pub] = 1
    return pub


@step()
def add_a_late_team(world):
    name, division = world.new_name("place"), world.pick(world.playing).division
    team = Team(name, add_pub(world), division, joined_on=world.today)
    world.note(team)
    secretary = world.office("new-team/")
    fill = {"name": name, "pub": team.pub, "division": team.division_name}
    secretary.tap("Add the team", fill)
    team.slug = secretary.page.address.split("/")[4]
    world.teams.append(team)
    add_squad(world, team)
    world.office("fixtures/").follow("Fit them in")
    publish(world)


def follow_pub(world, matches, pub):
    """Matches that were played stay where they were. Those to come go to this pub."""
    for match in matches:
        if not match.of_teams and not match.has_result:
            match.pub = Unknown()
        elif not match.begun and (not match.date or match.date > world.today):
            match.pub = pub
        elif match.absent or not match.has_result:
            match.pub = Unknown(match.pub, pub)


@step(2)
def give_a_team_a_new_pub(world):
    team = world.pick(world.playing)
    team.pub = add_pub(world)
    world.note(f"{team} to {team.pub}")
    world.office(f"teams/{team.slug}/").tap("Save", {"pub": team.pub})
    at_home = [m for m in world.season.matches.values() if team in m.sides[HOME].teams]
    follow_pub(world, [match for match in at_home if match.own_pub is False], team.pub)
    for match in at_home:
        if match.own_pub is None:
            match.pub = Unknown(match.pub, team.pub)


def edit_pub(world, pub, fill):
    secretary = world.office("pubs/")
    secretary.follow(pub)
    secretary.tap("Save", fill)


@step()
def rename_a_pub(world):
    old, new = world.pick(world.boards), f"The {world.new_name('place')}"
    world.note(f"{old} to {new}")
    edit_pub(world, old, {"name": new})
    world.boards[new] = world.boards.pop(old)
    for team in world.teams:
        team.pub = new if team.pub == old else team.pub
    matches = world.season.matches.values()
    follow_pub(world, [m for m in matches if m.pub == old or isinstance(m.pub, Unknown)], new)
    world.clashes = {(date, new if need == old else need) for date, need in world.clashes}


@step()
def change_a_pubs_address(world):
    edit_pub(world, world.pick(world.boards), {"address": f"{len(world.story)} Mill Lane"})
