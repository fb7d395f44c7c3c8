"""A visit or a feat is credited to the player who threw it."""

import re
from dataclasses import replace

import pytest

from league.cards.lineups import Place, name_players
from league.seasons.presets import PRESETS
from tests.builders import Night, post_entry, signed_in


def seat(night, game, side, *names):
    players = {Place(game, n): night.players[name] for n, name in enumerate(names) if name}
    night.card  # noqa: B018 (it opens the card)
    name_players(night.match, side, players, by=night.home_captain)


def throwers(page):
    """Each choice's value by its name, and the name that is chosen."""
    found = re.findall(r'name="thrower" value="(.*?)"([^>]*)>\s*(?:<span>)?([^<]*?)\s*<', page.text)
    chosen = next((name for _, more, name in found if "checked" in more), None)
    return {name: value for value, _, name in found}, chosen


def chalk(night, game, score, side, who=None):
    """As the chalker's form would post it. It gives whose visit the page took it for."""
    captain, line = signed_in(night.home_captain), night.line(game)
    values, chosen = throwers(captain.get(line.get_absolute_url(), {"pad": "visit"}))
    said = {"thrower": values[who or chosen]} if values else {"side": side}
    assert post_entry(captain, line, "visit", score=score, **said).status_code == 200
    return who or chosen


def maximums(night, game):
    line = night.line(game)
    return [line.names_by_seat()[feat["side"]][feat["player"]] for feat in line.game.feats]


def test_either_partner_may_throw_first_and_then_they_take_turns(night):
    seat(night, 5, 0, "Ann Ash", "Bob Beech")
    seat(night, 5, 1, "Eve Elm", "Fred Fir")
    chalk(night, 5, 180, 0, "Bob Beech")
    chalk(night, 5, 180, 1, "Fred Fir")
    assert chalk(night, 5, 180, 0) is None
    assert maximums(night, 5) == ["Bob Beech", "Fred Fir", "Ann Ash"]


@pytest.fixture
def trebles(db):
    rulebook = PRESETS["darts-and-doms"].rulebook
    singles, *others = rulebook.format.games
    games = (
        replace(singles, players=3, rules=singles.rules.with_options({"start": "701"})),
        *others,
    )
    night = Night(replace(rulebook, format=replace(rulebook.format, games=games)))
    seat(night, 1, 0, "Ann Ash", None, "Cath Cedar")
    return night


def test_a_short_side_goes_round_the_players_that_it_has(trebles):
    for _ in range(3):
        chalk(trebles, 1, 180, 0)
        chalk(trebles, 1, 26, 1)
    assert maximums(trebles, 1) == ["Ann Ash", "Cath Cedar", "Ann Ash"]


def test_a_typed_180_on_a_short_side_is_offered_by_name_and_goes_to_that_seat(trebles):
    captain, line = signed_in(trebles.home_captain), trebles.line(1)
    values, _ = throwers(captain.get(line.get_absolute_url(), {"pad": "feat"}))
    post_entry(captain, line, "feat", thrower=values["Cath Cedar"], kind="visit", score=180)
    assert maximums(trebles, 1) == ["Cath Cedar"]
