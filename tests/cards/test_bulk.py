"""Recording results together stores just what recording each would."""

import pytest
from django.core.exceptions import PermissionDenied

from league.cards.bulk import Result, record_results
from league.cards.models import Card
from league.cards.operations import record_result
from league.common.errors import Refusal
from league.seasons.presets import PRESETS
from scoring.match import StatedScore
from tests.builders import Night

OWN = {"id", "match_id", "card_id", "token", "sent_at", "created_at"}


def stored(match):
    card = Card.objects.filter(match=match)
    rows = [
        card,
        *(getattr(card[0], name) for name in ("entries", "signatures", "scores", "games")),
    ]
    return [
        [{k: v for k, v in row.items() if k not in OWN} for row in each.values()] for each in rows
    ]


def outcome(record, match):
    try:
        record()
    except Refusal as refusal:
        return str(refusal)
    return stored(match)


@pytest.mark.parametrize(
    ("preset", "results", "refused"),
    [
        (
            "darts-and-doms",
            [
                ({"darts": ((3, 2), (7, 5)), "doms": ((1, 3),)}, ""),
                ({"doms": ((2, 2),)}, ""),
                ({"darts": ((6, 3),)}, ""),
                ({"crib": ((1, 0),)}, ""),
                ({}, "both"),
                ({"darts": ((2, 3),)}, "home"),
            ],
            [2, 3],
        ),
        ("darts-point-a-leg", [({"match": ((5, 4),)}, ""), ({}, "away")], []),
    ],
)
def test_a_result_is_stored_or_refused_in_bulk_as_it_is_singly(db, preset, results, refused):
    night = Night(PRESETS[preset].rulebook)

    def both_ways(scores, absent):
        one, other, by = (
            night.add_match("Swan", "Plough"),
            night.add_match("Swan", "Plough"),
            night.secretary,
        )

        def together():
            record_results(
                night.season, [(other, Result(night.season.rulebook, scores, absent))], by=by
            )

        return outcome(lambda: record_result(one, scores, absent=absent, by=by), one), outcome(
            together, other
        )

    for number, (scores, absent) in enumerate(results):
        singly, in_bulk = both_ways(
            {key: StatedScore(*said) for key, said in scores.items()}, absent
        )
        assert in_bulk == singly
        assert isinstance(in_bulk, str) == (number in refused)


def test_only_the_secretary_records_in_bulk_and_only_in_their_own_season(night):
    result = Result(night.season.rulebook, {}, "home")
    with pytest.raises(PermissionDenied):
        record_results(night.season, [(night.match, result)], by=night.home_captain)
    with pytest.raises(Refusal, match="Only the league matches"):
        record_results(night.season, [(Night(name="Rival").match, result)], by=night.secretary)
