"""All that a phone needs to draw one card by itself: its games, their pads and its screens."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.template.loader import render_to_string
from django.utils.formats import date_format
from django.utils.safestring import mark_safe

from league.access.models import Account
from league.cards.drawing_lots import lots
from league.cards.forms import MatchScoreForm, NewPlayerForm
from league.cards.models import Card, Side
from league.cards.offline.limits import pad_limits, score_limits, scores_in_legs
from league.cards.offline.state import all_parts
from league.cards.permissions import may_sign_card
from league.cards.reading import CardSheet
from league.cards.templatetags.cards import in_brief
from league.clubs.models import NIGHT_ENDS
from league.clubs.permissions import role_of
from league.common.release import release
from league.play import pads
from league.play.pads.base import Pad, Seating
from league.play.pads.hands import BLOCKED, PipsPad
from league.play.pads.pegs import PenaltyPad
from league.play.pads.results import FeatPad, FinalPegsPad, LegWinnerPad, ResultPad, UnplayedPad
from league.play.pads.visits import VisitPad
from scoring import Terms, event_to_data
from scoring.tally.preview import preview_options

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


def kit_version(card: Card, viewer: Account | AnonymousUser) -> str:
    """Squads, names and rules all renew the league's token."""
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
        "screens": {
            name: render_to_string(f"cards/offline/{name}.html", context) for name in SCREENS
        },
        "state": all_parts(sheet, viewer),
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
