"""The rules editor: the whole draft, a page for each part, and the check before saving."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial, wraps
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse

from league.clubs.decorators import locks_for_itself, office_page, saved
from league.clubs.queries import is_setting_up
from league.common.errors import Refusal
from league.office import rules
from league.office.rules import effects_of
from league.seasons import rulebook_edits, rulebook_words
from league.seasons.decorators import season_view
from league.seasons.formats import Games
from league.seasons.forms import DraftForm, RunForm, SectionForm, TableForm
from league.seasons.models import Season
from league.seasons.rulebook import Rulebook, Table
from scoring import presets

Part = TypeVar("Part")


@season_view
def overview(request: HttpRequest, season: Season) -> HttpResponse:
    """Its one action is to throw the draft away."""
    form = DraftForm(rules.draft_of(season), request.POST or None)
    if form.attempt(lambda: rules.keep_draft(season, season.rulebook, by=request.user)):
        return redirect(request.path)
    return overview_page(request, season, form)


def overview_page(request: HttpRequest, season: Season, form: DraftForm) -> HttpResponse:
    draft, card = form.draft, form.draft.format
    counted = {key for table in draft.tables for key in table.sections}
    sections = [
        {
            "name": section.name,
            "counted": section.key in counted,
            "walkover": rulebook_words.walkover_words(card, section),
            "runs": [
                (index, run, rulebook_words.run_words(run), rulebook_words.house_rules(run))
                for index, run in enumerate(card.games)
                if run.section == section.key
            ],
        }
        for section in card.sections
    ]
    tables = [
        {
            "name": table.name,
            "rules": [
                rulebook_words.table_words(draft, table),
                rulebook_words.tie_break_words(table),
            ],
            "earnings": list(rulebook_words.earnings(draft, table)),
        }
        for table in draft.tables
    ]
    changed = draft != season.rulebook
    return office_page(
        request,
        season.league,
        "office/rules/rules.html",
        form=form,
        sections=sections,
        tables=tables,
        changed=changed,
        must_check=changed and rules.has_results(season),
    )


@season_view
@locks_for_itself
def check(request: HttpRequest, season: Season) -> HttpResponse:
    league, draft = season.league, rules.draft_of(season)
    form = DraftForm(draft, request.POST or None)
    rules_page = reverse("edit-rules", args=[league.slug])
    if form.attempt(lambda: rules.adopt_draft(season, by=request.user)):
        if is_setting_up(league):
            return redirect("set-up", league.slug)
        return saved(request, rules_page, "The new rules are saved.")
    if draft == season.rulebook:
        return redirect(rules_page)
    old, new = rulebook_words.statements(season.rulebook), rulebook_words.statements(draft)
    try:
        effects, refusal = effects_of(season, draft), None
    except Refusal as error:
        effects, refusal = None, error
    return office_page(
        request,
        season.league,
        "office/rules/check.html",
        form=form,
        dropped=[line for line in old if line not in new],
        added=[line for line in new if line not in old],
        new_card=draft.format.games != season.rulebook.format.games,
        effects=effects,
        refusal=refusal,
    )


# The pages that edit one section, run of games or table of the draft.


class Gone(Exception):
    """The page is of a part that has since been removed: the Back button can lead to one."""


def part_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponseBase]:
    @season_view
    @wraps(view)
    def with_draft(request: HttpRequest, season: Season, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, season, rules.draft_of(season), **kwargs)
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
    buttons = {"remove": partial(rulebook_edits.without_section, key=found.key)} if found else {}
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
        "remove": partial(rulebook_edits.without_run, index=index),
        "up": partial(rulebook_edits.run_moved_up, index=index),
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
    buttons = {"remove": partial(rulebook_edits.without_table, key=found.key)}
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
        rules.keep_draft(season, pressed(form.draft) if pressed else form.edited(), by=request.user)

    if used.attempt(keep):
        return redirect(reverse("edit-rules", args=[season.league.slug]) + anchor)
    if pressed:
        return overview_page(request, season, used)
    return office_page(
        request, season.league, f"office/rules/{template}.html", form=form, **context
    )
