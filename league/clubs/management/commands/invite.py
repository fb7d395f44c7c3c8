"""The `invite` command, which prints a sign-in link."""

import sys
from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from league.access.actors import HOST
from league.access.hosts import host_account, set_claim_phrase
from league.access.operations import LOCAL_SITE, new_account, new_link
from league.clubs.links import invite_captain
from league.clubs.models import League
from league.clubs.operations import appoint
from league.common.commands import ChipoutCommand
from league.common.errors import Refusal
from league.common.names import pick


class Command(ChipoutCommand):
    help = "Print a sign-in link for a captain, a secretary, a new league or the host."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--league", help="the league's name or slug")
        who = parser.add_mutually_exclusive_group(required=True)
        who.add_argument("--team", help="invite this team's captain")
        who.add_argument("--secretary", action="store_true", help="invite the secretary")
        who.add_argument("--new-league", action="store_true", help="let someone start a league")
        who.add_argument("--host", action="store_true", help="let someone into the host's page")
        parser.add_argument(
            "--claim", action="store_true", help="with --host: read a phrase that claims the site"
        )
        parser.add_argument("--name", help="what to call a team's link, such as Vice-captain")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["name"] is not None and options["team"] is None:
            raise Refusal("--name goes with --team: only a team's links have names.")
        if options["claim"] and not options["host"]:
            raise Refusal("--claim goes with --host.")
        if options["host"]:
            if options["league"]:
                raise Refusal("--host takes no --league: the host's page is for the whole site.")
            link = _offer_claim() if options["claim"] else new_link(host_account())
        elif options["new_league"]:
            if options["league"]:
                raise Refusal("--new-league takes no --league: whoever opens the link names it.")
            link = new_link(new_account("New secretary", may_start_league=True))
        elif options["league"] is None:
            raise Refusal("Say which league, with --league.")
        else:
            league = pick(League.objects.all(), options["league"], "league")
            if options["secretary"]:
                link = new_link(appoint(league, None, by=HOST))
            else:
                team = pick(league.teams.all(), options["team"], "team")
                role, link = invite_captain(team, options["name"], by=HOST)
                self.stderr.write(f"This link is for {role.account}.", style_func=str)
        self.stdout.write(link)
        if not settings.SITE_URL:
            self.stderr.write("If the site is at another address, set CHIPOUT_URL.", style_func=str)


def _offer_claim() -> str:
    """Read the phrase from standard input, where other users cannot see it."""
    if not set_claim_phrase(sys.stdin.readline()):
        return "This site already has a host. For another link, run: chipout invite --host"
    return f"To claim the site, type your phrase at {settings.SITE_URL or LOCAL_SITE}/host/"
