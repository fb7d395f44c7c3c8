"""Holds the offline preview, and its limits, to the referee."""

import json
import random
import uuid
from dataclasses import replace

from league.cards.card_sheet import CardSheet
from league.cards.forms import MatchScoreForm
from league.cards.offline_kit import kind_of_game, kit_for
from league.cards.operations import check_scores
from league.common.forms import CountField
from league.play.pads.base import Seating
from league.play.pads.darts import VisitPad
from league.play.pads.dominoes import PenaltyPad, PipsPad, TurnPad
from league.play.pads.results import FeatPad, FinalPegsPad
from league.seasons.formats import Games
from league.seasons.presets import PRESETS
from scoring import EntryError, Rules, Start, Terms, TieNeedsTiles, event_to_data, score_game
from scoring.tally.preview import preview_options
from tests.builders import Night
from tests.scoring.random_entries import random_game

PREVIEW_EACH_STEP = """async (games) => {
  const { previewGame } = await import("/static/offline/preview.js");
  const steps = JSON.parse(games).map(([options, events]) => events.map((_, n) => {
    const score = previewGame(options, events.slice(0, n + 1));
    const { legs, finished, winner, openLeg, legsWon, unplayed } = score;
    const each = Object.values(legs).map((leg) => [leg.scores, leg.finished, leg.winner]);
    return [finished, winner, openLeg, unplayed, each, legsWon];
  }));
  return JSON.stringify(steps); // far quicker than Playwright's own copying
}"""
BREAK_LIMITS = """async (data) => {
  const { brokenLimit } = await import("/static/offline/limits.js");
  const [limits, cases] = JSON.parse(data);
  const check = ([which, fields]) => brokenLimit(limits[which], new URLSearchParams(fields));
  return JSON.stringify(cases.map(check));
}"""


def test_the_preview_scores_every_step_as_the_referee_does(phone):
    games = [random_game(random.Random(seed)) for seed in range(200)]
    data = [(preview_options(terms), list(map(event_to_data, events))) for terms, events in games]
    browser = phone()
    browser.open("/score/")
    previews = json.loads(browser.page.evaluate(PREVIEW_EACH_STEP, json.dumps(data)))
    assert sum(map(len, previews)) > 1500
    for (terms, events), steps in zip(games, previews, strict=True):
        for count, (*preview, legs_won) in enumerate(steps, 1):
            score = score_game(terms, events[:count])
            legs = [
                [leg.scores and list(leg.scores), leg.finished, leg.winner] for leg in score.legs
            ]
            where = (terms, events[:count])
            assert preview == [
                score.finished,
                score.winner,
                score.open_leg,
                score.unplayed,
                legs,
            ], where
            # The referee can sometimes work out legs from a stated winner. The preview shows none.
            assert legs_won is None or tuple(legs_won) == score.legs_won, where


def pad_cases(terms, chance):
    """Numbers typed on each of a game's pads, and whether the server takes them."""
    kind, seating = kind_of_game(terms), Seating(terms, [[], []])
    target = terms.rules.target or 100
    numbers = [*range(-1, 20), *range(20, 240, 7), *range(target - 1, target + 2), 180, 179, 10**4]
    first, counted = terms.starter(1) or 0, kind["options"]["play"].get("counted", {})
    left = target - terms.start.scores(2)[first]
    numbers += range(left - 2, left + 2)
    choices = {
        "pips": {"out": [ending for ending, held in counted.items() if held]},
        "turn": {"side": ["0"], "last_tile": ["", "on"]},
        "penalty": {"side": ["0"]},
        "final-pegs": {},
        "feat": {"thrower": ["0:0"], "kind": ["visit", "finish"]},
        "visit": {"side": [str(first)], "scored": ["0"], "left": [str(left)]},
    }
    for pad in (PipsPad, TurnPad, PenaltyPad, FinalPegsPad, FeatPad, VisitPad):
        for _ in range(40 * (pad.name in kind["limits"])):
            fields = {name: chance.choice(each) for name, each in choices[pad.name].items()}
            fields |= {"id": str(uuid.uuid4()), "leg": "1"}
            boxes = [box.name for box in pad(seating, fields) if isinstance(box.field, CountField)]
            fields |= {name: str(chance.choice(numbers)) for name in boxes}
            form = pad(seating, fields)
            try:
                is_taken = form.is_valid() and bool(score_game(terms, [form.event()]))
            except TieNeedsTiles:
                is_taken = True
            except EntryError as error:
                # The one thing left to the server: counts that each fit, but need the same tile.
                is_taken = None if "tiles of one set" in str(error) else False
            yield kind["limits"][pad.name], fields, is_taken


def score_cases(night, chance):
    sheet = CardSheet(night.card)
    limits = kit_for(sheet, night.home_captain)["limits"]["score"]
    boxes = [box.name for _, pair in MatchScoreForm(night.match, {}).pairs() for box in pair]
    for _ in range(150):
        section = chance.choice(sheet.totals).section.key
        fields = {box: str(chance.randrange(-1, 9)) for box in boxes if box.startswith(section)}
        form = MatchScoreForm(night.match, {}, fields | {"id": uuid.uuid4()})
        yield limits, fields, form.attempt(lambda f=form: check_scores(night.card, f.scores()))


def test_the_phones_limits_refuse_what_the_server_refuses_and_nothing_else(phone):
    chance = random.Random(233)
    games = [random_game(random.Random(seed))[0] for seed in range(12)]
    games += [
        Terms(Rules.of("darts", {"double-in": "yes"}), ("A", "B")),
        Terms(Rules.of("darts", {"start": "159", "bust": "no"}), ("A", "B")),
        Terms(Rules.of("darts", {"bust": "no"}), ("A", "B"), start=Start(1, points=(0, 461))),
        Terms(Rules.of("block"), ("A", "B"), players_a_side=2),
        Terms(
            Rules.of("block", {"misplay": "loses-hand"}), ("A", "B"), start=Start(points=(15, 0))
        ),
        Terms(Rules.of("all-fives"), ("A", "B")),
    ]
    cases = [case for terms in games for case in pad_cases(terms, chance)]
    with_legs = next(p.rulebook for p in PRESETS.values() if p.rulebook.uses_legs("darts"))
    cases += score_cases(Night(with_legs), chance)
    one_game = replace(with_legs.format, games=(Games("darts", 1, Rules.of("darts"), legs=5),))
    cases += score_cases(Night(replace(with_legs, format=one_game), "Singles"), chance)
    shared = {id(limits): limits for limits, _, _ in cases}
    asked = [(str(id(limits)), fields) for limits, fields, _ in cases]
    browser = phone()
    browser.open("/score/")
    faults = json.loads(browser.page.evaluate(BREAK_LIMITS, json.dumps([shared, asked])))
    verdicts = [(*case[1:], fault) for case, fault in zip(cases, faults, strict=True)]
    assert [each for each in verdicts if each[1] == bool(each[2])][:5] == []
    assert 300 < sum(map(bool, faults)) < len(faults) - 300
    assert sum(is_taken is None and not fault for _, is_taken, fault in verdicts) < len(cases) / 200
