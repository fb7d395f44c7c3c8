"""A season's limits on signings and line-ups: their form, and saving them."""

from copy import copy
from typing import Any

from django import forms
from django.db import models, transaction

from league.access.actors import Actor
from league.cards import secrecy
from league.cards.operations import recheck_cards
from league.common.forms import CountField, OperationForm
from league.fixtures.forms import DayField
from league.seasons.models import Season
from league.seasons.operations import LARGEST_SQUAD, begin_change

USUAL = {
    "signing_closes": "Last day to sign a player",
    "signing_days_ahead": "Days between signing and playing",
    "squad_limit": "Most players in a squad",
    "one_team_each": "A player may play for only one team",
    "random_order": "Captains can draw their order of play by lot",
    "unseen_line_ups": "Each side’s line-up is hidden from the other until both are in",
    "games_to_qualify": "Games needed to be ranked in the averages",
    "averages_by": "Rank the averages by",
}
RARER = {
    "most_transfers": "Most transfers for one player in a season",
    "most_borrowed": "Players a team may borrow for a match",
    "pairs_in_order": "Pairs follow the order of the names: 1+2, 3+4, then 1+3, 2+4",
    "opponents_draw": "Each captain draws the other side’s pairs",
    "knockouts_open_to": "A knockout is open to",
    "limited_game": "Limit who plays",
    "shared_with": "As well as",
    "most_shared": "Most players who may play both",
    "fewest_own": "Fewest who play only the limited game",
}
HELP = {
    "signing_closes": "Leave it empty to allow signings all season.",
    "signing_days_ahead": "0 lets a player sign on the night.",
    "most_borrowed": "From its pub’s other teams. 0 if they cannot lend.",
    "limited_game": "For a rule such as “only two of the darts players may also play doms”.",
    **dict.fromkeys(
        ("squad_limit", "most_transfers", "most_shared"), "Leave it empty for no limit."
    ),
}
SPANS = {
    "signing_days_ahead": (0, 60),
    "squad_limit": (1, LARGEST_SQUAD),
    "games_to_qualify": (0, 200),
    "most_transfers": (0, 20),
    **dict.fromkeys(("most_borrowed", "most_shared", "fewest_own"), (0, LARGEST_SQUAD)),
}


def _box(field: "models.Field[Any, Any]", **options: Any) -> forms.Field | None:
    """Any may be left empty, which gives the usual answer."""
    options |= {"required": False, "help_text": HELP.get(field.name, "")}
    if field.name in SPANS:
        least, most = SPANS[field.name]
        return CountField(min_value=least, max_value=most, **options)
    return (
        DayField(**options) if isinstance(field, models.DateField) else field.formfield(**options)
    )


class LimitsForm(OperationForm, forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Season
        fields = [*USUAL, *RARER]
        labels = USUAL | RARER
        formfield_callback = _box

    def __init__(self, season: Season, data: Any) -> None:
        # A copy, since checking the answers writes them to it, and only `change_limits` may.
        super().__init__(data, instance=copy(season))
        runs = [run for rulebook in season.rulebooks() for run in rulebook.format.games]
        played = [*(run.rules.discipline for run in runs), season.limited_game, season.shared_with]
        games = [(game, game.capitalize()) for game in dict.fromkeys(filter(None, played))]
        for name, neither in (("limited_game", "No limit"), ("shared_with", "Any other game")):
            self.fields[name] = forms.ChoiceField(
                choices=[("", neither), *games],
                required=False,
                label=RARER[name],
                help_text=HELP.get(name, ""),
            )
        if len(games) < 2:
            for name in ("limited_game", "shared_with", "most_shared", "fewest_own"):
                del self.fields[name]

    def usual(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in USUAL]

    def rarer(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in RARER]

    def uses_rarer(self) -> bool:
        """Whether "More" has anything that was set, or anything to put right."""
        blank = Season()
        return any(f.errors or f.initial != getattr(blank, f.name) for f in self.rarer())

    def clean(self) -> None:
        answers, blank = self.cleaned_data, Season()
        for name, answer in answers.items():
            if answer in (None, ""):
                answers[name] = getattr(blank, name)
        answers["random_order"] |= answers["opponents_draw"]
        game = answers.get("limited_game")
        has_limit = answers.get("most_shared") is not None or answers.get("fewest_own")
        if has_limit and game == "":
            self.add_error("limited_game", "Choose the game that these limits are for.")
        elif game and game == answers.get("shared_with"):
            self.add_error("shared_with", "Choose a different game.")
        if answers["opponents_draw"] and answers["pairs_in_order"]:
            self.add_error("opponents_draw", "Pairs cannot be both drawn and fixed. Untick one.")


@transaction.atomic
def change_limits(season: Season, *, by: Actor, **limits: Any) -> None:
    begin_change(season, by)
    for name, value in limits.items():
        setattr(season, name, value)
    season.save(update_fields=list(limits))
    if "unseen_line_ups" in limits:
        secrecy.follow_rules(season)
    recheck_cards(season, by=by)
