"""What is waiting for the secretary, and reminders to captains whose cards are late."""

import datetime as dt
from dataclasses import dataclass
from itertools import groupby

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import Count, Q
from django.utils.formats import date_format

from league.access.actors import Actor, account_of
from league.cards import eligibility, match_score
from league.cards.card_sheet import CardSheet
from league.cards.models import Card, CardStatus
from league.cards.paper_queue import photos_waiting
from league.cards.queries import card_lists
from league.cards.replacements import left_unseen
from league.cards.signatures import last_word, version
from league.clubs.links import links_to_check
from league.clubs.models import Team
from league.clubs.permissions import require_secretary
from league.clubs.queries import is_setting_up, not_signed_in
from league.common.errors import Refusal
from league.common.whatsapp import whatsapp_link
from league.cups.queries import abandoned_ties, level_ties
from league.fixtures.clashes import coming_clashes
from league.fixtures.drafts import late_teams
from league.fixtures.models import Match, Proposal
from league.fixtures.queries import has_fixtures
from league.nights.models import Night
from league.office.season_end import ready_to_close
from league.seasons.models import Entrant, Registration, Season
from league.seasons.operations import reread

A_PILE = 3  # this many missing cards, or new players for one team, are one job
LOOK_AHEAD = dt.timedelta(days=7)


@dataclass(frozen=True)
class Flagged:
    """A card that needs a look, and why."""

    card: Card
    reasons: list[str]
    breaches: list[eligibility.Breach]  # that the secretary has not ruled on
    seen: str  # the card's version, for their buttons
    has_unseen_changes: bool


@dataclass(frozen=True)
class ToDo:
    tonight: list[Card]
    overdue: list[Card]
    photos: int  # cards sent as a photo, whose games are not typed in yet
    postponed: list[Card]
    proposals: list[Proposal]
    abandoned_ties: list[Match]
    has_fixtures: bool
    unfinished_set_up: bool
    late_teams: list[Entrant]
    links_in_doubt: int
    flagged: list[Flagged]
    clashes: list[tuple[Match, list[str]]]
    level_ties: list[Match]
    signings: list[list[Registration]]  # each list is one job
    not_signed_in: list[Team]
    ready_to_close: bool

    @property
    def has_pile_of_cards(self) -> bool:
        return len(self.overdue) >= A_PILE

    @property
    def count(self) -> int:
        overdue = self.overdue[:1] if self.has_pile_of_cards else self.overdue
        matches = [*overdue, *self.postponed, *self.proposals, *self.clashes]
        ties = [*self.abandoned_ties, *self.level_ties]
        others = (
            *(self.links_in_doubt, self.unfinished_set_up, self.late_teams, self.photos),
            *(self.not_signed_in, self.ready_to_close),
        )
        return len([*matches, *ties, *self.flagged, *self.signings]) + sum(map(bool, others))


def to_do(season: Season, secretary: Actor) -> ToDo:
    league, fixtures_made = season.league, has_fixtures(season)
    postponed = Q(date=None, planned_for__isnull=False)
    due = Q(card__sent_at=None) & (Q(date__lt=league.night()) | postponed)
    in_doubt = Q(card__flagged=True) | Q(card__status=CardStatus.PROVISIONAL, card__answer_by=None)
    cards = card_lists(league, only=due | in_doubt | Q(date__in=league.tonight()))
    flagged = [*cards.flagged, *(card for card in cards.tonight if card.flagged)]
    flagged += filter(left_unseen, cards.sent)
    proposals = Proposal.objects.current().filter(match__competition__season=season, declined=False)
    return ToDo(
        tonight=cards.tonight,
        overdue=cards.overdue,
        photos=photos_waiting(season),
        postponed=cards.postponed,
        proposals=list(proposals.select_related("team", "match__home__team", "match__away__team")),
        abandoned_ties=abandoned_ties(season),
        has_fixtures=fixtures_made,
        unfinished_set_up=is_setting_up(league) or not fixtures_made,
        late_teams=late_teams(season) if fixtures_made else [],
        links_in_doubt=links_to_check(league, secretary).count(),
        flagged=list(map(_with_reasons, flagged)),
        clashes=coming_clashes(season),
        level_ties=level_ties(season),
        signings=_signings(season),
        not_signed_in=not_signed_in(league) if fixtures_made else [],
        ready_to_close=ready_to_close(season),
    )


def nights_this_week(season: Season) -> list[Night]:
    """The competition nights from tonight until this day next week."""
    tonight = season.league.night()
    nights = Night.objects.filter(
        cup__competition__season=season, date__range=(tonight, tonight + LOOK_AHEAD)
    )
    drawn = Count("cup__competition__rounds")
    return list(
        nights.annotate(rounds_drawn=drawn)
        .select_related("cup__competition", "pub")
        .order_by("date")
    )


def _signings(season: Season) -> list[list[Registration]]:
    """Those that await approval. A captain who signs a whole squad makes one job, not ten."""
    waiting = season.registrations.filter(approved=False, left_on=None)
    by_team = waiting.select_related("player", "team").order_by("team__name", "team", "pk")
    jobs: list[list[Registration]] = []
    for _, signings in groupby(by_team, lambda signing: signing.team_id):
        squad = list(signings)
        jobs += [squad] if len(squad) >= A_PILE else [[signing] for signing in squad]
    return jobs


def _with_reasons(card: Card) -> Flagged:
    sheet = CardSheet(card)
    reasons = [*sheet.contradictions]
    if card.sent_at:
        reasons += sheet.gaps
    if card.status == CardStatus.DISPUTED and (dispute := last_word(card)):
        side = card.match.sides[dispute.side or 0]
        theirs = dispute.claim and match_score.words(
            dispute.claim, card.match.rulebook.format.sections
        )
        differs = theirs not in (None, sheet.scores_seen, "No score")
        claim = f"say {theirs}" if differs else "dispute it"
        note = f": “{dispute.note}”" if dispute.note else "."
        reasons.insert(0, f"The card says {sheet.scores_seen}. {side} {claim}{note}")
    if unseen := left_unseen(card):
        silent = card.match.sides[1 - (card.sent_for or 0)]
        reasons.append(f"{silent} have not confirmed it, and have not seen this:")
        reasons += [notice.words for notice in unseen]
    is_open = card.sent_at and card.status != CardStatus.SETTLED
    breaches = eligibility.breaches(card, sheet.games) if is_open else []
    return Flagged(card, reasons, breaches, version(card) if breaches else "", bool(unseen))


# Asking a captain for a late card.


@dataclass(frozen=True)
class Nudge:
    """A reminder to one team, ready to send."""

    match: Match
    team: Team
    card_address: str

    @property
    def side(self) -> str:
        return "home" if self.team in self.match.home.teams else "away"

    @property
    def words(self) -> str:
        day = f" on {date_format(self.match.date)}" if self.match.date else ""
        return (
            f"Hello {self.team}. I still need the card for {self.match}{day}. Please send it in, "
            f"or reply with the score or a photo of it. Thanks! {self.card_address}"
        )

    @property
    def whatsapp(self) -> str:
        return whatsapp_link(self.words, self.team.contact_phone, self.match.league.time_zone)

    @property
    def can_be_emailed(self) -> bool:
        """Whether the site can e-mail the team. The demo never does: anyone can run it."""
        is_real = not self.match.league.is_demo
        return bool(settings.SENDS_EMAIL and self.team.contact_email and is_real)


def email_reminder(nudge: Nudge, *, by: Actor) -> None:
    """E-mail a team for its late card.

    Once a day at most, so that a double tap sends one e-mail. Never call it under the lock.
    """
    match, team, league = nudge.match, nudge.team, nudge.match.league
    # The lock is let go before sending: a slow mail server must not hold up the captains.
    with transaction.atomic():
        league.lock()
        require_secretary(by, league)
        reread(match, "date")
        if not nudge.can_be_emailed:
            raise Refusal(f"{team} cannot be e-mailed from here. Send the reminder by WhatsApp.")
        if Match.objects.filter(pk=match.pk, card__sent_at__isnull=False).exists():
            raise Refusal(f"The card for {match} has come in, so no reminder was sent.")
        reminder, is_new = match.reminders.get_or_create(team=team, sent_on=league.today())
    if not is_new:
        return
    account = account_of(by)
    message = EmailMessage(
        f"{league}: the card for {match}",
        nudge.words,
        to=[team.contact_email],
        reply_to=[account.email] if account and account.email else None,
    )
    try:
        message.send()
    except OSError as error:  # every SMTP error is one
        reminder.delete()
        raise Refusal(
            f"The e-mail to {team} was not sent: the mail server did not take it. Try again "
            "later, or send the reminder by WhatsApp."
        ) from error
