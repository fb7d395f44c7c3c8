"""The `serve` command, which runs the site."""

import io
from contextlib import suppress
from typing import Any

import segno
from django.conf import settings
from django.core.management import CommandParser, call_command
from django.db import connection

from league.access.operations import new_link
from league.cards import player_games
from league.clubs.operations import first_secretary_link
from league.clubs.queries import demo_league, has_real_league
from league.common.commands import ChipoutCommand, setting_up
from league.common.errors import Refusal
from league.common.outages import known_damage
from league.config import server, workers
from league.demo.seed import build_demo
from league.demo.tonight import ROLES, demo_account
from league.scorer.operations import delete_idle_games
from league.transfer.sqlite import check_live

HIGHEST_PORT, MOST_WORKERS = 65535, 64
NO_NETWORK = (
    "No wifi or wired network was found, so there is no QR code. Join one and start again, "
    "or set CHIPOUT_URL to the address that phones should use."
)


class Command(ChipoutCommand):
    help = "Serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--demo", action="store_true", help="add a made-up league if empty")
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones connect")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--workers",
            type=int,
            default=workers.usual_workers(),
            metavar="N",
            help="server processes; default: one, or two with four cores or more",
        )

    def handle(self, *args: Any, demo: bool, host: str, port: int, **options: Any) -> None:
        if not 1 <= port <= HIGHEST_PORT:
            raise Refusal(f"--port must be from 1 to {HIGHEST_PORT}.")
        if not 1 <= options["workers"] <= MOST_WORKERS:
            raise Refusal(f"--workers must be from 1 to {MOST_WORKERS}.")
        if options["workers"] > 1 and not workers.CAN_FORK:
            raise Refusal("More than one worker needs Linux. Leave --workers out.")
        sockets = server.listen(host, port)
        shared = server.address_to_share(host, port)
        address = shared or f"http://127.0.0.1:{port}"
        settings.SERVE_DEMO = demo
        settings.SHARED_ADDRESS = shared or ""
        fault = self._set_up(demo)
        application = server.load_site()

        self.stdout.write(f"Chipout is at {address}/")
        # A hosted site's output is kept in a log, which is no place for a sign-in link.
        is_logged = bool(settings.SITE_URL) and not self.stdout.isatty()
        if fault:
            self.stderr.write(
                f"The database is damaged ({fault}). Nothing can be saved until you restore a "
                "backup and start again."
            )
        else:
            self._print_links(address, demo, is_logged)
        if host in server.EVERY_ADDRESS and not is_logged:
            self.stdout.write(_qr_code(shared) if shared else NO_NETWORK)
        with suppress(KeyboardInterrupt):
            workers.stop_on_signals()
            self.stderr.write("Press Ctrl+C to stop.", style_func=str)
            workers.serve(application, sockets, options["workers"])

    @setting_up()
    def _set_up(self, demo: bool) -> str | None:
        """Collect static files and tidy the database. If that is damaged, return how instead."""
        call_command("collectstatic", interactive=False, verbosity=0)
        if connection.vendor == "sqlite" and (fault := check_live(quick=not known_damage())):
            return fault
        call_command("clearsessions")
        delete_idle_games()
        player_games.fill_if_empty()  # an upgrade may have been stopped just short of it
        if demo:
            build_demo()
        return None

    def _print_links(self, address: str, demo: bool, is_logged: bool) -> None:
        if demo and (league := demo_league()):
            self.stdout.write("Sign in to the made-up demo league as:")
            for role, title in ROLES.items():
                self.stdout.write(f"  {title:<13} {new_link(demo_account(league, role), address)}")
        if is_logged and not has_real_league():
            self.stdout.write("For a link to the host's page, run: chipout invite --host")
        elif link := first_secretary_link(address):
            self.stdout.write(f"To start your own league, open this link. It works once:\n  {link}")


def _qr_code(address: str) -> str:
    code = io.StringIO()
    segno.make_qr(address).terminal(code, compact=True)
    return f"Scan this with a phone on the same wifi:\n{code.getvalue()}"
