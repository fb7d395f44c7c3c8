import io

import pytest
from django.core.management import CommandError, call_command

from league.access.actors import HOST
from league.cards.models import Card, Score
from league.cards.operations import record_walkover, send_card
from league.play.log import UNDO, Submission
from league.play.models import Entry, Game, Hand, Leg
from league.scorer.models import TableGame
from league.scorer.operations import record_table_entry, start_game
from scoring import GameResult, HandResult, Peg, Rules, Terms, Visit, event_to_data
from tests.builders import usual_night
from tests.remembering import remembered

CARD = "Test League, 2026-27, Red Lion A v Crown B:\n"


@pytest.fixture
def played(db):
    return played_night()


@remembered
def played_night():
    """Red Lion A win the darts 3-2, with a 180. They lose the block 0-105, and the doms 1-3."""
    night = usual_night()
    night.line(1).appearances.create(side=0, seat=0, player=night.players["Ann Ash"])
    night.enter(1, Visit(1, 0, 180))
    night.enter(6, HandResult(1, 1, (60,)), HandResult(1, 1, (45,)))
    night.enter(7, Peg(1, 0, 4))
    for number, side in {1: 0, 2: 0, 3: 0, 4: 1, 5: 1, 7: 0, 8: 1, 9: 1}.items():
        night.enter(number, GameResult(side))
    send_card(night.match, by=night.home_captain)
    return night


def report_of_failure(*arguments):
    out = io.StringIO()
    with pytest.raises(CommandError) as failure:
        call_command("check_totals", *arguments, stdout=out)
    return f"{out.getvalue()}{failure.value}"


def test_totals_that_the_operations_stored_are_right(played, command):
    played.result("Swan", "Plough", darts=(4, 1))
    record_walkover(played.add_match("Plough", "Swan"), "away", by=HOST)
    played.match = played.add_match("Crown B", "Red Lion A")
    played.enter(7, Peg(1, 0, 4), UNDO)
    assert command("check_totals")[0] == (
        "Checked 4 cards and 0 other games.\nEvery total is right.\n"
    )


def game(night, number):
    return Game.objects.filter(pk=night.line(number).game_id)


def legs(night, number):
    return Leg.objects.filter(game__in=game(night, number))


def hands(night, number):
    return Hand.objects.filter(leg__in=legs(night, number))


DAMAGE = {
    "Game 6: winner is 0, but should be 1": lambda n: game(n, 6).update(winner=0),
    "Game 6: finished is False, but should be True": lambda n: game(n, 6).update(finished=False),
    "Game 6: legs_won is None, but should be [0, 1]": lambda n: game(n, 6).update(legs_won=None),
    "Game 6: head is None": lambda n: game(n, 6).update(head=None),
    "Game 1: feats is []": lambda n: game(n, 1).update(feats=[]),
    "Game 1: darts is []": lambda n: game(n, 1).update(darts=[]),
    "Game 2: contradictions is ['No']": lambda n: game(n, 2).update(contradictions=["No"]),
    "Game 6: leg 1: scores is [0, 5], but should be [0, 105]": (
        lambda n: legs(n, 6).update(scores=[0, 5])
    ),
    "Game 6: leg 1 is missing": lambda n: legs(n, 6).delete(),
    "Game 6: leg 1 is stored, but should not be": (
        lambda n: n.line(6).game.legs.create(number=1, finished=False)
    ),
    "Game 6: leg 1, hand 2: points is [0, 60], but should be [0, 45]": (
        lambda n: hands(n, 6).update(points=[0, 60])
    ),
    "Game 6: leg 1, hand 2 is missing": lambda n: hands(n, 6).filter(number=2).delete(),
    "Game 7: leg 1, hand 1: pegs is []": lambda n: hands(n, 7).update(pegs=[]),
    "score for darts: home is 1, but should be 3": lambda n: Score.objects.update(home=1),
    "score for doms is missing": lambda n: Score.objects.filter(section="doms").delete(),
    "score for pool is stored, but should not be": (
        lambda n: n.card.scores.create(section="pool", home=1, away=0)
    ),
    "the averages: maximums is 0, but should be 1": lambda n: n.card.player_games.update(
        maximums=0
    ),
    "the averages have 0 players’ games, but should have 1": (
        lambda n: n.card.player_games.all().delete()
    ),
    "started is False, but should be True": lambda n: Card.objects.update(started=False),
}


@pytest.mark.parametrize("fault", DAMAGE)
def test_a_wrong_total_is_named_and_left_alone_until_it_is_mended(played, command, fault):
    DAMAGE[fault](played)
    report = report_of_failure()
    assert report.startswith(f"{CARD}  {fault}")
    assert report.endswith("Nothing was changed: --mend rebuilds them.")
    assert report_of_failure() == report

    assert command("check_totals", "--mend")[0].endswith("Mended 1.\n")
    assert command("check_totals")[0].endswith("Every total is right.\n")
    assert played.table()["Red Lion A"] == (1, 0, 0, 1, 4, 5, 2)


def test_a_score_that_agrees_with_a_wrong_game_is_wrong_too(played):
    game(played, 6).update(winner=0)
    Score.objects.filter(section="doms").update(home=2, away=2)
    assert "score for doms: home is 2, but should be 1" in report_of_failure()


def test_mending_reaches_pages_that_were_cached(played, command, client):
    Score.objects.filter(section="darts").update(home=0, away=5)
    addresses = played.season.get_absolute_url(), played.match.get_absolute_url()
    before = [client.get(address)["ETag"] for address in addresses]
    command("check_totals", "--mend")
    assert not {client.get(address)["ETag"] for address in addresses} & set(before)


def test_entries_that_cannot_be_scored_are_reported_and_the_rest_is_mended(played):
    impossible = event_to_data(HandResult(1, 1, (999,)))
    Entry.objects.filter(game__in=game(played, 6)).update(payload=impossible)
    other = played.result("Swan", "Plough", darts=(4, 1))
    Score.objects.filter(card=other.pk).update(home=0)
    report = report_of_failure("--mend")
    assert "Game 6: its entries cannot be scored." in report
    assert "Not mended." in report
    assert Score.objects.get(card=other.pk).home == 4


def test_a_game_outside_any_league_is_checked_too(command):
    secret = start_game(Terms(Rules.of("block"), ("Ann", "Bob")), [[], []], "here")
    hand = Submission(event_to_data(HandResult(1, 0, (12,))), None)
    record_table_entry(TableGame.objects.get(), hand, secret=secret)
    Leg.objects.update(scores=[0, 12])
    assert "Ann v Bob, outside any league:\n  leg 1: scores is [0, 12]" in report_of_failure()
    command("check_totals", "--mend")
    assert Leg.objects.get().scores == [12, 0]
