"""Making a cup, changing how it is played, and deleting it."""

from dataclasses import dataclass
from typing import Any

from django.db import transaction

from league.access.actors import Actor
from league.common.errors import Refusal
from league.common.names import NAME_LENGTH, free_slug, unused_name
from league.cups.advancing import changing, discard, renew_formats
from league.cups.draws import lay_plate, require_unplayed
from league.cups.formats import rulebook_for
from league.cups.models import Cup, Tie
from league.seasons.formats import MatchFormat
from league.seasons.models import Competition, Season
from league.seasons.operations import begin_change


@dataclass(frozen=True)
class Settings:
    name: str
    format: MatchFormat | None = None  # None: the season's
    legs: int | None = None
    final_format: MatchFormat | None = None  # None: as in the other rounds
    final_legs: int | None = None
    fresh_draw: bool = False
    plate_rounds: int = 0
    plate_name: str = ""


@transaction.atomic
def create_cup(season: Season, kind: str, settings: Settings, *, by: Actor) -> Cup:
    begin_change(season, by)
    if kind not in Cup.Kind.values:
        raise Refusal("A cup is for teams, singles or pairs.")
    cup = Cup.objects.create(competition=_named(season, None, settings.name), kind=kind)
    change_cup(cup, settings, by=by)
    return cup


def change_cup(cup: Cup, settings: Settings, *, by: Actor) -> None:
    """A new format applies to the ties that have not begun."""
    with changing(cup, by):
        if cup.is_drawn and settings.fresh_draw != cup.fresh_draw:
            raise Refusal("The draw has been made. Undo it first, to change how it is drawn.")
        if cup.kind != Cup.Kind.TEAMS and settings.format is None:
            raise Refusal(f"Choose the game that the {cup.kind} play.")
        _named(cup.season, cup.competition, settings.name)
        cup.fresh_draw = settings.fresh_draw
        cup.format_data, cup.legs = _data(settings.format), settings.legs
        cup.final_format_data, cup.final_legs = _data(settings.final_format), settings.final_legs
        for final in (False, True):
            rulebook_for(cup, final=final)  # refuses a length that the game cannot have
        _change_plate(cup, settings)
        cup.save()
        renew_formats(cup)


def _change_plate(cup: Cup, settings: Settings) -> None:
    if settings.plate_rounds != cup.plate_rounds and cup.plate:
        require_unplayed([cup.plate], "who goes into it cannot change")
        _delete(cup.plate)
        cup.plate = None
    cup.plate_rounds = settings.plate_rounds
    if cup.plate_rounds:
        name = settings.plate_name or f"{cup.competition.name[: NAME_LENGTH - 6]} Plate"
        cup.plate = _named(cup.season, cup.plate, name)
        if cup.is_drawn and not cup.plate.rounds.exists():
            lay_plate(cup)


@transaction.atomic
def delete_cup(cup: Cup, *, by: Actor) -> None:
    begin_change(cup.season, by)
    require_unplayed(cup.competitions, "it cannot be deleted")
    for competition in cup.competitions:
        _delete(competition)


def _delete(competition: Competition) -> None:
    discard(Tie.objects.filter(round__competition=competition))
    competition.delete()


def _named(season: Season, competition: Competition | None, name: str) -> Competition:
    """A new competition, or this one renamed. Its address stays as it was."""
    others = season.competitions.exclude(pk__in=[competition.pk] if competition else [])
    name = unused_name(name, others, "cup or division")
    if competition is None:
        slug = free_slug(name, others, "cup")
        return season.competitions.create(name=name, slug=slug, kind=Competition.Kind.CUP)
    if name != competition.name:
        competition.matches.all().revise()
    competition.name = name
    competition.save(update_fields=["name"])
    return competition


def _data(card: MatchFormat | None) -> dict[str, Any] | None:
    return card.to_data() if card else None
