"""The kit from which a phone draws a card with no signal: its games, pads, screens and limits."""

import datetime as dt
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict
from itertools import groupby, takewhile
from typing import Any

from django import forms
from django.contrib.auth.models import AnonymousUser
from django.template.loader import render_to_string
from django.utils.formats import date_format
from django.utils.safestring import mark_safe

from league.access.models import Account
from league.cards.card_sheet import CardSheet
from league.cards.forms import SIDES, MatchScoreForm, NewPlayerForm
from league.cards.lineups import lots, partner_lots
from league.cards.models import Card, Side
from league.cards.offline_state import all_parts, selection_parts
from league.cards.permissions import may_sign_card
from league.cards.templatetags.cards import in_brief
from league.cards.totals import carded_games
from league.clubs.models import NIGHT_ENDS
from league.clubs.permissions import role_of
from league.common.release import release
from league.play import pads
from league.play.pads.base import Pad, Seating
from league.play.pads.darts import VisitPad
from league.play.pads.dominoes import BLOCKED, PenaltyPad, PipsPad, TurnPad
from league.play.pads.results import FeatPad, FinalPegsPad, LegWinnerPad, ResultPad, UnplayedPad
from league.seasons.formats import MatchFormat
from scoring import EntryError, Terms, event_to_data, holders_to_count
from scoring.dartboard import FINISHES, OPENINGS, VISITS
from scoring.games.darts import BUST, DOUBLE_IN
from scoring.match import HIGHEST_SCORE, CardedGame, Pair, StatedScore, check_stated
from scoring.pegboard import LEAST_PENALTY
from scoring.tally.hands import possible_counts
from scoring.tally.preview import preview_options
from scoring.tally.reconcile import highest_final_score, lowest_final_scores

OF_A_GAME = ("number", "section", "title", "seats", "worth", "fingerprint")
SCREENS = ("card", "game", "players", "score")
ASIDES: tuple[type[Pad], ...] = (
    FeatPad,
    ResultPad,
    LegWinnerPad,
    FinalPegsPad,
    UnplayedPad,
    PenaltyPad,
)

Limit = dict[str, Any]
Spans = list[tuple[int, int]]
ANY_MORE = 10**6


def kit_version(card: Card, viewer: Account | AnonymousUser) -> str:
    """The kit's version. Squads, names and rules all renew the league's token, which is in it."""
    return f"{release()}-{card.match.league.token}-{card.token}-{viewer.pk}"


def kit_for(sheet: CardSheet, viewer: Account | AnonymousUser) -> dict[str, Any]:
    card, match = sheet.card, sheet.match
    kinds = list(dict.fromkeys(row.terms for row in sheet.rows.values()))
    role, score_form = role_of(viewer), MatchScoreForm(match, {})
    context = {
        "card": card,
        "match": match,
        "may_sign": may_sign_card(viewer, match),
        "own_team": role and role.team,
        "score_form": score_form,
        "new_player": NewPlayerForm(),
    }
    in_legs = scores_in_legs(match.rulebook.format)
    night_ends = match.date and match.league.end_of_night(match.date)
    return {
        "id": match.pk,
        "version": kit_version(card, viewer),
        "url": card.get_absolute_url(),
        "title": str(match),
        "date": date_format(match.date) if match.date else "No date yet",
        "night": night_ends and [night_ends - dt.timedelta(hours=30), night_ends],
        "day": match.date,
        "nightEndsAt": NIGHT_ENDS.hour,
        "sides": [entrant.name for entrant in match.sides],
        "sections": [
            {"key": total.section.key, "name": total.section.name, "needsLegs": total.needs_legs}
            for total in sheet.totals
        ],
        "games": [
            {name: getattr(row.line, name) for name in OF_A_GAME} | {"kind": kinds.index(row.terms)}
            for row in sheet.rows.values()
        ],
        "kinds": list(map(kind_of_game, kinds)),
        "limits": score_limits(sheet, score_form),
        "inLegs": {f"{home}-{away}": asdict(score) for (home, away), score in in_legs.items()}
        or None,
        "lots": [lots(match, side) if match.season.random_order else {} for side in Side],
        "partnerLots": [
            [
                {"{}:{}".format(*was): "{}:{}".format(*now) for was, now in run.items()}
                for run in partner_lots(match, side, sheet.games)
            ]
            for side in Side
        ],
        "screens": {
            name: render_to_string(f"cards/offline/{name}.html", context) for name in SCREENS
        },
        "state": all_parts(sheet, viewer) | selection_parts(sheet, viewer),
    }


def kind_of_game(terms: Terms) -> dict[str, Any]:
    """What all the games that are played on these terms share."""
    seating, options = Seating(terms, [[], []]), preview_options(terms)
    results = {**ResultPad(seating).keys, **UnplayedPad(seating).keys}
    usual = pads.quick_pad_for(terms.rules) if options["play"] else LegWinnerPad
    offered = dict(_pads(seating, usual, options["play"] or {}))
    # The phone draws its own pad for darts.
    chalker = [VisitPad(seating)] if VisitPad.suits(terms.rules) else []
    return {
        "summary": terms.rules.summary,
        "brief": in_brief(terms),
        "discipline": terms.rules.discipline,
        "options": options,
        "goesFirst": {leg: terms.first_words(leg) for leg in options["start"]["first"]},
        "startWords": terms.start_words,
        "handicap": terms.handicap_words,
        "handicapCode": terms.start.handicap_code,
        "results": {value: event_to_data(key.result) for value, key in results.items()},
        "usual": usual.name,
        "pads": {
            name: {"name": pad.name, "heading": pad.heading, "tall": pad.tall, "html": _html(pad)}
            for name, pad in offered.items()
        },
        "limits": pad_limits([*offered.values(), *chalker]),
    }


def _pads(seating: Seating, usual: type[Pad], play: dict[str, Any]) -> Iterator[tuple[str, Pad]]:
    for kind in dict.fromkeys((usual, *ASIDES)):
        if kind.suits(seating.terms.rules):
            yield kind.name, kind(seating)
    for ending, holders in play.get("counted", {}).items():
        if holders:
            yield f"pips-{ending}", PipsPad(seating, initial={"out": ending})
    if play.get("tie") == "lightest-tile":
        level = PipsPad(seating, initial={"out": BLOCKED})
        level.ask_for_lightest_tiles(list(Side))
        yield "pips-level", level


def _html(pad: Pad) -> str:
    leg = mark_safe('<span data-text="leg"></span>')
    context = {"pad": pad, "sheet": {"terms": pad.terms}, "leg": leg, "offline": True}
    return " ".join(render_to_string(pad.template, context).split())


# The numbers that each pad's boxes can take, so that a phone with no signal refuses the rest.
#
# They come from the forms and the referee. A limit never refuses what the server would take.


def _limit(
    boxes: Sequence[str],
    spans: Spans,
    words: str,
    when: Mapping[str, str | Spans] | None = None,
    less: Sequence[str] = (),
) -> Limit:
    """The sum of `boxes`, less that of `less`, must be within one of `spans`.

    It applies `when` other fields have those values. In `words`, {} stands for the sum.
    """
    return {"boxes": boxes, "less": less, "spans": spans, "words": words, "when": when or {}}


def _spans(numbers: Iterable[int]) -> Spans:
    """1, 2, 3, 7 gives (1, 3), (7, 7)."""
    runs = groupby(enumerate(sorted(set(numbers))), key=lambda pair: pair[1] - pair[0])
    return [(run[0][1], run[-1][1]) for run in (list(each) for _, each in runs)]


def _of_fields(form: forms.Form, when: Mapping[str, str] | None = None) -> Iterator[Limit]:
    for box in form.visible_fields():
        if isinstance(field := box.field, forms.IntegerField):
            least, most = field.min_value, field.max_value
            assert isinstance(least, int)
            assert isinstance(most, int)
            yield _limit([box.name], [(least, most)], f"{box.label} cannot be {{}}.", when)


def pad_limits(pads: Collection[Pad]) -> dict[str, list[Limit]]:
    """By the pad's name. There is a pad of pips for each way that a hand can end."""
    limits: dict[str, list[Limit]] = {}
    for pad in pads:
        when = {"out": pad.ending.name} if isinstance(pad, PipsPad) else None
        known = limits.setdefault(pad.name, [])
        known += [each for each in (*_of_rules(pad), *_of_fields(pad, when)) if each not in known]
    return limits


def _of_rules(pad: Pad) -> Iterator[Limit]:
    rules = pad.terms.rules
    match pad:
        case PipsPad():
            yield from _of_pips(pad)
        case FinalPegsPad():
            yield from _of_final_pegs(pad)
        case TurnPad():
            words = "One tile cannot score {}."
            yield _limit(["points"], _spans(rules.peg_values), words, {"last_tile": ""})
            yield _limit(["points"], _spans([0, *rules.peg_values]), words)
        case PenaltyPad():
            yield _limit(["points"], [(LEAST_PENALTY, ANY_MORE)], "A penalty cannot be {}.")
        case FeatPad():
            for kind, scores in rules.definition.feats.items():
                words = f"{{}} is not a possible {kind} with three darts."
                yield _limit(["score"], _spans(scores), words, {"kind": kind})
        case VisitPad():
            yield _limit(["score"], _spans(VISITS), "{} is not a possible score with three darts.")
            if rules[DOUBLE_IN]:
                # The phone adds `scored`: what that side has thrown so far in the leg.
                words = "{} is not a possible score when starting on a double."
                yield _limit(["score"], _spans([0, *OPENINGS]), words, {"scored": "0"})
            if not rules[BUST]:
                # The phone adds `left` too: what that side still needs.
                words = "That is too many. Type what was scored before the dart that went too far."
                yield _limit(["left"], [(0, 0), (2, ANY_MORE)], words, less=["score"])
                no_finish = {"left": _spans(VISITS - FINISHES)}
                yield _limit(["left"], [(2, ANY_MORE)], words, no_finish, less=["score"])


def _of_pips(pad: PipsPad) -> Iterator[Limit]:
    holders, boxes = holders_to_count(pad.terms, *pad.ending), pad.counts()
    when = {"out": pad.ending.name}
    for group, pips in possible_counts(pad.terms, *pad.ending).items():
        who = " and ".join(dict.fromkeys(pad.terms.sides[holders[n].side] for n in group))
        words = f"{who} cannot hold {{}}{' between them' * (len(group) > 1)}: count again."
        yield _limit([boxes[n].name for n in group], _spans(pips), words, when)
    weights = _spans(map(pad.terms.rules.worth, pad.terms.rules.tiles))
    for side, tile in enumerate(pad.lightest_tiles()):
        yield _limit([tile.name], weights, "No tile has {} pips.", when)
        words = f"{tile.label} cannot have more pips on one tile than in the hand."
        for holder, box in zip(holders, boxes, strict=True):
            if holder.side == side:
                yield _limit([box.name], [(0, ANY_MORE)], words, when, less=[tile.name])


def _of_final_pegs(pad: FinalPegsPad) -> Iterator[Limit]:
    rules, goal = pad.terms.rules, pad.terms.rules.definition.goal
    home, away = (box.name for box in pad.fields_named("score_"))
    most = highest_final_score(rules) if goal.on_peg_board else ANY_MORE
    for box, least in zip((home, away), lowest_final_scores(pad.terms), strict=True):
        least = -ANY_MORE if goal.scores_fall else least
        yield _limit([box], [(least, most)], "A leg cannot end on {}.")
    if goal.on_peg_board:
        short, there = [(0, rules.target - 1)], [(rules.target, most)]
        yield _limit([away], short, f"Only one side can reach {rules.target}.", {home: there})
        if not pad.terms.can_draw_leg:
            words = f"Nobody has reached {rules.target}, so the leg is not won."
            yield _limit([away], there, words, {home: short})


def score_limits(sheet: CardSheet, form: MatchScoreForm) -> dict[str, list[Limit]]:
    rulebook, limits = sheet.match.rulebook, list[Limit]()
    for total in sheet.totals:
        key, name = total.section.key, total.section.name
        if in_legs := scores_in_legs(rulebook.format):
            limits += _one_of(in_legs, *_boxes(key))
        else:
            games = carded_games(rulebook, sheet.games, key)
            limits += _of_section(name, games, _boxes(key), _boxes(f"{key}_legs"))
    return {"score": [*limits, *_of_fields(form)]}


def scores_in_legs(card_format: MatchFormat) -> dict[Pair, StatedScore]:
    """What each score that can be typed stands for, if the card is one game of several legs."""
    scores: dict[Pair, StatedScore] = {}
    if card_format.scored_in_legs:
        endings = card_format.games[0].terms(SIDES).leg_scores
        for home, away in [(1, 0), (0, 1), *endings]:
            with suppress(EntryError):
                scores[home, away] = card_format.typed_score((home, away))
    return scores


def _one_of(scores: Collection[Pair], home: str, away: str) -> Iterator[Limit]:
    homes = sorted({own for own, _ in scores})
    yield _limit([home], _spans(homes), "A side cannot win {} legs.")
    for won in homes:
        others = _spans(other for own, other in scores if own == won)
        yield _limit([away], others, f"The game cannot end {won}–{{}}.", {home: [(won, won)]})


def _boxes(prefix: str) -> list[str]:
    return [f"{prefix}_{side}" for side in SIDES]


def _of_section(
    name: str, games: Sequence[CardedGame], won: list[str], legs: list[str]
) -> list[Limit]:
    """Found by asking the referee about one score after another."""

    def is_possible(won: Pair, legs: Pair | None = None) -> bool:
        try:
            check_stated(games, StatedScore(won, legs))
        except EntryError:
            return False
        return True

    words = f"{name}: a score cannot be {{}}."
    limits = [_limit([box], [(0, HIGHEST_SCORE)], words) for box in (*won, *legs)]
    if not games:
        return limits
    scores = range(1, HIGHEST_SCORE + 1)
    in_all = list(takewhile(lambda n: is_possible((n, 0)), scores))
    legs_in_all = list(takewhile(lambda n: is_possible((1, 0), (n, 0)), scores))
    words = f"{name}: that adds up to {{}}, but {len(in_all)} are played for."
    limits.append(_limit(won, _spans(in_all), words))
    words = f"{name}: that is {{}} legs, but only {len(legs_in_all)} are played."
    limits.append(_limit(legs, [(0, len(legs_in_all))], words))
    for count in in_all:
        enough = next((n for n in legs_in_all if is_possible((count, 0), (n, 0))), ANY_MORE)
        words = f"{name}: {{}} in legs is too few for {count} in games."
        for own_games, own_legs in zip(won, legs, strict=True):
            when = {own_games: [(count, count)]}
            limits.append(_limit([own_legs], [(enough, ANY_MORE)], words, when))
    return limits
