import datetime as dt
import io
import uuid

import pytest
from PIL import Image

from league.access.actors import HOST
from league.cards import paper_cards, paper_queue, replacements
from league.cards.confirmation import dispute_card
from league.cards.handicaps import set_handicap
from league.cards.lineups import Place, name_players
from league.cards.models import Absent, Appearance, Card, Score
from league.cards.operations import record_walkover, send_card
from league.cards.paper_forms import find_names
from league.clubs.models import Player
from league.play.models import Entry
from league.seasons.formats import Games
from league.seasons.models import Handicap
from league.seasons.operations import sign_player
from league.seasons.points import PointsScheme
from league.seasons.presets import PRESETS, one_table
from scoring import Feat, GameResult, LegResult, Rules
from scoring.match import StatedScore
from tests.builders import HTMX, Night, lands_on, signed_in, words

# Darts 3-2: a win each in straight legs and in three, and the pairs. Doms 1-2, with one void.
RESULTS = ["20", "2-1", "02", "12", "h", "a", "ca", "v", "h"]
WHOLE = {f"result-{number}": result for number, result in enumerate(RESULTS, 1)}
QUEUE = "/office/test-league/paper/"


class Screen:
    """The page for one card, which sends its boxes as they stand unless they are typed over."""

    def __init__(self, desk, match):
        self.desk, self.address = desk, f"{QUEUE}{match.pk}/"
        self.boxes = {box.name: box.value() or "" for box in desk.get(self.address).context["form"]}

    def save(self, typed=(), **options):
        self.boxes |= dict(typed)
        self.answer = self.desk.post(self.address, self.boxes, follow=True, **options)
        return self.answer

    def accept(self):
        return self.save({"accepted": self.answer.context["form"].in_doubt.token})

    def faults(self, typed):
        assert self.save(typed).status_code == 422
        return {box: " ".join(each) for box, each in self.answer.context["form"].errors.items()}


def scores():
    return {score.section: (score.home, score.away) for score in Score.objects.all()}


def named(number):
    seats = Appearance.objects.filter(card_game__number=number)
    return [(each.side, each.player.name) for each in seats]


def send_photo(night, captain, **more):
    photo = io.BytesIO()
    Image.new("RGB", (8, 8)).save(photo, "PNG")
    photo.seek(0)
    score = {"darts_home": 3, "darts_away": 2, "doms_home": 1, "doms_away": 2}
    data = {"id": uuid.uuid4(), "photo": photo, **score, **more}
    return signed_in(captain).post(f"/cards/{night.match.pk}/score/photos/", data)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("bee", ["Bob Beech"]),
        ("ann", ["Ann Ash", "Ann Ashby"]),
        ("ann ash", ["Ann Ash"]),
        ("B. Beech", ["Bob Beech"]),
        ("bb", ["Bob Beech"]),
        ("oneil", ["Siân O’Neill"]),
        ("sian", ["Siân O’Neill"]),
        ("Jo Day", ["Jo Day (Swan, 1)", "Jo Day (Swan, 2)"]),
        ("jo 2", ["Jo Day (Swan, 2)"]),
        ("eech", []),
        ("?", []),
    ],
)
def test_a_name_is_found_by_the_starts_of_its_words_or_its_initials(typed, found):
    squad = ["Ann Ash", "Ann Ashby", "Bob Beech", "Siân O’Neill"]
    assert find_names(typed, [*squad, "Jo Day (Swan, 1)", "Jo Day (Swan, 2)"]) == found


def test_a_whole_card_is_saved_then_shown_again_for_correction(night, desk):
    following = night.add_match("Plough", "Swan", night.league.night() - dt.timedelta(7))
    names = {"home-1-0": "an", "away-1-0": "zoe", "away-5-0": "+Zoe Zed", "away-5-1": "eve"}
    feats = {"visit-home": "ann, ann 140 x2", "finish-away": "zoe 121 game 5"}
    answer = Screen(desk, night.match).save(WHOLE | names | feats | {"total-darts": "32"})
    assert lands_on(answer) == f"{QUEUE}{following.pk}/"
    assert "Saved Red Lion A v Crown B: Darts 3–2, Doms 1–2" in words(answer)
    assert scores() == {"darts": (3, 2), "doms": (1, 2)}
    assert named(1) == [(0, "Ann Ash"), (1, "Zoe Zed")]
    assert Player.objects.get(name="Zoe Zed").registrations.get().team.name == "Crown B"
    assert [feat["score"] for feat in night.line(1).game.feats] == [180, 140, 140]
    assert night.line(5).game.feats == [{"side": 1, "kind": "finish", "score": 121, "player": 0}]
    assert (night.line(7).game.unplayed, night.line(7).game.winner) == (True, 1)
    assert night.card.status == "settled"

    again, entries = Screen(desk, night.match), Entry.objects.count()
    assert [again.boxes[f"result-{number}"] for number in (2, 5, 7, 8)] == [
        *("2–1", "Home", "Conceded to away", "Void")
    ]
    assert again.boxes["finish-away"] == "Zoe Zed 121 game 5"
    assert "Saved" in words(again.save())
    assert Entry.objects.count() == entries
    Screen(desk, night.match).save({"result-2": "12", "away-1-0": "hal", "visit-home": "ann"})
    assert scores() == {"darts": (2, 3), "doms": (1, 2)}
    assert named(1) == [(0, "Ann Ash"), (1, "Hal Holly")]
    assert [feat["score"] for feat in night.line(1).game.feats] == [180]


def test_each_fault_is_beside_its_box_and_nothing_is_saved(night, desk):
    sign_player(night.season, night.match.home.team, "Ann Ash", by=HOST)
    typed = {
        **{"home-1-0": "ann", "home-2-0": "zzz", "home-3-0": "+New Man", "home-4-0": "+bob beech"},
        **{"home-5-0": "bob", "home-5-1": "bee", "result-1": "31", "result-6": "x"},
        **{"visit-home": "bob 179", "finish-home": "des 100", "night": "2099-01-01"},
    }
    faults = Screen(desk, night.match).faults(WHOLE | typed)
    expected = {
        "home-1-0": "Ann Ash (Red Lion A, 1) or Ann Ash (Red Lion A, 2)?",
        "home-2-0": "Red Lion A has no “zzz”",
        "home-4-0": "already has a player called bob beech",
        "home-5-1": "Bob Beech is already in this game",
        "result-1": "cannot end 3–1",
        "result-6": "Type H or A",
        "visit-home": "179 is not a possible visit",
        "finish-home": "No “des” is named",
        "night": "has not come yet",
    }
    assert faults.keys() == expected.keys()
    assert [box for box, said in expected.items() if said not in faults[box]] == []
    assert Screen(desk, night.match).faults(WHOLE | {"result-9": ""}).keys() == {"result-9"}
    assert Screen(desk, night.match).faults(WHOLE | {"total-darts": "2-3"}) == {
        "total-darts": "The games come to 3–2, but the total says 2–3."
    }
    assert not Entry.objects.exists()
    assert not Player.objects.filter(name="New Man").exists()


def test_the_other_captain_is_shown_the_way_to_the_photo_before_confirming(night):
    send_photo(night, night.home_captain)
    page = words(signed_in(night.away_captain).get(f"/cards/{night.match.pk}/"))
    assert "See the photo of the card" in page


def test_full_names_that_are_nobodys_are_signed_after_one_question(night, desk):
    names = {"home-1-0": "Kit Kale", "home-2-0": "Lou Leek", "away-1-0": "Zoe Zed"}
    screen = Screen(desk, night.match)
    screen.save(WHOLE | names | {"home-5-0": "kit", "home-5-1": "lou l", "away-2-0": "+Yan Yew"})
    assert screen.answer.context["form"].in_doubt.doubts == [
        "New to Red Lion A: Kit Kale and Lou Leek. Saving signs them.",
        "New to Crown B: Zoe Zed. Saving signs them.",
    ]
    assert not Player.objects.filter(name="Kit Kale").exists()
    screen.accept()
    assert named(5) == [(0, "Kit Kale"), (0, "Lou Leek")]
    assert Player.objects.get(name="Kit Kale").registrations.get().team.name == "Red Lion A"


def test_a_refusal_at_the_last_step_leaves_nothing_behind(night, desk, monkeypatch):
    def refuse(*_):
        raise paper_cards.Refusal("The next round has been played.")

    screen = Screen(desk, night.match)
    monkeypatch.setattr("league.cards.totals.rebuild", refuse)
    assert "next round" in words(screen.save(WHOLE | {"home-1-0": "+New Man"}))
    assert not Entry.objects.exists()
    assert not Player.objects.filter(name="New Man").exists()


def test_the_running_total_is_worked_out_without_saving(night, desk):
    screen = Screen(desk, night.match)
    answer = screen.save({"result-1": "21", "result-6": "a", "total-doms": "4-0"}, headers=HTMX)
    assert "Darts 1–0 so far Doms 0–1 so far" in words(answer)
    assert "The games come to 0–1 so far, but the total says 4–0" in words(answer)
    assert "Agrees" in words(screen.save(WHOLE | {"total-doms": "1-2"}, headers=HTMX))
    assert not Entry.objects.exists()


def test_a_captains_entries_are_added_to_freely_but_replaced_only_after_a_question(night, desk):
    bob = {Place(1, 0): night.players["Bob Beech"]}
    name_players(night.card.match, 0, bob, by=night.home_captain)
    night.enter(1, GameResult(0), Feat(0, "visit", 180, 0))
    night.enter(2, LegResult(1, 1), LegResult(2, 1), by=night.away_captain)
    screen = Screen(desk, night.match)
    assert screen.boxes["visit-home"] == "Bob Beech 180 game 1"
    assert screen.save(WHOLE | {"home-1-0": "ann", "visit-home": "ann"}).status_code == 409
    assert screen.answer.context["form"].in_doubt.doubts == [
        "Game 1: Ann Ash replaces Bob Beech. That was entered by Red Lion A.",
        "Game 2: this replaces “Crown B won the game, 2–0” and the scoring of its legs. "
        "That was entered by Crown B.",
    ]
    assert scores() == {}
    screen.accept()
    assert scores() == {"darts": (3, 2), "doms": (1, 2)}
    assert [len(replacements.unseen_by(night.card, side)) for side in (0, 1)] == [1, 1]


def test_what_is_entered_after_the_question_is_asked_about_again(night, desk):
    screen = Screen(desk, night.match)
    night.enter(5, GameResult(1), by=night.secretary)
    assert "Game 5: this replaces “Crown B won the game”" in words(screen.save(WHOLE))
    night.enter(6, GameResult(0))
    assert "Game 6: this replaces “Red Lion A won the game”" in words(screen.accept())
    assert scores() == {}


def test_a_dispute_and_a_likely_duplicate_player_are_asked_about(night, desk):
    night.winners(*[0] * 9)
    send_card(night.match, by=night.home_captain)
    dispute_card(night.match, {"darts": StatedScore((4, 1))}, "", by=night.away_captain)
    said = words(Screen(desk, night.match).save({"home-1-0": "+Robert Beech"}))
    assert "Crown B dispute this card. Saving settles it." in said
    assert "Bob Beech plays for Red Lion A. Saving signs Robert Beech as someone else." in said
    assert night.card.status == "disputed"


def test_a_walkover_is_not_typed_over(night, desk):
    screen = Screen(desk, night.match)
    record_walkover(night.match, Absent.AWAY, by=night.home_captain)
    assert "This match was awarded" in words(screen.save(WHOLE))
    assert not Entry.objects.exists()


def test_the_night_typed_becomes_the_matchs_date(night, desk):
    played = night.league.today() - dt.timedelta(3)
    assert "Saved" in words(Screen(desk, night.match).save(WHOLE | {"night": played}))
    night.match.refresh_from_db()
    assert (night.match.date, night.match.planned_for) == (played, night.league.today())


def test_a_photo_and_score_count_at_once_and_wait_in_the_queue_until_typed_in(night, desk):
    refused = send_photo(night, night.home_captain, darts_home=9)
    assert (refused.status_code, scores(), night.card.photos.count()) == (422, {}, 1)
    assert send_photo(night, night.home_captain, photo="").status_code == 302
    assert (night.card.status, scores()) == ("provisional", {"darts": (3, 2), "doms": (1, 2)})
    assert "1 card sent as a photo" in words(desk.get("/office/test-league/"))
    assert list(paper_queue.queue(night.season)) == [night.match]

    screen = Screen(desk, night.match)
    assert (screen.boxes["total-darts"], screen.boxes["total-doms"]) == ("3-2", "1-2")
    assert screen.faults(WHOLE | {"result-1": "02"}).keys() == {"total-darts"}
    assert "replaces the score of Darts 3–2" in words(screen.save({"total-darts": "2-3"}))
    assert "No card is missing" in words(screen.accept())
    assert scores() == {"darts": (2, 3), "doms": (1, 2)}
    assert not night.card.flagged
    assert paper_queue.photos_waiting(night.season) == 0


def test_the_other_captains_photo_with_another_score_is_a_dispute(night):
    send_photo(night, night.home_captain)
    send_photo(night, night.away_captain)
    assert night.card.status == "provisional"
    send_photo(night, night.away_captain, darts_home=2, darts_away=3)
    assert (night.card.status, scores()["darts"]) == ("disputed", (3, 2))


def test_a_result_must_fit_the_handicap_of_the_player_who_is_typed(db):
    night = Night(PRESETS["darts-and-block-pairs"].rulebook)
    card = night.season.rulebook.format
    start = {"game": card.games[0].rules.title, "player": night.players["Ann Ash"], "legs": 1}
    set_handicap(Handicap(competition=night.division, **start), card, by=HOST)
    desk = signed_in(night.secretary)
    typed = {f"result-{number}": "h" if number in (6, 7) else "02" for number in range(1, 11)}
    # Ann starts a leg up, so she cannot lose 0-2.
    assert Screen(desk, night.match).faults(typed | {"home-1-0": "ann"}).keys() == {"result-1"}
    Screen(desk, night.match).save(typed | {"home-1-0": "bob"})
    Screen(desk, night.match).save({"home-1-0": "ann", "result-1": "12"})
    game = night.line(1).game
    assert (game.terms.start.legs, game.legs_won) == ((1, 0), [1, 2])
    assert not Card.objects.get().flagged


def test_a_singles_tie_takes_just_its_legs_and_feats(night, desk):
    rulebook = one_table("Darts", Games("match", 1, Rules.of("darts"), legs=5))
    cup = night.season.competitions.create(name="Singles Cup", slug="singles", kind="cup")
    ann, eve = (cup.entrants.create(player=night.players[n]) for n in ("Ann Ash", "Eve Elm"))
    tie = cup.matches.create(home=ann, away=eve, rulebook_data=rulebook.to_data())
    screen = Screen(desk, tie)
    assert [box for box in screen.boxes if box[:4] in ("home", "away", "tota")] == []
    answer = screen.save({"result-1": "23", "finish-away": "121"})
    assert "Saved Ann Ash v Eve Elm: Darts 2–3" in words(answer)
    assert named(1) == [(0, "Ann Ash"), (1, "Eve Elm")]
    assert Score.objects.get().feats == [{"side": 1, "kind": "finish", "score": 121, "player": 0}]


def test_a_divisions_own_card_needs_its_legs_by_game_or_in_its_total(night, desk):
    games = Games("match", 2, Rules.of("other", {"name": "Pool"}), legs=3)
    own = one_table("Pool", games, scheme=PointsScheme(per_leg=1))
    night.division.rulebook_data = own.to_data()
    night.division.save()
    screen = Screen(desk, night.match)
    assert "visit-home" not in screen.boxes
    assert screen.faults({"result-1": "h", "result-2": "12"}).keys() == {"result-1"}
    screen.save({"total-match": "1-1", "legs-match": "3-3"})
    assert Score.objects.values_list("home", "away", "legs").get() == (1, 1, [3, 3])


def test_a_broken_line_up_rule_is_shown_once_the_card_is_saved(db):
    night = Night(PRESETS["fives-close-loss"].rulebook)
    typed = {f"result-{number}": "h" for number in range(1, 10)}
    screen = Screen(signed_in(night.secretary), night.match)
    answer = screen.save(typed | {"home-1-0": "ann", "home-2-0": "ann"})
    assert scores() == {"match": (9, 0)}
    assert "Ann Ash" in str(list(answer.context["messages"])[1])


def test_a_stray_enter_does_not_take_a_photo_out_of_the_queue(night, desk):
    send_photo(night, night.home_captain)
    screen = Screen(desk, night.match)
    assert "There is no result for games 2, 3," in words(screen.save({"result-1": "21"}))
    assert paper_queue.photos_waiting(night.season) == 1
    screen.accept()
    assert (paper_queue.photos_waiting(night.season), scores()["darts"]) == (0, (3, 2))


@pytest.mark.parametrize(
    ("legs", "hint"), [(1, "Type who won, H or A"), (3, "Type the legs, 21 , or who won, H or A")]
)
def test_the_hint_speaks_of_legs_only_where_a_game_has_several(night, desk, legs, hint):
    own = one_table("Doms", Games("match", 2, Rules.of("block"), legs=legs))
    night.division.rulebook_data = own.to_data()
    night.division.save()
    assert hint in words(desk.get(f"{QUEUE}{night.match.pk}/"))
