from typing import Any

from django.conf import settings
from django.core.management import CommandParser

from league.access.actors import HOST
from league.access.links import new_account, new_link
from league.clubs.models import League
from league.clubs.operations import appoint
from league.common.commands import ChipoutCommand
from league.common.errors import Refusal
from league.common.names import pick


class Command(ChipoutCommand):
    help = "Print a sign-in link for a captain, a secretary, or someone starting a league."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--league", help="the league's name or slug")
        who = parser.add_mutually_exclusive_group(required=True)
        who.add_argument("--team", help="invite this team's captain")
        who.add_argument("--secretary", action="store_true", help="invite the secretary")
        who.add_argument("--new-league", action="store_true", help="let someone start a league")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["new_league"]:
            if options["league"]:
                raise Refusal("--new-league takes no --league: whoever opens the link names it.")
            account = new_account("New secretary", may_start_league=True)
        elif options["league"] is None:
            raise Refusal("Say which league, with --league.")
        else:
            league = pick(League.objects.all(), options["league"], "league")
            wanted = options["team"]
            team = None if wanted is None else pick(league.teams.all(), wanted, "team")
            account = appoint(league, team, by=HOST)
        self.stdout.write(new_link(account))
        if not settings.SITE_URL:
            self.stderr.write("If the site is at another address, set CHIPOUT_URL.", style_func=str)
