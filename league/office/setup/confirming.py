"""How the league wants its cards confirmed."""

from collections.abc import Collection, Mapping
from typing import Any

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from league.access.actors import Actor
from league.clubs.guard import form_page, office_page, secretary_view
from league.clubs.models import League, Team
from league.clubs.permissions import lock_as_secretary
from league.common.forms import CountField, OperationForm


class ConfirmingForm(OperationForm):
    days = CountField(
        label="Days to confirm or dispute a card",
        help_text="After that, saying nothing confirms it. Cards already sent keep their date.",
        max_value=60,
    )

    def __init__(self, league: League, data: Mapping[str, Any] | None) -> None:
        super().__init__(data, initial={"days": league.days_to_confirm})
        teams = {str(team.pk): team for team in league.teams.all()}
        # Not a ModelMultipleChoiceField, which hands a number of any size to the database.
        self.fields["paper_only"] = forms.TypedMultipleChoiceField(
            choices=[(pk, team.name) for pk, team in teams.items()],
            coerce=teams.__getitem__,
            label="Teams that use only paper",
            help_text="Their opponents are asked to let them sign on their phone.",
            initial=[pk for pk, team in teams.items() if team.paper_only],
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )


@transaction.atomic
def set_confirming(league: League, days: int, paper_only: Collection[Team], *, by: Actor) -> None:
    lock_as_secretary(by, league)
    league.days_to_confirm = days
    league.save(update_fields=["days_to_confirm"])
    league.teams.update(paper_only=False)
    league.teams.filter(pk__in=[team.pk for team in paper_only]).update(paper_only=True)


@form_page
@secretary_view
def confirming(request: HttpRequest, league: League) -> HttpResponse:
    form = ConfirmingForm(league, request.POST or None)
    if form.attempt(lambda: set_confirming(league, **form.cleaned_data, by=request.user)):
        return redirect(reverse("league-settings", args=[league.slug]) + "?saved")
    return office_page(request, league, "office/setup/confirming.html", form=form)
