"""Template tags and filters for a card's pages."""

import re
from collections.abc import Sequence
from typing import Any

from django import template
from django.conf import settings
from django.utils.html import format_html, format_html_join, json_script
from django.utils.module_loading import import_string
from django.utils.safestring import SafeString

from league.cards import offline_state, replacements
from league.cards.card_sheet import CardSheet
from league.cards.held_entries import held_entries
from league.cards.models import Card, CardGame, CardStatus, Side
from league.cards.scoreline import sent_scoreline
from league.clubs.models import Team
from league.fixtures.models import Match
from league.play.log import LogEntry
from league.play.models import Leg
from league.seasons.models import Competition
from scoring import LegScore, Terms
from scoring.words import dashed

register = template.Library()


@register.inclusion_tag("cards/held_entries.html", takes_context=True)
def entries_held(context: template.Context, card: Card, game: int | None = None) -> dict[str, Any]:
    """All the card's held entries, or just one game's, with that game's replaced entries."""
    request = context["request"]
    found = [each for each in held_entries(card, request.user) if game in (None, each.game)]
    changes = replacements.unseen(card, request.user) if game else []
    return {
        "card": card,
        "held_entries": found,
        "changes": [change for change in changes if change.game == game],
        "held": context.get("held"),
        "back": request.path,
        "csrf_token": context.get("csrf_token"),
    }


@register.filter
def is_walkover(card: Card) -> bool:
    return bool(sent_scoreline(card).absent) and not card.forfeited


@register.filter
def scores_sent(card: Card) -> str:
    shown = card.match.rulebook.format.shown_score
    scores = sent_scoreline(card).sections.values()
    return ", ".join(dashed(shown(score.games, score.legs)) for score in scores)


@register.filter
def unbroken_scores(sentence: object) -> SafeString:
    """The sentence, with no line break allowed at the dash of a score."""
    words = (
        format_html('<span class="scores">{}</span>', word) if re.search(r"\d–\d", word) else word
        for word in str(sentence).split()
    )
    return format_html_join(" ", "{}", zip(words))


@register.filter
def is_agreed(card: Card) -> bool:
    return card.status_on(card.match.league.today()) == CardStatus.CONFIRMED


@register.filter
def in_brief(terms: Terms) -> str:
    """Such as "501, best of 3"."""
    if terms.legs == 1:
        return terms.rules.summary
    legs = f"{terms.legs} legs" if terms.all_legs else f"best of {terms.legs}"
    return f"{terms.rules.summary}, {legs}"


@register.filter
def who_won(sheet: CardSheet) -> str:
    """By name, so that a score entered the wrong way round is noticed before it counts."""

    def outcome(home: int, away: int) -> str:
        who = "level at" if home == away else f"{sheet.match.sides[away > home]} won"
        return f"{who} {max(home, away)}–{min(home, away)}"

    played = [total for total in sheet.totals if not total.gap and not total.absent]
    return " ".join(f"{total.section.name}: {outcome(*total.shown)}." for total in played)


@register.simple_tag
def remember_game(
    line: CardGame, entries: Sequence[LogEntry], legs: Sequence[Leg | LegScore]
) -> SafeString:
    return remember(offline_state.game_part(line, entries, legs))


@register.simple_tag
def remember_players(sheet: CardSheet, side: Side) -> SafeString:
    return remember(offline_state.players_part(sheet, side))


@register.simple_tag
def remember_card(sheet: CardSheet) -> SafeString:
    return remember(offline_state.card_parts(sheet))


@register.simple_tag
def remember(parts: offline_state.Parts) -> SafeString:
    return format_html(
        "<div data-remember hidden>{}</div>", json_script(offline_state.stamped(parts))
    )


@register.inclusion_tag("cards/tie_note.html")
def cup_tie(match: Match, may_sign: bool = False) -> dict[str, Any]:
    """A match's place in its cup, and who went through. Nothing for a league match."""
    if match.competition.kind != Competition.Kind.CUP:
        return {}
    return {**import_string(settings.DESCRIBE_CUP_TIE)(match), "may_sign": may_sign}


@register.filter
def side_name(match: Match, team: Team | None) -> str:
    """The side that a team's captain starts on, as in an address. Anyone else starts at home."""
    return "away" if team and match.away.team_id == team.pk else "home"


@register.simple_tag
def opponents(match: Match, team: Team) -> list[Team]:
    """The teams whose captains speak for the other side. Nobody's, for a team that is not in it."""
    return [other for other in dict.fromkeys(match.teams) if other != team and team in match.teams]


@register.filter
def dialled(number: str) -> str:
    return re.sub(r"[^+0-9]", "", number.replace("(0)", ""))
