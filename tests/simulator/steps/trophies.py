"""The secretary's trophies, with a model of who leads them."""

import re
from typing import NamedTuple

from tests.simulator import checks, model
from tests.simulator.phone import expect, expect_same
from tests.simulator.world import NotNow, step

TITLES = ["Arkle", "Brunel", "Caxton", "Drake", "Elgar", "Faraday"]  # made up
FIGURES = ("won", "legs", "share", "average", "180s", "140s", "100s", "finish", "eights")


class Trophy(NamedTuple):
    name: str
    figure: str
    least: int
    with_cups: bool
    division: str | None  # None: all of them together


def trophies_of(world):
    """They carry over, so they belong to no one season."""
    return vars(world).setdefault("trophies", [])


def leaders(season, trophy):
    """The ids of those who lead it. Only chalked games qualify a player for an average."""
    totals = model.figures(
        match
        for match in (*season.matches.values(), *(t for night in season.nights for t in night.ties))
        if (trophy.with_cups if match.cup else trophy.division in (None, match.competition))
    )
    games = "games_chalked" if trophy.figure == "average" else "played"
    figures = {p.id: t[trophy.figure] for p, t in totals.items() if t[games] >= trophy.least}
    best = max(figures.values(), default=0)
    return {id for id, figure in figures.items() if best and figure == best}


def check_trophies(world, address):
    html = world.visitor.open(address).html
    for trophy in trophies_of(world):
        found = re.search(rf"<dt>{trophy.name}.*?</div>", html, re.S)
        shown = set(map(int, re.findall(r"/players/(\d+)/", found[0] if found else "")))
        expect_same(f"Who leads {trophy} at {address}", shown, leaders(world.season, trophy))


@checks.view
def trophies(world):
    check_trophies(world, world.public("trophies/"))
    if world.season.closed and not world.past:  # the first season, so the only one on the board
        check_trophies(world, f"/honours/{world.league}/")
        sheet = world.visitor.open(world.public("trophies/print/")).text
        for trophy in trophies_of(world):
            is_won = bool(leaders(world.season, trophy))
            expect((trophy.name in sheet) == is_won, f"{trophy} on the presentation sheet: {sheet}")


@step(2)
def add_a_trophy(world):
    name = world.pick(f"{t} Salver" for t in TITLES if t not in str(trophies_of(world)))
    secretary = world.office("trophies/edit/?kind=player")
    form = secretary.page.button("Save the trophy").form
    offered = [each for each in FIGURES if each in form.choices["subject"]]
    totals = model.figures(world.matches).values()
    figure = world.pick(offered + [each for each in offered if any(t[each] for t in totals)] * 3)
    division = world.pick([None, *checks.divisions(world)]) if "where" in form.boxes else None
    trophy = Trophy(
        name, figure, world.pick([0, 0, 1, 2]), not division and world.chance(0.5), division
    )
    fill = {"name": name, "subject": figure, "least_games": trophy.least}
    fill |= {"with_cups": trophy.with_cups, "where": division or "*", "discipline": ""}
    world.note(trophy)
    secretary.tap("Save the trophy", {box: fill[box] for box in fill if box in form.boxes})
    trophies_of(world).append(trophy)
    trophies(world)


@step(0.5)
def remove_a_trophy_and_put_it_back(world):
    secretary = world.office("trophies/")
    if not (pages := [to for to, _ in secretary.page.links if "?key=" in to]):
        raise NotNow
    with checks.undone(world, world.public("trophies/")):
        before = world.visitor.open(world.public("trophies/"))
        secretary.open(world.pick(pages))
        title = re.search("<h1>(.*?)</h1>", secretary.page.html)[1]
        secretary.tap("Remove it")
        after = world.visitor.open(world.public("trophies/")).text
        is_unled = title.startswith(("Most", "Highest")) and f"<dt>{title}" not in before.html
        expect(after != before.text or is_unled, f"{title} is still listed")
        secretary.tap("Put it back")
