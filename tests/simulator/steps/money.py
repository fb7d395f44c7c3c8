"""The treasurer's book, with the simulator's own sum of what each team owes."""

import datetime as dt
import re
from collections import Counter
from dataclasses import dataclass, field

from tests.simulator.checks import always, day
from tests.simulator.model import AWAY, HOME, SECRETARY, SIDES, Pair, Season
from tests.simulator.phone import Phone, expect, expect_same, words
from tests.simulator.steps.line_ups import is_in_breach, play_at_both
from tests.simulator.steps.people import transfer_a_player
from tests.simulator.world import NotNow, step

FEES = {"entry": "Entering the league", "cup": "Entering a cup", "match": "Match played"}
PLAYER_FEES = {"signing": 150, "transfer": 400}
FINES = {
    "Walkover": ("walkover", 777),
    "Cancellation": ("cancelled", 2000),
    "Late card": ("late", 200),
    "Unsigned card": ("unsigned", 210),
    "Ineligible player": ("ineligible", 1000),
    "Missed meeting": ("meeting", 300),
}


@dataclass
class Book:
    treasurer: Phone
    season: Season
    prices: dict
    fixed: dict = field(default_factory=dict)  # the price of each fee that has been written down
    fees: Counter = field(default_factory=Counter)  # this season's, by team, at the last check
    rest: Counter = field(default_factory=Counter)  # earlier seasons, fines and payments
    cash: int = 0
    fines: dict = field(default_factory=dict)  # the terms of those on the list, by title
    decided: set = field(default_factory=set)  # each one's title, match or date, and team
    marks: dict = field(default_factory=dict)  # of this season's meetings, by date and team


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
    for team in world.entrants:
        yield "entry", team, None
    for cup in (*season.cups, *season.undrawn_cups):
        yield from (("cup", side, cup) for side in cup.sides if side in world.teams)
    for match in season.matches.values():
        if match.has_result and not match.is_walkover and not match.cup:
            yield from (("match", team, match) for team in match.sides)


def payer(side):
    """The first-named of a pair pays."""
    return side.players[0].name if isinstance(side, Pair) else side.name


def fees_for_players(world):
    """By team: what it owes for signings and transfers, and the sums that it may owe besides.

    The manual does not say what is due for one who is both moved and merged, or keeps going back.
    """
    due, doubts, prices = Counter(), {}, world.book.prices
    for player in world.players if "signing" in prices else ():
        moves = world.season.moves.get(player, [(player.team, None)])
        teams, dates = zip(*moves, strict=True)
        if not any(dates):  # each team signed them, even if its entry has since been merged
            due.update(dict.fromkeys(teams, prices["signing"]))
            continue
        if dates.count(None) > 1 or (len(moves) > 3 and len(set(teams)) < len(teams)):
            for team in teams:
                sums = doubts.get(team, {0})
                doubts[team] = {each + fee for each in sums for fee in (0, *PLAYER_FEES.values())}
            continue
        due[at := teams[0]] += prices["signing"]
        for (team, date), next_date in zip(moves[1:], (*dates[2:], None), strict=False):
            if date != next_date and team is not at:  # to move again that day was a slip
                due[at := team] += prices["transfer"]
    return due, doubts


def fix_prices(world):
    for fee in chargeable(world):
        world.book.fixed.setdefault(fee, world.book.prices[fee[0]])


def balance_sheet(world):
    """What each team is said to owe, and all the sheet's rows."""
    html = open_book(world, "balance-sheet/").page.html
    rows = {words(th): td for th, td in re.findall(r'"row">(.*?)</th><td>(.*?)</td>', html)}
    shown = dict.fromkeys(map(payer, world.entrants), 0)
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
        book.season, book.fixed, book.marks = world.season, {}, {}
    book.fees, doubts = fees_for_players(world)
    for fee in chargeable(world):
        book.fees[fee[1]] += book.fixed.get(fee, book.prices[fee[0]])
    shown, rows = balance_sheet(world)
    for team in filter(None, doubts):
        if (more := shown[team.name] - book.fees[team] - book.rest[team]) in doubts[team]:
            book.fees[team] += more
    owed = {payer(side): book.fees[side] + book.rest[side] for side in world.entrants}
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
    for kind, price in world.book.prices.items():
        list_charge(world, kind, price)


def list_charge(world, kind, price, **terms):
    open_book(world, f"charges/new/{kind}/").tap("Save", terms | {"amount": typed(price)})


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
def charge_for_a_transfer(world):
    """Once they are on the list, every signing and transfer of the season is charged."""
    prices = book_of(world).prices
    transfer_a_player(world)
    if "signing" not in prices:
        for kind, price in PLAYER_FEES.items():
            list_charge(world, kind, price)
        prices |= PLAYER_FEES


# Fines.


def list_fine(world, title, **terms):
    if title not in world.book.fines:
        world.note(f"{title} {terms}")
        list_charge(world, *FINES[title], since="", **terms)
        world.book.fines[title] = terms


def is_overdue(world, match):
    days = dt.timedelta(world.book.fines.get("Late card", {}).get("days", 0))
    return match.date and (match.card.came_on or world.today) > match.date + days


def sends_by_phone(world, side):
    sent = (match for match in finable(world).values() if match.card.came_from in (HOME, AWAY))
    return any(match.sides[match.card.came_from] is side for match in sent)


def finable(world):
    """The matches whose fines the simulator works out, by id."""
    return {
        match.id: match
        for match in world.matches
        if not (match.cup or match.imported or any(team.withdrawn for team in match.sides))
    }


def match_fines(world, match):
    """The title and side of each that a league match has earned, and whether that is certain."""
    card, listed, today = match.card, world.book.fines, world.today
    if match.absent:
        titles = ["Walkover", "Cancellation"]
        if not match.date or card.came_on < match.date:
            titles.reverse()
        title = next((each for each in titles if each in listed), None)  # one alone covers both
        gone = zip(SIDES, match.sides, strict=True)
        yield from ((title, team, True) for side, team in gone if match.absent in (side, "both"))
        return
    if is_overdue(world, match) and card.came_from != SECRETARY:
        home = match.sides[HOME]
        if card.came_on or home.teams[0] in world.captains:
            yield "Late card", home, bool(card.came_on) or sends_by_phone(world, home)
    if card.status == "provisional" and today > card.answer_by:
        yield "Unsigned card", match.sides[1 - card.sent_by], True
    for side, team in enumerate(match.sides if match.has_result else ()):
        if (in_breach := is_in_breach(world, match, side)) is not False:
            yield "Ineligible player", team, in_breach


def meeting_fines(book):
    apologies = Counter()
    for (date, team), mark in book.marks.items():
        apologies[team] += mark == "apologies"
        is_excused = apologies[team] <= book.fines["Missed meeting"]["apologies"]
        if mark == "absent" or (mark == "apologies" and not is_excused):
            yield "Missed meeting", day(date), team


def proposed_fines(world, page):
    """The title, the match's id or the meeting's date, and the team, if it is one."""
    payers = {payer(side): side for side in world.entrants}
    for who, said in re.findall(r'"row"><strong>([^<]*)</strong>.*\s*<p>(.*)</p>', page.html):
        title = next(title for title in FINES if words(said).startswith(title))
        match = re.search(r"/matches/(\d+)/", said)
        cause = int(match[1]) if match else re.search(r"\w{3} \d+ \w{3}", words(said))[0]
        yield title, cause, payers.get(words(who))


def review_the_fines(world):
    """Those proposed are the ones earned and not yet decided. Then one or two are decided."""
    book, treasurer = world.book, open_book(world, "fines/")
    league = finable(world)
    earned = dict.fromkeys(meeting_fines(book), True)
    for id, match in league.items():
        found = match_fines(world, match)
        earned |= {(title, id, team): sure for title, team, sure in found if title in book.fines}
    page, causes = treasurer.page, {*league, *(day(date) for date, _ in book.marks)}
    proposed = list(proposed_fines(world, page))
    shown, waiting = {fine for fine in proposed if fine[1] in causes}, earned.keys() - book.decided
    expect_same("Fines that were not earned, or are decided already", shown - waiting, set())
    if "These are the oldest" not in page.text:
        expect_same("Fines that are not proposed", {f for f in waiting - shown if earned[f]}, set())
    for fine in world.shuffled(fine for fine in proposed if fine in shown)[:2]:
        title, _, team = fine
        world.note(fine)
        if world.chance(0.3):
            treasurer.press(page.offers("Waive")[proposed.index(fine)], {"reason": "Snow"})
        else:
            treasurer.press(page.offers("Accept")[proposed.index(fine)])
            book.rest[team] += FINES[title][1]
        book.decided.add(fine)


@step(3, after="start_the_book")
def decide_the_fines(world):
    """A fine that is added to the list is proposed for the season so far."""
    book_of(world)
    for title in world.rng.sample([title for title in FINES if title != "Missed meeting"], 3):
        list_fine(world, title, **{"days": world.pick([0, 2, 7])} if title == "Late card" else {})
    review_the_fines(world)


@step(2, after="start_the_book")
def fine_a_late_paper_card(world):
    """It is never proposed, as the secretary may only have been slow to type it in."""
    book = book_of(world)
    list_fine(world, "Late card", days=0)
    match = world.pick(
        match
        for match in finable(world).values()
        if match.card.came_from == SECRETARY and is_overdue(world, match) and not match.absent
        if ("Late card", match.id, match.sides[HOME]) not in book.decided
    )
    world.note(match)
    home = match.sides[HOME]
    listed = re.findall(r'<option value="([^"]+)">(.*?)<', open_book(world, "fines/").page.html)
    label = f"{payer(home)}, {day(match.date)}: £2.00"
    causes = [cause for cause, said in listed if words(said) == label]
    expect(causes, f"The paper card of {match} cannot be fined")
    if len(causes) == 1:
        book.treasurer.tap("It was late", {"fine": causes[0]})
        book.rest[home] += FINES["Late card"][1]
        book.decided.add(("Late card", match.id, home))


@step(after="start_the_book")
def fine_an_ineligible_player(world):
    book_of(world)
    play_at_both(world)
    list_fine(world, "Ineligible player")
    review_the_fines(world)


@step(2, after="start_the_book")
def take_a_meetings_register(world):
    book = book_of(world)
    if any(date == world.today for date, _ in book.marks):
        raise NotNow
    list_fine(world, "Missed meeting", apologies=world.pick([0, 1]))
    treasurer = open_book(world, "meetings/")
    treasurer.tap("Take the register", {"date": world.today})
    page = treasurer.page
    order = list(map(words, re.findall(r'slip-of-money"[^>]*aria-label="([^"]*)"', page.html)))
    for team in world.playing[:2]:
        mark = book.marks[world.today, team] = world.pick(["present", "apologies", "absent"])
        treasurer.press(page.offers(mark=mark)[order.index(team.name)])
    review_the_fines(world)
