"""A division's own card, points and night, and a singles league with handicaps."""

import copy
import datetime as dt
from collections import Counter
from dataclasses import replace
from itertools import combinations

from tests.simulator import checks, site
from tests.simulator.model import (
    AWAY,
    HOME,
    SECRETARY,
    Card,
    Match,
    Played,
    Rules,
    Season,
    Single,
    table,
)
from tests.simulator.phone import expect, expect_same
from tests.simulator.steps.cards import (
    chalk_a_leg,
    finish_and_send,
    open_card,
    open_games,
    record,
    send,
)
from tests.simulator.steps.desk import edit_rules, invent_table, save_rules, type_in
from tests.simulator.steps.fixtures import next_night, publish
from tests.simulator.world import FIRST_NAMES, FIRST_NIGHT, NotNow, step

VENUE = "The Institute"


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


@step(2)
def play_off_a_handicap(world):
    """A team's start, or in a cup its division's, leaves it one short leg of darts to win."""

    def darts(match):
        return open_games(match, lambda game: game.name == "darts" and not game.all_legs)

    def suits(match):
        return match.of_teams and not match.used and darts(match)

    in_cups = [match for match in world.matches if match.cup and suits(match)]
    match = world.pick_match(lambda m: m in in_cups if in_cups else suits(m), cups=True)
    number, winner = world.pick(darts(match)), world.pick([HOME, AWAY])
    game, team, rival = match.games[number], match.sides[winner], match.sides[1 - winner]
    by_division = match.cup and team.division != rival.division
    fill = {"holder": team.division_name if by_division else team.name, "game": "Darts"}
    fill |= {"points": world.pick([20, 50]), "legs": game.straight_legs - 1}
    world.note(f"Game {number}, {fill}")
    with checks.rolled_back(world):
        if world.chance(0.5):
            open_card(world, match, SECRETARY)  # a card that is laid out already gets it too
        secretary = world.office(f"rules/for/{match.cup.slug if match.cup else team.division}/")
        button = secretary.open(f"{secretary.page.address}handicaps/").button("Save the start")
        secretary.press(button, {box: fill[box] for box in fill if box in button.form.boxes})
        card = open_card(world, match, SECRETARY).page.text
        said = [f"Start for {side}:" in card for side in (team, rival)]
        expect_same(f"Which of {team} and {rival} have a start", said, [True, False])
        open_card(world, match, SECRETARY, f"games/{number}/")
        chalk_a_leg(world, secretary, game, winner, fill["points"])
        won = Card(played={number: Played(winner, None)})
        checks.check_match_page(world, replace(match, card=won))


@step()
def add_a_pairs_division(world):
    """It has the league's card, and plays in turn at a pub of its own."""
    season, secretary, a_night = world.season, world.secretary, world.pick([1, 2])
    names = [f"{first} Pairson & {first} Mateson" for first in FIRST_NAMES[: world.pick([3, 4])]]
    pairs = {name: Single(name, VENUE, "pairs") for name in names}
    with checks.rolled_back(world):
        world.office("teams/").tap("Add the division", {"name": "Pairs"})
        division_page(world, "pairs").tap("Save", {"played_by": "pairs"})
        secretary.tap("Add them", {"names": "\n".join(names)})
        secretary.tap("Save", {"new_pub": VENUE, "matches_a_night": a_night})
        world.office("fixtures/dates/").tap("Preview the fixtures", {"start": next_night(world)})
        secretary.tap("Publish the fixtures")
        ours = Season("", "", season.rules)
        for id, shown in checks.read_matches(world).items():
            if shown["competition"]["slug"] == "pairs":
                sides = pairs[shown["home"]["name"]], pairs[shown["away"]["name"]]
                date = dt.date.fromisoformat(shown["date"])
                ours.matches[id] = Match(id, "pairs", sides, ours.rules, date, None, VENUE)
                expect_same("Where pairs play", shown["venue"]["name"], VENUE)
        matches = list(ours.matches.values())
        all_play_all = dict.fromkeys(map(frozenset, combinations(pairs.values(), 2)), season.rounds)
        expect_same("The meetings", Counter(frozenset(m.sides) for m in matches), all_play_all)
        turns = Counter((match.date, side) for match in matches for side in match.sides)
        expect(max(turns.values()) <= a_night, f"More than {a_night} a night: {turns}")
        for match in world.rng.sample(matches, 2):
            finish_and_send(world, match, SECRETARY, tapping=False)
        tables = world.visitor.open(world.api("standings")).response.json()["standings"]
        shown = {t["table"]["key"]: t["rows"] for t in tables if t["division"]["slug"] == "pairs"}
        for key in ours.rules.tables:
            checks.expect_rows(f"The pairs' {key}", shown[key], table(ours, [*pairs.values()], key))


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
        player.points, player.legs = world.pick([0, 10, 25]), world.pick([0, 1])
        fill = {"holder": player.name, "points": player.points, "legs": player.legs}
        world.office("rules/for/division-1/handicaps/").tap("Save the start", fill)
        world.note(fill)

    world.office(f"fixtures/dates/?start={FIRST_NIGHT}&rounds={world.season.rounds}")
    secretary.tap("Preview the fixtures")
    publish(world)
    secretary.attempt(secretary.page.button("Show my code"), once=True)
    expect_same("Where they play", {match.pub for match in world.matches}, {VENUE})
    turns = Counter((match.date, side) for match in world.matches for side in match.sides)
    expect_same("The most matches that anyone has in a night", max(turns.values()), a_night)


def starts_of(match):
    """Each side's points and legs. Equal points cancel, and only the difference in legs counts."""
    home, away = match.sides
    points = (0, 0) if home.points == away.points else (home.points, away.points)
    return points, (max(home.legs - away.legs, 0), max(away.legs - home.legs, 0))


def play_a_singles_match(world):
    """The winner takes every leg, scoring exactly what their start leaves them to get."""
    match = world.pick_match(lambda match: not match.begun and match.date <= world.today)
    game, (points, legs), winner = match.games[1], starts_of(match), world.pick([HOME, AWAY])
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
    match.card.named = {(1, side, 0): player for side, player in enumerate(match.sides)}
    return send(world, match, SECRETARY)


def _chalk_a_leg(world, phone, match, winner, needed):
    phone.open(f"/cards/{match.id}/games/1/?pad=visit")
    hundreds, rest = divmod(needed - 40, 100)
    for turn, score in enumerate([*[100] * hundreds, rest, 40]):
        if turn or world.first_side != winner:
            phone.tap_in_place("Save", {"score": 26}, pad="visit")
        phone.tap_in_place("Save", {"score": score}, pad="visit")


def _peg_a_leg(world, phone, match, winner, needed):
    """The last peg is first scored with the down, when it must not count."""
    phone.open(f"/cards/{match.id}/games/1/?pad=peg")
    eights, rest = divmod(needed - 1, 8)
    for pegs in [*[8] * eights, *[4] * (rest // 4), *[1] * (rest % 4)]:
        phone.tap_in_place(peg=f"{winner}:{pegs}")
    phone.tap_in_place(fill={"down": True}, peg=f"{winner}:1")
    phone.tap_in_place(peg=f"{winner}:1")


def nights_of(world):
    return sorted({match.date for match in world.matches})[:4]
