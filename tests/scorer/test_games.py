"""Games without an account."""

import datetime as dt
import re
import uuid
from random import Random

import pytest
from django.test import Client
from django.utils import timezone
from django.utils.text import slugify

from league.play.models import Entry, Game
from league.scorer import operations
from league.scorer.models import TableGame
from scoring import GAMES, Leg, presets, read_log, write_log
from scoring.simulate import random_hand
from tests.builders import HTMX, words

SLUGS = {slugify(title): rules for title, rules in presets().items()}
USUAL = {name: next(s for s, rules in SLUGS.items() if rules.game == name) for name in GAMES}


class Table:
    def __init__(self, client, game, *names, **fields):
        self.client = client
        players = {f"player-{seat}": name for seat, name in enumerate(names)}
        self.started = client.post(f"/score/new/{USUAL.get(game, game)}/", players | fields)

    @property
    def row(self):
        return TableGame.objects.latest("pk")

    def post(self, pad, **fields):
        data = {"pad": pad, "id": uuid.uuid4(), "follows": self.row.game.head or "", "leg": 1}
        return self.client.post(self.started.url, data | fields, headers=HTMX)

    def moves(self, *moves):
        return [self.post("move", move=move) for move in moves][-1]

    def scores(self):
        return self.row.game.legs.get().scores


@pytest.fixture
def table(db, client):
    return lambda *args, **fields: Table(client, *args, **fields)


@pytest.mark.parametrize("slug", SLUGS)
def test_every_preset_starts_as_its_form_is_first_drawn(table, client, slug):
    form = client.get(f"/score/new/{slug}/").context["form"]
    untouched = {field.name: field.value() for field in form if field.value() not in (None, False)}
    game = table(slug, **untouched)
    assert game.row.game.terms.rules.in_force == SLUGS[slug].in_force
    page = client.get(game.started.url)
    assert "Player 1" in words(page)
    for address in re.findall(r'href="(\?[^"]*|/score/[^"]*)"', page.text):
        address = address.replace("&amp;", "&")
        assert client.get(game.started.url * address.startswith("?") + address).status_code == 200


def test_house_rules_and_pairs_come_from_the_form(table, client):
    game = table("block", "Ann", "Bob", "Cath", "Des", pairs="on", **{"rule-score": "all"})
    game.post("pips", out=0, left_0=5, left_1=20)
    assert game.row.game.sides == ["Ann & Cath", "Bob & Des"]
    assert game.scores() == [25, 0]


def test_what_is_said_of_a_pair_is_right_for_two_people(table):
    game = table("block", "Ann", "Bob", "Cath", "Des", pairs="on", **{"rule-target": "20"})
    game.post("pips", out=0, left_0=30)
    scoring = words(game.client.get(game.started.url))
    watching = words(game.client.get(game.row.get_absolute_url()))
    assert "Ann & Cath chipped out, won the hand and scored 30" in scoring
    assert "Leg 1 Ann & Cath won 30–0" in watching
    assert not re.search(r"Cath (wins|scores|chips|takes)", scoring + watching)


@pytest.mark.parametrize(
    ("names", "fields", "field"),
    [
        (("Ann", " ann"), {}, "player-1"),
        (("A" * 31, "Bob"), {}, "player-0"),
        (("A", "B", "C"), {"rule-deal": "10"}, "rule-deal"),
        (("A", "B"), {"rule-target": "0"}, "rule-target"),
    ],
)
def test_a_mistake_sits_beside_its_field_and_starts_nothing(table, names, fields, field):
    response = table("block", *names, **fields).started
    assert (response.status_code, list(response.context["form"].errors)) == (422, [field])
    assert not Game.objects.exists()


def test_the_watching_link_sees_the_score_and_cannot_change_it(table):
    game, watcher = table("fives-and-threes", "Ann", "<b>Bob</b>"), Client()
    game.post("peg", peg="1:8")
    address = game.row.get_absolute_url()
    page = watcher.get(address)
    assert "Ann 0 <b>Bob</b> 8" in words(page)
    assert not page.cookies
    assert game.started.url.split("/")[-2] not in page.text
    assert watcher.post(address).status_code == 405
    assert watcher.post(f"/score/play/{game.row.watch_key}/").status_code == 404


def test_a_phone_finds_its_games_again(table, client):
    table("block", "Ann", "Bob")
    assert "Your games Block to 100 Ann, Bob" in words(client.get("/score/"))
    assert "Your games" not in words(Client().get("/score/"))


@pytest.mark.parametrize(
    ("game", "names", "fields"),
    [
        ("mexican-train", "ABCDE", {"rule-rounds": "4"}),
        ("block", "ABCD", {"pairs": "on", "legs": 3, "rule-score": "all"}),
        ("darts", "ABCD", {"pairs": "on"}),
    ],
)
def test_playing_again_keeps_the_players_and_rules_and_tells_those_watching(
    table, client, game, names, fields
):
    started = table(game, *names, **fields)
    first, again = started.row, f"{started.started.url}again/"
    assert "Watch the next game" not in Client().get(first.get_absolute_url()).text
    form = client.get(again).context["form"]
    client.post(again, {box.name: box.value() for box in form if box.value() not in (None, False)})
    second = started.row
    assert second != first
    assert (second.players, second.game.terms) == (first.players, first.game.terms)
    assert second.get_absolute_url() in Client().get(first.get_absolute_url()).text


def test_each_round_on_the_sheet_leads_to_its_own_entry(table, client):
    game = table("mexican-train", "Ann", "Bob")
    for pips in (11, 22, 33):
        game.post("pips", out=0, left_0=pips)
    game.post("remove", fix=game.row.game.entries.first().id)
    page = client.get(game.started.url).text
    links = re.findall(r'href="([^"]*)"[^>]*aria-label="Change round', page)
    pads = [client.get(game.started.url + link).context["pad"] for link in links]
    assert [pad["left_0"].value() for pad in pads] == [22, 33]
    assert "Change round" not in client.get(game.row.get_absolute_url()).text


def test_a_game_is_deleted_after_90_idle_days(table, client):
    old = table("block", "Ann", "Bob")
    old.post("pips", out=0, left_0=5)
    TableGame.objects.update(touched_at=timezone.now() - dt.timedelta(89))
    assert client.get(old.started.url).status_code == 200
    TableGame.objects.update(touched_at=timezone.now() - dt.timedelta(90))
    assert client.get(old.started.url).status_code == 404
    table("block", "Cath", "Des")
    assert (Game.objects.count(), Entry.objects.count()) == (1, 0)


@pytest.mark.parametrize("limit", ["GAMES_AN_HOUR", "GAMES_AN_HOUR_FROM_ONE_ADDRESS"])
def test_starting_games_is_limited(table, monkeypatch, limit):
    monkeypatch.setattr(operations, limit, 2)
    assert [table("block").started.status_code for _ in range(3)] == [302, 302, 429]


def test_entries_are_limited_in_rate_and_size(table, monkeypatch):
    game = table("fives-and-threes")
    monkeypatch.setattr(operations, "ENTRIES_A_MINUTE", 2)
    assert [game.post("peg", peg="0:1").status_code for _ in range(3)] == [200, 200, 429]
    monkeypatch.setattr(operations, "ENTRIES_A_MINUTE", 9)
    monkeypatch.setattr(operations, "LARGEST_GAME_KB", 0.1)
    assert "kB of entries" in words(game.post("peg", peg="0:1"))
    assert game.scores() == [2, 0]


def test_a_false_knock_is_flagged_with_the_penalty(table):
    game = table("fives-and-threes", "Ann", "Bob", **{"rule-peg-back": "8"})
    assert "held back" in words(game.moves("0:6-6", "1:knock", "0:6-1"))
    assert "Peg back 8" in words(game.moves("1:6-3"))


def test_a_misplay_stands_and_a_move_is_taken_back_only_in_time(table):
    game = table("fives-and-threes", "Ann", "Bob")
    game.moves("0:4-4", "1:4-2", "1:takes back", "1:3-1 on 4 misplay")
    assert game.scores() == [0, 3]  # 4-4 and 1 make 9
    assert game.moves("0:1-0", "1:takes back").status_code == 422


def test_a_refereed_hand_is_counted_player_by_player(table):
    game = table("block", "Ann", "Bob", **{"rule-deal": "2", "rule-lead": "any"})
    assert "Bob, 1 tile" in words(game.moves("0:6-6", "1:6-5", "0:5-1"))
    assert game.post("left", seat=1).status_code == 422
    game.post("left", seat=1, tiles=["4-3"])
    assert game.scores() == [7, 0]


def test_the_replay_shows_what_a_move_missed_and_gives_the_log(table, client):
    game = table("fives-and-threes", "Ann", "Bob")
    log = "game: fives-and-threes\nplayers: Ann, Bob\nAnn holds 6-6 1-0\nBob holds 6-3 6-1\n"
    game.post("log", text=log + "Ann 6-6\nBob 6-1\n")
    replay = f"{game.row.get_absolute_url()}legs/1/"
    assert "Missed 8" in words(client.get(f"{replay}?step=999"))
    download = client.get(f"{replay}log.dom")
    assert download["Content-Disposition"] == 'attachment; filename="ann-v-bob-leg-1.dom"'
    assert read_log(download.text).scores == (4, 0)
    assert client.get(replay.replace("/1/", "/2/")).status_code == 404


def test_chicken_foot_adds_the_double_blank(table):
    game = table("chicken-foot", "Ann", "Bob", "Cath")
    game.post("pips", out=1, left_0=12, left_1=9, double_blank=2)
    assert game.scores() == [12, 0, 59]


def test_concentration_is_won_on_the_last_pair(table):
    game = table("concentration", "Ann", "Bob")
    for side in [0] * 8 + [1] * 6:
        page = game.post("pair", peg=f"{side}:2")
    assert game.scores() == [16, 12]
    assert "Ann won" in words(page)


def test_a_turn_of_triominoes_can_lose_points(table):
    game = table("triominoes", "Ann", "Bob")
    game.post("turn", side=0, points=25)
    game.post("turn", side=1, points=-25)
    assert game.scores() == [25, -25]
    assert game.post("turn", side=0, points=200).status_code == 422


@pytest.mark.parametrize("game", GAMES)
def test_each_game_has_a_rules_page(client, game):
    assert GAMES[game].about[0] in words(client.get(f"/score/rules/{game}/"))


def test_a_turn_that_scores_nothing_still_passes_the_turn_on(table):
    game = table("triominoes", "Ann", "Bob", "Cy")
    game.post("turn", side=0, points=25)
    assert game.post("turn", side=1, points=0).context["pad"]["side"].value() == 2


def test_the_sides_take_turns_to_start_a_leg_of_darts(table):
    game = table("301", "Ann", "Bob", legs=3)
    for side, score in ((0, 180), (1, 26), (0, 121)):
        page = game.post("visit", side=side, score=score)
    assert page.context["pad"]["side"].value() == 1


def test_a_log_whose_players_sit_in_another_order_is_refused(table):
    game = table("fives-and-threes", "Ann", "Bob", "Cy")
    log = "game: fives-and-threes\nplayers: Ann, Cy, Bob\nAnn 6-6\nCy 6-3"
    assert "order: Ann, Bob, Cy" in words(game.post("log", text=log, first_side=0))
    assert not Entry.objects.exists()


def test_changing_a_round_starts_from_its_counts_and_a_finish_from_its_keys(table, client):
    def pad_to_fix(game, query=""):
        entry = game.row.game.head
        return client.get(f"{game.started.url}?fix={entry}{query}").context["pad"]

    game = table("mexican-train", "Ann", "Bob", "Cy")
    game.post("pips", out=1, left_0=12, left_1=9)
    for query, counts in (
        ("", {"Ann": 12, "Cy": 9}),
        ("&pad=pips&out=0", {"Bob": None, "Cy": 9}),
        ("&pad=pips&out=blocked", {"Ann": 12, "Bob": None, "Cy": 9}),
    ):
        assert {box.label: box.value() for box in pad_to_fix(game, query).counts()} == counts
    game = table("301", "Ann", "Bob")
    for side, score in ((0, 180), (1, 60), (0, 81), (1, 45)):
        game.post("visit", side=side, score=score)
    game.post("visit", side=0, key="40:1")
    assert pad_to_fix(game)["score"].value() is None


@pytest.mark.parametrize("name", [name for name in GAMES if SLUGS[USUAL[name]].tiles])
def test_a_pasted_log_of_any_game_is_scored_and_drawn(table, client, name):
    game = table(name, "Ann", "Bob")
    leg = random_hand(Leg.start(game.row.game.terms.rules, ["Ann", "Bob"]), Random(2))
    game.post("log", text=write_log(leg))
    assert game.scores() == list(leg.scores)
    assert 'class="layout"' in client.get(f"{game.row.get_absolute_url()}legs/1/?step=9999").text


def test_a_second_scoring_phone_is_sent_what_the_first_enters(table):
    game, second = table("darts", "Ann", "Bob"), Client()
    poll = re.search(r'data-poll hx-get="([^"]*)"', second.get(game.started.url).text)[1]
    assert second.get(poll, headers=HTMX).status_code == 204
    game.post("visit", side=0, score=140)
    assert "361" in words(second.get(poll, headers=HTMX))


def test_an_unfinished_game_stays_on_the_list_however_many_follow_it(table, client):
    table("darts", "Ann", "Patient")
    for number in range(11):
        table("darts", "Ann", f"Quick{number}x").post("leg", winner=0)
    listed = words(client.get("/score/"))
    assert (listed.count("Carry on"), listed.count("Finished")) == (1, 8)
    assert "Patient" in listed
    assert "Quick10x" in listed


def test_a_wrong_tile_can_be_entered_shown_and_corrected(table, client):
    game = table("block", "Ann", "Bob", **{"rule-misplay": "loses-hand"})
    game.post("pips", out="misplay-1", left_0=20)
    assert "Wrong tile by Bob" in words(client.get(game.row.get_absolute_url()))
    pad = client.get(game.started.url, {"fix": game.row.game.head}).context["pad"]
    assert (game.scores(), pad.heading, pad["left_0"].value()) == ([20, 0], "Wrong tile by Bob", 20)
    game.post("pips", out="misplay-0", left_0=9, fix=game.row.game.head)
    assert game.scores() == [0, 9]


def test_another_games_name_stays_text_and_its_pages_never_say_darts_or_doms(table, client):
    game = table("other", "Ann", "Bob", legs=3, **{"rule-name": "<b>Shove"})
    game.post("leg", winner=1)
    for address in game.started.url, f"{game.started.url}rules/", game.row.get_absolute_url():
        main = client.get(address).text.partition("<main")[2].partition("</main")[0]
        assert "&lt;b&gt;Shove" in main
        assert not re.search(r"<b>|\bdart|\bdom", main, re.IGNORECASE)
