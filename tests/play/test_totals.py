"""A remembered score belongs to one log, on one game's terms."""

from league.play import totals
from league.play.totals import tally
from scoring import Peg, Rules, Terms, event_to_data


def terms(target="61", sides=("North", "South")):
    return Terms(Rules.of("fives-and-threes", {"target": target}), sides)


def pegs(*points):
    return [event_to_data(Peg(1, 0, each)) for each in points]


def test_a_log_read_back_in_another_order_of_keys_is_scored_once():
    read_back = [dict(reversed(payload.items())) for payload in pegs(4, 8)]
    assert tally(terms(), pegs(4, 8)) is tally(terms(), read_back)


def test_a_changed_entry_target_or_name_is_scored_afresh():
    assert tally(terms(), pegs(4, 8)).score.legs[0].scores == (12, 0)
    assert tally(terms(), pegs(2, 8)).score.legs[0].scores == (10, 0)
    assert tally(terms(), pegs(4, 8)).score.winner is None
    assert tally(terms(target="12"), pegs(4, 8)).score.winner == 0
    renamed = tally(terms(sides=("East", "West")), pegs(4, 8))
    assert renamed.score.lines[-1] == "East pegged 8, now on 12"


def test_only_the_latest_two_long_logs_are_kept(monkeypatch):
    monkeypatch.setattr(totals, "LONGEST_USUAL", 100)
    first, _, third = (tally(terms(), pegs(4, 8, last)) for last in (2, 3, 4))
    assert first.score.legs[0].scores == (14, 0)
    assert tally(terms(), pegs(4, 8, 4)) is third
    assert tally(terms(), pegs(4, 8, 2)) is not first
