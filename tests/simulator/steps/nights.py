"""Competition nights, and cups with groups, two legs or teams from a table.

Each step plays a whole competition against its own model of it, and then leaves no trace: a night
is undone tap by tap, and a cup is rolled back.
"""

import re
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from html import unescape
from itertools import combinations

from django.db import transaction

from tests.simulator import checks, model
from tests.simulator.model import AWAY, HOME, SECRETARY, Cup, Match, Season
from tests.simulator.phone import Phone, expect, expect_same, words
from tests.simulator.steps.cards import finish_and_send, open_card
from tests.simulator.steps.cups import tick_entrants
from tests.simulator.steps.people import namesakes
from tests.simulator.world import NotNow, step

BOARD = re.compile(r'<section class="game" id="board-(\d+)">(.*?)</section>', re.S)
WINNER = re.compile(r'aria-label="([^"]*) won"\s+value="((?:won|decider):(\d+):[^"]*)"')


def on_the_boards(page):
    """By board: its tie's id, each side's name with the tap that makes it win, and the chalker."""
    found = {}
    for number, html in BOARD.findall(page.html):
        if keys := WINNER.findall(html):
            chalker = re.search(r"Chalking: (.*?) More", words(html))
            sides = {unescape(name): tap for name, tap, _ in keys}
            found[number] = keys[0][2], sides, chalker and chalker[1]
    return found


def open_the_door(world, kind, players):
    """Gives the phone of an organiser who has signed these players in."""
    fill = {"format": "501", "boards": world.rng.randint(1, 3), "keep_apart": world.chance(0.5)}
    fill["fresh_draw"] = world.pick([0, 1])
    world.note(f"{kind} {players} {fill}")
    secretary = world.office(f"nights/new/{kind}/")
    secretary.tap("Next", fill)
    link = re.findall(r"readonly>(.*?)</textarea>", secretary.follow("Share").html)[-1]
    organiser = Phone("Organiser", world)
    organiser.open(unescape(link))
    for player in players:
        organiser.tap(tap=f"in:{player.id}")
    return organiser


@step()
def run_a_competition_night(world):
    kind = world.pick(["singles", "pairs", "blind-pairs"])
    able = [p for p in world.players if p.team in world.playing and not namesakes(world, p)]
    if len(able) < (count := world.rng.randint(3, 6) + 2 * (kind != "singles")):
        raise NotNow
    players = world.rng.sample(able, count)
    with checks.undone(world, world.public("results/"), world.public("fixtures/")):
        organiser = open_the_door(world, kind, players)
        organiser.tap("Make the draw")
        played, seen, out, last_loser = [], set(), set(), {}
        while boards := on_the_boards(organiser.page):
            names = [name for _, sides, _ in boards.values() for name in sides]
            expect(len({*names, *out}) == len(names) + len(out), f"{names} are on; {out} are out")
            chalkers = {number: chalker for number, (_, _, chalker) in boards.items()}
            expect_same("The chalkers", chalkers, {n: last_loser.get(n) for n in boards})
            seen.update(names)
            number = world.pick(boards)
            tie, sides, _ = boards[number]
            winner, loser = world.shuffled(sides)
            if world.chance(0.3):
                organiser.tap(tap=sides[loser])
                organiser.tap(tap=f"undo:{tie}")
                expect_same(
                    "The board after Undo", on_the_boards(organiser.page)[number], boards[number]
                )
            if world.chance(0.2):
                organiser.tap(tap=f"absent:{tie}:{list(sides).index(loser)}")
            else:
                organiser.tap(tap=sides[winner])
                last_loser[number] = loser
            out.add(loser)
            played.append(tie)

        came = sorted(name for side in seen for name in side.split(" & "))
        expect_same("Who played", came, sorted(player.name for player in players))
        expect_same("The sides", len(seen), count if kind == "singles" else (count + 1) // 2)
        if kind == "pairs":
            chosen = {" & ".join(p.name for p in players[n : n + 2]) for n in range(0, count, 2)}
            expect_same("The pairs", seen, chosen)
        expect_same("Who is left", seen - out, {winner})
        honours = world.visitor.open(f"/honours/{world.league}/").text
        expect(winner in honours, f"{winner} won, but the honours are: {honours}")

        for tie in reversed(played):
            organiser.tap(tap=f"undo:{tie}")
        world.secretary.open(organiser.page.link("Settings"))
        world.secretary.tap(delete="yes")


# Cups of other shapes.


@contextmanager
def rolled_back(world):
    touched = list(world.touched)
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    world.touched = touched


def play_what_is_ready(world, cup):
    """The secretary enters every unplayed tie. They are given by their round's name."""
    teams, played = {team.name: team for team in cup.sides}, {}
    for id, shown in sorted(checks.read_matches(world).items()):
        if shown["competition"]["slug"] == cup.slug and not shown["scores"]:
            sides = teams[shown["home"]["name"]], teams[shown["away"]["name"]]
            tie = Match(id, cup.slug, sides, cup.rules, None, None, None, cup)
            finish_and_send(world, tie, SECRETARY, tapping=False)
            played.setdefault(shown["round"], []).append(tie)
    return played


def play_the_groups(world, cup, groups, qualifiers):
    """Gives the teams that the league's own points and tie-breaks put through."""
    matches = [tie for ties in play_what_is_ready(world, cup).values() for tie in ties]
    members = {
        frozenset(t for m in matches if team in m.sides for t in m.sides) for team in cup.sides
    }
    expect_same("How many groups", len(members), groups)
    all_play_all = Counter(frozenset(pair) for each in members for pair in combinations(each, 2))
    expect_same("The group matches", Counter(frozenset(m.sides) for m in matches), all_play_all)
    as_a_league = Season("", "", cup.rules, matches={m.id: replace(m, cup=None) for m in matches})
    through = set()
    for group in sorted(sorted(team.name for team in each) for each in members):
        teams = [team for team in cup.sides if team.name in group]
        rows = model.table(as_a_league, teams, cup.rules.main_table)
        for _ in range(qualifiers):
            best = min(rows[team]["position"] for team in teams)
            level = [team for team in teams if rows[team]["position"] == best]
            team = world.pick(level)
            if len(level) > 1:
                world.office(f"cups/{cup.slug}/").tap(f"{team.name} won the play-off")
            teams.remove(team)
            through.add(team)
    return through


def winner_of(world, legs):
    """On aggregate. If that is level, the secretary says who won the decider."""
    totals = Counter()
    all_known = all(score.legs for leg in legs for score in leg.scores().values())
    for leg in legs:
        for score in leg.shown_scores() if all_known else [s.games for s in leg.scores().values()]:
            totals.update(dict(zip(leg.sides, score, strict=True)))
    home, away = legs[-1].sides
    if totals[home] != totals[away]:
        return max(home, away, key=totals.get)
    side = world.pick([HOME, AWAY])
    open_card(world, legs[-1], SECRETARY, "tie/").tap("Put them through", {"winner": side})
    return legs[-1].sides[side]


def play_the_knockout(world, cup, left, two_legs):
    while len(left) > 1:
        ties = {}
        for name, matches in play_what_is_ready(world, cup).items():
            for match in matches:
                ties.setdefault((name.partition(",")[0], frozenset(match.sides)), []).append(match)
        expect(ties, f"{left} are still in, with no tie to play")
        for (name, sides), legs in ties.items():
            expect(sides <= left, f"{legs} was drawn, but only {left} are still in")
            has_two = two_legs == "always" or (two_legs and name != "Final")
            due = [legs[0].sides, legs[0].sides[::-1]][: 1 + bool(has_two)]
            expect_same(f"The legs of a {name}", [leg.sides for leg in legs], due)
            left -= sides - {winner_of(world, legs)}
    page = world.visitor.open(world.public(f"cups/{cup.slug}/")).text
    expect(f"Won by {left.pop().name}" in page, f"The wrong side won: {page}")


def play_a_cup(world, size, groups=0, qualifiers=2, two_legs=""):
    if len(world.playing) < size:
        raise NotNow
    cup = Cup("Shield", "shield", world.season.rules, world.shuffled(world.playing)[:size])
    fill = {"name": cup.name, "groups": groups, "qualifiers": qualifiers, "two_legs": two_legs}
    world.note(f"{cup.sides} {fill}")
    with rolled_back(world):
        world.office("new-cup/teams/").tap("Next", fill)
        tick_entrants(world, {team.name for team in cup.sides}, lambda id, label: label)
        world.secretary.tap("Make the draw")
        left = play_the_groups(world, cup, groups, qualifiers) if groups else set(cup.sides)
        play_the_knockout(world, cup, left, two_legs)


@step()
def play_a_cup_of_groups(world):
    size, groups, qualifiers = world.pick([(3, 1, 2), (4, 2, 1), (5, 2, 1), (5, 2, 2)])
    play_a_cup(world, size, groups, qualifiers)


@step()
def play_a_cup_over_two_legs(world):
    play_a_cup(world, world.pick([2, 3, 4]), two_legs=world.pick(["until-final", "always"]))


@step()
def take_a_cups_teams_from_the_table(world):
    from_bottom, count, wanted = world.pick([0, 1]), world.pick([1, 2]), set()
    for division in checks.divisions(world):
        key = world.season.rules_of(division).main_table
        rows = checks.expected_table(world, division, key, world.today)
        still_in = {team: row["position"] for team, row in rows.items() if not team.withdrawn}
        places = sorted(still_in.values(), reverse=from_bottom)[:count]
        wanted |= {team.name for team, position in still_in.items() if position in places}
    with rolled_back(world):
        secretary = world.office("new-cup/teams/")
        secretary.tap("Next", {"name": "Spoon"})
        secretary.follow("Take them from a table")
        secretary.tap("Save", {"from_bottom": from_bottom, "count": count, "date": world.today})
        form = secretary.follow("Who is in it").button("Save the list").form
        ticked = {labels[id] for box, labels in form.choices.items() for id in form.boxes[box]}
        expect_same(f"The {count} at the {['top', 'bottom'][from_bottom]}", ticked, wanted)
