"""The treasurer's book, with the simulator's own sum of what each team owes."""

import datetime as dt
import re
from collections import Counter
from dataclasses import dataclass, field

from tests.simulator.checks import always, rolled_back
from tests.simulator.model import HOME, SIDES, Season
from tests.simulator.phone import Phone, expect, expect_same, words
from tests.simulator.steps.people import namesakes, pick_player
from tests.simulator.world import FIRST_NIGHT, NotNow, step

FEES = {"entry": "Entering the league", "cup": "Entering a cup", "match": "Match played"}


@dataclass
class Book:
    treasurer: Phone
    season: Season
    prices: dict
    fixed: dict = field(default_factory=dict)  # the price of each fee that has been written down
    fees: Counter = field(default_factory=Counter)  # this season's, by team, at the last check
    rest: Counter = field(default_factory=Counter)  # earlier seasons, fines and payments
    cash: int = 0


def typed(pence):
    return f"{pence // 100}.{pence % 100:02}"


def pence(text):
    return int(re.sub(r"[£,.]", "", text).replace("−", "-"))


def book_of(world):
    if not hasattr(world, "book"):
        raise NotNow
    return world.book


def open_book(world, path=""):
    treasurer = book_of(world).treasurer
    treasurer.open(f"/office/{world.league}/money/{path}")
    return treasurer


def chargeable(world):
    """Each thing that has a fee, as its kind, its team and what tells it from the others."""
    season = world.season
    for team in world.teams:
        yield "entry", team, None
    for cup in (*season.cups, *season.undrawn_cups):
        yield from (("cup", side, cup) for side in cup.sides if side in world.teams)
    for match in season.matches.values():
        if match.has_result and not match.is_walkover and not match.cup:
            yield from (("match", team, match) for team in match.sides)


def fix_prices(world):
    for fee in chargeable(world):
        world.book.fixed.setdefault(fee, world.book.prices[fee[0]])


def balance_sheet(world):
    """What each team is said to owe, and all the sheet's rows."""
    html = open_book(world, "balance-sheet/").page.html
    rows = {words(th): td for th, td in re.findall(r'"row">(.*?)</th><td>(.*?)</td>', html)}
    shown = dict.fromkeys((team.name for team in world.teams), 0)
    for name in shown.keys() & rows.keys():
        amount = pence(re.search(r"£\S+", rows[name])[0])
        shown[name] = amount if "Owes" in rows[name] else -amount
    return shown, rows


@always
def check_the_book(world):
    if not (book := getattr(world, "book", None)):
        return
    if book.season is not world.season:
        book.rest.update(book.fees)
        book.season, book.fixed = world.season, {}
    book.fees = Counter()
    for fee in chargeable(world):
        book.fees[fee[1]] += book.fixed.get(fee, book.prices[fee[0]])
    owed = {team.name: book.fees[team] + book.rest[team] for team in world.teams}

    shown, rows = balance_sheet(world)
    expect_same("Who owes what", shown, owed)
    worth = book.cash + sum(owed.values())
    totals = [pence(rows[title]) for title in ("Cash in hand", "Carried forward", "Total")]
    expect_same("The balance sheet's cash and its two totals", totals, [book.cash, worth, worth])


@step(6)
def start_the_book(world):
    if hasattr(world, "book"):
        raise NotNow
    secretary = world.office("money/treasurers/")
    secretary.attempt(secretary.page.button("Make their link"), {"name": "Purser"}, once=True)
    treasurer = world.let_in("Treasurer", secretary.page, "Sign in")
    treasurer.tap("Start the book")
    world.book = Book(treasurer, world.season, {kind: world.rng.randint(1, 2000) for kind in FEES})
    for kind, price in (world.book.prices | {"walkover": 777}).items():
        open_book(world, f"charges/new/{kind}/").tap("Save", {"amount": typed(price)})


@step(after="start_the_book")
def change_a_price(world):
    treasurer, kind, price = (
        open_book(world, "charges/"),
        world.pick(FEES),
        world.rng.randrange(900),
    )
    world.note(f"{kind}, {price}")
    fix_prices(world)
    treasurer.follow(FEES[kind])
    treasurer.tap("Save", {"amount": typed(price)})
    world.book.prices[kind] = price


@step(2, after="start_the_book")
def take_a_payment(world):
    """Sometimes it was a mistake, and is reversed."""
    team, amount = world.pick(world.teams), world.rng.randint(1, 5000)
    treasurer = open_book(world)
    world.note(f"{team}, {amount}")
    statement = treasurer.page.link(team.name)
    treasurer.open(f"{statement}?in")
    treasurer.tap("Paid in cash", {"amount": typed(amount), "note": f"Step {len(world.story)}."})
    fix_prices(world)
    if world.chance(0.3):
        treasurer.open(statement)
        treasurer.follow(f"Step {len(world.story)}.")
        treasurer.tap("Reverse it", {"reason": "Wrong team"})
    else:
        world.book.rest[team] -= amount
        world.book.cash += amount


@step(2, after="start_the_book")
def decide_the_fines(world):
    """Only a side that did not turn up is ever proposed for one."""
    treasurer = open_book(world, "fines/")
    proposed = re.findall(r'<p class="row"><strong>(.*?)</strong>', treasurer.page.html)
    teams = {team.name: team for team in world.teams}
    absent = {
        team
        for match in world.season.matches.values()
        for side, entrant in zip(SIDES, match.sides, strict=True)
        if match.absent in (side, "both")
        for team in entrant.teams
    }
    if not proposed or world.past or words(proposed[0]) not in teams:
        return
    team = teams[words(proposed[0])]
    expect(team in absent or world.season.cups, f"{team} turned up, but a fine is proposed")
    if world.chance(0.5):
        treasurer.press(treasurer.page.offers("Waive")[0], {"reason": "Snow"})
    else:
        treasurer.tap("Accept")
        world.book.rest[team] += 777


def fines_earned(match, days, today):
    """Each kind of fine that a league match has earned, with its team."""
    card, due = match.card, match.date and match.date + dt.timedelta(days)
    if match.absent:
        if not match.date or card.came_on < match.date:
            gone = zip(SIDES, match.sides, strict=True)
            yield from (("Cancellation", t) for side, t in gone if match.absent in (side, "both"))
        return
    if due and (card.came_on or today) > due:
        yield "Late card", match.sides[HOME]
    if card.status == "provisional" and today > card.answer_by:
        yield "Unsigned card", match.sides[1 - card.sent_by]


@step(2, after="start_the_book")
def try_out_other_fines(world):
    """They are proposed for the season so far."""
    book_of(world)
    days = world.pick([0, 2, 7])
    league = {
        match.id: match
        for match in world.matches
        if not (match.cup or match.imported or any(team.withdrawn for team in match.sides))
    }
    with rolled_back(world):
        for kind, fill in (("late", {"days": days}), ("unsigned", {}), ("cancelled", {})):
            open_book(world, f"charges/new/{kind}/").tap("Save", fill | {"amount": "1"})
        html = open_book(world, "fines/").page.html
    slips = re.findall(
        r'"row"><strong>([^<]*)</strong>.*\s*<p>([^,]*), <a href="[^"]*/(\d+)/"', html
    )
    shown = [(int(id), kind, words(team)) for team, kind, id in slips if kind != "Walkover"]
    earned = [
        (id, kind, team.name)
        for id, match in league.items()
        for kind, team in fines_earned(match, days, world.today)
    ]
    what = f"The fines, with {days} days for a card"
    expect_same(what, sorted(each for each in shown if each[0] in league), sorted(earned))


@step(after="start_the_book")
def try_out_fees_for_players(world):
    """A signing is charged to their team, and a transfer to the new one alone."""
    book_of(world)
    if world.past or world.today <= FIRST_NIGHT:  # a move as a season starts is no transfer
        raise NotNow
    player = pick_player(world, lambda each: not each.former_teams and not namesakes(world, each))
    new = world.pick(team for team in world.playing if team is not player.team)
    signing = world.pick(world.playing)
    with rolled_back(world):
        for kind, price in (("signing", 150), ("transfer", 400)):
            open_book(world, f"charges/new/{kind}/").tap("Save", {"amount": typed(price)})
        owed = Counter(balance_sheet(world)[0])
        world.office(f"teams/{signing.slug}/squad/").tap("Add to the squad", {"names": "Newcomer"})
        world.office(f"players/{player.id}/").tap("Transfer", {"team": new.name})
        owed[signing.name] += 150
        owed[new.name] += 400
        expect_same("Who owes what", balance_sheet(world)[0], dict(owed))
