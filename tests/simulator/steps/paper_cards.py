"""Whole paper cards: a captain's photo and score, and the secretary's typing and correcting."""

import io

from PIL import Image

from tests.simulator.model import AWAY, HOME, SECRETARY, SIDES, Feat
from tests.simulator.phone import expect
from tests.simulator.steps import cards
from tests.simulator.steps.people import namesakes
from tests.simulator.world import step


def is_blank(world, match):
    return cards.is_due(world, match) and match.games and not match.used and has_only_games(match)


def has_only_games(match):
    return {game.section for game in match.games.values()} == set(match.rules.sections)


def invent_results(world, match):
    def result(game):
        if not match.cup and not match.in_legs and world.chance(0.1):
            return cards.conceded(game, world.pick([HOME, AWAY]), SECRETARY)
        return cards.invent(world, game, SECRETARY)

    return {number: result(game) for number, game in match.games.items()}


def keys_for(game, result):
    if result.unplayed:
        return f"c{SIDES[result.winner][0]}"
    return "{}-{}".format(*result.legs) if game.legs > 1 else SIDES[result.winner][0]


def save(world, match, boxes):
    """The secretary reads any question, and saves the card as typed."""
    phone = world.office(f"paper/{match.id}/")
    if not phone.attempt(phone.page.button("Save"), boxes):
        phone.tap("Save it as typed")
        world.clash_chosen = True


def type_in(world, match, played):
    """Every result, the players of one game by the starts of their names, and perhaps a 180."""
    boxes = {f"result-{n}": keys_for(match.games[n], result) for n, result in played.items()}
    number, game = world.pick(match.games.items())
    for side, team in enumerate(match.sides if match.of_teams else ()):
        squad = world.shuffled(world.squad(team))
        squad = [each for each in squad if not namesakes(world, each)]  # or it asks which
        for seat, player in enumerate(squad[: game.players or 0]):
            boxes[f"{SIDES[side]}-{number}-{seat}"] = player.name[:-1]
            match.card.named[number, side, seat] = player
    thrower = match.card.named.get((number, HOME, 0))
    if match.of_teams and thrower and game.name == "darts" and not played[number].unplayed:
        boxes["visit-home"] = f"{thrower.name} 180"
        match.card.feats += (Feat(number, HOME, 0, "visit", 180),)
    save(world, match, boxes)
    match.card.played = played
    match.send(SECRETARY, world.today)
    queue = world.office("paper/").page.html.split("<h2>Typed in")[0]
    expect(f"/paper/{match.id}/" not in queue.split("<h1>")[1], "A typed card is still queued")


@step(2)
def type_a_whole_paper_card(world):
    match = world.pick_match(lambda match: is_blank(world, match), cups=True)
    played = invent_results(world, match)
    type_in(world, match, played)
    if not match.cup and world.chance(0.5):
        number, game = world.pick(match.games.items())
        played[number] = cards.invent(world, game, SECRETARY, 1 - played[number].winner)
        world.note(f"Game {number} is corrected")
        save(world, match, {f"result-{number}": keys_for(game, played[number])})


@step()
def send_a_photo_and_the_score(world):
    match = world.pick_match(lambda m: is_blank(world, m) and cards.has_two_captains(m))
    by, played, photo = world.pick([HOME, AWAY]), invent_results(world, match), io.BytesIO()
    Image.new("RGB", (8, 8)).save(photo, "PNG")
    photo.seek(0)
    phone = cards.open_card(world, match, by, "score/photos/")
    button = phone.page.button("Send the photo and score")
    fill, match.card.typed = cards.fill_in_scores(match, button, match.add_up(played))
    expect(phone.attempt(button, fill | {"photo": photo}, once=True), "The photo was refused")
    match.send(by, world.today)
    expect(f"/paper/{match.id}/" in world.office("paper/").page.html, "A photo is not queued")
    if world.chance(0.7):
        type_in(world, match, played)
