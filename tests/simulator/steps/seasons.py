"""Setting a league up, closing its season, and starting the next."""

import copy
import re
from urllib.parse import quote

from django.utils.text import slugify

from tests.simulator import checks, site
from tests.simulator.model import SIDES, Game, Rules, Season, Section, Table, Team
from tests.simulator.phone import expect, words
from tests.simulator.steps.desk import edit_rules, invent_table, overdue, save_rules, type_in
from tests.simulator.steps.fixtures import next_night, publish
from tests.simulator.steps.formats import give_a_start, set_up_a_singles_league, takes_a_start
from tests.simulator.steps.people import add_squad
from tests.simulator.world import FIRST_NIGHT, WEEK

FORMATS = [*site.PRESET_RULES, *["own"] * 5, *site.SINGLES_RULES]
# By their titles in the editor, with the most players a side.
GAMES = {
    "501": ("darts", {"start": "501"}, 4),
    "301, double in": ("darts", {"start": "301"}, 3),
    "Block to 100": ("block", {}, 2),
    "Block, first to 5 hands": ("block", {"score": "hands", "target": "5"}, 2),
    "Draw to 100": ("draw", {}, 2),
    "Fives and threes to 61": ("fives-and-threes", {}, 2),
    "All fives": ("all-fives", {}, 2),
    "Mexican Train": ("mexican-train", {}, 1),
    "Crib": ("other", {"name": "Crib"}, 2),
    "Tri-Ominos": ("triominoes", {}, 1),
}
# By game: answers in the editor that change how one run of it is played.
HOUSE_RULES = {
    "darts": {"rule-start": ["301", "401", "701"], "first": SIDES},
    "block": {"first": SIDES},
    "fives-and-threes": {"first": SIDES},
}


def set_up_a_league(world):
    secretary = world.secretary
    secretary.attempt(secretary.open(site.founders_link()).button("Sign in"), once=True)
    details = {"name": "Vale League", "season": "2026-27", "match_night": "Tuesday"}
    secretary.attempt(secretary.page.button("Next"), details | {"start_time": "20:00"}, once=True)
    world.league = "vale-league"
    preset = FORMATS[world.seed % len(FORMATS)]  # so that a run of seeds tries them all
    world.note(preset)
    secretary.tap("Next", {"preset": preset})
    if preset in site.SINGLES_RULES:
        set_up_a_singles_league(world, preset)
        return
    if preset == "own":
        world.season = Season("2026-27", "2026-27", Rules({}, [], {}))
        invent_rules(world, world.season.rules)
    else:
        rules = Rules.from_preset(copy.deepcopy(site.PRESET_RULES[preset]))
        world.season = Season("2026-27", "2026-27", rules)
    paste_teams(world)
    world.season.rounds = 2 if len(world.teams) == 4 else world.pick([1, 2, 2, 3])
    weeks_off = [FIRST_NIGHT + 2 * WEEK] * world.chance(0.3)
    world.office(f"fixtures/dates/?start={FIRST_NIGHT}&rounds={world.season.rounds}")
    secretary.tap("Preview the fixtures", {"off": weeks_off})
    publish(world)
    expect(not {match.date for match in world.matches} & set(weeks_off), "A week off has matches")
    secretary.attempt(secretary.page.button("Show my code"), once=True)
    for team in world.teams:
        add_squad(world, team)
    if world.chance(0.3) and any(map(takes_a_start, world.season.rules.games)):
        give_a_start(world, world.pick(world.matches))


def invent_rules(world, rules):
    """Through the editor, which starts with one section and its table, both called Match."""
    names = world.pick([["Match"], ["Match", "Doms"], ["Match", "Doms", "Beer leg"]])
    for index, name in enumerate(names):
        key = slugify(name)
        rules.sections[key], rules.tables[key] = Section(name), Table(name, (key,))
        if index:
            edit_rules(world, "sections/new/", {"name": name})
        for _ in range(world.pick([0, 1, 1, 2] if index else [1, 2])):
            title = world.pick(GAMES)
            game, options, most = GAMES[title]
            legs, count = world.pick([1, 1, 3]), world.rng.randint(1 if index else 2, 3)
            shape = {
                "players": world.pick([1, world.rng.randint(1, most)]),
                "legs": legs,
                "all_legs": legs > 1 and world.chance(0.3),
                "worth": world.pick([1, 1, 2]),
            }
            offered = HOUSE_RULES.get(game, {}).items()
            house = {box: world.pick(answers) for box, answers in offered if world.chance(0.5)}
            options = options | {box.removeprefix("rule-"): house[box] for box in house}
            rules.runs.append((count, Game(key, game, options, **shape)))
            path = f"sections/{index}/games/?game={quote(title)}"
            edit_rules(world, path, shape | house | {"count": count})
    for index, table in enumerate(rules.tables.values()):
        if not index and names[1:] and world.chance(0.3):
            table.sections = tuple(rules.sections)
        fill = invent_table(world, table) | {"counts": list(table.sections)}
        edit_rules(world, f"tables/{index}/", fill)
    if names[1:] and world.chance(0.7):
        table = rules.tables["overall"] = Table("Overall", adds=tuple(rules.tables))
        edit_rules(world, "tables/new/?overall", invent_table(world, table))
    save_rules(world)


def paste_teams(world):
    """The first two share a board."""
    lines = []
    for number, size in enumerate(world.pick([[3], [4], [4], [5], [3, 3]]), 1):
        lines.append(f"Division {number}")
        for _ in range(size):
            name = world.new_name("place")
            pub = world.teams[0].pub if len(world.teams) == 1 else f"The {name}"
            world.teams.append(Team(name, pub, f"division-{number}", slugify(name)))
            world.boards[pub] = 1
            lines.append(f"{name}, {pub}")
    world.note(lines)
    secretary = world.office("set-up/teams/")
    secretary.attempt(secretary.page.button("Check the list"), {"teams": "\n".join(lines)})
    secretary.tap("Yes, add")


def close_the_season(world):
    """Some of the cards that are missing are typed in first. It may be reopened once."""
    if missing := [match for match in overdue(world) if not match.cup]:
        type_in(world, sorted(missing, key=lambda match: match.date, reverse=True)[:4])
    with checks.undone(world):
        world.office("end/").tap("Close")
        world.secretary.tap("Reopen it")
    world.secretary.tap("Close")
    world.season.closed = True
    checks.check(world)
    checks.check_everything(world)
    honours = world.visitor.open(f"/honours/{world.league}/").text
    for division in checks.divisions(world):
        rows = checks.expected_table(world, division, world.season.rules.main_table)
        for team, row in rows.items():
            if row["position"] == 1 and row["played"] and not team.withdrawn:
                expect(team.name in honours, f"{team} won {division}, but: {honours}")
    pages = world.api("matches"), world.api("standings")
    world.past |= {address: checks.history(world, address) for address in pages}


def start_the_next_season(world):
    """Sometimes it is deleted, and started again."""
    secretary, last = world.secretary, world.season
    world.wait_until(world.today + 8 * WEEK)
    roll_over(world)
    if world.chance(0.2):
        world.office("end/").tap("Delete Spring")
        expect(last.name in secretary.page.text, f"Deleting a season led to: {secretary.page.text}")
        roll_over(world)
    world.season = Season("Spring", "spring", copy.deepcopy(last.rules), rounds=1)
    world.season.own_rules = copy.deepcopy(last.own_rules)
    for team in world.teams:
        team.withdrawn, team.joined_on = "", None
    world.clashes = set()
    secretary.tap("Preview the fixtures", {"start": next_night(world), "rounds": 1})
    publish(world)
    world.wait_until(next_night(world))


def roll_over(world):
    """Teams stay in their divisions, and those that withdrew come back."""
    secretary = world.office("end/")
    labels = re.findall(r'<label for="id_(team-\d+)">\s*<strong>(.*?)<', secretary.page.html)
    division = {team.name: team.division_name for team in world.teams}
    fill = {box: division[words(name)] for box, name in labels}
    secretary.tap("Start it", fill | {"name": "Spring", "starts_on": world.today})
