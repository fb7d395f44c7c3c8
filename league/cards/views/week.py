"""The secretary's pages for typing a week of paper cards and giving walkovers."""

import datetime as dt
import re
from collections.abc import Iterable, Sequence
from http import HTTPStatus

from django.contrib import messages
from django.db.models import Max, Min, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.http import require_safe

from league.cards.queries import card_of, lines_by_match
from league.cards.scoreline import sent_scoreline
from league.cards.week import MatchRow, Slip, WeekRefused, record_week
from league.clubs.decorators import office_page
from league.fixtures.models import Match, MatchQuerySet, no_result
from league.seasons.decorators import season_view
from league.seasons.models import Season

WEEK = dt.timedelta(weeks=1)
MOST_STRAGGLERS = 40
MOST_LATER = 100
MOST_FIELDS = 900  # Django turns away a form with a thousand


def _matches(season: Season) -> MatchQuerySet:
    matches = Match.objects.filter(competition__season=season).with_league().select_related("card")
    return matches.prefetch_related("card__scores", "card__signatures")


def _monday(season: Season, asked: str) -> dt.date:
    """Of the week asked for, else of the latest that awaits a card, else of the latest played."""
    matches = _matches(season).not_struck_out()
    night = season.league.night()
    span = matches.aggregate(
        first=Min("date", default=night),
        last=Max("date", default=night),
        waiting=Max("date", filter=no_result() & Q(date__lt=night)),
        played=Max("date", filter=Q(date__lte=night)),
    )
    try:
        day: dt.date = min(max(dt.date.fromisoformat(asked), span["first"]), span["last"])
    except ValueError:
        day = span["waiting"] or span["played"] or span["first"]
    return day - dt.timedelta(day.weekday())


def _ids(texts: Iterable[str], pattern: str) -> list[int]:
    return [int(found[1]) for text in texts if (found := re.fullmatch(pattern, text))]


def _sheet(season: Season, monday: dt.date, saved: Sequence[int]) -> list[Match]:
    """The week's matches, then those from other weeks whose cards may be in the same pile."""
    matches = _matches(season).not_struck_out()
    in_week = Q(date__gte=monday, date__lt=monday + WEEK)
    late = no_result() & (Q(date__lt=min(monday, season.league.night())) | Q(date=None))
    others = matches.exclude(in_week)
    # With no week of their own, these could otherwise never be corrected here.
    undated = others.filter(date=None, card__sent_at__isnull=False).order_by("-card__sent_at")
    stragglers = [*saved]
    for these in (others.filter(late), undated):
        stragglers += these.values_list("pk", flat=True)[:MOST_STRAGGLERS]
    found = [*matches.filter(in_week), *others.filter(pk__in=stragglers)]
    # Where they do not all fit in one form, results already in make room for the rest.
    room = MOST_FIELDS // (4 + 2 * max((len(m.rulebook.format.sections) for m in found), default=1))
    by_need = sorted(
        found, key=lambda match: bool(card_of(match).sent_at) and match.pk not in saved
    )
    shown = set(by_need[:room])
    return [match for match in found if match in shown]


def _typed_for(request: HttpRequest, matches: set[int]) -> list[str]:
    prefixes = tuple(f"m{pk}-" for pk in matches)
    return [
        str(text)
        for name, text in request.POST.items()
        if name.startswith(prefixes) and not name.endswith(("-seen", "-sides", "-warned")) and text
    ]


def _save(request: HttpRequest, rows: Sequence[MatchRow]) -> int:
    typed = [row for row in rows if row.is_bound]
    if not all(row.is_valid() for row in typed):
        return HTTPStatus.UNPROCESSABLE_ENTITY
    try:
        record_week([row.typed for row in typed if row.typed], by=request.user)
    except WeekRefused as refused:
        for row in typed:
            if fault := refused.faults.get(row.match.pk):
                row.refuse(fault)
        return refused.status
    return HTTPStatus.OK


def _place_cursor(rows: Sequence[MatchRow], saved: Sequence[int]) -> None:
    """On the first fault, else on the first match without a result after the last one saved."""
    done = max((at + 1 for at, row in enumerate(rows) if row.match.pk in saved), default=0)
    boxes = [
        *(box for row in rows for box in row.visible_fields() if box.errors),
        *(row.score_boxes()[0] for row in rows if row.errors),
        *(row.score_boxes()[0] for row in rows[done:] if not (row.locked or row.current)),
    ]
    if boxes:
        boxes[0].field.widget.attrs["autofocus"] = True


def _saved_words(season: Season, count: int) -> str:
    round_up = reverse("round-up", args=[season.league.slug, season.slug])
    matches = f"{count} match{pluralize(count, 'es')}"
    return format_html('{} saved. <a href="{}">Send the round-up</a>', matches, round_up)


@season_view
def week_of_cards(request: HttpRequest, season: Season) -> HttpResponse:
    monday = _monday(season, request.GET.get("of", ""))
    saved = _ids(request.GET.get("saved", "").split("."), "([0-9]{1,9})")
    posted = _ids(request.POST, "m([0-9]{1,9})-seen")
    matches = _sheet(season, monday, saved)
    # A match that has been moved since the page was opened keeps its row, and what is typed in it.
    matches += _matches(season).filter(pk__in=set(posted) - {match.pk for match in matches})
    lines = lines_by_match(matches)
    rows = [MatchRow(m, lines[m.pk], request.POST if m.pk in posted else None) for m in matches]

    homeless = _typed_for(request, set(posted) - {match.pk for match in matches})

    status: int = HTTPStatus.CONFLICT if homeless else HTTPStatus.OK
    if request.method == "POST" and not homeless:
        status = _save(request, rows)
        if status == HTTPStatus.OK:
            changed = [str(row.match.pk) for row in rows if row.typed]
            query = {"of": request.POST.get("then", monday.isoformat())}
            if changed:
                query["saved"] = ".".join(changed)  # so that their rows stay on the page
                messages.success(request, _saved_words(season, len(changed)))
            elif "then" not in request.POST:
                messages.success(request, "Nothing new was typed.")
            return redirect(reverse("week-of-cards", args=[season.league.slug], query=query))
    _place_cursor(rows, saved)
    nearest = (
        _matches(season)
        .not_struck_out()
        .aggregate(
            earlier=Max("date", filter=Q(date__lt=monday)),
            later=Min("date", filter=Q(date__gte=monday + WEEK)),
        )
    )
    return office_page(
        request,
        season.league,
        "cards/week.html",
        status,
        monday=monday,
        rows=[Slip.of(row) for row in rows],
        homeless=homeless,
        saved=saved if status == HTTPStatus.OK else [],
        faults=sum(bool(row.errors) for row in rows),
        **nearest,
    )


@require_safe
@season_view
def walkovers(request: HttpRequest, season: Season) -> HttpResponse:
    matches = _matches(season).not_struck_out()
    soon = Q(date__lte=season.league.today() + WEEK) | Q(date=None)
    given = matches.filter(card__scores__absent__gt="").distinct()
    return office_page(
        request,
        season.league,
        "cards/walkovers.html",
        due=matches.filter(no_result() & soon),
        later=matches.filter(no_result()).exclude(soon)[:MOST_LATER],
        given=[(match, sent_scoreline(card_of(match)).absent) for match in given],
    )
