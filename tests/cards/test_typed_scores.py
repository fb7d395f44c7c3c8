import pytest

from league.cards.models import Absent
from league.cards.typed_scores import UNSAID, TypedScore, read_score, written
from league.common.errors import Refusal


@pytest.mark.parametrize(
    "typed",
    [
        "6-3",
        " 6 – 3 ",
        "6:3",
        "6 v 3",
        "6v3",
        "6 to 3",
        "6/3",
        "6.3",
        "6,3",
        "6 3",
        "'6-3",
        "６－３",
        "63",
    ],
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
        ("w/o to away", None, "home"),
        ("W-L", None, "away"),
        ("L-W", None, "home"),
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


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        *((typed, "Write it like 6-3") for typed in ["64", "6", "6-", "6-3-1", "six-three"]),
        ("-1-3", "negative"),
        ("1000-3", "too high"),
        ("6-3000", "too high"),
        ("w/o to Swan", "Write a walkover like"),
    ],
)
def test_text_that_is_no_score_is_refused_with_the_reason(typed, said):
    with pytest.raises(Refusal, match=said):
        read_score(typed, out_of=9)


@pytest.mark.parametrize("absent", Absent)
def test_a_written_walkover_reads_back(absent):
    assert read_score(written(absent)).absent == absent
