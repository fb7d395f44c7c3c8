"""Asking a captain for a late card."""

import re
from dataclasses import dataclass
from urllib.parse import quote

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.utils.formats import date_format

from league.access.actors import Actor, account_of
from league.clubs.models import Team
from league.clubs.permissions import require_secretary
from league.common.errors import Refusal
from league.fixtures.models import Match
from league.seasons.operations import reread

# WhatsApp needs a country's code, and a league's time zone is all that says where it is.
DIALLING_CODES = {"Europe/London": "44", "Europe/Dublin": "353"}


def whatsapp_number(phone: str, time_zone: str) -> str:
    """Digits with the country's code, or "" to have WhatsApp ask who the message is for."""
    digits = re.sub(r"\(0\)|[ .()-]", "", phone)
    if found := re.fullmatch(r"(?:\+|00)([1-9][0-9]{7,14})", digits):
        return found[1]
    if re.fullmatch("0[1-9][0-9]{7,9}", digits) and time_zone in DIALLING_CODES:
        return DIALLING_CODES[time_zone] + digits[1:]
    return ""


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
        number = whatsapp_number(self.team.contact_phone, self.match.league.time_zone)
        return f"https://wa.me/{number}?text={quote(self.words, safe='')}"

    @property
    def can_be_emailed(self) -> bool:
        """Never from the demo, where anyone may be the secretary."""
        is_real = not self.match.league.is_demo
        return bool(settings.SENDS_EMAIL and self.team.contact_email and is_real)


def email_reminder(nudge: Nudge, *, by: Actor) -> None:
    """Once a day at most, so that a double tap sends one e-mail. Never call it under the lock."""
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
