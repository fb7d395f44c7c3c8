"""What is waiting for the secretary."""

from dataclasses import dataclass

from django.db.models import Q

from league.access.actors import Actor
from league.cards import eligibility, stated
from league.cards.finding import card_lists
from league.cards.models import Card, Standing
from league.cards.reading import CardSheet
from league.cards.signatures import last_word
from league.clubs.models import Team
from league.clubs.secretaries import links_to_check
from league.cups.reading import abandoned_ties, level_ties
from league.fixtures.checking import coming_clashes
from league.fixtures.models import Match
from league.office.closing.loose_ends import ready_to_close
from league.office.scheduling.drafting import late_teams
from league.office.scheduling.models import Proposal
from league.office.setup.progress import has_fixtures, is_setting_up
from league.office.signing_in.captains import not_signed_in
from league.seasons.models import Entrant, Registration, Season


@dataclass(frozen=True)
class ToDo:
    tonight: list[Card]
    overdue: list[Card]
    postponed: list[Card]
    proposals: list[Proposal]
    abandoned_ties: list[Match]
    has_fixtures: bool
    unfinished_set_up: bool
    late_teams: list[Entrant]
    links_in_doubt: int
    queries: list[tuple[Card, list[str]]]  # each with the reasons for looking at it
    clashes: list[tuple[Match, list[str]]]
    level_ties: list[Match]
    signings: list[Registration]
    not_signed_in: list[Team]
    ready_to_close: bool

    @property
    def count(self) -> int:
        matches = [*self.overdue, *self.postponed, *self.proposals, *self.clashes]
        ties = [*self.abandoned_ties, *self.level_ties]
        others = (
            *(self.links_in_doubt, self.unfinished_set_up, self.late_teams),
            *(self.not_signed_in, self.ready_to_close),
        )
        return len([*matches, *ties, *self.queries, *self.signings]) + sum(map(bool, others))


def to_do(season: Season, secretary: Actor) -> ToDo:
    league, fixtures_made = season.league, has_fixtures(season)
    postponed = Q(date=None, planned_for__isnull=False)
    due = Q(card__sent_at=None) & (Q(date__lt=league.night()) | postponed)
    cards = card_lists(league, only=due | Q(card__flagged=True) | Q(date__in=league.tonight()))
    flagged = [*cards.flagged, *(card for card in cards.tonight if card.flagged)]
    proposals = Proposal.objects.current().filter(match__competition__season=season, declined=False)
    signings = season.registrations.filter(approved=False, left_on=None)
    return ToDo(
        tonight=cards.tonight,
        overdue=cards.overdue,
        postponed=cards.postponed,
        proposals=list(proposals.select_related("team", "match__home__team", "match__away__team")),
        abandoned_ties=abandoned_ties(season),
        has_fixtures=fixtures_made,
        unfinished_set_up=is_setting_up(league) or not fixtures_made,
        late_teams=late_teams(season) if fixtures_made else [],
        links_in_doubt=links_to_check(league, secretary).count(),
        queries=[(card, _reasons(card)) for card in flagged],
        clashes=coming_clashes(season),
        level_ties=level_ties(season),
        signings=list(signings.select_related("player", "team").order_by("pk")),
        not_signed_in=not_signed_in(season) if fixtures_made else [],
        ready_to_close=ready_to_close(season),
    )


def _reasons(card: Card) -> list[str]:
    sheet = CardSheet(card)
    reasons = [*sheet.contradictions]
    if card.sent_at:
        reasons += [*sheet.gaps, *eligibility.warnings(card)]
    if card.standing == Standing.DISPUTED and (dispute := last_word(card)):
        side = card.match.sides[dispute.side or 0]
        theirs = dispute.claim and stated.words(dispute.claim, card.match.rulebook.format.sections)
        differs = theirs not in (None, sheet.scores_seen, "No score")
        claim = f"say {theirs}" if differs else "dispute it"
        note = f": “{dispute.note}”" if dispute.note else "."
        reasons.insert(0, f"The card says {sheet.scores_seen}. {side} {claim}{note}")
    return reasons
