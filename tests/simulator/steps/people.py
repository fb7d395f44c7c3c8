"""Names and squads: renames, signings, transfers, merges and erasures."""

import re

from tests.simulator import checks, site
from tests.simulator.model import AWAY, HOME, SIDES, Entry, Mention, Player, Unknown
from tests.simulator.phone import expect, words
from tests.simulator.steps.cards import (
    finish_and_send,
    is_due,
    match_page,
    open_card,
    open_games,
    tap_games,
)
from tests.simulator.world import NotNow, step

SQUAD = 4


def add_squad(world, team):
    """One may go by a single word, and one may have a namesake in another team."""
    names = [world.new_name("player") for _ in range(SQUAD)]
    if len(world.teams) < 8 and world.chance(0.5):
        names[0] = world.new_name("nickname")
    unentered = [player for player in world.players if not cups_of(world, player) and player.team]
    if unentered and world.chance(0.3):
        names[1] = world.pick(unentered).name
    secretary = world.office(f"teams/{team.slug}/squad/")
    secretary.tap("Add to the squad", {"names": "\n".join(names)})
    world.players += [Player(name, team, id_of(secretary.page, name)) for name in names]


def id_of(page, name):
    return int(re.search(r"/players/(\d+)/", page.link(name))[1])


def entries(world):
    cups = *world.season.cups, *world.season.nights
    return [side for cup in cups for side in cup.sides if isinstance(side, Entry)]


def cups_of(world, player):
    return {
        cup
        for cup in (*world.season.cups, *world.season.nights)
        if any(player in side.players for side in cup.sides if isinstance(side, Entry))
    }


def namesakes(world, player):
    def names(each):
        return {each.name, *each.former_names}

    return [each for each in world.players if each is not player and names(each) & names(player)]


def pick_player(world, suits=lambda player: True):
    """From a squad that can spare one. Those whose names are on cards are the likelier."""
    named = [player for match in world.matches for player in match.card.named.values()]
    named += [p for night in world.season.nights for side in night.sides for p in side.players]
    named += [each.whose for each in world.mentions if each.whose] * 3
    player = world.pick(
        player
        for player in [*world.players, *named, *named]
        if player.team in world.playing and len(world.squad(player.team)) > 3 and suits(player)
    )
    world.note(f"{player} of {player.team}")
    return player


def forget_pubs_of_ties(world, player):
    """A tie between players is at the pub of the first one's team, until it is played."""
    for match in world.matches:
        if not match.of_teams and player in match.sides[HOME].players:
            match.pub = match.pub if match.has_result and not match.absent else Unknown()


@step()
def rename_a_team(world):
    team, name = world.pick(world.playing), world.new_name("place")
    world.note(f"{team} to {name}")
    world.office(f"teams/{team.slug}/").tap("Save", {"name": name})
    team.name = name


@step(2)
def rename_a_player(world):
    player, name = pick_player(world), world.new_name("player")
    if not namesakes(world, player) and world.chance(0.5):
        announce(world, player)
    world.office(f"players/{player.id}/").tap("Save the name", {"name": name})
    player.former_names.append(player.name)
    player.name = name
    # A closed season keeps the old name, on the old entry.
    player.id = id_of(world.office(f"teams/{player.team.slug}/squad/").page, name)
    checks.check_team_page(world, player.team)


@step()
def sign_a_player_on_the_night(world):
    def empty_singles(match):
        named = {number for number, _, _ in match.card.named}
        return [n for n in open_games(match, lambda game: game.players) if n not in named]

    match = world.pick_match(lambda match: is_due(world, match) and empty_singles(match))
    side, number = world.pick([HOME, AWAY]), world.pick(empty_singles(match))
    player = Player(world.new_name("player"), match.sides[side])
    phone = open_card(world, match, side, f"players/{SIDES[side]}/?game={number}&seat=0&new=1")
    phone.tap("Add to the squad", {"name": player.name})
    match.card.named[number, side, 0] = player
    tap_games(world, match, phone, side, [number])
    finish_and_send(world, match, side)
    secretary = world.office(f"teams/{player.team.slug}/squad/")
    player.id = id_of(secretary.page, player.name)
    world.players.append(player)
    if world.chance(0.5):
        with checks.undone(world, match_page(world, match)):
            secretary.tap(f"Turn down {player}")
            undo = secretary.page.button("Undo")
            desk = world.office().page.text
            expect(
                "signing was turned down" in desk, f"The card that names {player} is not flagged"
            )
            secretary.press(undo)
    secretary.tap(f"Approve {player}")


def note_transfer(world, player, team):
    player.former_teams.add(player.team)
    world.season.move(player, team, world.today)
    forget_pubs_of_ties(world, player)


@step()
def transfer_a_player(world):
    player = pick_player(world)
    taken = [player.team, *(other.team for other in namesakes(world, player))]
    old, new = player.team, world.pick(team for team in world.playing if team not in taken)
    world.office(f"players/{player.id}/").tap("Transfer", {"team": new.name})
    note_transfer(world, player, new)
    checks.check_team_page(world, world.pick([old, new]))
    checks.averages(world)


@step()
def remove_a_player_and_undo_that(world):
    player = pick_player(world)
    with checks.undone(world, world.public(f"teams/{player.team.slug}/")):
        secretary = world.office(f"teams/{player.team.slug}/squad/")
        secretary.tap(f"Remove {player}")
        secretary.tap("Undo")


def merge(world):
    """Two entries turn out to be one person, who stays in the team of the one that is kept."""

    def games(player):
        cards = [(match, match.card.named) for match in world.season.matches.values()]
        return {(m, place[0]) for m, named in cards for place in named if named[place] is player}

    twin = pick_player(world, lambda player: not namesakes(world, player))
    kept = world.pick(
        player
        for player in world.squad(world.pick([twin.team, world.pick(world.playing)]))
        if player is not twin and not namesakes(world, player)
        if not games(player) & games(twin) and not cups_of(world, player) & cups_of(world, twin)
    )
    world.note(f"Into {kept}")
    world.office(f"players/{kept.id}/merge/?with={twin.id}").tap(keep=kept.id)
    return twin, kept


@step()
def merge_two_players(world):
    twin, kept = merge(world)
    for match in world.season.matches.values():
        match.card.named |= {at: kept for at, each in match.card.named.items() if each is twin}
    for entry in entries(world):
        entry.players = [kept if player is twin else player for player in entry.players]
    world.mentions = [m._replace(whose=kept) if m.whose is twin else m for m in world.mentions]
    moves = world.season.moves
    if twin.team is not kept.team or twin in moves or kept in moves:
        moves[kept] = [*moves.pop(twin, [(twin.team, None)]), *moves.get(kept, [(kept.team, None)])]
    kept.former_names += [twin.name, *twin.former_names]
    kept.former_teams |= {twin.team, *twin.former_teams}
    world.players.remove(twin)
    forget_pubs_of_ties(world, kept)
    checks.check_team_page(world, twin.team)
    twin.team = None
    checks.averages(world)


@step()
def merge_two_players_and_undo_that(world):
    with checks.undone(world, world.public("downloads/averages.csv")):
        _, kept = merge(world)
        world.office(f"players/{kept.id}/").tap("Undo the merge")
    checks.check_team_page(world, kept.team)


@step()
def send_a_named_link(world):
    """For a player, or for somebody else who has their first name."""
    page = f"/office/{world.league}/links/"
    player = pick_player(world)
    first, _, surname = player.name.partition(" ")
    name, whose = (first, None) if surname and world.chance(0.5) else (player.name, player)
    if any((each.address, each.name) == (page, name) for each in world.mentions):
        raise NotNow
    world.send_link(player.team, name)
    world.mentions.append(Mention(page, name, whose, (player.team,)))


@step()
def put_up_a_notice(world):
    announce(world, pick_player(world, lambda player: not namesakes(world, player)))


def announce(world, player):
    text = f"Well done to {player.name}, in step {len(world.story)}."
    world.office("notices/").tap("Put it up", {"text": text})
    world.mentions.append(Mention(f"/office/{world.league}/notices/", player.name, player))


@step(2)
def erase_a_player(world):
    """Every name that they have had is then nowhere, and everyone else's is where it was."""
    player = pick_player(world)
    shared = {name for p in namesakes(world, player) for name in (p.name, *p.former_names)}
    names, team = {player.name, *player.former_names}, player.team
    world.office(f"players/{player.id}/erase/").tap("Erase the name")
    for name in sorted(names - shared):
        left = site.rows_holding(name)
        expect(not left, f"{name} was erased, but is in: {left}")
    for address, name, whose, teams in world.mentions:
        could_be_theirs = name in names and (not teams or {team, *player.former_teams} & set(teams))
        if whose is not player and not could_be_theirs:
            text = world.secretary.open(address).text
            expect(name in text, f"Erasing {player} took another {name} from {address}")
    world.mentions = [each for each in world.mentions if each.name not in names]
    heading = re.search(r"<h1>(.*?)<", world.office(f"players/{player.id}/").page.html, re.S)
    player.name, player.former_names = words(heading[1]), []
    world.season.move(player, None, world.today)
    expect(player.name.startswith("Former player"), f"An erased player is called {player}")
    forget_pubs_of_ties(world, player)
    checks.check_team_page(world, team)
    checks.averages(world)
