"""Cups of every shape, for teams, singles and pairs. The card steps play their ties too."""

import copy
import datetime as dt
import re
from collections import Counter

from django.utils.text import slugify

from tests.simulator import checks, site
from tests.simulator.model import AWAY, HOME, SECRETARY, Cup, Entry, Game, Rules, Score, Section
from tests.simulator.phone import expect, expect_same, words
from tests.simulator.steps.cards import (
    fill_in_scores,
    finish_and_send,
    has_two_captains,
    open_card,
    send,
    type_score,
)
from tests.simulator.steps.people import namesakes
from tests.simulator.world import NotNow, step

GAMES = {"501": ("darts", {}), "Fives and threes to 61": ("fives-and-threes", {})}
MAIN = re.compile(r"<main.*</main>", re.S)


def start_cup(world, kind, cup, game="", legs=""):
    plate = world.pick([0, 1]) if len(cup.sides) in (4, 6) and not cup.groups else 0
    fill = {name: getattr(cup, name) for name in ("name", "two_legs", "groups", "qualifiers")}
    fill |= {"format": game, "legs": legs, "fresh_draw": world.pick([0, 1]), "plate_rounds": plate}
    world.note(f"{cup.sides} {fill}")
    world.office(f"new-cup/{kind}/").tap("Next", fill | {"plate_name": f"{cup.name} Plate"})
    return cup


def require_no_cup(world, name):
    if any(cup.name == name for cup in world.season.cups):
        raise NotNow


def tick_entrants(world, sides, key):
    button, ticks = world.secretary.page.button("Save the list"), {}
    for box, choices in button.form.choices.items():
        ticks[box] = [id for id, label in choices.items() if key(id, label) in sides]
    world.secretary.press(button, ticks)


def draw(world, cup):
    secretary = world.office(f"cups/{cup.slug}/")
    secretary.tap("Make the draw")
    cup.group_rules, cup.play_offs = copy.deepcopy(world.season.rules), []
    world.season.cups.append(cup)
    if world.chance(0.7):
        date_the_rounds(world, cup)


def date_the_rounds(world, cup):
    """Each round is two days after the one before, so that some fall on league nights."""
    secretary = world.office(f"cups/{cup.slug}/dates/")
    button = secretary.page.button("Save")
    boxes = [name for name in button.form.boxes if name.startswith("date-")]
    dates = {box: world.today + dt.timedelta(2 * n) for n, box in enumerate(boxes)}
    world.overrule_any_warning(button, dates)


def start_players_cup(world, kind, size):
    require_no_cup(world, name := f"{kind.title()} Cup")
    able = [p for p in world.players if p.team in world.playing and not namesakes(world, p)]
    count = world.rng.randint(3, 6 if size == 1 else 4)
    if len(able) < count * size:
        raise NotNow
    players = world.rng.sample(able, count * size)
    sides = [Entry(players[at : at + size]) for at in range(0, len(players), size)]
    title, legs = world.pick(GAMES), world.pick([1, 3, 3, 5])
    game = Game("match", *GAMES[title], players=size, legs=legs)
    section = Section("Darts" if game.name == "darts" else "Doms")
    rules = Rules({"match": section}, [(1, game)], {})
    two_legs = world.pick(["", "", "until-final", "always"])
    return start_cup(world, kind, Cup(name, slugify(name), rules, sides, two_legs), title, legs)


def start_teams_cup(world, name, fewest, most, **shape):
    require_no_cup(world, name)
    if len(sides := world.shuffled(world.playing)[:most]) < fewest:
        raise NotNow
    cup = start_cup(world, "teams", Cup(name, slugify(name), world.season.rules, sides, **shape))
    tick_entrants(world, {team.name for team in sides}, lambda id, label: label)
    draw(world, cup)


@step()
def start_a_team_cup(world):
    start_teams_cup(world, "Teams Cup", 2, 6)


@step()
def start_a_cup_of_groups(world):
    size, groups, qualifiers = world.pick([(3, 1, 2), (4, 2, 1), (5, 2, 1), (5, 2, 2)])
    start_teams_cup(world, "Shield", size, size, groups=groups, qualifiers=qualifiers)


@step()
def start_a_cup_over_two_legs(world):
    two_legs = world.pick(["until-final", "always"])
    start_teams_cup(world, "Vase", 2, world.pick([2, 3, 4]), two_legs=two_legs)


@step()
def take_a_cups_teams_from_the_table(world):
    require_no_cup(world, "Spoon")
    from_bottom, wanted = world.pick([0, 1]), []
    divisions = sorted({team.division for team in world.teams})
    count = 2 if len(divisions) == 1 else world.pick([1, 2])
    for division in divisions:
        key = world.season.rules_of(division).main_table
        rows = checks.expected_table(world, division, key, world.today)
        still_in = {team: row["position"] for team, row in rows.items() if not team.withdrawn}
        places = sorted(still_in.values(), reverse=from_bottom)[:count]
        wanted += [team for team, position in still_in.items() if position in places]
    cup = start_cup(world, "teams", Cup("Spoon", "spoon", world.season.rules, wanted))
    secretary = world.secretary
    secretary.follow("Take them from a table")
    secretary.tap("Save", {"from_bottom": from_bottom, "count": count, "date": world.today})
    form = secretary.follow("Who is in it").button("Save the list").form
    ticked = {labels[id] for box, labels in form.choices.items() for id in form.boxes[box]}
    what = f"The {count} at the {['top', 'bottom'][from_bottom]}"
    expect_same(what, ticked, {team.name for team in wanted})
    draw(world, cup)


@step()
def start_a_singles_cup(world):
    cup = start_players_cup(world, "singles", 1)
    tick_entrants(world, {side.players[0].id for side in cup.sides}, lambda id, label: int(id))
    draw(world, cup)


@step()
def start_a_pairs_cup(world):
    cup = start_players_cup(world, "pairs", 2)
    for player, partner in (side.players for side in cup.sides):
        world.secretary.tap("Add the pair", {"player": player.id, "partner": partner.id})
    draw(world, cup)


@step(6, after="start_a_singles_cup")
def play_a_cup_tie(world):
    tie = world.pick_match(lambda match: match.cup and not match.has_result, cups=True)
    by = world.pick([HOME, AWAY, SECRETARY] if has_two_captains(tie) else [SECRETARY])
    finish_and_send(world, tie, by)


@step(4, after="start_a_cup_of_groups")
def play_on_in_groups_or_over_two_legs(world):
    """Every match that is ready, and then any play-off."""

    def ready(cup):
        return [match for match in world.matches if match.cup is cup and not match.has_result]

    def level(cup):
        return [checks.group_state(cup, each)[1] for each in checks.groups_of(world, cup)]

    shaped = (cup for cup in world.season.cups if cup.groups or cup.two_legs)
    cup = world.pick(cup for cup in shaped if ready(cup) or any(level(cup)))
    for tie in ready(cup)[:4]:
        world.note(tie)
        finish_and_send(world, tie, SECRETARY, tapping=False)
    while sides := next(filter(None, level(cup)), None):
        cup.play_offs.append(winner := world.pick(sides))
        world.office(f"cups/{cup.slug}/").tap(f"{winner.name} won the play-off")


@step(3, after="start_a_team_cup")
def decide_a_level_tie(world):
    """If none is level yet, one ends so."""

    def is_level(tie):
        return tie.decides and all(leg.has_result for leg in tie.legs) and not tie.losers()

    def can_end_level(tie):
        games = Counter(game.section for game in tie.games.values())
        return tie.decides and not tie.first_leg and not tie.begun and min(games.values()) > 1

    if any(map(is_level, world.matches)):
        tie = world.pick_match(is_level, cups=True)
    else:
        tie = world.pick_match(can_end_level, cups=True)
        type_score(world, tie, HOME, dict.fromkeys(tie.rules.sections, Score((1, 1), (1, 1))))
        send(world, tie, HOME)
        checks.check(world)
    tie.card.decided_for = world.pick([HOME, AWAY])
    phone = open_card(world, tie, SECRETARY, "tie/")
    phone.tap("Put them through", {"winner": tie.card.decided_for})


@step(2, after="play_a_cup_tie")
def turn_a_ties_result_round(world):
    """The other side goes through, unless one of the two has begun another tie since."""

    def suits(tie):
        typed = tie.card.typed and not tie.card.played and not tie.absent
        return typed and tie.losers() and tie.card.decided_for is None and not tie.cup.two_legs

    tie = world.pick_match(suits, cups=True)
    later = [
        other
        for other in world.matches
        if other.cup is tie.cup and other.id > tie.id and set(other.sides) & set(tie.sides)
    ]
    secretary = open_card(world, tie, SECRETARY)
    for button in secretary.page.offers(at="/settle/"):
        secretary.press(button, {"reason": "It was the wrong way round"})
    tie.send(SECRETARY, world.today)
    scores = {
        key: score._replace(games=score.games[::-1], legs=score.legs and score.legs[::-1])
        for key, score in tie.card.typed.items()
    }
    button = open_card(world, tie, SECRETARY, "score/").page.button("Save the score")
    fill, typed = fill_in_scores(tie, button, scores)
    saved = secretary.attempt(button, fill)
    for choice in secretary.page.offers(take="theirs"):
        saved = secretary.attempt(choice)
    if saved:
        played_on = [other for other in later if other.has_result or other.card.played]
        expect(not played_on, f"The winner was changed, though {played_on} had been played")
        tie.card.typed = typed
        for other in later:
            other.card.named.clear()
    else:
        expect(any(other.used for other in later), f"It was refused: {secretary.page.problems}")
        for choice in secretary.open(f"/cards/{tie.id}/").offers(take="card"):
            secretary.press(choice)


@step(3, after="start_a_pairs_cup")
def draw_a_cup_again(world):
    def is_fresh(cup):
        return not any(match.cup is cup and match.used for match in world.matches)

    cup = world.pick(filter(is_fresh, world.season.cups))
    world.office(f"cups/{cup.slug}/").tap("Undo the draw")
    world.season.undrawn_cups.append(cup)
    world.season.cups.remove(cup)
    for match in world.matches:
        if match.cup is cup:
            del world.season.matches[match.id]
    checks.check(world)
    world.season.undrawn_cups.remove(cup)
    draw(world, cup)


@step(0.5, after="start_a_cup_of_groups")
def carry_the_cups_in_a_league_file(world):
    """In a league made from the file, each cup and night stands as it does here."""
    cups = [*world.season.cups, *world.season.nights]
    world.pick(cups)
    file = world.secretary.open(f"/office/{world.league}/take-away/league.zip").response.getvalue()

    def shown(league):
        pages = (f"/leagues/{league}/{world.season.slug}/cups/{cup.slug}/" for cup in cups)
        return [words(MAIN.search(world.visitor.open(page).html)[0]) for page in pages]

    with checks.rolled_back(world):
        expect_same("The cups in a copy", shown(site.load_copy(file)), shown(world.league))
