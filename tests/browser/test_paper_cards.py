"""The keys that a whole paper card takes, against the budget of 60 or so for nine singles."""

from league.access.actors import HOST
from league.cards.models import Appearance, Score
from league.seasons.formats import Games
from league.seasons.operations import sign_player
from league.seasons.presets import PRESETS, one_table
from scoring import Rules
from tests.builders import Night

HOME = ["Ann Ash", "Bob Beech", "Cath Cedar", "Des Damson"]
AWAY = ["Eve Elm", "Fred Fir", "Gail Gorse", "Hal Holly"]


class Typist:
    """The secretary at a laptop. It counts every key."""

    def __init__(self, phone, night, **options):
        self.desk, self.keys = phone(**options), 0
        self.page = self.desk.page
        self.page.set_viewport_size({"width": 1280, "height": 800})
        self.desk.open_as(night.secretary, f"/office/test-league/paper/{night.match.pk}/")
        self.page.locator("input:focus").wait_for()

    def types(self, text):
        """A tab or a new line is that key."""
        for key in text:
            self.page.keyboard.press({"\t": "Tab", "\n": "Enter", "↓": "ArrowDown"}.get(key, key))
        self.keys += len(text)

    def types_games(self, games):
        for home, result, away in games:
            self.types(
                "".join([*(name[:3] for name in home), result, *(n[:3] for n in away)]).lower()
            )


def games_of(results, seats):
    """The squads take their turns in order."""
    games, turn = [], 0
    for result, count in zip(results, seats, strict=True):
        home, away = ([squad[(turn + n) % 4] for n in range(count)] for squad in (HOME, AWAY))
        games.append((home, result, away))
        turn += count
    return games


def line_ups():
    seats = Appearance.objects.order_by("card_game__number", "side", "seat")
    return list(seats.values_list("player__name", flat=True))


def names_in(games):
    return [name for home, _, away in games for name in (*home, *away)]


def scores():
    return list(Score.objects.order_by("pk").values_list("home", "away"))


def test_nine_singles_take_64_keys_and_enter_opens_the_next_card(phone):
    night = Night(one_table("Doms", Games("match", 9, Rules.of("fives-and-threes"))))
    night.add_match("Plough", "Swan", night.league.night())
    typist, games = Typist(phone, night), games_of("hahhaahah", [1] * 9)
    typist.types_games(games)
    typist.desk.sees("5–4", within="#check")
    typist.types("\n")
    typist.desk.sees("Plough v Swan", within="h1")
    assert typist.keys <= 64
    assert (scores(), line_ups()) == ([(5, 4)], names_in(games))
    assert typist.page.locator(":focus").get_attribute("name") == "home-1-0"


def test_three_games_with_legs_pairs_totals_and_a_180_take_three_keys_a_name(phone):
    night = Night(PRESETS["darts-doms-and-crib"].rulebook)
    games = games_of(["21", "02", "20", "h", "a", "ca", "h", "h", "v"], [1] * 3 + [2] * 6)
    typist = Typist(phone, night)
    typist.types_games(games)
    typist.types("21\t21")
    typist.page.keyboard.press("Tab")
    typist.desk.sees("The games come to 1–2, but the total says 2–1", within="#check")
    typist.types("\tcat\n")
    typist.desk.sees("Nothing is saved yet")
    typist.page.locator("[name=total-doms]:focus").wait_for()
    typist.types("12\n")
    typist.desk.sees("Saved Red Lion A v Crown B")
    assert typist.keys <= 30 * 3 + 13 + 13  # the names, the results, and the foot with its slip
    assert (scores(), line_ups()) == ([(2, 1), (1, 2), (2, 0)], names_in(games))
    assert night.line(3).game.feats == [{"side": 0, "kind": "visit", "score": 180, "player": 0}]


def test_habits_namesakes_and_a_new_player_keep_a_weighted_card_in_step(phone):
    night = Night(PRESETS["darts-weighted"].rulebook)
    namesake = sign_player(night.season, night.match.home.team, "Des Damson", by=HOST)
    typist = Typist(phone, night)
    typist.types("Ann Ash\thome\tEve Elm\t")  # in full, with Tab after each
    typist.types("b\ta+Zoe Zed\t")
    typist.types("des")
    assert typist.desk.texts("[role=option]") == [f"Des Damson (Red Lion A, {n})" for n in (1, 2)]
    typist.types("↓↓\nhzoe")
    typist.keys = 0
    games = games_of("aahhah", [1, 1, 1, 2, 2, 2])
    games = [([name.replace("Des Damson", "Ann Ash") for name in h], r, a) for h, r, a in games]
    games[3] = (["Cath Cedar", "Ann Ash"], *games[3][1:])
    games[5] = (["Bob Beech", "Ann Ash"], *games[5][1:])
    typist.types_games([*games, ([], "a", [])])
    typist.types("\n")
    typist.desk.sees("Saved Red Lion A v Crown B")
    assert typist.keys <= 18 * 3 + 7 + 1
    first = ["Ann Ash", "Eve Elm", "Bob Beech", "Zoe Zed", "Des Damson", "Zoe Zed"]
    # Singles 3-3, pairs 4-2 at two each, and the team leg's three to the away side.
    assert (scores(), line_ups()) == ([(7, 8)], [*first, *names_in(games)])
    assert namesake.appearances.get().card_game.number == 3


def test_a_name_that_goes_on_with_an_h_is_not_taken_for_a_home_win(phone):
    night = Night(one_table("Doms", Games("match", 7, Rules.of("block"))))
    sign_player(night.season, night.match.away.team, "Alan Alder", by=HOST)
    typist = Typist(phone, night)
    typist.types("cathaeve" + "Cath Cedar\ta\tfre" + "cath\tagai" + "cathhal")
    typist.types("cath\ta\tala" + "cathala" + "cathaala" + "\n")
    typist.desk.sees("Saved Red Lion A v Crown B")
    assert (scores(), line_ups()[1::2]) == ([(2, 5)], [*AWAY, *["Alan Alder"] * 3])


def test_a_letter_and_tab_make_nine_singles_46_keys_and_a_stranger_is_nobody_else(phone):
    night = Night(one_table("Doms", Games("match", 9, Rules.of("fives-and-threes"))))
    typist, games = Typist(phone, night), games_of("hahhaahah", [1] * 9)
    typist.types("Anna Bell\taFreda Fay\t" + "bel\thfay")
    boxes = typist.page.locator(".paper-game input").all()[:6]
    assert [box.input_value() for box in boxes] == [
        *("Anna Bell", "Away", "Freda Fay", "Anna Bell", "Home", "Freda Fay")
    ]
    for box in boxes:
        box.fill("")
    boxes[0].focus()
    typist.keys = 0
    for [home], result, [away] in games:
        typist.types(f"{home[0]}\t{result}{away[0]}\t".lower())
    typist.types("\n")
    typist.desk.sees("Saved Red Lion A v Crown B")
    assert (typist.keys, scores(), line_ups()) == (46, [(5, 4)], names_in(games))


def test_a_card_is_typed_from_a_few_letters_with_no_javascript(phone):
    night = Night(one_table("Doms", Games("match", 2, Rules.of("block"))))
    typist = Typist(phone, night, java_script_enabled=False)
    typist.types("an\th\tev\tbo\th\tfr\n")
    typist.desk.sees("Saved Red Lion A v Crown B")
    assert (scores(), line_ups()) == ([(2, 0)], ["Ann Ash", "Eve Elm", "Bob Beech", "Fred Fir"])
