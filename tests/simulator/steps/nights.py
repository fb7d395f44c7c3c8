"""Competition nights. One is opened, drawn and played over several steps, with others between."""

import datetime as dt
import re
from html import unescape

from tests.simulator import checks
from tests.simulator.model import (
    SECRETARY,
    SIDES,
    Card,
    Entry,
    Game,
    Match,
    Night,
    Played,
    Rules,
    Section,
)
from tests.simulator.phone import Phone, expect, expect_same, words
from tests.simulator.steps.people import cups_of, namesakes
from tests.simulator.world import NotNow, step

BOARD = re.compile(r'<section class="game" id="board-(\d+)">(.*?)</section>', re.S)
WINNER = re.compile(r'aria-label="([^"]*) won"\s+value="won:(\d+):')
LINK_LASTS = dt.timedelta(days=7)


def on_the_boards(night, page):
    """By board: its tie's id, its sides, and the chalker's name."""
    found, sides = {}, {side.name: side for side in night.sides}
    for number, html in BOARD.findall(page.html):
        if keys := WINNER.findall(html):
            names = [unescape(name) for name, _ in keys]
            expect(set(names) <= sides.keys(), f"{names} are on, but {night.sides} came")
            chalker = re.search(r"Chalking: (.*?) More", words(html))
            found[number] = int(keys[0][1]), tuple(map(sides.get, names)), chalker and chalker[1]
    return found


def able_players(world):
    return [p for p in world.players if p.team in world.playing and not namesakes(world, p)]


def at(world, night, page):
    """Opens a page on the organiser's phone or, once their link has run out, the secretary's."""
    phone = night.organiser if world.today <= night.date + LINK_LASTS else world.secretary
    phone.open(f"{night.address}{page}/")
    return phone


@step(2)
def open_a_nights_door(world):
    kind, able = world.pick(["singles", "pairs", "blind-pairs"]), able_players(world)
    count = world.rng.randint(3, 6) + 2 * (kind != "singles")
    if world.season.nights or len(able) < count:
        raise NotNow
    players = world.rng.sample(able, count)
    fill = {"name": "Open", "format": "501", "legs": 3, "boards": world.rng.randint(1, 3)}
    fill |= {"keep_apart": world.chance(0.5), "fresh_draw": world.pick([0, 1])}
    world.note(f"{kind} {players} {fill}")
    secretary = world.office(f"nights/new/{kind}/")
    secretary.tap("Next", fill)
    link = re.findall(r"readonly>(.*?)</textarea>", secretary.follow("Share").html)[-1]
    organiser = Phone("Organiser", world)
    address = organiser.open(unescape(link)).address.removesuffix("door/")
    for player in players:
        organiser.tap(tap=f"in:{player.id}")
    seats = 2 if kind == "pairs" else 1
    sides = [Entry(players[n : n + seats]) for n in range(0, count, seats)]
    game = Game("match", "darts", {}, players=1 if kind == "singles" else 2, legs=3)
    rules = Rules({"match": Section("Darts")}, [(1, game)], {})
    about = {"address": address, "organiser": organiser, "date": world.today, "kind": kind}
    world.season.nights.append(Night("Open", "open", rules, sides, **about))
    if world.chance(0.6):
        play_on_at_a_night(world)


def make_the_draw(world, night):
    at(world, night, "door").tap("Make the draw")
    night.is_drawn = True
    drawn = [words(said) for to, said in world.visitor.open(night.address).links if "?me=" in to]
    if night.kind == "blind-pairs":
        came = {side.name: side.players[0] for side in night.sides}
        pairs = [name.split(" & ") for name in drawn]
        expect_same("Who is in a pair", sorted(n for pair in pairs for n in pair), sorted(came))
        expect_same("How many pairs", len(pairs), (len(came) + 1) // 2)
        night.sides = [Entry([came[name] for name in pair]) for pair in pairs]
    expect_same("Who is in the draw", sorted(drawn), sorted(side.name for side in night.sides))


def sign_in_a_latecomer(world, night):
    """There is room for one so long as somebody has not been called."""
    free = [player for player in able_players(world) if night not in cups_of(world, player)]
    if night.kind != "singles" or not free or night.had_latecomer:
        return
    on = on_the_boards(night, at(world, night, "run").page).values()
    called = {side for _, sides, _ in on for side in sides}
    called |= {side for tie in night.ties for side in tie.sides}
    phone, late = at(world, night, "door"), world.pick(free)
    world.note(f"{late} is late")
    is_in = phone.attempt(phone.page.button(tap=f"in:{late.id}"))
    expect_same("Whether there was room", is_in, called != set(night.sides))
    night.sides += [Entry([late])] * is_in
    night.had_latecomer = True


def play_a_tie(world, night, phone, boards):
    number = world.pick(boards)
    id, sides, _ = boards[number]
    winner, loser = world.shuffled([0, 1])
    if world.chance(0.3):
        phone.tap(tap=f"won:{id}:1:{loser}")
        phone.tap(tap=f"undo:{id}")
        expect_same("After Undo", on_the_boards(night, phone.page)[number], boards[number])
    card = Card(sent_by=SECRETARY)
    if world.chance(0.2):
        phone.tap(tap=f"absent:{id}:{loser}")
        card.absent = SIDES[loser]
    else:
        phone.tap(tap=f"won:{id}:1:{winner}")
        card.played[1], night.last_loser[number] = Played(winner, None), sides[loser]
    night.ties.append(Match(id, night.slug, sides, night.rules, None, None, None, night, card=card))


@step(4, after="open_a_nights_door")
def play_on_at_a_night(world):
    night = world.pick(night for night in world.season.nights if night.left[1:])
    if not night.is_drawn:
        make_the_draw(world, night)
    if world.chance(0.5):
        sign_in_a_latecomer(world, night)
    phone = at(world, night, "run")
    for _ in range(world.pick([1, 2, 7])):
        if boards := checked_boards(night, phone.page):
            play_a_tie(world, night, phone, boards)
    check_night(world, night)


def checked_boards(night, page):
    boards = on_the_boards(night, page)
    on = [side for _, sides, _ in boards.values() for side in sides]
    expect(len(on) == len(set(on) & set(night.left)), f"{on} are on; {night.left} are still in")
    expect(on or not night.left[1:], f"{night.left} are still in, with no tie called")
    chalkers = {number: chalker for number, (_, _, chalker) in boards.items()}
    losers = {n: side.name if (side := night.last_loser.get(n)) else None for n in boards}
    expect_same("The chalkers", chalkers, losers)
    return boards


def check_night(world, night):
    text = world.visitor.open(night.address).text
    for side in night.sides:
        for name in [side.name] if night.is_drawn else [each.name for each in side.players]:
            expect(name in text, f"{name} came to the night, but its page says: {text}")
    listed = world.visitor.open(world.api("matches")).response.json()["matches"]
    shown = {
        each["id"]: (each["home"]["name"], each["away"]["name"], score["home"] > score["away"])
        for each in listed
        if each["competition"]["slug"] == night.slug
        for score in each["scores"].values()
    }
    over = {t.id: (*(s.name for s in t.sides), t.losers() == [t.sides[1]]) for t in night.ties}
    expect_same("The night's results", shown, over)
    if not night.left[1:]:
        honours, winner = world.visitor.open(f"/honours/{world.league}/").text, night.left[0].name
        expect(f"Won by {winner}" in text, f"{winner} won, but the night's page says: {text}")
        expect(winner in honours, f"{winner} won, but the honours are: {honours}")


@checks.view
def nights(world):
    for night in world.season.nights:
        check_night(world, night)
