import pytest

from league.cards.models import Absent
from league.cards.typed_scores import UNSAID, TypedScore, read_score, written
from league.common.errors import Refusal


@pytest.mark.parametrize(
    "typed",
    ["6-3", "6 – 3", "6:3", "6 v 3", "6 to 3", "6/3", "6.3", "6 3", "'6-3", "６－３", "63"],
)
def test_a_score_is_read_however_it_is_typed(typed):
    assert read_score(typed, out_of=9) == TypedScore((6, 3))


@pytest.mark.parametrize(
    ("typed", "games", "absent"),
    [
        ("home w/o", None, "away"),
        ("HW", None, "away"),
        ("AWO", None, "home"),
        ("Walkover to away", None, "home"),
        ("away conceded", None, "away"),
        ("conceded by home", None, "home"),
        ("conceded to home", None, "away"),
        ("W-L", None, "away"),
        ("neither", None, "both"),
        ("5-4 (w/o)", (5, 4), "away"),
        ("W/O 0-9", (0, 9), "home"),
        ("w/o", None, UNSAID),
        ("awarded", None, UNSAID),
    ],
)
def test_a_walkover_says_who_was_absent(typed, games, absent):
    assert read_score(typed) == TypedScore(games, absent)


@pytest.mark.parametrize(("typed", "postponed"), [("P-P", True), ("ppd", True), ("TBC", False)])
def test_an_unplayed_match_has_no_score(typed, postponed):
    assert read_score(typed) == TypedScore(postponed=postponed)


@pytest.mark.parametrize("typed", ["64", "six-three", "-1-3", "1000-3", "w/o to Swan", "6-3-1"])
def test_text_that_is_no_score_is_refused(typed):
    with pytest.raises(Refusal):
        read_score(typed, out_of=9)


@pytest.mark.parametrize("absent", Absent)
def test_a_written_walkover_reads_back(absent):
    assert read_score(written(absent)).absent == absent
