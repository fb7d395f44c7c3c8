"""Runs the site under waitress, which keeps answering while phones stall mid-request."""

import gc
import select
import sys
from collections.abc import Sized
from ipaddress import IPv4Address, IPv4Network
from typing import Any, cast

import ifaddr
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import reverse
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ErrorTask, WSGITask
from waitress.utilities import RequestEntityTooLarge

from league.common.errors import Refusal
from league.config.errors import too_large_page
from league.config.turns import Turns

EVERY_ADDRESS = ("0.0.0.0", "::")
HOME_NETWORKS = IPv4Network("192.168.0.0/16")
# A stalled phone holds a connection, and waitress stops at 100 by default.
CONNECTIONS = 4000
CONNECTIONS_WITHOUT_POLL = 500  # select() on Windows cannot watch more than 512
SPARE_FILES = 64
KEPT_OPEN = 16
MOST_QUEUED = 8
SENT_WHOLE = 18_000  # bytes: a shorter answer goes in one piece, not its head and then its body


class Task(WSGITask):
    """Waitress walks every idle connection for each request, so a crowd's are not kept."""

    request: Any  # its stubs have the wrong type

    def build_response_header(self) -> bytes:
        if len(cast(Sized, self.channel.server.active_channels)) > KEPT_OPEN:
            super().set_close_on_finish()
        return super().build_response_header()

    def set_close_on_finish(self) -> None:
        """Waitress hangs up after an answer with no length. A poll's 204 needs none."""
        leaving = self.request.headers.get("CONNECTION", "").lower() == "close"
        if self.has_body or leaving or self.version != "1.1":
            super().set_close_on_finish()


class RefusalTask(ErrorTask):
    """Waitress refuses a vast upload without reading it. This says why, in our own words."""

    request: Any  # its stubs have the wrong type

    def execute(self) -> None:
        if not isinstance(self.request.error, RequestEntityTooLarge):
            return super().execute()
        page = too_large_page().encode()
        self.status = "413 Request Entity Too Large"
        self.response_headers = [("Content-Type", "text/html; charset=utf-8")]
        self.set_close_on_finish()
        self.content_length = len(page)
        return self.write(page)


class Channel(HTTPChannel):
    task_class = Task
    error_task_class = RefusalTask


def listen(host: str, port: int) -> Any:
    """A server that holds its port, and answers once it is `run()`."""
    options: dict[str, Any] = {
        "connection_limit": _most_connections(),
        "backlog": CONNECTIONS,
        "asyncore_use_poll": hasattr(select, "poll"),
        "max_request_body_size": settings.LARGEST_REQUEST,
        # Django trusts none of them, but they show that a request is not from this machine.
        "clear_untrusted_proxy_headers": False,
        # While one thread waits for a database across the network, another has time to work.
        "_dispatcher": Turns(fewest_threads=1 if connection.vendor == "sqlite" else 4),
    }
    if settings.IS_HTTPS:  # the proxy in front speaks it
        options["url_scheme"] = "https"
    application = get_wsgi_application()
    sockets: dict[int, Any] = {}
    try:
        site = create_server(application, sockets, host=host, port=port, **options)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Refusal(f"Cannot listen on {host}:{port} ({cause}). Try another --port.") from error
    for each in sockets.values():
        if isinstance(each, BaseWSGIServer):
            each.channel_class = Channel
            each.adj.send_bytes = SENT_WHOLE  # not passed as an option, which waitress may drop
            _pace(each)
    reverse("home")  # imports every view now, so that the first visitor does not wait
    gc.freeze()  # or each full collection walks all the code again, and holds up every phone
    gc.set_threshold(20_000)  # a page makes thousands of objects, and nearly all free themselves
    return site


def _pace(server: Any) -> None:
    """While it is behind, leave newcomers in the system's queue, where they cost nothing."""
    has_room = server.readable
    server.readable = lambda: has_room() and len(server.task_dispatcher.queue) < MOST_QUEUED


def _most_connections() -> int:
    """Asks the system for enough files: a connection takes one, and its upload another."""
    if sys.platform == "win32" or not hasattr(select, "poll"):
        return CONNECTIONS_WITHOUT_POLL
    import resource

    wanted = 2 * CONNECTIONS + SPARE_FILES
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    soft, hard = (wanted if limit == resource.RLIM_INFINITY else limit for limit in limits)
    files = min(wanted, hard)
    if soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, limits[1]))
    return (files - SPARE_FILES) // 2


def address_to_share(host: str, port: int) -> str:
    if settings.SITE_URL:
        return str(settings.SITE_URL)
    host = _address_on_this_network() if host in EVERY_ADDRESS else host
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _address_on_this_network() -> str:
    """This computer's likeliest address on a pub's or a home's wifi."""
    found = [
        IPv4Address(address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if address.is_IPv4
    ]
    usable = [address for address in found if not (address.is_loopback or address.is_link_local)]
    return str(max(usable, key=HOME_NETWORKS.__contains__, default="127.0.0.1"))
