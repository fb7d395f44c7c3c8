"""A season's limits on signings and line-ups: their form, and saving them."""

from itertools import takewhile
from typing import Any

from django import forms
from django.db import transaction
from django.forms import model_to_dict

from league.access.actors import Actor
from league.cards import secrecy
from league.cards.operations import recheck_flagged_cards
from league.common.forms import CountField, OperationForm
from league.fixtures.forms import DayField
from league.seasons.models import Season
from league.seasons.operations import LARGEST_SQUAD, begin_change


class LimitsForm(OperationForm):
    signing_closes = DayField(
        label="Last day to sign a player",
        help_text="Leave it empty to allow signings all season.",
        required=False,
    )
    signing_days_ahead = CountField(
        label="Days between signing and playing",
        help_text="0 lets a player sign on the night.",
        max_value=60,
    )
    squad_limit = CountField(
        label="Most players in a squad",
        help_text="Leave it empty for no limit.",
        min_value=1,
        max_value=LARGEST_SQUAD,
        required=False,
    )
    one_team_each = forms.BooleanField(label="A player may play for only one team", required=False)
    random_order = forms.BooleanField(
        label="Captains can draw their order of play by lot", required=False
    )
    unseen_line_ups = forms.BooleanField(
        label="Each side’s line-up is hidden from the other until both are in", required=False
    )
    games_to_qualify = CountField(label="Games needed to be ranked in the averages", max_value=200)
    averages_by = forms.ChoiceField(
        label="Rank the averages by", choices=Season.AveragesBy, required=False
    )

    # The rest are behind "More".
    most_transfers = CountField(
        label="Most transfers for one player in a season",
        help_text="Leave it empty for no limit.",
        max_value=20,
        required=False,
    )
    most_borrowed = CountField(
        label="Players a team may borrow for a match",
        help_text="From its pub’s other teams. 0 if they cannot lend.",
        max_value=LARGEST_SQUAD,
        required=False,
    )
    pairs_in_order = forms.BooleanField(
        label="Pairs follow the order of the names: 1+2, 3+4, then 1+3, 2+4", required=False
    )
    opponents_draw = forms.BooleanField(
        label="Each captain draws the other side’s pairs", required=False
    )
    knockouts_open_to = forms.ChoiceField(
        label="A knockout is open to", choices=Season.KnockoutsOpenTo, required=False
    )
    matches_to_qualify = CountField(
        label="League matches that count as having played",
        min_value=1,
        max_value=60,
        required=False,
    )
    limited_game = forms.ChoiceField(
        label="Limit who plays",
        help_text="For a rule such as “only two of the darts players may also play doms”.",
        required=False,
    )
    shared_with = forms.ChoiceField(label="As well as", required=False)
    most_shared = CountField(
        label="Most players who may play both",
        help_text="Leave it empty for no limit.",
        max_value=LARGEST_SQUAD,
        required=False,
    )
    fewest_own = CountField(
        label="Fewest who play only the limited game", max_value=LARGEST_SQUAD, required=False
    )

    def __init__(self, season: Season, data: Any) -> None:
        super().__init__(data, initial=model_to_dict(season))
        runs = [run for rulebook in season.rulebooks() for run in rulebook.format.games]
        played = [*(run.rules.discipline for run in runs), season.limited_game, season.shared_with]
        games = [(game, game.capitalize()) for game in dict.fromkeys(filter(None, played))]
        for name, neither in (("limited_game", "No limit"), ("shared_with", "Any other game")):
            self.fields[name].choices = [("", neither), *games]  # type: ignore[attr-defined]
        if len(games) < 2:
            for name in ("limited_game", "shared_with", "most_shared", "fewest_own"):
                del self.fields[name]

    def usual(self) -> list[forms.BoundField]:
        return list(takewhile(lambda field: field.name != "most_transfers", self))

    def rarer(self) -> list[forms.BoundField]:
        return list(self)[len(self.usual()) :]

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
    recheck_flagged_cards(season, by=by)
