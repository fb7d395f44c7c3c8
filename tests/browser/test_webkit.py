"""A match night on Safari's engine, with a signal and without."""

from scoring import GameResult


def test_a_card_is_filled_in_sent_and_confirmed(iphone, night):
    for game in (2, 3, 4, 5, 8, 9):
        night.enter(game, GameResult(0))
    iphone.sign_in(night.home_captain)
    iphone.tap("Name the players")
    iphone.tap("Ann Ash", within=".squad")
    iphone.tap("Card")
    iphone.tap("Crown B", within="#game-1")
    iphone.tap("Hands of game 7")
    iphone.tap("Crown B 4")
    iphone.tap("Red Lion A 6")
    assert iphone.scores() == [6, 4]
    iphone.tap("Card")
    iphone.tap("Red Lion A", within="#game-7")
    iphone.has_in_outbox(0)
    night.enter(6, GameResult(1), by=night.away_captain)
    iphone.sees("Doms 3–1")
    iphone.tap("Send the card")
    iphone.sees("✓ Card sent")

    iphone.sign_in(night.away_captain)
    iphone.sees("Is that right?")
    iphone.tap("Confirm")
    iphone.sees("✓ Crown B confirmed")
    assert night.line(1).player_names()[0] == ["Ann Ash"]
    assert night.table("darts")["Red Lion A"] == (1, 1, 0, 0, 4, 1, 2)
    assert night.table("doms")["Red Lion A"] == (1, 1, 0, 0, 3, 1, 2)


def test_a_card_is_opened_and_sent_with_no_signal_and_arrives_later(iphone, network, night):
    for game in (2, 3, 4, 5, 7, 8, 9):
        night.enter(game, GameResult(0))
    iphone.sign_in(night.home_captain)
    iphone.has_installed(night.match)
    network.is_down = True

    iphone.open("/me/")
    iphone.tap("Crown B", within="#game-1")
    iphone.tap("Hands of game 6")
    for pips in ("60", "45"):
        for key in ("Crown B", *pips, "Save"):
            iphone.tap(key, within=".pad")
    iphone.driver.refresh()
    iphone.sees("Crown B won")
    assert iphone.scores() == [0, 105]
    iphone.tap("Back to the card")
    iphone.tap("Send the card")
    iphone.sees("The secretary has not got this card")
    iphone.open("/cards/guide/")
    iphone.sees("The secretary has not got your card")
    assert night.card.sent_at is None

    network.is_down = False
    iphone.open(night.card.get_absolute_url())
    iphone.sees("✓ Card sent")
    iphone.has_in_outbox(0)
    assert night.line(6).game.legs.get().scores == [0, 105]
    assert night.table("darts")["Crown B"] == (1, 0, 0, 1, 1, 4, 0)
    assert night.table("doms")["Crown B"] == (1, 0, 0, 1, 1, 3, 0)
