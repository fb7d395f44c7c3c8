"""Filling in a card at every depth, and sending it."""

import re

from tests.simulator import checks
from tests.simulator.model import (
    AWAY,
    HOME,
    SECRETARY,
    SIDES,
    Feat,
    Pair,
    Played,
    Score,
)
from tests.simulator.phone import expect, expect_same
from tests.simulator.world import step


def open_card(world, match, who, path=""):
    phone = world.phone_of(match, who)
    phone.open(f"/cards/{match.id}/{path}")
    return phone


def match_page(world, match):
    return world.public(f"matches/{match.id}/")


def is_due(world, match):
    return not match.has_result and (match.date <= world.today if match.date else match.cup)


def has_two_captains(match):
    home, away = (set(side.teams) for side in match.sides)
    return not (None in home | away or home & away or isinstance(match.sides[HOME], Pair))


def open_games(match, suits=lambda game: True):
    return [n for n, game in match.games.items() if n not in match.card.played and suits(game)]


def pick_due(world, with_game=None):
    """A match that awaits its card, and who fills that in."""

    def suits(match):
        return is_due(world, match) and (not with_game or open_games(match, with_game))

    match = world.pick_match(suits, cups=True)
    return match, pick_filler(world, match)


def pick_sent(world, status, suits=lambda match: True):
    return world.pick_match(
        lambda match: (
            match.card.sent_by in (HOME, AWAY)
            and match.status(world.today) in status
            and suits(match)
        )
    )


def expect_starts(world, match):
    card = open_card(world, match, SECRETARY).page.text
    said = [f"Start for {side}:" in card for side in match.sides]
    games = match.games.values()
    due = [any(game.ahead[side] or game.given[side] for game in games) for side in (HOME, AWAY)]
    expect_same(f"Who has a start in {match}", said, due)


def pick_filler(world, match):
    return world.pick([HOME, HOME, AWAY] if has_two_captains(match) else [SECRETARY])


def invent(world, game, by, winner=None, *, with_legs=True):
    winner = world.pick([HOME, AWAY]) if winner is None else winner
    lost = world.rng.randint(game.given[1 - winner], game.legs // 2)
    legs = (game.legs - lost if game.all_legs else game.straight_legs, lost)
    return Played(winner, legs[:: 1 - 2 * winner] if with_legs or game.legs == 1 else None, by)


def invent_scores(world, match):
    """A score for each section that fits the games on the card so far."""
    played = {
        number: match.card.played.get(number) or invent(world, game, None)
        for number, game in match.games.items()
    }
    scores = match.add_up(played)
    with_no_games = Score((world.rng.randint(1, 5), world.rng.randint(0, 5)), None)
    return {key: scores.get(key, with_no_games) for key in match.rules.sections}


def as_typed(match, key, score, with_legs):
    """What is known of a score that was typed. Games of one leg give the legs by themselves."""
    games = {n: game for n, game in match.games.items() if game.section == key}
    plain = games and all(game.legs == game.worth == 1 for game in games.values())
    if with_legs or match.in_legs:
        return score
    return Score(score.games, score.games if plain else None)


def record(match, number, result):
    match.card.played[number] = result
    match.used, match.request = True, None


def winner_button(page, number, side):
    return page.button(at=f"/games/{number}/result/", result=side)


def tap_games(world, match, phone, by, numbers):
    """Tap each winner, and then the legs wherever they are wanted."""
    address = f"/cards/{match.id}/"
    page = phone.open(address)
    with_legs = match.rules.uses_legs or match.in_legs or world.chance(0.3)
    for number in numbers:
        result = invent(world, match.games[number], by, with_legs=with_legs)
        phone.press(winner_button(page, number, result.winner))
        record(match, number, result)
    if longer := [number for number in numbers if with_legs and match.games[number].legs > 1]:
        page = phone.open(address)
        for number in longer:
            phone.press(
                winner_button(page, number, "{}-{}".format(*match.card.played[number].legs))
            )


def fill_in_scores(match, button, scores):
    """The boxes of the match score's form, and what the site then knows of each score."""
    fill, typed = {}, {}
    for key, score in scores.items():
        pairs = {key: score.legs if match.in_legs else score.games}
        if f"{key}_legs_home" in button.form.boxes and score.legs:
            pairs[f"{key}_legs"] = score.legs
        fill |= {f"{box}_{SIDES[side]}": pairs[box][side] for box in pairs for side in (HOME, AWAY)}
        typed[key] = as_typed(match, key, score, len(pairs) > 1)
    return fill, typed


def type_score(world, match, by, scores):
    phone = open_card(world, match, by, "score/")
    button = phone.page.button("Save the score")
    fill, match.card.typed = fill_in_scores(match, button, scores)
    phone.press(button, fill)


def finish_and_send(world, match, by, *, tapping=None, played_on=None):
    """Enter whatever is left, game by game or as a match score, and send the card."""
    tapping = world.chance(0.25) if tapping is None else tapping
    if tapping and open_games(match):
        tap_games(world, match, world.phone_of(match, by), by, open_games(match))
    if len(match.add_up(match.card.played)) < len(match.rules.sections):
        type_score(world, match, by, invent_scores(world, match))
    send(world, match, by, played_on)


def send(world, match, by, played_on=None):
    fill = {"played_on": played_on} if played_on else {}
    open_card(world, match, by).tap("Send the card", fill)
    match.send(by, world.today, played_on)
    world.note(f"Sent by {by if by == SECRETARY else SIDES[by]}: {match.shown_scores()}")


def name_players(world, match, by, number, *, short=False):
    """Both sides of one game. A side that is `short` leaves its first place empty."""
    seats = match.games[number].players or 0
    for side, team in enumerate(match.sides):
        unnamed = not any(place[:2] == (number, side) for place in match.card.named)
        if match.of_teams and unnamed and len(squad := world.squad(team)) >= seats:
            for seat, player in list(enumerate(world.rng.sample(squad, seats)))[short:]:
                name_player(world, match, by, (number, side, seat), player)


def name_player(world, match, by, place, player):
    number, side, seat = place
    path = f"players/{SIDES[side]}/?game={number}&seat={seat}"
    open_card(world, match, by, path).tap(player=player.id)
    match.card.named[place] = player
    match.used, match.request = True, None


def play_one_game(world, suits, play):
    """One game is scored on its own screen, and the rest of the card more briefly."""
    match, by = pick_due(world, suits)
    play_game(world, match, by, world.pick(open_games(match, suits)), play)


def play_game(world, match, by, number, play):
    """`play` scores a leg or more, and says whether it won one."""
    game, result = match.games[number], invent(world, match.games[number], by)
    world.note(f"Game {number}, {game}")
    if world.chance(0.8):
        name_players(world, match, by, number)
    phone = open_card(world, match, by, f"games/{number}/")
    if not play(world, phone, match, number, result) or game.legs > 1:
        phone.open(f"/cards/{match.id}/games/{number}/?pad=result")
        phone.tap(result="{}-{}".format(*result.legs) if game.legs > 1 else result.winner)
    record(match, number, result)
    finish_and_send(world, match, by)


@step(3)
def tap_the_winners(world):
    match, by = pick_due(world, lambda game: True)
    name_players(world, match, by, world.pick(open_games(match)))
    finish_and_send(world, match, by, tapping=True)


@step(2)
def type_the_match_score(world):
    finish_and_send(world, *pick_due(world), tapping=False)


@step()
def score_leg_by_leg(world):
    def play(world, phone, match, number, result):
        phone.open(f"/cards/{match.id}/games/{number}/?pad=leg")
        given, sides = match.games[number].given, (1 - result.winner, result.winner)
        for side in [each for each in sides for _ in range(given[each], result.legs[each])]:
            if not phone.page.offers(pad="leg"):
                phone.open(f"/cards/{match.id}/games/{number}/?pad=leg")
            phone.tap_in_place(pad="leg", winner=side)
        return True

    play_one_game(world, lambda game: game.legs > 1, play)


def throw(phone, side, seat, score):
    """The chalker asks who is at the board only until it knows their order."""
    asked = phone.page.button("Save", pad="visit").form.choices
    by_seat = f"{side}:{seat}" in asked.get("thrower", ())  # the one who is due has no number
    who = {"side": side, "thrower": f"{side}:{seat if by_seat else ''}"}
    fill = {box: who[box] for box in who if box in asked}
    phone.tap_in_place("Save", fill | {"score": score}, pad="visit")


def expect_board(phone, side, ours, theirs):
    """The two scores on a game's own screen."""
    board = phone.page.html.partition('class="scoreboard')[2].partition("</div>")[0]
    shown = [int(score) for score in re.findall(r"<strong>\s*(\d+)", board)]
    expect_same("The scoreboard", shown, [ours, theirs][:: 1 - 2 * side])


def chalk_a_leg(world, phone, match, number, result, near_the_end=None):
    """The winner scores exactly what their start leaves, while the loser scores 26s.

    `near_the_end` is given the score that would finish, and gives one to be thrown first.
    """
    game, winner, loser = match.games[number], result.winner, 1 - result.winner
    left = [int(game.options.get("start", 501)) - ahead for ahead in game.ahead]
    seats, visits = game.players or 1, []
    turns = [world.pick(range(seats)) for _ in SIDES]

    def visit(side, score):
        seat, turns[side] = turns[side] % seats, turns[side] + 1
        throw(phone, side, seat, score)
        visits.append(Feat(number, side, seat, "visit", score))
        left[side] -= score

    finish = min(world.pick([40, 101, 121]), left[winner] - 100)
    phone.follow("Chalk it")
    while left[winner]:
        if visits or game.options.get("first") == SIDES[loser]:
            visit(loser, 26)
        if spare := left[winner] - finish:
            big = [score for score in (180, 180, 140) if score <= spare and visits[1:]]
            visit(winner, world.pick(big or [min(spare, 100)]))
        elif near_the_end:
            visit(winner, near_the_end(finish))
            finish, near_the_end = left[winner], None
        else:
            expect_board(phone, winner, left[winner], left[loser])
            visit(winner, finish)
    match.card.visits += tuple(visits)
    match.card.feats += (*visits, visits[-1]._replace(kind="finish"))
    return True


@step()
def chalk_visits(world):
    play_one_game(world, lambda game: game.name == "darts", chalk_a_leg)


@step()
def count_hands(world):
    def play(world, phone, match, number, result):
        options = match.games[number].options
        target = int(options.get("target", 100))
        for _ in range(target if options.get("score") == "hands" else -(-target // 34)):
            if phone.page.offers(pad="hand", out=result.winner):
                phone.tap_in_place(pad="hand", out=result.winner)
                continue
            phone.open(f"/cards/{match.id}/games/{number}/?pad=pips&out={result.winner}")
            boxes = [name for name in phone.page.button(pad="pips").form.boxes if "left" in name]
            phone.tap_in_place("Save", dict.fromkeys(boxes, 34 // len(boxes)), pad="pips")
        return True

    play_one_game(world, lambda game: game.name in ("block", "draw"), play)


def is_pegged(game):
    return game.name == "fives-and-threes" and "count" not in game.options


def peg(phone, match, number, side, points, **switches):
    """For a tile whose score counts."""
    phone.tap_in_place(fill=switches, peg=f"{side}:{points}")
    match.card.eights += ((number, side),) * (points == 8)


def peg_a_hand(world, phone, match, number, result):
    """The rest of the leg is typed as its final score."""
    game, winner, loser = match.games[number], result.winner, 1 - result.winner
    theirs = world.pick([2, 8])
    peg(phone, match, number, winner, 8)
    peg(phone, match, number, loser, theirs)
    expect_board(phone, winner, game.ahead[winner] + 8, game.ahead[loser] + theirs)
    peg(phone, match, number, winner, world.pick([4, 8]), last_tile=True)
    phone.follow("final score")
    target = int(game.options.get("target", 61))
    phone.tap("Save", {f"score_{winner}": target, f"score_{loser}": 30})
    return True


@step()
def peg_a_leg(world):
    play_one_game(world, is_pegged, peg_a_hand)


@step()
def referee_some_moves(world):
    def play(world, phone, match, number, result):
        phone.follow("tile by tile")
        for _ in range(3):
            tiles = [b for b in phone.page.offers(pad="move") if re.search(r"\d-\d", str(b.sends))]
            if tiles:
                phone.tap_in_place(**world.pick(tiles).sends)
        return False  # its winner is tapped

    play_one_game(world, lambda game: game.name == "block" or is_pegged(game), play)


@step()
def record_a_180(world):
    def suits(game):
        return game.name == "darts" and game.players

    match, by = pick_due(world, suits)
    number = max(world.shuffled(open_games(match, suits)), key=lambda n: match.games[n].players)
    seats = match.games[number].players
    name_players(world, match, by, number, short=seats > 2)
    side, seat = world.pick([HOME, AWAY]), world.pick(range(seats > 2, seats))
    phone = open_card(world, match, by, f"games/{number}/?pad=feat")
    button, place = phone.page.button("Save", pad="feat"), f"{side}:{seat}"
    labels = button.form.choices["thrower"]
    if thrower := match.card.named.get((number, side, seat)):
        is_clear = [*labels.values()].count(labels[place]) == 1
        expect(is_clear and thrower.name in labels[place], f"{thrower} is at {place}: {labels}")
    phone.press(button, {"thrower": place, "kind": "visit", "score": 180})
    match.card.feats += (Feat(number, side, seat, "visit", 180),)
    tap_games(world, match, phone, by, [number])
    finish_and_send(world, match, by)


def conceded(game, winner, by):
    legs = (0, 0) if winner is None else (game.straight_legs, 0)[:: 1 - 2 * winner]
    return Played(winner, legs, by, unplayed=True)


@step()
def play_a_player_short(world):
    match = world.pick_match(lambda match: is_due(world, match) and open_games(match))
    by, number = world.pick([HOME, AWAY]), world.pick(open_games(match))
    winner = world.pick([HOME, AWAY, None])
    name_players(world, match, by, number)
    open_card(world, match, by, f"games/{number}/?pad=unplayed").tap(result=f"to-{winner}")
    record(match, number, conceded(match.games[number], winner, by))
    finish_and_send(world, match, by, tapping=True)


@step()
def leave_a_card_unsent(world):
    match, by = pick_due(world, lambda game: True)
    tap_games(world, match, world.phone_of(match, by), by, open_games(match)[:2])


@step()
def play_early(world):
    match = world.pick_match(lambda m: not m.has_result and m.date and m.date > world.today)
    world.clash_chosen = True  # it is played, whatever else is on tonight
    finish_and_send(world, match, world.pick([HOME, AWAY]))
    checks.round_up(world)


@step()
def play_late(world):
    match = world.pick_match(lambda m: not m.has_result and m.date and m.date < world.today)
    finish_and_send(world, match, world.pick([HOME, AWAY]), played_on=world.today)


@step(4, after="postpone_a_match")
def play_with_no_date(world):
    match = world.pick_match(lambda match: not match.has_result and not match.date)
    finish_and_send(world, match, world.pick([HOME, AWAY]))
