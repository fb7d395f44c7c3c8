"""Creates, changes and deletes a night, in a league or for a pub that has none."""

import datetime as dt
import secrets
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from league.access.actors import HOST, Actor
from league.cards.models import Card, delete_games
from league.clubs.models import League, Pub
from league.clubs.permissions import require_own
from league.common.errors import Refusal
from league.cups.models import Cup
from league.cups.operations import Settings, change_cup, create_cup, delete_cup
from league.nights import boards, door, results
from league.nights.models import MOST_BOARDS, MOST_SIDES, PUB_NIGHT_KEPT, Night, Tap
from league.nights.permissions import Organiser, lock_night, owns
from league.scorer.operations import TooFast
from league.seasons.formats import MatchFormat, Section
from league.seasons.models import Competition, Season
from league.seasons.operations import create_season
from league.seasons.presets import WHOLE_MATCH
from league.seasons.rulebook import Rulebook, Table

PUB_NIGHTS_A_DAY_FROM_ONE_ADDRESS = 10
PUB_NIGHTS_A_DAY = 100
MOST_TAPS = 10_000

# A pub's night has no league to take rules from. Its groups rank by the usual tie-breaks.
PUB_RULES = Rulebook(
    MatchFormat((Section(WHOLE_MATCH, "Match"),)), (Table("table", "Table", (WHOLE_MATCH,)),)
)


@dataclass(frozen=True)
class Plan:
    """What a night has that a cup does not."""

    date: dt.date
    boards: int = 2
    starts_at: dt.time | None = None
    pub: Pub | None = None
    keep_apart: bool = False


def cup_kind(kind: str) -> str:
    if kind not in Night.Kind.values:
        raise Refusal("A night is for singles, pairs or blind pairs.")
    return Cup.Kind.SINGLES if kind == Night.Kind.SINGLES else Cup.Kind.PAIRS


@transaction.atomic
def create_night(season: Season, kind: str, settings: Settings, plan: Plan, *, by: Actor) -> Night:
    night = Night(cup=create_cup(season, cup_kind(kind), settings, by=by), kind=kind)
    _save(night, plan)
    return night


def change_night(night: Night, settings: Settings, plan: Plan, *, by: Organiser) -> None:
    """Save a night's settings. A new length applies to the ties that have not begun."""
    with lock_night(night, by) as actor:
        if plan.date != night.date and not owns(by, night):  # it would prolong their link
            raise Refusal("Only the secretary can change the date.")
        was = str(night), night.date, night.starts_at, night.pub
        change_cup(night.cup, settings, by=actor)
        night.revision += was != (str(night), plan.date, plan.starts_at, plan.pub)
        _save(night, plan)
        door.date_ties(night)
        boards.call_ties(night)


def _save(night: Night, plan: Plan) -> None:
    require_own(night.league, plan.pub)
    if not 1 <= plan.boards <= MOST_BOARDS:
        raise Refusal(f"A night can have from 1 to {MOST_BOARDS} boards or tables.")
    for name, value in vars(plan).items():
        setattr(night, name, value)
    night.closed_boards = [board for board in night.closed_boards if board <= night.boards]
    night.save()
    for competition in night.cup.competitions:
        competition.one_night = True
    Competition.objects.bulk_update(night.cup.competitions, ["one_night"])


def renew_link(night: Night, *, by: Organiser) -> None:
    """The organiser's old link stops working, on every phone."""
    with lock_night(night, by):
        _require_owner(by, night)
        night.link = uuid.uuid4()
        night.save(update_fields=["link"])


def renew_codes(night: Night, *, by: Organiser) -> None:
    """The boards' old codes stop working."""
    with lock_night(night, by):
        night.codes = uuid.uuid4()
        night.save(update_fields=["codes"])


def delete_night(night: Night, *, by: Organiser) -> None:
    """Delete a league's night until a tie has been played, or a pub's at any time."""
    with lock_night(night, by) as actor:
        _require_owner(by, night)
        if night.league.listed:
            delete_cup(night.cup, by=actor)
        else:
            _delete_pubs([night.league.pk])


def _require_owner(by: Organiser, night: Night) -> None:
    if not owns(by, night):
        raise PermissionDenied(f"Only the secretary of {night.league} can do this.")


# A night for a pub that has no league. It is kept in an unlisted league of its own.


@transaction.atomic
def start_pub_night(
    kind: str, settings: Settings, board_count: int, sides: Sequence[Sequence[str]], source: str
) -> Night:
    """Start a night with no league. `sides` are the names to sign in: one each, or two partners."""
    pub_nights = Night.objects.filter(cup__competition__season__league__listed=False)
    old = pub_nights.filter(created_at__lt=timezone.now() - PUB_NIGHT_KEPT)
    _delete_pubs(list(old.values_list("cup__competition__season__league", flat=True)))
    lately = pub_nights.filter(created_at__gt=timezone.now() - dt.timedelta(days=1))
    for started, limit, where in (
        (lately.filter(started_from=source), PUB_NIGHTS_A_DAY_FROM_ONE_ADDRESS, "from here"),
        (lately, PUB_NIGHTS_A_DAY, "on this site"),
    ):
        if started.count() >= limit:
            raise TooFast(f"{limit} nights have been started {where} in a day. Try again tomorrow.")
    if sum(map(len, sides)) > (most := MOST_SIDES * (1 if kind == Night.Kind.SINGLES else 2)):
        raise Refusal(f"A night can have {most} players at most.")

    # Its address is all that keeps strangers from its names, so it cannot be guessed.
    league = League.with_unlisted.create(name="Chipout", slug=secrets.token_hex(6), listed=False)
    season = create_season(league, "Tonight", PUB_RULES, by=HOST)
    night = create_night(season, kind, settings, Plan(league.night(), board_count), by=HOST)
    night.started_from = source
    night.save(update_fields=["started_from"])
    for names in sides:
        door.sign_in_by_name(night, *names, by=HOST)
    return night


def _delete_pubs(leagues: Sequence[int]) -> None:
    delete_games(Card.objects.filter(match__competition__season__league__in=leagues))
    League.with_unlisted.filter(pk__in=leagues, listed=False).delete()


# A tap on the organiser's phone is a word and some numbers, such as "won:41:1:0". Taps wait on
# the phone when there is no signal, so keep these as they are.

TAPS: dict[str, tuple[Callable[..., None], int]] = {  # with how many numbers each takes
    "in": (door.sign_in, 1),
    "out": (door.sign_out, 1),
    "walk-in": (door.sign_in_by_name, 0),
    "answer": (door.answer_name, 2),
    "draw": (door.draw, 0),
    "undo-draw": (door.take_back_draw, 0),
    "won": (results.record_winner, 3),
    "correct": (results.correct_winner, 3),
    "legs": (results.record_legs, 4),
    "decider": (results.record_decider, 2),
    "absent": (results.record_no_show, 2),
    "undo": (results.undo_result, 1),
    "play-off": (results.record_play_off, 2),
    "move": (boards.move_tie, 2),
    "hold": (boards.hold_tie, 1),
    "next": (boards.play_next, 1),
    "chalk": (boards.name_chalker, 2),
    "board": (boards.use_board, 2),
}


def take_tap(night: Night, id: uuid.UUID, tap: str, name: str = "", *, by: Organiser) -> None:
    """Do what the tap says, once however often it is sent. A walk-in's has a `name`."""
    word, *numbers = tap.split(":")
    operation, count = TAPS.get(word, (None, 0))
    if not operation or len(numbers) != count or not all(map(_is_a_number, numbers)):
        raise Refusal("That was not saved: the page was out of date. Try again.")
    with lock_night(night, by):
        if Tap.objects.filter(pk=id).exists():
            return
        if night.taps.count() >= MOST_TAPS:
            raise Refusal(f"That was not saved: this night has had {MOST_TAPS} changes, the limit.")
        night.taps.create(id=id)
        operation(night, *map(int, numbers), *[name] * (word == "walk-in"), by=by)


def _is_a_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 10
