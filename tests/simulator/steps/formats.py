"""A division's own card, points and night; handicaps; and singles and pairs divisions."""

import copy
from collections import Counter

from tests.simulator import checks, site
from tests.simulator.model import (
    AWAY,
    HOME,
    SECRETARY,
    Feat,
    Pair,
    Played,
    Player,
    Rules,
    Season,
    Single,
)
from tests.simulator.phone import expect, expect_same
from tests.simulator.steps import cards
from tests.simulator.steps.cards import open_card, record, send
from tests.simulator.steps.desk import edit_rules, invent_table, save_rules, type_in
from tests.simulator.steps.fixtures import next_night, publish
from tests.simulator.steps.people import id_of
from tests.simulator.steps.trophies import trophies_of
from tests.simulator.world import FIRST_NAMES, FIRST_NIGHT, NotNow, step

VENUE = "The Institute"
# By game: its title, and the starts that may be given in it.
HANDICAPS = {"darts": ("Darts", [20, 50]), "fives-and-threes": ("Fives and threes", [3, 5])}


def division_page(world, division):
    secretary = world.office("teams/")
    secretary.follow(f"Change {division.replace('-', ' ').title()}")
    return secretary


@step()
def give_a_division_its_own_rules(world):
    """A longer card, and other points. A card that is begun keeps the games that it had."""
    season, division = world.season, world.pick(checks.divisions(world))
    ours = [match for match in season.matches.values() if match.competition == division]
    if any(match.used and not match.begun for match in ours):
        raise NotNow
    old = season.rules_of(division)
    index, (count, game) = world.pick(enumerate(old.runs))
    own = season.own_rules[division] = copy.deepcopy(old)
    own.runs[index] = count + 5, game  # so that it is never the league's card again
    edit_rules(world, f"for/{division}/games/{index}/", {"count": count + 5})
    index, points = world.pick(enumerate(own.tables.values()))
    edit_rules(world, f"for/{division}/tables/{index}/", invent_table(world, points))
    save_rules(world, f"for/{division}/")
    for match in ours:
        match.kept_games = (match.kept_games or old.games) if match.begun else None
        match.rules = own


@step()
def give_a_division_its_own_night(world):
    division, weekday = world.pick(checks.divisions(world)), world.pick([0, 3])
    world.note(f"{division} on weekday {weekday}")
    division_page(world, division).tap("Save", {"night": weekday})
    stays = {
        m.id for m in world.matches if m.planned_for or m.begun or m.used or m.own_pub is not False
    }
    start = next_night(world)
    world.office("fixtures/dates/").tap("Preview the fixtures", {"start": start})
    publish(world)
    for match in world.matches:
        if match.competition == division and match.id not in stays and match.date >= start:
            at_home = match.pub == match.sides[HOME].pub
            expect(match.date.weekday() == weekday or not at_home, f"{match} is on {match.date}")


def takes_a_start(game):
    return game.name == "darts" or cards.is_pegged(game)


def give_a_start(world, match):
    """To one side or, in a cup, its division. None of their cards there may have been used."""
    where, side = match.cup or match.competition, world.pick([HOME, AWAY])
    game, team = world.pick(filter(takes_a_start, match.games.values())), match.sides[side]
    holder, teams = team.name, [team]
    if match.cup and team.division != match.sides[1 - side].division:
        holder = team.division_name
        teams = [each for each in world.teams if each.division == team.division]
    theirs = [m for m in world.season.matches.values() if set(m.sides) & set(teams)]
    if any(m.used for m in theirs if where in (m.cup, m.competition)) or any(
        (where, game.name) in each.starts for each in teams
    ):
        raise NotNow
    title, points = HANDICAPS[game.name]
    start = world.pick(points), world.rng.randint(0, game.legs // 2)
    world.note(f"{holder}: {start} at {title}")
    if world.chance(0.3):
        open_card(world, match, SECRETARY)  # a card that is laid out already gets it too
    secretary = world.office(f"rules/for/{getattr(where, 'slug', where)}/handicaps/")
    button = secretary.page.button("Save the start")
    fill = {"holder": holder, "game": title, "points": start[0], "legs": start[1]}
    secretary.press(button, {box: fill[box] for box in fill if box in button.form.boxes})
    for each in teams:
        each.starts[where, game.name] = start


def play_with_a_start(world, in_a_cup):
    def has_one(game):
        return any(game.ahead + game.given)

    def suits(match):
        is_open = cards.is_due(world, match) and cards.open_games(match, takes_a_start)
        is_ready = not match.used or cards.open_games(match, has_one)
        return match.of_teams and bool(match.cup) == in_a_cup and is_open and is_ready

    match = world.pick_match(suits, cups=True)
    if not cards.open_games(match, has_one):
        give_a_start(world, match)
    cards.expect_starts(world, match)
    for number in world.shuffled(cards.open_games(match, has_one))[:1]:
        play = cards.chalk_a_leg if match.games[number].name == "darts" else cards.peg_a_hand
        cards.play_game(world, match, cards.pick_filler(world, match), number, play)


@step(2)
def play_off_a_handicap(world):
    play_with_a_start(world, in_a_cup=False)


@step(3, after="start_a_team_cup")
def play_off_a_handicap_in_a_cup(world):
    play_with_a_start(world, in_a_cup=True)


@step()
def add_a_pairs_division(world):
    """It has the league's card, and plays in turn at a pub of its own."""
    # A trophy from when there was one division would now be given in each.
    if world.pairs or (trophies_of(world) and not checks.divisions(world)[1:]):
        raise NotNow
    secretary, a_night = world.secretary, world.pick([1, 2])
    names = [(f"{first} Pairson", f"{first} Mateson") for first in FIRST_NAMES[:3]]
    world.office("teams/").tap("Add the division", {"name": "Pairs"})
    division_page(world, "pairs").tap("Save", {"played_by": "pairs"})
    secretary.tap("Add them", {"names": "\n".join(map(" & ".join, names))})
    for pair in names:
        players = [Player(name, None, id_of(secretary.page, name)) for name in pair]
        world.pairs.append(Pair(" & ".join(pair), VENUE, "pairs", players=players))
    secretary.tap("Save", {"new_pub": VENUE, "matches_a_night": a_night})
    world.office("fixtures/dates/").tap("Preview the fixtures", {"start": next_night(world)})
    publish(world)
    matches = [match for match in world.matches if match.competition == "pairs"]
    expect_same("Where pairs play", {match.pub for match in matches}, {VENUE})
    turns = Counter((match.date, side) for match in matches for side in match.sides)
    expect(max(turns.values()) <= a_night, f"More than {a_night} a night: {turns}")


@step(3, after="add_a_pairs_division")
def play_in_the_pairs_division(world):
    """It may be played early."""
    match = world.pick_match(lambda m: m.competition == "pairs" and not m.has_result, cups=True)
    world.clash_chosen = True
    cards.finish_and_send(world, match, SECRETARY)
    checks.averages(world)


# A singles league. Its season has these steps and no others.


def set_up_a_singles_league(world, preset):
    secretary = world.secretary
    rules = Rules.from_preset(copy.deepcopy(site.SINGLES_RULES[preset]))
    world.season = Season("2026-27", "2026-27", rules, rounds=world.pick([1, 2]))
    size, a_night = world.rng.randint(4, 6), world.rng.randint(1, 3)
    world.teams = [Single(world.new_name("player"), VENUE, "division-1") for _ in range(size)]
    secretary.tap("Add them", {"names": "\n".join(player.name for player in world.teams)})
    secretary.tap("Save", {"new_pub": VENUE, "matches_a_night": a_night})

    [(_, game)] = rules.runs
    is_darts = game.name == "darts"
    target = world.pick([170, 401, 601]) if is_darts else 61
    house = {"rule-start": target, "rule-bust": "no"} if is_darts else {"rule-out-on-down": "no"}
    game.options["target"], world.first_side = target, world.pick([HOME, AWAY])
    first = {"first": ("home", "away")[world.first_side], "later_legs": "same"}
    edit_rules(world, "games/0/", house | first)
    save_rules(world)
    for player in world.rng.sample(world.teams, 3):
        points, legs = world.pick([0, 10, 25]), world.pick([0, 1])
        player.starts["division-1", game.name] = points, legs
        fill = {"holder": player.name, "points": points, "legs": legs}
        world.office("rules/for/division-1/handicaps/").tap("Save the start", fill)
        world.note(fill)

    world.office(f"fixtures/dates/?start={FIRST_NIGHT}&rounds={world.season.rounds}")
    secretary.tap("Preview the fixtures")
    publish(world)
    secretary.attempt(secretary.page.button("Show my code"), once=True)
    expect_same("Where they play", {match.pub for match in world.matches}, {VENUE})
    turns = Counter((match.date, side) for match in world.matches for side in match.sides)
    expect_same("The most matches that anyone has in a night", max(turns.values()), a_night)


def play_a_singles_match(world):
    """The winner takes every leg, scoring exactly what their start leaves them to get."""
    match = world.pick_match(lambda match: not match.begun and match.date <= world.today)
    game, winner = match.games[1], world.pick([HOME, AWAY])
    points, legs = game.ahead, game.given
    if world.chance(0.4) and not any(legs):
        return type_in(world, [match])
    card = open_card(world, match, SECRETARY).page.text
    verb = "throw" if game.name == "darts" else "drop"
    expect(f"{match.sides[world.first_side]} to {verb} first" in card, f"Who goes first? {card}")
    for side, player in enumerate(match.sides):
        said = f"Start for {player}" in card
        expect_same(f"Whether {player} has a start", said, bool(points[side] or legs[side]))
    play_leg = _chalk_a_leg if game.name == "darts" else _peg_a_leg
    phone = open_card(world, match, SECRETARY, "games/1/")
    for _ in range(game.straight_legs - legs[winner]):
        play_leg(world, phone, match, winner, game.options["target"] - points[winner])
    won = [game.straight_legs if side == winner else legs[side] for side in (HOME, AWAY)]
    record(match, 1, Played(winner, tuple(won), SECRETARY))
    return send(world, match, SECRETARY)


def _chalk_a_leg(world, phone, match, winner, needed):
    def visit(side, score):
        phone.tap_in_place("Save", {"score": score}, pad="visit")
        match.card.visits += (Feat(1, side, 0, "visit", score),)

    phone.open(f"/cards/{match.id}/games/1/?pad=visit")
    hundreds, rest = divmod(needed - 40, 100)
    for turn, score in enumerate([*[100] * hundreds, rest, 40]):
        if turn or world.first_side != winner:
            visit(1 - winner, 26)
        visit(winner, score)


def _peg_a_leg(world, phone, match, winner, needed):
    """The last peg is first scored with the down, when it must not count."""
    phone.open(f"/cards/{match.id}/games/1/?pad=peg")
    eights, rest = divmod(needed - 1, 8)
    for pegs in [*[8] * eights, *[4] * (rest // 4), *[1] * (rest % 4)]:
        cards.peg(phone, match, 1, winner, pegs)
    phone.tap_in_place(fill={"down": True}, peg=f"{winner}:1")
    phone.tap_in_place(peg=f"{winner}:1")


def nights_of(world):
    return sorted({match.date for match in world.matches})[:4]
