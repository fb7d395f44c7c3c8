"""Who can play: a team's link, its players' answers, and whether those make a side."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil

from django.core.signing import BadSignature, Signer
from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse

from league.access.actors import Actor, account_of
from league.cards.models import Answer, SquadLink
from league.clubs.models import League, Player, Team
from league.clubs.permissions import lock_as_captain
from league.common.errors import Refusal
from league.fixtures.models import Match, no_result
from league.seasons.formats import MatchFormat
from league.seasons.operations import squad

MATCHES_ASKED_ABOUT = 6


def _signer() -> Signer:
    return Signer(salt="squad-link", sep=".")


def _working_links() -> QuerySet[SquadLink]:
    """Revoking a captain's link also stops one that was made with it."""
    return SquadLink.objects.filter(Q(made_by=None) | Q(made_by__is_active=True))


@transaction.atomic
def squad_link(team: Team, *, replace: bool = False, by: Actor) -> str:
    """The address at which the team's players answer. It is made if there is none."""
    lock_as_captain(by, team)
    link = None if replace else _working_links().filter(team=team).first()
    if link is None:
        SquadLink.objects.filter(team=team).delete()
        link = SquadLink.objects.create(team=team, made_by=account_of(by))
    return reverse("can-play", args=[_signer().sign(link.token)])


def team_with_link(secret: str) -> Team | None:
    try:
        links = _working_links().filter(token=_signer().unsign(secret))
    except BadSignature:
        return None
    link = links.select_related("team__league").first()
    return link.team if link else None


def current_squad(team: Team) -> list[Player]:
    season = team.league.seasons.first()
    return list(squad(season, team)) if season else []


def coming_matches(team: Team) -> list[Match]:
    """The team's next few that have a date, tonight's included."""
    league = team.league
    matches = Match.objects.not_struck_out().filter(
        Q(home__team=team) | Q(away__team=team),
        no_result(),
        competition__season=league.seasons.first(),
        competition__season__closed_on=None,
        date__gte=league.night(),
    )
    return list(matches.with_league()[:MATCHES_ASKED_ABOUT])


@transaction.atomic
def answer(secret: str, player: Player, match_id: int, night: dt.date, reply: str) -> None:
    """Save a player's answer about a match on this night. The link's secret is the permission."""
    if team := team_with_link(secret):
        team.league.lock()
    if team is None or team_with_link(secret) is None:
        raise Refusal("This link has been replaced. Ask your captain for the new one.")
    if player not in current_squad(team):
        raise Refusal(f"{player} is not in the squad of {team}.")
    if not any((each.pk, each.date) == (match_id, night) for each in coming_matches(team)):
        raise Refusal("That was not saved: the match has been moved or played. Look again.")
    whose = {"match_id": match_id, "team": team, "player": player}
    Answer.objects.filter(**whose).delete()  # a new row, so that the latest has the highest id
    Answer.objects.create(**whose, night=night, reply=reply)


def id_now(league: League) -> Callable[[int], int]:
    """A function from a player's id to that of the entry that they have been merged into, if any.

    Answers and picks are read through it, so a merge and its undoing need not rewrite them.
    """
    merged = dict(league.players.exclude(merged_into=None).values_list("pk", "merged_into"))

    def follow(pk: int) -> int:
        return follow(kept) if (kept := merged.get(pk)) else pk

    return follow


def replies(team: Team, matches: Sequence[Match]) -> dict[int, dict[int, str]]:
    """By match and then by player. What was said about another date no longer counts."""
    now, dates = id_now(team.league), {match.pk: match.date for match in matches}
    found: dict[int, dict[int, str]] = defaultdict(dict)
    for each in Answer.objects.filter(team=team, match__in=list(dates)):
        if each.night == dates[each.match_id]:
            found[each.match_id][now(each.player_id)] = each.reply
    return found


def full_side(format: MatchFormat) -> int:
    """How many players a card takes, or 0 if it names none.

    Where the league sets no limit, a side is taken to want a different player for each singles.
    """
    return max(
        (
            ceil(run.count * run.players / min(most, run.count))
            for run in format.games
            if run.players
            for most in [run.most_each or (1 if run.players == 1 else run.count)]
        ),
        default=0,
    )


@dataclass(frozen=True)
class Turnout:
    """A team's answers about one match, as names."""

    match: Match
    yes: list[str]
    maybe: list[str]
    no: list[str]
    silent: list[str]

    @property
    def needed(self) -> int:
        return full_side(self.match.rulebook.format)

    @property
    def short_by(self) -> int:
        return max(0, self.needed - len(self.yes))


def turnouts(team: Team, matches: Sequence[Match], names: dict[int, str]) -> list[Turnout]:
    """`names` are those of the players who count, by id."""
    said = replies(team, matches)

    def saying(match: Match, reply: str | None) -> list[str]:
        return [name for pk, name in names.items() if said[match.pk].get(pk) == reply]

    kinds = (Answer.Reply.YES, Answer.Reply.MAYBE, Answer.Reply.NO, None)
    return [Turnout(match, *(saying(match, kind) for kind in kinds)) for match in matches]
