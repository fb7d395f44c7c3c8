"""A captain's week: who can play, tonight's players, a secret line-up, and a 180 from the card."""

import re
from html import unescape

from tests.simulator import checks
from tests.simulator.model import AWAY, HOME, SIDES, Feat
from tests.simulator.phone import Phone, expect, expect_same, words
from tests.simulator.steps import cards
from tests.simulator.world import NotNow, step


def fresh_card(world):
    """A match between two teams whose card is due and untouched, and one of its sides."""

    def suits(match):
        takes_names = any(game.players for game in match.games.values())
        return cards.is_due(world, match) and not match.used and match.of_teams and takes_names

    return world.pick_match(suits), world.pick([HOME, AWAY])


@step()
def ask_who_can_play(world):
    team = world.pick(team for team in world.playing if world.squad(team))
    coming = [
        match
        for match in world.matches
        if team in match.sides and not match.has_result and match.date and match.date >= world.today
    ]
    match = world.pick(sorted(coming, key=lambda each: each.date)[:1])
    captain = world.captain(team)

    def link():
        return unescape(re.search(r"readonly>(.*?)</textarea>", captain.open("/squad/").html)[1])

    old = link()
    captain.attempt(captain.page.button("Replace the link"), once=True)
    new = link()
    expect(new != old, "The squad's link was not replaced")
    said = {
        player: world.pick(["yes", "no", "maybe"])
        for player in world.shuffled(world.squad(team))[:2]
    }
    for player, reply in said.items():
        phone = Phone(player.name, world)
        phone.press(phone.open(new).button(who=player.id))
        phone.tap(match_id=match.id, reply=reply)
        chosen = phone.open(new).button("✓", match_id=match.id).data()["reply"]
        expect_same(f"What {player} is shown to have said", chosen, [reply])
    page = captain.open("/squad/")
    [turnout] = [
        part
        for part in re.findall(r'<details class="turnout".*?</details>', page.html, re.S)
        if f'"/cards/{match.id}/"' in part
    ]
    lists = dict(re.findall(r"<strong>(Yes|No|Maybe):</strong>(.*?)</p>", turnout))
    for player, reply in said.items():
        listed = player.name in words(lists.get(reply.capitalize(), ""))
        is_barred = re.search(rf"{re.escape(player.name)} \d+ games? May not play", page.text)
        expect(listed or is_barred, f"{player} said {reply}, but: {words(turnout)}")


def expect_nowhere(world, match, side, players):
    """The opponents' card carries both squads, so there it is the places that must have no name."""
    public = world.public(f"matches/{match.id}/")
    games = sorted({number for number, _, _ in match.card.named})
    opponent, card = world.phone_of(match, 1 - side), f"/cards/{match.id}/"
    pages = [world.visitor.open(each) for each in (public, f"{public}games/{games[0]}/")]
    pages += [opponent.open(f"{card}history/"), opponent.open(f"{card}games/{games[0]}/")]
    # The API's other matches may name them, as entrants in a cup.
    said = {"The API": str(checks.read_matches(world)[match.id])}
    for where, text in (said | {page.address: page.html for page in pages}).items():
        found = [player for player in players if player.name in text]
        expect(not found, f"{where} gives away {found}, whose line-up is secret")
    state = opponent.open(f"{card}kit/").response.json()["state"]
    expect(
        not any(state[f"players-{SIDES[side]}"]["seats"].values())
        and not state[f"selection-{SIDES[side]}"]["picked"],
        f"The opponents' phone stores a secret line-up: {state}",
    )


@step(2)
def pick_tonights_players_in_secret(world):
    match, side = fresh_card(world)
    picked = world.shuffled(world.squad(match.sides[side]))[:6]
    if len(picked) < 2:
        raise NotNow
    captain = cards.open_card(world, match, side, f"tonight/{SIDES[side]}/")
    for player in picked:
        captain.press(captain.page.offers(pick=player.id)[-1])
    fill = captain.page.button("Fill the card in order")
    by_id = {player.id: player for player in picked}
    places = [tuple(map(int, each.split(":"))) for each in fill.data()["places"][0].split()]
    size = match.games[places[0][0]].players
    first = [by_id[player] for _, _, player in places[:size]]
    expect_same("The players of the first game", first, picked[: len(first)])
    captain.press(fill)
    match.card.named |= {(game, side, seat): by_id[player] for game, seat, player in places}
    match.used, match.request = True, None
    expect_nowhere(world, match, side, picked)
    cards.finish_and_send(world, match, side)


@step()
def skip_a_place_and_hit_a_180(world):
    match, side = fresh_card(world)
    darts = [n for n, game in match.games.items() if game.name == "darts" and game.players == 2]
    number, player = world.pick(darts), world.pick(world.squad(match.sides[side]))
    path = f"players/{SIDES[side]}/?game={number}&seat=0"
    cards.open_card(world, match, side, path).tap("Skip")
    cards.name_player(world, match, side, (number, side, 1), player)
    captain, at = cards.open_card(world, match, side), f"/games/{number}/result/"
    expect(not captain.page.offers(at=at, thrower=f"{side}:0"), "Nobody can throw from that place")
    captain.tap(player.name, at=at, kind="visit", thrower=f"{side}:1")
    match.card.feats += (Feat(number, side, 1, "visit", 180),)
    cards.finish_and_send(world, match, side, tapping=True)
