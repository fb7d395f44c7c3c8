"""When a card counts, and what it counts as."""

import random
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from django.db import connection

from league.access.actors import HOST
from league.cards.operations import send_card
from league.common.errors import Refusal
from league.play.log import UNDO, correction
from league.play.operations import check_entries
from league.seasons.points import PointsScheme
from scoring import GameResult, HandResult, event_to_data
from tests.builders import HTMX, Night, change_rulebook, signed_in, words

UNPLAYED = (0, 0, 0, 0, 0, 0, 0)
WINNERS = (0, 0, 0, 1, 1, 0, 0, 1, 1)  # darts 3-2, doms 2-2


def state(night, **fields):
    head = night.card.entries.last()
    data = {"id": uuid.uuid4(), "follows": head.id if head else "", **fields}
    return signed_in(night.home_captain).post(f"/cards/{night.match.pk}/score/", data)


def send(night):
    send_card(night.match, by=night.home_captain)


def test_a_card_counts_only_once_it_is_sent(night):
    night.winners(*WINNERS)
    assert night.table()["Red Lion A"] == UNPLAYED
    send(night)
    assert night.table("darts")["Red Lion A"] == (1, 1, 0, 0, 3, 2, 2)
    assert night.table("doms")["Red Lion A"] == (1, 0, 1, 0, 2, 2, 1)
    assert night.table()["Red Lion A"] == (1, 1, 0, 0, 5, 4, 3)


def test_a_card_with_gaps_is_not_sent_and_names_them(night):
    night.winners(0, 0, 0)
    response = signed_in(night.home_captain).post(f"/cards/{night.match.pk}/send/", headers=HTMX)
    assert response.status_code == 422
    assert "Darts: no result yet for games 4 and 5. Doms: no result yet." in words(response)
    assert night.card.sent_at is None


def test_sending_twice_keeps_the_first_sender(night):
    night.winners(*WINNERS)
    send(night)
    send_card(night.match, by=night.away_captain)
    assert night.card.sent_by == night.home_captain


def test_a_corrected_hand_flows_up_to_the_table(night):
    night.winners(*WINNERS[:8])
    night.enter(9, *[HandResult(1, 0), HandResult(1, 1)] * 4)
    last = night.enter(9, HandResult(1, 1))
    send(night)
    night.enter(9, correction(last, event_to_data(HandResult(1, 0))))
    assert night.table("doms")["Red Lion A"] == (1, 1, 0, 0, 3, 1, 2)


def test_a_gap_in_a_sent_card_is_flagged_and_never_makes_a_draw(night):
    night.winners(*WINNERS)
    send(night)
    night.enter(1, UNDO)
    assert night.table("darts")["Crown B"] == UNPLAYED
    assert night.card.flagged
    night.enter(1, GameResult(1))
    assert night.table("darts")["Crown B"] == (1, 1, 0, 0, 3, 2, 2)
    assert not night.card.flagged


def test_a_typed_score_counts_beside_some_of_its_games(night):
    night.winners(0)
    state(night, darts_home=1, darts_away=4, doms_home=3, doms_away=0)
    send(night)
    assert night.table()["Red Lion A"] == (1, 0, 1, 0, 4, 4, 2)
    assert not night.card.flagged
    assert night.line(1).game.winner == 0


def test_games_that_contradict_a_typed_score_are_flagged_for_the_secretary(night):
    state(night, darts_home=0, darts_away=5, doms_home=2, doms_away=2)
    night.winners(0)
    page = signed_in(night.secretary).get(night.card.get_absolute_url())
    assert night.card.flagged
    assert "cannot lead to the score that was typed (0–5)" in words(page)


def test_a_typed_score_can_be_changed_and_the_change_undone(night):
    state(night, darts_home=3, darts_away=2, doms_home=2, doms_away=2)
    send(night)
    state(night, darts_home=2, darts_away=3, doms_home=2, doms_away=2)
    assert night.table("darts")["Crown B"][-1] == 2
    state(night, pad="undo")
    assert night.table("darts")["Crown B"][-1] == 0


def test_half_a_score_is_refused_beside_the_empty_box(night):
    response = state(night, darts_home=3)
    assert response.status_code == 422
    assert list(response.context["form"].errors) == ["darts_away"]


def test_nine_phones_on_one_card_lose_nothing(transactional_db):
    night = Night()
    night.winners(*(1 - side for side in WINNERS))
    send(night)

    def score(number):
        try:
            night.enter(number, GameResult(WINNERS[number - 1]))
        finally:
            connection.close()

    with ThreadPoolExecutor(9) as phones:
        list(phones.map(score, range(1, 10)))
    assert night.table()["Red Lion A"] == (1, 1, 0, 0, 5, 4, 3)


@pytest.mark.whole_system
def test_phones_racing_over_the_same_games_leave_totals_that_match_a_rebuild(transactional_db):
    night = Night()
    url = night.card.get_absolute_url()

    def race(seed):
        rng, client, follows = random.Random(seed), signed_in(night.home_captain), {}
        try:
            for _ in range(12):
                game, id = rng.choice([1, 7]), str(uuid.uuid4())
                entry = {"pad": "result", "result": rng.randrange(2)}
                if game == 7:
                    entry = {"pad": "peg", "leg": 1, "peg": f"{rng.randrange(2)}:1"}
                entry |= {"id": id, "follows": follows.get(game, ""), "unsent": "True"}
                response = client.post(f"{url}games/{game}/", entry, headers={"From-Outbox": "1"})
                assert (response["Entry-Received"], response.json()["problem"]) == (id, "")
                follows[game] = id
        finally:
            connection.close()

    with ThreadPoolExecutor(5) as phones:
        list(phones.map(race, range(5)))
    for number in (1, 7):
        game = night.line(number).game
        score = check_entries(game, list(game.entries.all()))
        assert (game.winner, game.head) == (score.winner, game.entries.last().id)
        assert [tuple(leg.scores) for leg in game.legs.all()] == [leg.scores for leg in score.legs]
    assert night.card.asides.exists()


def test_new_rules_never_drop_a_result_from_the_table(night):
    night.result("Swan", "Plough", darts=(3, 2))
    rulebook = night.season.rulebook
    by_legs = replace(rulebook.tables[0], scheme=PointsScheme(per_leg=1))
    with pytest.raises(Refusal, match="Swan v Plough does not fit the new rules"):
        change_rulebook(night.season, replace(rulebook, tables=(by_legs,)), by=HOST)


def test_a_card_that_has_changed_since_it_was_read_is_not_sent(night):
    night.winners(*WINNERS)
    night.enter(1, GameResult(1), by=night.away_captain)
    seen = {"scores": "Darts 3–2, Doms 2–2"}
    response = signed_in(night.home_captain).post(f"/cards/{night.match.pk}/send/", seen)
    assert "the card has changed to Darts 2–3, Doms 2–2" in words(response)
    assert night.card.sent_at is None


def test_a_card_emptied_after_sending_must_be_sent_again(night):
    state(night, darts_home=3, darts_away=2, doms_home=2, doms_away=2)
    send(night)
    state(night, pad="undo")
    night.winners(*WINNERS)
    assert night.table()["Red Lion A"] == UNPLAYED
    assert not night.card.flagged
