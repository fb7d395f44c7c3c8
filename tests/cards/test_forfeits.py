"""The secretary forfeits a side's games, or its whole match."""

import pytest

from league.cards import signatures
from league.cards.forfeits import forfeit, last_forfeit, undo_forfeit
from league.cards.match_score import to_payload
from league.cards.operations import state_and_send
from league.common.errors import Refusal
from scoring import GameResult
from scoring.match import StatedScore
from tests.builders import words
from tests.cards.helpers import home_win


def test_a_forfeited_match_is_nowhere_called_a_walkover(night, client):
    night.result("Plough", "Swan", darts=(3, 2), doms=(2, 2))
    home_win(night)
    forfeit(night.match, 0, [], "", seen=signatures.version(night.card), by=night.secretary)
    season = night.season.get_absolute_url()
    for path in ("", "results/", "round-up/", "print/", f"matches/{night.match.pk}/"):
        text = words(client.get(season + path)).lower()
        assert "forfeited" in text
        assert "walkover" not in text.replace("counts as a walkover does", "")
    assert "Forfeited by Red Lion A" in words(client.get(f"{season}results/"))
    assert "CANCELLED" not in client.get(f"{season}fixtures.ics").text


def test_a_forfeit_changes_a_typed_score_and_spares_a_game_that_was_lost_anyway(night):
    def forfeit_games(*games, side=0, seen=None):
        seen = seen or signatures.version(night.card)
        forfeit(night.match, side, games, "Not signed on.", seen=seen, by=night.secretary)
        return night.table("darts")["Red Lion A"][4:6]

    night.enter(1, GameResult(0, (2, 1)))
    night.enter(2, GameResult(1, (0, 2)))
    typed = {"darts": StatedScore((3, 2)), "doms": StatedScore((2, 2))}
    state_and_send(night.match, to_payload(typed), by=night.home_captain)
    for games, seen, refusal in [
        ([2], None, "lost game 2 already"),
        ([3], None, "Game 3 has no result"),
        ([1], "old", "the card has changed"),
    ]:
        with pytest.raises(Refusal, match=refusal):
            forfeit_games(*games, seen=seen)
    assert (forfeit_games(1, 2), night.line(2).game.unplayed) == ((2, 3), False)
    assert forfeit_games(1, side=1) == (2, 2)  # void, now that both have forfeited it
    for score in ((2, 3), (3, 2)):
        step = last_forfeit(night.card)
        for _ in range(2):
            undo_forfeit(night.match, step.pk, by=night.secretary)
        assert night.table("darts")["Red Lion A"][4:6] == score
    assert night.card.status == "provisional"
