"""Several phones on one card: replaced entries, markers, late phones and undo."""

import datetime as dt

from tests.simulator import checks
from tests.simulator.model import (
    AWAY,
    DAYS_TO_CONFIRM,
    HOME,
    MARKER,
    SECRETARY,
    SIDES,
)
from tests.simulator.phone import expect
from tests.simulator.steps.cards import (
    conceded,
    finish_and_send,
    invent,
    is_due,
    match_page,
    open_card,
    open_games,
    pick_sent,
    record,
    tap_games,
    winner_button,
)
from tests.simulator.world import step


def pick_shared_card(world):
    """A card that is due, a side, and a game with no result."""
    match = world.pick_match(lambda match: is_due(world, match) and open_games(match))
    return match, world.pick([HOME, AWAY]), world.pick(open_games(match))


def settle_disagreement(world, match, who, take):
    phone = open_card(world, match, who)
    expect(phone.page.offers(take=take), "An acknowledged entry is neither on the card nor held")
    phone.tap(take=take)
    match.contested = True


@checks.always
def silence_confirms_no_unseen_change(world):
    """While the answering side's card asks them to acknowledge a change, they have no deadline."""
    for match in dict.fromkeys(each for each in world.touched if each.contested):
        if match in world.matches and match.status(world.today) == "provisional":
            if open_card(world, match, 1 - match.card.sent_by).page.offers(at="/seen/"):
                match.card.answer_by = dt.date.max
            elif match.card.answer_by == dt.date.max:
                match.card.answer_by = world.today + DAYS_TO_CONFIRM


def complete_legs(world, match, number, by):
    """Add the legs to a winner that has just been tapped, if the league needs them."""
    game, winner = match.games[number], match.card.played[number].winner
    if game.legs > 1 and match.rules.uses_legs:
        result = invent(world, game, by, winner)
        phone = open_card(world, match, by)
        phone.press(winner_button(phone.page, number, "{}-{}".format(*result.legs)))
        record(match, number, result)


@step(2)
def replace_the_other_sides_entry(world):
    """It takes a second tap, and the side whose entry it was is told."""
    match, first, number = pick_shared_card(world)
    second, game = 1 - first, match.games[number]
    tap_games(world, match, world.phone_of(match, first), first, [number])
    other = 1 - match.card.played[number].winner
    way = world.pick(["the other winner", "Undo", "conceded"])
    world.note(f"{SIDES[first]} enter game {number}, and {SIDES[second]} tap {way}")
    if way == "conceded":
        open_card(world, match, second, f"games/{number}/?pad=unplayed").tap(result=f"to-{other}")
    elif way == "Undo":
        open_card(world, match, second).tap(at=f"/games/{number}/result/", pad="undo")
    else:
        open_card(world, match, second).tap(at=f"/games/{number}/result/", result=other)
    checks.check_match_page(world, match)
    # Undo would take back only the legs of a longer game.
    if world.chance(0.3) or (way == "Undo" and game.legs > 1):
        settle_disagreement(world, match, second, "card")
        return
    settle_disagreement(world, match, second, "theirs")
    if way == "Undo":
        del match.card.played[number]
    elif way == "conceded":
        record(match, number, conceded(game, other, second))
    else:
        record(match, number, invent(world, game, second, other, with_legs=False))
        complete_legs(world, match, number, second)
    phone = open_card(world, match, first)
    expect(phone.page.offers(at="/seen/"), f"Game {number} was replaced, and its side is not told")
    if world.chance(0.5):
        phone.tap(at="/seen/")


@step()
def send_a_change_unseen(world):
    match, first, number = pick_shared_card(world)
    second, game = 1 - first, match.games[number]
    tap_games(world, match, world.phone_of(match, first), first, [number])
    other = 1 - match.card.played[number].winner
    open_card(world, match, second, f"games/{number}/?pad=unplayed").tap(result=f"to-{other}")
    settle_disagreement(world, match, second, "theirs")
    record(match, number, conceded(game, other, second))
    finish_and_send(world, match, second)
    match.card.answer_by = dt.date.max


@step(3, after="send_a_change_unseen")
def look_at_an_unseen_change(world):
    """Its side acknowledges it or, once they have had their time, the secretary lets it stand."""
    match = pick_sent(world, ("provisional",), lambda match: match.card.answer_by == dt.date.max)
    slate = world.office().page
    stand = slate.offers("Let the result stand", at=f"/cards/{match.id}/forfeit/")
    if match.stands and world.today > match.card.came_on + DAYS_TO_CONFIRM:
        expect(stand, "A change that its side has never seen is not on the secretary's slate")
    if stand and world.chance(0.5):
        world.secretary.press(stand[0])
        match.send(SECRETARY, world.today)
    else:
        open_card(world, match, 1 - match.card.sent_by).tap(at="/seen/")


@step()
def mark_a_card(world):
    """A marker adds games and mends their own, but cannot change a captain's."""
    match = world.pick_match(lambda match: is_due(world, match) and open_games(match)[1:])
    by, (captains, markers) = world.pick([HOME, AWAY]), open_games(match)[:2]
    captain = world.phone_of(match, by)
    tap_games(world, match, captain, by, [captains])
    captain.open(f"/cards/{match.id}/")
    captain.attempt(captain.page.button("Let someone else score"), once=True)
    marker = world.let_in("Marker", captain.page, "Start scoring")
    marker.press(winner_button(marker.page, markers, HOME))
    marker.tap(at=f"/games/{markers}/result/", pad="undo")
    tap_games(world, match, marker, MARKER, [markers])
    other = 1 - match.card.played[captains].winner
    for button in marker.page.offers(at=f"/games/{captains}/result/", result=other):
        marker.attempt(button)
    checks.check_match_page(world, match)
    expect(not marker.page.offers(take="theirs"), "A marker is offered a captain's game")
    for button in marker.page.offers(take="card"):
        marker.press(button)
    finish_and_send(world, match, by)


@step(2)
def hand_in_from_a_late_phone(world):
    """Its entry goes on the card, or waits for a person. It never replaces one."""
    match, by, number = pick_shared_card(world)
    late, game = open_card(world, match, 1 - by), match.games[number]
    waiting = winner_button(late.page, number, winner := world.pick([HOME, AWAY]))
    way = world.pick(["first", "second", "after the card is sent"])
    world.note(f"{SIDES[1 - by]}'s game {number} for {SIDES[winner]} arrives {way}")
    if way != "first":
        tap_games(world, match, world.phone_of(match, by), by, [number])
    if way == "after the card is sent":
        finish_and_send(world, match, by, tapping=True)
    for _ in range(world.pick([1, 2])):  # the first answer may be lost
        problem = late.deliver(waiting)
        expect(not problem, f"A late entry was refused: {problem}")
    if way == "first":
        record(match, number, invent(world, game, 1 - by, winner, with_legs=False))
        complete_legs(world, match, number, 1 - by)
    elif match.card.played[number].winner != winner:
        checks.check_match_page(world, match)
        settle_disagreement(world, match, by, "card")
    else:
        held = open_card(world, match, by).page.offers(at="/choose/")
        expect(not held, "Two phones that agree are said to disagree")
        match.card.seconded = True


@step()
def undo_a_game(world):
    match, by, number = pick_shared_card(world)
    phone = open_card(world, match, by)
    with checks.undone(world, match_page(world, match)):
        phone.press(winner_button(phone.page, number, world.pick([HOME, AWAY])))
        if world.chance(0.5):
            phone.tap(at=f"/games/{number}/result/", pad="undo")
        else:
            open_card(world, match, by, "history/").tap("Undo from here")
    match.used, match.request = True, None
