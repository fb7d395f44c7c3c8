"""The rules editor, for a season, a division or a cup, and the page of handicaps."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial, wraps
from typing import Any, TypeVar

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from league.cards.handicaps import remove_handicap, set_handicap
from league.clubs.decorators import chosen, locks_for_itself, office_page, posted, saved
from league.clubs.queries import is_setting_up
from league.common.errors import Refusal
from league.cups.models import Cup
from league.office import rules, setup
from league.office.forms.setup import OWN_CARD, PresetForm
from league.seasons import rulebook_edits, rulebook_words
from league.seasons.decorators import season_view
from league.seasons.formats import Games
from league.seasons.forms import DraftForm, HandicapForm, RunForm, SectionForm, TableForm
from league.seasons.models import Competition, Season
from league.seasons.presets import PRESETS, one_table
from league.seasons.rulebook import Rulebook, Table
from scoring import presets

Part = TypeVar("Part")
KINDS_OF_GAME = {"darts": "Darts", "doms": "Dominoes", "other": "Other games"}


@dataclass
class Editor:
    """Whose rules a page is editing: a division's or a cup's or, with neither, the season's."""

    season: Season
    competition: Competition | None

    @cached_property
    def cup(self) -> Cup | None:
        return rules.cup_of(self.competition)

    @cached_property
    def saved(self) -> Rulebook:
        return rules.saved_rules(self.season, self.competition)

    @cached_property
    def draft(self) -> Rulebook:
        return rules.draft_of(self.season, self.competition)

    @cached_property
    def in_set_up(self) -> bool:
        return self.competition is None and is_setting_up(self.season.league)

    @property
    def title(self) -> str:
        return "The card" if self.cup else "Format and points"

    @property
    def home(self) -> str:
        return self.address("edit-rules")

    @property
    def owners_page(self) -> str:
        """Where the division or the cup is managed."""
        if self.cup:
            return reverse("office-cup", args=[self.season.league.slug, self.cup.slug])
        assert self.competition, "a season's pages lead back to the office"
        return reverse("edit-division", args=[self.season.league.slug, self.competition.pk])

    def address(self, route: str, *args: int) -> str:
        whose = [self.competition.slug] if self.competition else []
        return reverse(route, args=[self.season.league.slug, *whose, *args])

    def keep(self, request: HttpRequest, rulebook: Rulebook) -> None:
        rules.keep_draft(self.season, rulebook, self.competition, by=request.user)

    def page(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        name = f"office/rules/{template}.html"
        return office_page(request, self.season.league, name, editor=self, **context)


class Gone(Exception):
    """The page is of a part that has since been removed: the Back button can lead to one."""


def editor_view(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponseBase]:
    @season_view
    @wraps(view)
    def with_editor(
        request: HttpRequest, season: Season, competition: str = "", **kwargs: Any
    ) -> HttpResponse:
        found = get_object_or_404(season.competitions, slug=competition) if competition else None
        editor = Editor(season, found)
        is_cup = found and found.kind == Competition.Kind.CUP
        if is_cup and not (editor.cup and editor.cup.competition == found):
            raise Http404  # a plate follows its cup
        try:
            return view(request, editor, **kwargs)
        except Gone:
            return redirect(editor.home)

    return with_editor


@editor_view
def overview(request: HttpRequest, editor: Editor) -> HttpResponse:
    """Show the draft. A POST discards it, or sets a division's to the league's rules."""
    form = DraftForm(editor.draft, request.POST or None)
    wanted = editor.season.rulebook if "as-league" in request.POST else editor.saved
    if form.attempt(lambda: editor.keep(request, wanted)):
        return redirect(request.path)
    return overview_page(request, editor, form)


def overview_page(request: HttpRequest, editor: Editor, form: DraftForm) -> HttpResponse:
    draft, card, season = form.draft, form.draft.format, editor.season
    counted = {key for table in draft.tables for key in table.sections}
    sections = [
        {
            "name": section.name,
            "address": editor.address("edit-section", place),
            "add_games": editor.address("add-games", place),
            "counted": section.key in counted,
            "walkover": rulebook_words.walkover_words(card, section),
            "runs": [
                (
                    editor.address("edit-games", index),
                    run,
                    rulebook_words.run_words(run),
                    rulebook_words.house_rules(run),
                )
                for index, run in enumerate(card.games)
                if run.section == section.key
            ],
        }
        for place, section in enumerate(card.sections)
    ]
    tables = [
        {
            "name": table.name,
            "address": editor.address("edit-table", place),
            "rules": [
                rulebook_words.table_words(draft, table),
                rulebook_words.tie_break_words(table),
            ],
            "earnings": list(rulebook_words.earnings(draft, table)),
        }
        for place, table in enumerate(draft.tables)
    ]
    routes = ("add-section", "add-table", "choose-format", "check-rules")
    changed = draft != editor.saved
    return editor.page(
        request,
        "rules",
        form=form,
        sections=sections,
        tables=tables,
        links={route.replace("-", "_"): editor.address(route) for route in routes},
        divisions=[] if editor.competition else list(season.divisions()),
        as_league=draft == season.rulebook,
        changed=changed,
        must_check=changed and rules.has_results(season, editor.competition),
    )


@editor_view
@locks_for_itself
def check(request: HttpRequest, editor: Editor) -> HttpResponse:
    season, draft, was = editor.season, editor.draft, editor.saved
    form = DraftForm(draft, request.POST or None)
    if form.attempt(lambda: rules.adopt_draft(season, editor.competition, by=request.user)):
        if editor.in_set_up:
            return redirect("set-up", season.league.slug)
        return saved(request, editor.home, "The new rules are saved.")
    if draft == was:
        return redirect(editor.home)
    old, new = rulebook_words.statements(was), rulebook_words.statements(draft)
    try:
        effects, refusal = rules.effects_of(season, draft, editor.competition), None
    except Refusal as error:
        effects, refusal = None, error
    return editor.page(
        request,
        "check",
        form=form,
        dropped=[line for line in old if line not in new],
        added=[line for line in new if line not in old],
        new_card=draft.format.games != was.format.games,
        effects=effects,
        refusal=refusal,
    )


@editor_view
def choose_format(request: HttpRequest, editor: Editor) -> HttpResponse:
    """During the set-up a preset is taken as it is. Later it is a draft, to be checked first."""
    season = editor.season
    at_once = (
        editor.in_set_up
        and "adjust" not in request.POST
        and request.POST.get("preset") != OWN_CARD
        and not rules.has_results(season)
    )
    has_chosen = setup.next_step(season) != "choose-format"
    current = [key for key, preset in PRESETS.items() if preset.rulebook == editor.saved]
    form = PresetForm(request.POST or None, initial={"preset": current[:1] if has_chosen else None})

    @transaction.atomic
    def choose() -> None:
        preset = PRESETS.get(form.cleaned_data["preset"])
        editor.keep(request, preset.rulebook if preset else one_table("Match"))
        if at_once:
            rules.adopt_draft(season, by=request.user)
        if editor.in_set_up and preset:
            setup.start_division(season, preset.played_by, by=request.user)

    if form.attempt(choose):
        return redirect("set-up", season.league.slug) if at_once else redirect(editor.home)
    return editor.page(request, "presets", form=form)


# The pages that edit one section, run of games or table of the draft.


def _numbered(parts: Sequence[Part], index: int) -> Part:
    if index >= len(parts):
        raise Gone
    return parts[index]


@editor_view
def section(request: HttpRequest, editor: Editor, index: int | None = None) -> HttpResponse:
    found = None if index is None else _numbered(editor.draft.format.sections, index)
    form = SectionForm(editor.draft, request.POST or None, found)
    buttons = {"remove": partial(rulebook_edits.without_section, key=found.key)} if found else {}
    return _edit(request, editor, "section", form, buttons, section=found)


@editor_view
def new_run(request: HttpRequest, editor: Editor, index: int) -> HttpResponse:
    part = _numbered(editor.draft.format.sections, index)
    if (game := presets().get(request.GET.get("game", ""))) is None:
        return _choose_game(request, editor)
    form = RunForm(editor.draft, request.POST or None, None, Games(part.key, 1, game), game)
    return _edit(request, editor, "run", form, {})


@editor_view
def run(request: HttpRequest, editor: Editor, index: int) -> HttpResponse:
    games = editor.draft.format.games
    found, asked = _numbered(games, index), request.GET.get("game")
    if (game := found.rules if asked is None else presets().get(asked)) is None:
        return _choose_game(request, editor)
    form = RunForm(editor.draft, request.POST or None, index, found, game)
    buttons = {
        "remove": partial(rulebook_edits.without_run, index=index),
        "up": partial(rulebook_edits.run_moved_up, index=index),
    }
    can_move_up = any(other.section == found.section for other in games[:index])
    return _edit(request, editor, "run", form, buttons, can_move_up=can_move_up)


def _choose_game(request: HttpRequest, editor: Editor) -> HttpResponse:
    games = {
        heading: [title for title, game in presets().items() if game.definition.discipline == kind]
        for kind, heading in KINDS_OF_GAME.items()
    }
    return editor.page(request, "games", games=games)


@editor_view
def table(request: HttpRequest, editor: Editor, index: int | None = None) -> HttpResponse:
    draft = editor.draft
    if editor.cup:
        raise Gone
    if index is not None:
        found = _numbered(draft.tables, index)
    elif "overall" in request.GET:
        found = Table("", "Overall", adds=tuple(each.key for each in draft.tables if each.sections))
    else:
        found = Table("", "", tuple(each.key for each in draft.format.sections))
    form = TableForm(draft, request.POST or None, found)
    buttons = {"remove": partial(rulebook_edits.without_table, key=found.key)}
    return _edit(request, editor, "table", form, buttons, anchor="#tables")


def _edit(
    request: HttpRequest,
    editor: Editor,
    template: str,
    form: DraftForm,
    buttons: Mapping[str, Callable[[Rulebook], Rulebook]],
    anchor: str = "",
    **context: Any,
) -> HttpResponse:
    """Apply the form to the draft or, if one of `buttons` was pressed, do that instead."""
    pressed = next((edit for name, edit in buttons.items() if name in request.POST), None)
    used = DraftForm(form.draft, request.POST) if pressed else form
    if used.attempt(
        lambda: editor.keep(request, pressed(form.draft) if pressed else form.edited())
    ):
        return redirect(editor.home + anchor)
    if pressed:
        return overview_page(request, editor, used)
    return editor.page(request, template, form=form, **context)


# The starts that teams, players and divisions are given in one competition.


@editor_view
def handicaps(request: HttpRequest, editor: Editor) -> HttpResponse:
    competition = editor.competition
    assert competition, "the address names one"
    if "remove" in request.POST:
        remove_handicap(competition, chosen(request.POST, "remove"), by=request.user)
        return saved(request, request.path)
    form = HandicapForm(competition, editor.saved.format, posted(request))
    if form.attempt(lambda: set_handicap(form.handicap(), editor.saved.format, by=request.user)):
        return saved(request, request.path)
    given = rulebook_words.handicap_lines(competition.handicaps.all())
    return editor.page(request, "handicaps", form=form, given=given)
