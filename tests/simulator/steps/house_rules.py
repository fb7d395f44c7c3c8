"""A league adopts a house rule, and a game is then played in which it decides the score."""

from tests.simulator.phone import expect
from tests.simulator.steps import cards
from tests.simulator.steps.desk import edit_rules, save_rules
from tests.simulator.world import step


def play_under(world, house, suits, play):
    """The rule is given for one run of games, and must hold in every run of that game."""

    def is_fresh(match):
        has_game = not match.kept_games and cards.open_games(match, suits)
        follows_league = match.rules is world.season.rules_of(match.competition)
        return cards.is_due(world, match) and not match.used and follows_league and has_game

    match = world.pick_match(is_fresh, cups=True)
    number, rules = world.pick(cards.open_games(match, suits)), match.rules
    game = match.games[number]
    if not house.items() <= game.options.items():
        for each in world.season.matches.values():
            if each.rules is rules and each.used:
                each.kept_games = each.kept_games or rules.games
        runs = [at for at, (_, each) in enumerate(rules.runs) if each.name == game.name]
        whose = "" if rules is world.season.rules else f"for/{match.competition}/"
        fill = {f"rule-{key}": answer for key, answer in house.items()}
        edit_rules(world, f"{whose}games/{world.pick(runs)}/", fill)
        save_rules(world, whose)
        for at in runs:
            count, each = rules.runs[at]
            rules.runs[at] = count, each._replace(options=each.options | house)
    cards.play_game(world, match, cards.pick_filler(world, match), number, play)


@step()
def peg_back_short_and_drop_the_winning_tile(world):
    """A side with too few pegs gives its penalty away, and nobody goes out on the down."""

    def play(world, phone, match, number, result):
        game, winner, loser = match.games[number], result.winner, 1 - result.winner
        target, theirs = int(game.options.get("target", 61)), game.ahead[loser] + 2
        cards.peg(phone, match, number, loser, 2)
        phone.follow("Peg back")
        phone.tap_in_place("Save", {"side": loser}, pad="penalty")
        cards.expect_board(phone, winner, ours := game.ahead[winner] + 8, theirs)
        while (needed := target - ours) > 4:
            cards.peg(phone, match, number, winner, points := 8 if needed > 8 else 4)
            ours += points
        phone.tap_in_place("Blocked")
        phone.tap_in_place(fill={"down": True}, peg=f"{winner}:{needed}")
        cards.expect_board(phone, winner, ours, theirs)
        cards.peg(phone, match, number, winner, needed)
        return True

    house = {"out-on-down": "no", "peg-back": "8", "peg-back-short": "opponent"}
    play_under(world, house, cards.is_pegged, play)


@step()
def give_a_hand_away_with_a_wrong_tile(world):
    """The other side scores as if it had chipped out."""

    def play(world, phone, match, number, result):
        ending, won = f"misplay-{1 - result.winner}", 1
        if match.games[number].options.get("score") == "hands":
            phone.tap_in_place("Wrong tile", out=ending)
        else:
            phone.open(f"/cards/{match.id}/games/{number}/?pad=pips&out={ending}")
            phone.tap_in_place("Save", {"left_0": (won := world.rng.randint(9, 30))}, pad="pips")
        cards.expect_board(phone, result.winner, won, 0)
        return False

    house = {"misplay": "loses-hand", "tie": "replay"}
    play_under(world, house, lambda game: game.name == "block", play)


@step()
def throw_too_many_with_no_bust(world):
    """Only the dart that went too far is lost."""

    def play(world, phone, match, number, result):
        def go_too_far(finish):
            expect(not phone.page.offers("Bust"), "A bust is offered")
            phone.attempt(phone.page.button("Save", pad="visit"), {"score": 140}, once=True)
            expect("went too far" in phone.page.text, f"140 was taken, with {finish} left")
            return finish - 32

        return cards.chalk_a_leg(world, phone, match, number, result, go_too_far)

    play_under(world, {"bust": "no"}, lambda game: game.name == "darts", play)
