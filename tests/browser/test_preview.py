"""Holds the offline preview to the referee."""

import json
import random

from scoring import event_to_data, score_game
from scoring.tally.preview import preview_options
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


def test_the_preview_scores_every_step_as_the_referee_does(phone):
    games = [random_game(random.Random(seed)) for seed in range(400)]
    data = [(preview_options(terms), list(map(event_to_data, events))) for terms, events in games]
    browser = phone()
    browser.open("/score/")
    previews = json.loads(browser.page.evaluate(PREVIEW_EACH_STEP, json.dumps(data)))
    assert sum(map(len, previews)) > 3000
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
