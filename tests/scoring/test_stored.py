import json

import pytest

from scoring import (
    EntryError,
    Feat,
    GameResult,
    HandResult,
    LegResult,
    MoveEntry,
    MoveLog,
    Peg,
    Penalty,
    Visit,
    event_from_data,
    event_to_data,
)
from tests.scoring.helpers import tiles


@pytest.mark.parametrize(
    ("event", "data"),
    [
        (GameResult(None), {"type": "result", "winner": None, "legs": None}),
        (LegResult(2, 1, (48, 61)), {"type": "leg", "leg": 2, "winner": 1, "scores": [48, 61]}),
        (
            HandResult(1, None, (9, tiles("6-3 0-0")), (4, None)),
            {
                "type": "hand",
                "leg": 1,
                "out": None,
                "left": [9, ["6-3", "0-0"]],
                "lightest_tiles": [4, None],
            },
        ),
        (Peg(1, 0, 4, True), {"type": "peg", "leg": 1, "side": 0, "points": 4, "out": True}),
        (MoveEntry(1, 3, "6-3 on 6"), {"type": "move", "leg": 1, "seat": 3, "words": "6-3 on 6"}),
        (
            Visit(1, 0, 40, 2),
            {
                "type": "visit",
                "leg": 1,
                "side": 0,
                "score": 40,
                "darts": 2,
                "bust": False,
                "player": None,
            },
        ),
        (
            HandResult(1, 0, (9,), double_blank=1),
            {
                "type": "hand",
                "leg": 1,
                "out": 0,
                "left": [9],
                "lightest_tiles": None,
                "double_blank": 1,
            },
        ),
        (
            Peg(1, 0, 4, down=True),
            {"type": "peg", "leg": 1, "side": 0, "points": 4, "out": False, "down": True},
        ),
        (
            HandResult(1, None, misplayed_by=0),
            {
                "type": "hand",
                "leg": 1,
                "out": None,
                "left": [],
                "lightest_tiles": None,
                "misplayed_by": 0,
            },
        ),
        (Penalty(1, 0, 8), {"type": "penalty", "leg": 1, "side": 0, "points": 8}),
        (MoveLog(1, "game:", 1), {"type": "log", "leg": 1, "text": "game:", "first_side": 1}),
        (
            Feat(0, "visit", 180),
            {"type": "feat", "side": 0, "kind": "visit", "score": 180, "player": None},
        ),
    ],
)
def test_stored_shapes_never_change(event, data):
    assert json.loads(json.dumps(event_to_data(event))) == data
    assert event_from_data(data) == event


def test_fields_with_defaults_may_be_left_out():
    assert event_from_data({"type": "peg", "leg": 1, "side": 0, "points": 4}) == Peg(1, 0, 4)


@pytest.mark.parametrize(
    "data",
    [
        None,
        [],
        {},
        {"type": ["peg"]},
        {"type": "throw"},
        {"type": "result"},
        {"type": "result", "winner": True},
        {"type": "result", "winner": "0"},
        {"type": "result", "winner": 0.0},
        {"type": "result", "winner": 10**30},
        {"type": "result", "winner": 0, "legs": [2, None]},
        {"type": "result", "winner": 0, "by": "me"},
        {"type": "peg", "leg": 1, "side": 0, "points": 4, "out": 1},
        {"type": "hand", "leg": 1, "out": 0, "left": ["6-3"]},
        {"type": "hand", "leg": 1, "out": 0, "left": [["six"]]},
        {"type": "hand", "leg": 1, "out": 0, "left": [[[6, 3]]]},
        {"type": "feat", "side": 0, "kind": "bull", "score": 50},
    ],
)
def test_any_other_shape_is_refused(data):
    with pytest.raises(EntryError):
        event_from_data(data)
