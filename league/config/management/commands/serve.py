import io
import signal
from contextlib import suppress
from typing import Any

import segno
from django.conf import settings
from django.core.management import CommandParser, call_command

from league.access.links import new_link
from league.common.commands import ChipoutCommand
from league.common.errors import Refusal
from league.config import server
from league.office.backups.automatic import start_daily_backups
from league.office.demo.building import build_demo, demo_league
from league.office.demo.tonight import ROLES, demo_account
from league.office.setup.starting import first_secretary_link, has_real_league
from league.scorer.operations import delete_idle_games

HIGHEST_PORT = 65535


class Command(ChipoutCommand):
    help = "Serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--demo", action="store_true", help="add a made-up league if empty")
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones connect")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, demo: bool, host: str, port: int, **options: Any) -> None:
        if not 1 <= port <= HIGHEST_PORT:
            raise Refusal(f"--port must be from 1 to {HIGHEST_PORT}.")
        call_command("collectstatic", interactive=False, verbosity=0)
        call_command("clearsessions")
        delete_idle_games()
        settings.SERVE_DEMO = demo
        if demo:
            build_demo()
        site = server.listen(host, port)
        address = server.address_to_share(host, port)
        self.stdout.write(f"Chipout is at {address}/")
        if demo:
            self._print_demo_links(address)
        # A hosted site's output is kept in a log, which is no place for a sign-in link.
        is_logged = settings.SITE_URL and not self.stdout.isatty()
        if is_logged and not has_real_league():
            self.stdout.write("For a link that starts a league, run: chipout invite --new-league")
        elif link := first_secretary_link(address):
            self.stdout.write(f"To start your own league, open this link. It works once:\n  {link}")
        if host in server.EVERY_ADDRESS and not is_logged:
            self._print_qr_code(address)
        self.stderr.write("Press Ctrl+C to stop.", style_func=str)
        start_daily_backups()
        # Answers that are on their way are finished first, as they are for Ctrl+C.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            site.run()

    def _print_demo_links(self, address: str) -> None:
        if league := demo_league():
            self.stdout.write("Sign in to the made-up demo league as:")
            for role, title in ROLES.items():
                self.stdout.write(f"  {title:<13} {new_link(demo_account(league, role), address)}")

    def _print_qr_code(self, address: str) -> None:
        code = io.StringIO()
        segno.make_qr(address).terminal(code, compact=True)
        self.stdout.write(f"Scan this with a phone on the same wifi:\n{code.getvalue()}")
