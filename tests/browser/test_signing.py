import pytest

from league.cards.operations import send_card
from scoring import GameResult


@pytest.fixture
def away(phone, night):
    night.winners(0, 0, 0, 1, 1, 0, 0, 1, 1)
    send_card(night.match, by=night.home_captain)
    captain = phone(clock=True)
    captain.open_as(night.away_captain)
    captain.sees("Darts: Red Lion A won 3–2. Doms: level at 2–2. Is that right?")
    return captain


def test_a_stale_confirmation_is_refused_and_a_fresh_one_takes_a_tap(away, night):
    away.page.route("**/?seen=*", lambda route: route.abort())
    night.enter(1, GameResult(1))
    away.tap("Confirm")
    away.sees("Not confirmed: the card has changed")
    away.sees("Darts: Crown B won 3–2.")
    away.tap("Confirm")
    away.sees("Crown B confirmed the card")


def test_a_dispute_reaches_the_secretary_and_its_settling_reaches_the_captain(away, phone, night):
    away.tap("Dispute it")
    away.fill_each(".counts input", "23")
    away.page.get_by_label("What is wrong?").fill("Eve won game 1")
    away.page.get_by_role("button", name="Send the dispute").click()
    away.sees("Crown B disputed the card")

    secretary = phone()
    secretary.open_as(night.secretary)
    secretary.tap("Disputed", exact=False)
    secretary.sees("and make it Darts 2–3, Doms 2–2: “Eve won game 1”")
    secretary.page.get_by_label("Your reason").fill("Both captains now agree")
    secretary.tap("Settle, then change it if need be")
    secretary.sees("Crown B made it Darts 2–3, Doms 2–2")
    secretary.sees("Or type just the match score")
    secretary.tap("Crown B", within="#game-1 .sides", exact=False)
    away.waits_for_news()
    away.sees("The secretary settled the card: “Both captains now agree”")
    assert night.table("darts")["Crown B"] == (1, 1, 0, 0, 3, 2, 2)


def test_replacing_the_other_sides_winner_takes_a_second_tap_and_they_see_it(phone, night):
    night.winners(*[0] * 9)
    home, away = phone(clock=True), phone()
    home.open_as(night.home_captain)
    away.open_as(night.away_captain)
    away.tap("Crown B", within="#game-3 .sides", exact=False)
    away.sees("Yours would replace what Red Lion A entered", within="#game-3")
    assert night.line(3).game.winner == 0
    away.tap("Replace it with yours", exact=False)
    away.sees("Darts: Red Lion A won 4–1")

    home.waits_for_news()
    home.sees("Crown B changed game 3. Was: Red Lion A won the game. Now: Crown B won the game.")
    home.tap("Send the card")
    home.sees("Card sent")
