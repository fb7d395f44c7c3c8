"""What follows once a card is sent: confirming, disputes, changes and walkovers."""

import io

from PIL import Image

from tests.simulator import checks
from tests.simulator.model import (
    AWAY,
    HOME,
    SECRETARY,
    Mention,
    Score,
)
from tests.simulator.steps.cards import (
    expect_starts,
    fill_in_scores,
    has_two_captains,
    invent,
    invent_scores,
    match_page,
    name_player,
    open_card,
    pick_sent,
    record,
    type_score,
    winner_button,
)
from tests.simulator.world import NotNow, step


def is_all_theirs(match):
    """It was sent by a captain who entered every game on it, and is not in dispute."""
    card = match.card
    if card.sent_by not in (HOME, AWAY) or card.absent or card.status == "disputed":
        return False
    return not card.seconded and all(game.by == card.sent_by for game in card.played.values())


@step(after="play_early")
def clear_a_card_and_undo_that(world):
    match = world.pick_match(is_all_theirs)
    phone = open_card(world, match, match.card.sent_by, "wrong-match/")
    with checks.undone(world, match_page(world, match)):
        before = match.card, match.date, match.planned_for, match.pub
        phone.tap("Clear this card")
        match.empty(world.today)
        world.clash_chosen = True
        checks.check(world)
        phone.tap("Undo", at="/history/")
        match.card, match.date, match.planned_for, match.pub = before


@step(after="play_early")
def move_a_card_and_undo_that(world):
    match = world.pick_match(lambda match: is_all_theirs(match) and not match.kept_games)
    team = match.sides[match.card.sent_by]
    target = world.pick_match(lambda other: team in other.sides and not other.used)
    if target.has_result:
        raise NotNow
    phone = open_card(world, match, match.card.sent_by, "wrong-match/")
    with checks.undone(world, match_page(world, match), match_page(world, target)):
        phone.tap(to=target.id)
        open_card(world, match, match.card.sent_by).tap("Undo", at="/history/")
    target.used, target.request = True, None
    if any(side.starts for side in (*match.sides, *target.sides)):
        expect_starts(world, target)


@step(2, after="play_early")
def confirm_a_card(world):
    match = pick_sent(world, ("provisional", "disputed"))
    open_card(world, match, 1 - match.card.sent_by).tap("Confirm", at="/confirm/")
    match.card.status = "confirmed"


@step(after="play_early")
def sign_on_the_senders_phone(world):
    match = pick_sent(world, ("provisional",))
    signer = world.pick(world.squad(match.sides[1 - match.card.sent_by]))
    open_card(world, match, match.card.sent_by).tap("I agree", {"signed_by": signer.name})
    match.card.status = "confirmed"
    world.mentions.append(Mention(f"/cards/{match.id}/history/", signer.name, signer, match.sides))


@step(3, after="play_early")
def dispute_a_card(world):
    match = pick_sent(world, ("provisional",), lambda match: not match.absent)
    scores = {
        key: Score(s.games[::-1], s.legs and s.legs[::-1]) for key, s in match.scores().items()
    }
    blamed = world.pick(world.squad(world.pick(match.sides)))
    phone = open_card(world, match, 1 - match.card.sent_by)
    phone.follow("Dispute it")
    button = phone.page.button("Send the dispute")
    fill, claim = fill_in_scores(match, button, scores)
    phone.press(button, fill | {"note": f"Ask {blamed.name} who won"})
    match.card.status, match.card.claim = "disputed", claim
    world.mentions.append(Mention(f"/cards/{match.id}/history/", blamed.name, blamed, match.sides))


@step(3, after="dispute_a_card")
def name_a_player_on_a_disputed_card(world):
    """The dispute stands."""
    match = pick_sent(world, ("disputed",))
    by = match.card.sent_by
    empty = [n for n, game in match.games.items() if game.players]
    taken = {number for number, side, _ in match.card.named if side == by}
    place = world.pick(number for number in empty if number not in taken), by, 0
    name_player(world, match, by, place, world.pick(world.squad(match.sides[by])))


@step(3, after="dispute_a_card")
def settle_a_dispute(world):
    match = pick_sent(world, ("disputed",))
    card, phone = match.card, open_card(world, match, SECRETARY)
    reason = {"reason": "I have seen the paper card"}
    if not card.played and phone.page.offers("Change it to") and world.chance(0.6):
        phone.tap("Change it to", reason)
        card.typed = card.claim
    else:
        phone.tap("", reason, at="/settle/")
    match.send(SECRETARY, world.today)


@step(3, after="play_early")
def change_a_sent_card(world):
    """Its sender may, and it then needs confirming again. The secretary first gives a reason."""
    match = world.pick_match(is_all_theirs)
    by = world.pick([match.card.sent_by, SECRETARY])
    if by == SECRETARY:
        open_card(world, match, by).tap("", {"reason": "The paper card differs"}, at="/settle/")
        match.send(by, world.today)
    if match.card.typed:
        scores = invent_scores(world, match)
        if any(score.games != match.card.typed[key].games for key, score in scores.items()):
            type_score(world, match, by, scores)
            match.send(by, world.today)
        return
    phone = open_card(world, match, by)
    for number, game in world.shuffled(match.games.items()):
        winner = HOME if match.card.played[number].winner == AWAY else AWAY
        # A game that its legs or hands decided has no button.
        if game.legs == 1 and phone.page.offers(at=f"/games/{number}/result/", result=winner):
            phone.press(winner_button(phone.page, number, winner))
            record(match, number, invent(world, game, by, winner))
            match.send(by, world.today)
            return


@step(2, after="play_early")
def change_a_confirmed_card_and_undo_that(world):
    """Saving the same score is no change at all."""
    match = world.pick_match(is_all_theirs)
    by, scores = match.card.sent_by, match.scores()
    if match.status(world.today) != "confirmed":
        open_card(world, match, 1 - by).tap("Confirm", at="/confirm/")
        match.card.status = "confirmed"
    with checks.undone(world, match_page(world, match)):
        if match.card.played:
            number, played = world.pick(match.card.played.items())
            phone, at = open_card(world, match, by), f"/games/{number}/result/"
            for button in phone.page.offers(at=at, result=int(played.winner == HOME))[:1]:
                if phone.attempt(button):
                    phone.tap(at=at, pad="undo")
            return
        for each in (scores, invent_scores(world, match), scores):
            button = open_card(world, match, by, "score/").page.button("Save the score")
            world.phone_of(match, by).press(button, fill_in_scores(match, button, each)[0])
            if each is scores:
                checks.check_match_page(world, match)


@step(after="play_early")
def attach_a_photo(world):
    match = world.pick_match(lambda match: match.card.sent_by in (HOME, AWAY))
    photo = io.BytesIO()
    Image.new("RGB", (40, 30), tuple(world.rng.randbytes(3))).save(photo, "JPEG")
    photo.name = "card.jpg"
    photo.seek(0)
    open_card(world, match, match.card.sent_by, "photos/").tap("Attach", {"photo": photo})


def give_walkover(world, match):
    by = world.pick([HOME, SECRETARY] if has_two_captains(match) else [SECRETARY])
    absent = world.pick(["home", "away", "away", "both"])
    phone = open_card(world, match, by, "walkover/")
    phone.tap(absent=absent)
    match.card.absent = absent
    match.send(by, world.today)
    world.note(f"Absent: {absent}")
    return by


@step(2)
def give_a_walkover(world):
    give_walkover(world, world.pick_match(lambda match: not match.begun, cups=True))


@step()
def give_a_walkover_and_undo_that(world):
    match = world.pick_match(lambda match: not match.begun)
    with checks.undone(world, match_page(world, match)):
        by = give_walkover(world, match)
        checks.check(world)
        checks.calendar(world)
        open_card(world, match, by, "walkover/").tap("Undo the walkover")
        match.empty(world.today)
    checks.calendar(world)
