import pytest

from scoring import GAMES, OptionError, Rules, Tile, UnreadableError, full_set, presets
from scoring.tiles import total_pips
from tests.scoring.helpers import terms


@pytest.mark.parametrize("text", ["6-3", "3-6", "6/3", "6|3", "6:3", "6–3", "[6|3]", " 6 - 3 "])
def test_a_tile_can_be_written_many_ways(text):
    tile = Tile.parse(text)
    assert (tile.high, tile.low, tile.pips, str(tile)) == (6, 3, 9, "6-3")


@pytest.mark.parametrize("text", ["", "63", "6-", "[6|3", "6-3-1", "six-three", "6-333"])
def test_other_text_is_not_a_tile(text):
    with pytest.raises(UnreadableError, match="not a tile"):
        Tile.parse(text)


def test_sets_hold_each_pair_once():
    assert [len(set(full_set(n))) for n in (3, 6, 9, 12, 18)] == [10, 28, 55, 91, 190]
    assert total_pips(full_set(6)) == 168


def test_rules_are_tidied_and_equal_ones_are_the_same_key():
    rules = Rules.of("Block", {"target": "05", "score": " Hands"})
    assert rules.options == {"score": "hands", "target": "5"}
    assert {rules: "found"}[Rules.of(rules.game, rules.options)] == "found"


@pytest.mark.parametrize(
    ("game", "options", "summary"),
    [
        ("block", {"score": "hands", "target": "5"}, "Block, first to 5 hands"),
        ("block", {"score": "hands", "target": "1"}, "Block, one hand"),
        ("draw", {}, "Draw to 100"),
        ("fives-and-threes", {}, "Fives and threes to 61"),
        ("all-fives", {}, "All fives to 250"),
        ("darts", {}, "501"),
        ("darts", {"start": "301", "double-in": "yes"}, "301, double in"),
        ("darts", {"start": "601", "bust": "no"}, "601, no bust"),
    ],
)
def test_a_summary_names_the_game_and_its_length(game, options, summary):
    assert Rules.of(game, options).summary == summary


@pytest.mark.parametrize(
    ("game", "options", "reason"),
    [
        ("blok", {}, 'did you mean "block"'),
        ("block", {"targt": "5"}, 'did you mean "target"'),
        ("block", {"reserve": "2"}, "reserve does not apply to block"),
        ("block", {"peg-back": "8"}, "does not apply"),
        ("all-fives", {"finish": "exact"}, "does not apply"),
        ("fives-and-threes", {"tie": "draw"}, "does not apply"),
        ("block", {"set": "19"}, "from 3 to 18"),
        ("block", {"target": "0"}, "from 1 to"),
        ("block", {"partners": "maybe"}, "yes or no"),
        ("darts", {"start": "100"}, "from 101 to 3001"),
        ("darts", {"start": "3002"}, "from 101 to 3001"),
    ],
)
def test_wrong_options_are_explained(game, options, reason):
    with pytest.raises(OptionError, match=reason):
        Rules.of(game, options)


@pytest.mark.parametrize(
    ("game", "deals"),
    [
        ("block", [6, 6, 6]),
        ("draw", [7, 5, 5]),
        ("fives-and-threes", [9, 6, 6]),
        ("all-fives", [9, 7, 5]),
    ],
)
def test_the_deal_follows_the_number_of_players(game, deals):
    assert [Rules.of(game).deal_for(players) for players in (2, 3, 4)] == deals


@pytest.mark.parametrize(
    ("game", "options", "values"),
    [
        ("block", {}, ()),
        ("fives-and-threes", {}, (1, 2, 3, 4, 6, 8)),
        ("fives-and-threes", {"count": "pips"}, (3, 5, 6, 9, 10, 12, 15, 18, 20)),
        ("fives-and-threes", {"set": "3"}, (1, 2, 3)),  # the ends reach 10, with 3-3 and 2-2
        ("all-fives", {"spinner": "none"}, (5, 10, 15, 20)),
        ("all-fives", {}, (5, 10, 15, 20, 25, 30, 35)),  # 6-6, 5-5, 4-4 and a 5
    ],
)
def test_peg_values_come_from_the_set(game, options, values):
    assert Rules.of(game, options).peg_values == values


def test_every_game_has_a_preset():
    assert {rules.game for rules in presets().values()} == set(GAMES)
    assert presets()["Five Up"].options == {"spinner": "every"}


def test_pairs_are_partners_at_dominoes_only():
    assert terms("block", 2).rules.options == {"partners": "yes"}
    assert terms("darts", 8).rules.options == {}


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"players_a_side": 3}, "singles or pairs"),
        ({"players_a_side": 0}, "at least one player"),
        ({"partners": "yes"}, "two players a side"),
        ({"players_a_side": 2, "deal": 8}, "too small to deal 8"),
        ({"legs": 0}, "from 1 to"),
        ({"sides": ("Lion",)}, "sides"),
        ({"sides": tuple("ABCDE")}, "2, 3 or 4 players"),
    ],
)
def test_terms_that_cannot_be_played_are_refused(changes, reason):
    with pytest.raises(OptionError, match=reason):
        terms("block", **changes)


@pytest.mark.parametrize(
    ("game", "options", "expected"),
    [
        ("block", {}, ("hands", True, True, True, False, (2, 3, 4), True)),
        ("all-fives", {"deal": 9}, ("pegs", True, True, True, False, (2, 3), False)),
        ("mexican-train", {"set": 9}, ("rounds", False, True, False, True, (2, 3), False)),
        ("triominoes", {}, ("turns", False, True, False, False, (2, 3, 4, 5, 6), False)),
        ("darts", {}, ("visits", False, False, False, False, (2, 3, 4, 5, 6, 7, 8), True)),
    ],
)
def test_rules_tell_a_screen_how_they_are_scored(game, options, expected):
    assert Rules.of(game, options).scorekeeping == expected


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_game_and_choice_has_its_words(game):
    assert all(paragraph.endswith(".") for paragraph in (game.about[0], *game.readings))
    for option, default in game.defaults.items():
        assert default is not None or option.blank
        values = option.choices or ([option.span[0], option.span[-1]] if option.span else [])
        said = {Rules.of(game.name, {option.key: value}).sentences for value in values}
        assert len(said) == len(values)


def test_the_options_in_force_are_plain_sentences():
    assert Rules.of("chicken-foot", {"rounds": "3"}).sentences == (
        "The set is double-9, which has 55 tiles.",
        "Tiles dealt to each player: 7 with 2, 3, 4, 5, 6 or 7 players; 6 with 8 players.",
        "A game lasts 3 rounds.",
        "The opening double needs 4 tiles before play goes anywhere else.",
        "The double blank counts 50 against whoever is left with it.",
    )
