"""The pages that edit one section, run of games or table of the draft."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial, wraps
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse

from league.clubs.guard import office_page
from league.office.rules import drafts, edits
from league.office.rules.forms import DraftForm, RunForm, SectionForm
from league.office.rules.table_form import TableForm
from league.office.rules.views import overview_page
from league.seasons.formats import Games
from league.seasons.guard import season_view
from league.seasons.models import Season
from league.seasons.rulebook import Rulebook, Table
from scoring import presets

Part = TypeVar("Part")


class Gone(Exception):
    """The page is of a part that has since been removed: the Back button can lead to one."""


def part_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponseBase]:
    @season_view
    @wraps(view)
    def with_draft(request: HttpRequest, season: Season, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, season, drafts.draft_of(season), **kwargs)
        except Gone:
            return redirect("edit-rules", season.league.slug)

    return with_draft


def _numbered(parts: Sequence[Part], index: int) -> Part:
    if index >= len(parts):
        raise Gone
    return parts[index]


@part_view
def section(
    request: HttpRequest, season: Season, draft: Rulebook, index: int | None = None
) -> HttpResponse:
    found = None if index is None else _numbered(draft.format.sections, index)
    form = SectionForm(draft, request.POST or None, found)
    buttons = {"remove": partial(edits.without_section, key=found.key)} if found else {}
    return _edit(request, season, "section", form, buttons, section=found)


@part_view
def new_run(request: HttpRequest, season: Season, draft: Rulebook, index: int) -> HttpResponse:
    part = _numbered(draft.format.sections, index)
    if (rules := presets().get(request.GET.get("game", ""))) is None:
        return _choose_game(request, season)
    form = RunForm(draft, request.POST or None, None, Games(part.key, 1, rules), rules)
    return _edit(request, season, "run", form, {})


@part_view
def run(request: HttpRequest, season: Season, draft: Rulebook, index: int) -> HttpResponse:
    found = _numbered(draft.format.games, index)
    game = request.GET.get("game")
    if (rules := found.rules if game is None else presets().get(game)) is None:
        return _choose_game(request, season)
    form = RunForm(draft, request.POST or None, index, found, rules)
    buttons = {
        "remove": partial(edits.without_run, index=index),
        "up": partial(edits.run_moved_up, index=index),
    }
    can_move_up = any(other.section == found.section for other in draft.format.games[:index])
    return _edit(request, season, "run", form, buttons, can_move_up=can_move_up)


def _choose_game(request: HttpRequest, season: Season) -> HttpResponse:
    games = {
        heading: [title for title, rules in presets().items() if rules.discipline == discipline]
        for discipline, heading in (("darts", "Darts"), ("doms", "Dominoes"))
    }
    return office_page(request, season.league, "office/rules/games.html", games=games)


@part_view
def table(
    request: HttpRequest, season: Season, draft: Rulebook, index: int | None = None
) -> HttpResponse:
    if index is not None:
        found = _numbered(draft.tables, index)
    elif "overall" in request.GET:
        found = Table("", "Overall", adds=tuple(each.key for each in draft.tables if each.sections))
    else:
        found = Table("", "", tuple(each.key for each in draft.format.sections))
    form = TableForm(draft, request.POST or None, found)
    buttons = {"remove": partial(edits.without_table, key=found.key)}
    return _edit(request, season, "table", form, buttons, anchor="#tables")


def _edit(
    request: HttpRequest,
    season: Season,
    template: str,
    form: DraftForm,
    buttons: Mapping[str, Callable[[Rulebook], Rulebook]],
    anchor: str = "",
    **context: Any,
) -> HttpResponse:
    """Apply the form to the draft or, if one of `buttons` was pressed, do that instead."""
    pressed = next((edit for name, edit in buttons.items() if name in request.POST), None)
    used = DraftForm(form.draft, request.POST) if pressed else form

    def keep() -> None:
        drafts.keep_draft(
            season, pressed(form.draft) if pressed else form.edited(), by=request.user
        )

    if used.attempt(keep):
        return redirect(reverse("edit-rules", args=[season.league.slug]) + anchor)
    if pressed:
        return overview_page(request, season, used)
    return office_page(
        request, season.league, f"office/rules/{template}.html", form=form, **context
    )
