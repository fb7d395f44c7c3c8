"""The secretary's page for typing a week of match scores."""

import datetime as dt
import re
from collections.abc import Iterable, Sequence
from http import HTTPStatus
from typing import NamedTuple

from django.contrib import messages
from django.db.models import Max, Min, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.html import format_html

from league.cards.queries import lines_by_match
from league.cards.week import MatchRow, Slip, WeekRefused, example_score, record_week
from league.clubs.decorators import office_page
from league.fixtures.models import Match, MatchQuerySet, no_result
from league.seasons.decorators import season_view
from league.seasons.models import Season

WEEK = dt.timedelta(weeks=1)
MOST_FIELDS = 900  # Django turns away a form with a thousand


def _matches(season: Season) -> MatchQuerySet:
    """A competition night's ties are scored on its own pages."""
    matches = Match.objects.filter(competition__season=season, competition__one_night=False)
    return (
        matches.with_league()
        .select_related("card")
        .prefetch_related("card__scores", "card__signatures")
    )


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


def _pile(season: Season, monday: dt.date, saved: Sequence[int]) -> list[int]:
    """The ids of the week's matches, then of those from other weeks whose cards may be in it."""
    matches = _matches(season).not_struck_out()
    in_week = Q(date__gte=monday, date__lt=monday + WEEK)
    late = no_result() & (Q(date__lt=min(monday, season.league.night())) | Q(date=None))
    # With no week of their own, these could otherwise never be corrected here.
    undated = Q(date=None, card__sent_at__isnull=False)
    others = matches.exclude(in_week).filter(late | undated | Q(pk__in=saved))
    lists = (matches.filter(in_week), others)
    return [pk for each in lists for pk in each.values_list("pk", flat=True)]


class Sheet(NamedTuple):
    """As much of the pile as fits in one form."""

    pile: list[int]
    start: int
    matches: list[Match]

    @property
    def end(self) -> int:
        return self.start + len(self.matches)

    @property
    def is_part(self) -> bool:
        return len(self.matches) < len(self.pile)

    @property
    def next_begins(self) -> int | None:
        """The id of the first match on the next sheet."""
        return self.pile[self.end] if self.end < len(self.pile) else None


def _sheet(season: Season, pile: list[int], first: Sequence[int]) -> Sheet:
    """It begins at a match and not at a row's number, since saving takes some out of the pile."""
    start = next((pile.index(pk) for pk in first if pk in pile), 0)
    ids = pile[start : start + MOST_FIELDS // _fields_for(sections=1)]
    found = _matches(season).order_by().in_bulk(ids)
    matches = [found[pk] for pk in ids if pk in found]
    sections = max((len(match.rulebook.format.sections) for match in matches), default=1)
    return Sheet(pile, start, matches[: MOST_FIELDS // _fields_for(sections)])


def _fields_for(sections: int) -> int:
    """The most that a row sends: its own, and each section's games and legs."""
    return len(MatchRow.base_fields) + 2 * sections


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
    first = _ids([request.GET.get("from", "")], "([0-9]{1,9})")
    sheet = _sheet(season, _pile(season, monday, saved), first)
    matches = [*sheet.matches]
    # A match that has been moved since the page was opened keeps its row, and what is typed in it.
    if moved := set(posted) - {match.pk for match in matches}:
        matches += _matches(season).filter(pk__in=moved)
    lines = lines_by_match(matches)
    rows = [MatchRow(m, lines[m.pk], request.POST if m.pk in posted else None) for m in matches]

    homeless = _typed_for(request, set(posted) - {match.pk for match in matches})

    status: int = HTTPStatus.CONFLICT if homeless else HTTPStatus.OK
    if request.method == "POST" and not homeless:
        status = _save(request, rows)
        if status == HTTPStatus.OK:
            changed = [str(row.match.pk) for row in rows if row.typed]
            query = {"of": request.POST.get("then", monday.isoformat())}
            turn_to = request.POST.get("from", request.GET.get("from", ""))
            if turn_to and "then" not in request.POST:
                query["from"] = turn_to
            if changed:
                query["saved"] = ".".join(changed)  # so that their rows stay on the page
                messages.success(request, _saved_words(season, len(changed)))
            elif not request.POST.keys() & {"then", "from"}:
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
        sheet=sheet,
        example=example_score(rows),
        rows=[Slip.of(row) for row in rows],
        is_mixed=len({match.competition_id for match in matches}) > 1,
        homeless=homeless,
        saved=saved if status == HTTPStatus.OK else [],
        faults=sum(bool(row.errors) for row in rows),
        **nearest,
    )
