"""Rules on who may play, breaches of them, and forfeits."""

from tests.simulator import checks
from tests.simulator.model import AWAY, HOME, SECRETARY, SIDES
from tests.simulator.phone import expect
from tests.simulator.steps import cards, trophies
from tests.simulator.steps.desk import set_the_number_of_games
from tests.simulator.steps.people import namesakes, note_transfer, pick_player
from tests.simulator.world import NotNow, step

PAIRS_IN_ORDER = [{0, 1}, {2, 3}, {0, 2}, {1, 3}, {0, 3}, {1, 2}]


def limits_of(world):
    """They carry over, so they belong to no one season."""
    return vars(world).setdefault("limits", {})


def set_limits(world, **fill):
    if not fill.items() <= limits_of(world).items():
        world.office("settings/limits/").tap("Save", fill)
        limits_of(world).update(fill)
        world.sent_under_old_limits = {match for match in world.matches if match.has_result}


def is_in_breach(world, match, side):
    """Whether a side's line-up breaks a limit, or None where the model cannot tell."""
    limits, games, named = limits_of(world), match.games, {}
    for (number, of, _), player in sorted(match.card.named.items()):
        if of == side:
            named.setdefault(number, []).append(player)
    everyone = [player for players in named.values() for player in players]
    at_doms = {p for n in named for p in named[n] if games[n].discipline == "doms"}
    elsewhere = {p for n in named for p in named[n] if games[n].discipline != "doms"}
    answers = [bool(limits.get("limited_game") and at_doms & elsewhere)]
    for section in match.rules.sections if limits.get("pairs_in_order") else ():
        pairs = [n for n, game in games.items() if (game.section, game.players) == (section, 2)]
        answers.append(are_out_of_order([named.get(number, []) for number in pairs]))
    plays_twice = len(set(everyone)) < len(everyone)
    if plays_twice and any(game.most_each for game in games.values()):
        answers.append(None)
    if any(player.former_teams for player in everyone):
        answers.append(None)
    if any(answers) and match in world.sent_under_old_limits:
        return None  # it is judged by the new ones only if it is changed again
    return any(answers) or (None if None in answers else False)


def are_out_of_order(pairs):
    names = list(dict.fromkeys(player for pair in pairs for player in pair))
    if any(len(pair) < 2 for pair in pairs) or len(names) == 2 * len(pairs):
        return False
    if len(names) != 4 or len(pairs) > len(PAIRS_IN_ORDER):
        return None
    return [set(map(names.index, pair)) for pair in pairs] != PAIRS_IN_ORDER[: len(pairs)]


def free_games(match, suits=lambda game: True):
    named = {number for number, _, _ in match.card.named}
    return [n for n in cards.open_games(match, suits) if n not in named and match.games[n].players]


def expect_warning(world, match, side, warning):
    text = cards.open_card(world, match, side, f"players/{SIDES[side]}/").page.text
    expect(warning in text, f'The captain is not told "{warning}": {text}')


def play_at_both(world):
    """Nobody may play both darts and doms, and somebody does. Gives the match, side and game."""

    def games(match):
        darts = free_games(match, lambda game: game.name == "darts")
        doms = free_games(match, lambda game: game.name not in ("darts", "other"))
        return darts[:1] + doms[:1]

    def suits(match):
        return cards.is_due(world, match) and not match.begun and games(match)[1:]

    match, side = world.pick_match(suits), world.pick([HOME, AWAY])
    player, (darts, doms) = world.pick(world.squad(match.sides[side])), games(match)
    set_limits(world, limited_game="doms", most_shared=0)
    for number in (darts, doms):
        cards.name_player(world, match, side, (number, side, 0), player)
    expect_warning(world, match, side, f"at both darts and doms: {player}")
    cards.finish_and_send(world, match, side, tapping=True)
    return match, side, doms


@step()
def forfeit_a_game_for_playing_both(world):
    match, side, doms = play_at_both(world)
    page = world.office().page
    button = page.button(f"Forfeit game {doms}", at=f"/cards/{match.id}/forfeit/")
    result, game = match.card.played[doms], match.games[doms]
    is_at_stake = bool(result.winner == side or (result.legs and result.legs[side]))
    expect(bool(world.secretary.attempt(button)) == is_at_stake, f"Forfeiting {result}")
    if is_at_stake:
        cards.record(match, doms, cards.conceded(game, 1 - side, SECRETARY))
        match.send(SECRETARY, world.today)
    if world.chance(0.5):
        set_limits(world, limited_game="", most_shared="")
    checks.averages(world)
    trophies.trophies(world)


@step(after="play_early")
def forfeit_a_match_and_undo_that(world):
    match = world.pick_match(lambda match: match.card.sent_by is not None and not match.absent)
    side, card = world.pick([HOME, AWAY]), match.card.copy()
    with checks.undone(world, cards.match_page(world, match), world.public("trophies/")):
        secretary = cards.open_card(world, match, SECRETARY, "forfeit/")
        secretary.tap("Forfeit the whole match", {"side": side, "reason": "By the committee"})
        match.card.absent, match.card.status = SIDES[side], "confirmed"
        match.card.forfeited = True
        checks.check(world)
        checks.results_and_fixtures(world)
        checks.calendar(world)
        trophies.trophies(world)
        cards.open_card(world, match, SECRETARY, "forfeit/").tap("Undo")
        match.card = card


@step()
def name_pairs_out_of_order(world):
    """Four names play as 1+2, 3+4 and then 1+3. Any other third pair is a breach."""
    rules, side = world.season.rules, world.pick([HOME, AWAY])
    runs = [game.section for _, game in rules.runs if game.players == 2]
    index = world.pick(
        index
        for index, (count, game) in enumerate(rules.runs)
        if game.players == 2 and runs.count(game.section) == 1 and count <= 3
    )
    match = world.pick_match(
        lambda m: m.rules is rules and not m.used and cards.is_due(world, m) and not m.kept_games
    )
    if len(squad := world.shuffled(world.squad(match.sides[side]))) < 4:
        raise NotNow
    first, third = 1 + sum(n for n, _ in rules.runs[:index]), world.pick([(0, 2), (2, 0), (0, 3)])
    world.note(f"{squad[:4]}, and then {third}")
    if rules.runs[index][0] < 3:
        set_the_number_of_games(world, index, 3)
    set_limits(world, pairs_in_order=True)
    for number, pair in enumerate([(0, 1), (2, 3), third], first):
        for seat, name in enumerate(pair):
            cards.name_player(world, match, side, (number, side, seat), squad[name])
    text = cards.open_card(world, match, side, f"players/{SIDES[side]}/").page.text
    warning = f"The order of the names pairs {squad[0]} and {squad[2]} in game {first + 2}."
    is_right = warning in text if 3 in third else "The order of the names pairs" not in text
    expect(is_right, f"Pairs in order: {text}")
    cards.finish_and_send(world, match, side)


@step()
def borrow_a_player(world):
    def loans(match):
        return [
            (side, player)
            for side, team in enumerate(match.sides)
            for other in world.playing
            if other is not team and other.pub == team.pub != match.sides[1 - side].pub
            for player in world.squad(other)
        ]

    match = world.pick_match(lambda m: cards.is_due(world, m) and free_games(m) and loans(m))
    side, player = world.pick(loans(match))
    world.note(f"{player} of {player.team}")
    set_limits(world, most_borrowed=1)
    cards.name_player(world, match, side, (free_games(match)[0], side, 0), player)
    player.former_teams.add(match.sides[side])  # for what an erasure may take to mean them
    cards.finish_and_send(world, match, side, tapping=True)
    checks.averages(world)


def go_ahead_with_a_transfer(world, player, team, match):
    """Their new captain is warned on naming them, until the secretary approves."""
    if not free_games(match) or any(side.withdrawn for side in match.sides):
        return
    world.secretary.tap("Change it anyway")
    note_transfer(world, player, team)
    side = match.sides.index(team)
    cards.name_player(world, match, side, (free_games(match)[0], side, 0), player)
    expect_warning(world, match, side, "this season. The league allows none.")
    world.office(f"teams/{team.slug}/squad/").tap(f"Approve {player}")


@step(0.5)
def be_warned_off_a_transfer(world):
    player = pick_player(world)
    taken = [player.team, *player.former_teams, *(p.team for p in namesakes(world, player))]
    team = world.pick(team for team in world.playing if team not in taken)
    if not any(m.date and m.date < world.today for m in world.matches):
        raise NotNow  # a move before the season starts is no transfer
    set_limits(world, most_transfers=0)
    secretary = world.office(f"players/{player.id}/")
    secretary.attempt(secretary.page.button("Transfer"), {"team": team.name})
    expect("allows no transfers" in secretary.page.text, f"No warning: {secretary.page.text}")
    if fresh := [m for m in world.matches if team in m.sides and not (m.cup or m.begun)]:
        go_ahead_with_a_transfer(world, player, team, world.pick(fresh))
    set_limits(world, most_transfers="")
    checks.check_team_page(world, player.team)


@step(0.5)
def check_who_has_qualified(world):
    """For a knockout that is open only to those who have played in the league."""
    tie = world.pick(m for m in world.matches if m.cup and not m.of_teams and not m.has_result)
    played = {
        player
        for match in world.season.matches.values()
        if not match.cup and match.has_result and not match.absent
        if match.date <= (tie.date or world.today)
        for (number, _, _), player in match.card.named.items()
        if not getattr(match.card.played.get(number), "unplayed", False)
    }
    set_limits(world, knockouts_open_to="played")
    text = cards.open_card(world, tie, SECRETARY).page.text
    for player in (player for side in tie.sides for player in side.players):
        is_flagged = f"{player} has not played in the league" in text
        expect(is_flagged == (player not in played), f"Whether {player} has qualified: {text}")
    set_limits(world, knockouts_open_to="")
