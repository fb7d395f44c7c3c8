"""Two phones' versions of one game, brought together."""

import uuid

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.play import log
from league.play.models import Entry
from scoring import Feat, GameResult, LegResult, Peg, event_to_data

TWO, FOUR, SIX = (event_to_data(Peg(1, 0, points)) for points in (2, 4, 6))
HOME, AWAY = (event_to_data(GameResult(side)) for side in (0, 1))
HOME_2_1, HOME_2_0 = (event_to_data(GameResult(0, (2, lost))) for lost in (1, 0))
LEG_1, LEG_2 = (event_to_data(LegResult(leg, 0)) for leg in (1, 2))
MAXIMUM, TON = (event_to_data(Feat(0, "visit", score)) for score in (180, 100))


@pytest.mark.parametrize(
    ("base", "theirs", "ours", "merged"),
    [
        ([], [HOME], [HOME], [HOME]),
        ([], [HOME], [AWAY], None),
        ([], [HOME], [HOME, AWAY], None),  # we changed our mind
        ([], [HOME], [HOME_2_1], [HOME_2_1]),
        ([], [HOME_2_1], [HOME], [HOME_2_1]),
        ([], [HOME_2_0], [HOME_2_1], None),
        ([], [TWO], [TWO, FOUR], [TWO, FOUR]),
        ([], [TWO, FOUR], [TWO], [TWO, FOUR]),
        ([TWO], [TWO, SIX], [TWO, FOUR], None),
        ([TWO], [TWO, FOUR], [], None),  # they built on what we took back
        ([TWO], [], [TWO, FOUR], None),  # and the other way about
        ([TWO], [], [TWO, HOME], [HOME]),
        ([], [TWO], [HOME], [HOME, TWO]),
        ([], [LEG_2], [LEG_1], [LEG_1, LEG_2]),
        ([], [MAXIMUM], [TON], [TON, MAXIMUM]),
        ([], [MAXIMUM], [MAXIMUM], [MAXIMUM]),
        ([MAXIMUM], [MAXIMUM, MAXIMUM], [MAXIMUM], [MAXIMUM, MAXIMUM]),
    ],
)
def test_two_versions_merge_unless_both_changed_the_same_strand(base, theirs, ours, merged):
    assert log.merge(base, theirs, ours) == merged


PAYLOADS = st.lists(st.sampled_from([TWO, FOUR, SIX, HOME, AWAY, LEG_1, MAXIMUM]), max_size=8)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(PAYLOADS, PAYLOADS)
def test_edits_make_a_log_say_what_is_wanted(before, wanted):
    entries = [Entry(id=uuid.uuid4(), payload=payload) for payload in before]
    edits = log.edits(log.current_payloads(entries), wanted)
    entries += [Entry(id=uuid.uuid4(), payload=payload) for payload in edits]
    after = list(log.current_payloads(entries).values())
    for kind in ("peg", "result", "leg", "feat"):
        assert [p for p in after if p["type"] == kind] == [p for p in wanted if p["type"] == kind]
    assert bool(edits) or sorted(map(str, before)) == sorted(map(str, wanted))
