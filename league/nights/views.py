"""A night's pages: the secretary's, the organiser's, the players' and the TV's."""

import uuid
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from league.access.actors import HOST
from league.access.origins import source_of
from league.cards.models import CardGame
from league.cards.operations import open_card
from league.cards.queries import line_or_404, read_players
from league.clubs.decorators import form_page, office_page, posted, saved
from league.clubs.models import League
from league.common.errors import Refusal
from league.common.forms import OperationForm
from league.common.http import (
    from_outbox,
    is_htmx,
    nothing_new,
    page_or_part,
    page_receipt,
    public_address,
    qr_code,
)
from league.common.versions import live_page, version_of
from league.cups.chart import format_words
from league.cups.queries import read_cup
from league.nights import operations, results
from league.nights.door import is_taking_names, put_name_down
from league.nights.forms import NameForm, NightForm, PubNightForm, TapForm
from league.nights.models import PUB_NIGHT_KEPT, Night
from league.nights.permissions import (
    LinkHolder,
    Organiser,
    board_code,
    board_of,
    link_secret,
    may_run,
    owns,
    require_organiser,
)
from league.nights.queries import (
    Door,
    Evening,
    NightTie,
    known_players,
    nights,
    nights_of,
    read_ties,
)
from league.nights.slides import slides
from league.play.log import Submission
from league.play.screen import Desk, scoring_screen
from league.seasons.decorators import season_view
from league.seasons.models import Season

# The organisers' links that this phone has opened, so that no address on its screen is a secret.
LINKS_COOKIE = "nights"
LINKS_KEPT = 12

Context = dict[str, Any]
View = Callable[..., HttpResponse]


def night_view(view: View) -> View:
    """Turn a league's slug and a night's id into the night."""

    @wraps(view)
    def found(request: HttpRequest, league: str, night_id: int, **kwargs: Any) -> HttpResponse:
        stored = nights().filter(pk=night_id, cup__competition__season__league__slug=league)
        if (night := stored.first()) is None:
            if posted(request, "delete"):  # a second tap
                return _after_deleting(league)
            raise Http404
        if not night.league.listed and night.created_at < timezone.now() - PUB_NIGHT_KEPT:
            raise Http404
        try:
            return view(request, night, **kwargs)
        except ObjectDoesNotExist:
            get_object_or_404(stored)  # it may have been deleted since it was read
            raise

    return found


def _after_deleting(league: str) -> HttpResponse:
    """Where to go once a night has gone. A pub's takes its unlisted league with it."""
    is_a_leagues = League.objects.filter(slug=league, listed=True).exists()
    return redirect("office-nights", league) if is_a_leagues else redirect("score")


def organiser_view(view: View) -> View:
    """Like `night_view`, for the secretary or a holder of the night's link, passed on as `by`."""

    @form_page
    @never_cache
    @night_view
    @wraps(view)
    def guarded(request: HttpRequest, night: Night, **kwargs: Any) -> HttpResponse:
        by = _asking(request, night)
        require_organiser(by, night)
        return view(request, night, by, **kwargs)

    return guarded


def _links(request: HttpRequest) -> LinkHolder:
    secrets = request.COOKIES.get(LINKS_COOKIE, "").split("|")
    return LinkHolder(tuple(secret for secret in secrets[:LINKS_KEPT] if secret))


def _asking(request: HttpRequest, night: Night) -> Organiser:
    return request.user if may_run(request.user, night) else _links(request)


def _with_link(request: HttpRequest, night: Night, route: str) -> HttpResponse:
    """Go to one of the organiser's pages, and remember the night's link on this phone."""
    secrets = dict.fromkeys([link_secret(night), *_links(request).secrets])
    response = redirect(night.address(route))
    response.set_cookie(
        LINKS_COOKIE,
        "|".join(list(secrets)[:LINKS_KEPT]),
        max_age=PUB_NIGHT_KEPT,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _about(night: Night) -> Context:
    """The context of every page of a night. A pub's own has no league to head them."""
    league = {"league": night.league, "season": night.season} if night.league.listed else {}
    return league | {"night": night, "cup": night.cup, "slug": night.league.slug}


def _no_longer_works(request: HttpRequest, night: Night, what: str) -> HttpResponse:
    context = _about(night) | {"what": what}
    return render(request, "nights/dead.html", context, status=HTTPStatus.NOT_FOUND)


def _stamp(night: Night) -> tuple[object, ...]:
    """All that a night's live pages depend on."""
    return night.league.token, night.token, night.league.night()


# Starting a night.


@require_safe
@season_view
def office_nights(request: HttpRequest, season: Season) -> HttpResponse:
    listed = [(night, read_cup(night.cup)[0]) for night in nights_of(season)]
    return office_page(
        request, season.league, "nights/list.html", nights=listed, kinds=Night.Kind.choices
    )


@season_view
def new_night(request: HttpRequest, season: Season, kind: str) -> HttpResponse:
    if kind not in Night.Kind.values:
        raise Http404
    form = NightForm(season, kind, None, posted(request))
    if form.attempt(
        lambda: operations.create_night(season, kind, form.settings(), form.plan(), by=request.user)
    ):
        return redirect(form.outcome.address("night-door"))
    return office_page(request, season.league, "nights/new.html", form=form, kind=Night.Kind(kind))


@form_page
@never_cache
def pub_night(request: HttpRequest, kind: str) -> HttpResponse:
    if kind not in Night.Kind.values:
        raise Http404
    form = PubNightForm(kind, posted(request))

    def start() -> Night:
        boards, names = form.cleaned_data["boards"], form.cleaned_data["names"]
        return operations.start_pub_night(kind, form.settings(), boards, names, source_of(request))

    if form.attempt(start):
        return _with_link(request, form.outcome, "night-door")
    links = _links(request)
    ids = (secret.partition(".")[0] for secret in links.secrets)
    opened = nights().filter(pk__in=[int(pk) for pk in ids if pk.isdecimal() and len(pk) < 10])
    context = {
        "form": form,
        "kind": kind,
        "kinds": Night.Kind.choices,
        "own_nights": [night for night in opened.reverse() if may_run(links, night)],
        "days_kept": PUB_NIGHT_KEPT.days,
    }
    return render(request, "nights/pub_night.html", context, status=form.status)


@require_safe
@never_cache
@night_view
def open_link(request: HttpRequest, night: Night, secret: str) -> HttpResponse:
    """Remember the organiser's link on this phone. A chat's preview of it changes nothing."""
    if not may_run(LinkHolder((secret,)), night):
        return _no_longer_works(request, night, "link")
    return _with_link(request, night, "run-night" if night.cup.is_drawn else "night-door")


# The organiser's pages. Each takes any tap, as one may have waited on the phone since another.


def _tap_page(
    request: HttpRequest,
    night: Night,
    by: Organiser,
    template: str,
    context: Callable[[], Context],
) -> HttpResponse:
    form = TapForm(posted(request))

    def save() -> None:
        data = form.cleaned_data
        operations.take_tap(night, form.tap_id(), data["tap"], data["name"], by=by)

    if form.attempt(save) and not from_outbox(request):
        goes_on = form.cleaned_data["tap"] == "draw"
        return redirect(night.address("run-night") if goes_on else request.path)
    if form.is_bound:
        night.refresh_from_db(fields=["token", "closed_boards"])
        night.league.refresh_from_db(fields=["token"])
    version = version_of(*_stamp(night))
    if is_htmx(request) and request.GET.get("seen") == version:
        return nothing_new()
    values = _about(night) | context()
    values |= {"form": form, "page_id": uuid.uuid4(), "version": version, "in_play": True}
    values["owns"] = owns(by, night)
    page = page_or_part(request, template, f"{template}#live", values, form.status)
    return page_receipt(request, page, form.all_problems())


@organiser_view
def door(request: HttpRequest, night: Night, by: Organiser) -> HttpResponse:
    def context() -> Context:
        return {"door": Door(night), "is_drawn": night.cup.is_drawn}

    return _tap_page(request, night, by, "nights/door.html", context)


@organiser_view
def run(request: HttpRequest, night: Night, by: Organiser) -> HttpResponse:
    def context() -> Context:
        return {"evening": Evening(night), "asking": night.arrivals.waiting().count()}

    return _tap_page(request, night, by, "nights/run.html", context)


@organiser_view
def change(request: HttpRequest, night: Night, by: Organiser) -> HttpResponse:
    deleting = OperationForm(posted(request, "delete"))
    form = NightForm(
        night.season, night.kind, night, None if deleting.is_bound else posted(request)
    )
    league, stored = night.league.slug, nights().filter(pk=night.pk)
    deleting.attempt(lambda: operations.delete_night(night, by=by))
    if form.attempt(lambda: operations.change_night(night, form.settings(), form.plan(), by=by)):
        return redirect(night.address("run-night" if night.cup.is_drawn else "night-door"))
    if (now := stored.first()) is None:
        return _after_deleting(league)
    context = _about(now) | {"form": form, "deleting": deleting, "owns": owns(by, now)}
    return render(
        request, "nights/settings.html", context, status=max(form.status, deleting.status)
    )


@organiser_view
def codes(request: HttpRequest, night: Night, by: Organiser) -> HttpResponse:
    """The links and QR codes to hand on, show and print."""
    form, renewing = OperationForm(posted(request)), request.POST.get("renew")
    renew = operations.renew_link if renewing == "link" else operations.renew_codes
    if renewing and form.attempt(lambda: renew(night, by=by)):
        is_holder = isinstance(by, LinkHolder)
        return _with_link(request, night, "night-codes") if is_holder else redirect(request.path)

    def code(route: str, *more: object) -> Context:
        link = public_address(request, night.address(route, *more))
        return {"link": link, "code": qr_code(link)}

    context = _about(night) | {
        "form": form,
        "owns": owns(by, night),
        "public": code("night"),
        "tv": public_address(request, night.address("night-tv")),
        "handover": code("night-link", link_secret(night)) if owns(by, night) else None,
        "boards": [code("night-board", board_code(night, n + 1)) for n in range(night.boards)],
    }
    return render(request, "nights/codes.html", context, status=form.status)


# Scoring a game: on the organiser's phone, or on a player's that has scanned a board's code.


def _tie_or_404(night: Night, tie_id: int) -> NightTie:
    if found := read_ties(night, pk=tie_id):
        return found[0]
    raise Http404


def _scoring(
    request: HttpRequest,
    night: Night,
    tie: NightTie,
    number: int,
    record: Callable[[CardGame, Submission], None],
    back: tuple[str, str],
) -> HttpResponse:
    try:
        line = line_or_404(open_card(tie.match, by=HOST), number)
    except Refusal as refusal:  # the season has closed
        raise Http404 from refusal
    if is_htmx(request) and request.GET.get("seen") == str(line.game.head):
        return nothing_new()
    about = {"match": tie.match, "back_url": back[0], "owners_part": "scorer/game.html#poll"}
    desk = Desk(
        line.game,
        read_players(line),
        record=lambda submission: record(line, submission),
        page="nights/score.html",
        context=_about(night) | about,
        links=[(night.get_absolute_url(), "Who is on, and the bracket")],
        afterwards=back,
        chalk=True,
    )
    return scoring_screen(request, desk)


@organiser_view
def score(
    request: HttpRequest, night: Night, by: Organiser, tie_id: int, number: int
) -> HttpResponse:
    def record(line: CardGame, submission: Submission) -> None:
        results.score_as_organiser(night, line, submission, by=by)

    back = night.address("run-night"), "Back to the night"
    return _scoring(request, night, _tie_or_404(night, tie_id), number, record, back)


@require_safe
@night_view
def board(request: HttpRequest, night: Night, code: str) -> HttpResponse:
    if (number := board_of(night, code)) is None:
        return _no_longer_works(request, night, "code")

    def context() -> Context:
        here = Evening(night).boards[number - 1]
        return _about(night) | {"board": here, "code": code, "in_play": True}

    return live_page(request, "nights/board.html", _stamp(night), context)


@form_page
@never_cache
@night_view
def score_at_board(
    request: HttpRequest, night: Night, code: str, tie_id: int, number: int
) -> HttpResponse:
    if (board := board_of(night, code)) is None:
        return _no_longer_works(request, night, "code")
    tie = _tie_or_404(night, tie_id)
    back = night.address("night-board", code), f"Next on {night.board_word.lower()} {board}"
    if not tie.lines:  # it has not been called
        return redirect(back[0])

    def record(line: CardGame, submission: Submission) -> None:
        results.score_at_board(night, line, submission, code=code)

    return _scoring(request, night, tie, number, record, back)


# What everyone can see.


def _public(request: HttpRequest, night: Night) -> Context:
    evening = Evening(night)
    is_tonight = night.date in night.league.tonight()
    return _about(night) | {
        "evening": evening,
        "here": [] if evening.ties else Door(night).here,
        "takes_names": is_taking_names(night) and not evening.is_over,
        "in_play": is_tonight and not evening.is_over,
    }


@require_safe
@night_view
def public(request: HttpRequest, night: Night) -> HttpResponse:
    asked = request.GET.get("me", "")
    entrants = night.cup.competition.entrants.select_related("player", "partner")
    me = entrants.filter(pk=asked).first() if asked.isdecimal() and len(asked) < 10 else None

    def context() -> Context:
        values: Context = _public(request, night) | {"me": me, "formats": format_words(night.cup)}
        if me:
            values |= {
                "whereabouts": values["evening"].whereabouts(me),
                "live_query": f"me={me.pk}&",
            }
        return values

    return live_page(request, "nights/night.html", [*_stamp(night), me and me.pk], context)


@require_safe
@night_view
def tv(request: HttpRequest, night: Night) -> HttpResponse:
    def context() -> Context:
        values = _public(request, night)
        code = qr_code(public_address(request, night.get_absolute_url()))
        return values | {"code": code, "slides": slides(values["evening"])}

    return live_page(request, "nights/tv.html", _stamp(night), context)


@form_page
@never_cache
@night_view
def join(request: HttpRequest, night: Night) -> HttpResponse:
    form = NameForm(night, posted(request))
    if form.attempt(lambda: put_name_down(night, **form.cleaned_data)):
        words = "The organiser has your name. You are in once it shows on the list."
        return saved(request, request.path, words)
    signed = set(night.season.registrations.filter(left_on=None).values_list("player", flat=True))
    context = _about(night) | {
        "form": form,
        "takes_names": is_taking_names(night),
        "players": sorted({each.name for each in known_players(night) if each.pk in signed}),
    }
    return render(request, "nights/join.html", context, status=form.status)
