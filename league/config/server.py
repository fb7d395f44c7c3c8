"""Opens the port, runs waitress on it, and finds the address to show to phones."""

import gc
import re
import select
import socket
import sys
import threading
from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import ifaddr
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import reverse
from waitress.server import create_server

from league.common.errors import Refusal
from league.common.release import release
from league.config.lanes import SERVER_THREADS

# Each way of saying "every address", with the loopback address that it takes in.
EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}
# A stalled phone holds a connection, and waitress stops at 100 by default.
CONNECTIONS = 4000
CONNECTIONS_WITHOUT_POLL = 500  # select() on Windows cannot watch more than 512
SPARE_FILES = 256
WAITING_STACK = 2**19  # bytes, for a thread that only waits for a lane

HOME_NETWORKS, VPN_NETWORKS = IPv4Network("192.168.0.0/16"), IPv4Network("100.64.0.0/10")
NARROWEST_NETWORK = 30  # a longer prefix is a tunnel's, with no room for a phone
WIFI = re.compile(r"^wl|^en0$|wi-?fi|wireless|802\.11", re.IGNORECASE)
# Short names on Linux and macOS, and descriptions on Windows.
VPN_OR_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|zt|ppp|ipsec|gpd|ham|br-|bridge|veth|virbr|vnic|cni|cali|lx[cd]|incus)"
    r"|vpn|tunnel|tailscale|wireguard|wintun|zerotier|nordlynx|mullvad|proton|warp|hamachi|cisco"
    r"|cscotun|fortinet|pangp|docker|podman|flannel|virtual|hyper-v|vmware|vmnet|vbox",
    re.IGNORECASE,
)
CONTAINER_SIGNS = (Path("/.dockerenv"), Path("/run/.containerenv"))


def listen(host: str, port: int) -> list[socket.socket]:
    """Return a listening socket for each of the host's addresses."""
    try:
        if host in EVERY_ADDRESS:
            # Windows and macOS would let a server on loopback keep its visitors, and say nothing.
            _listen_on(EVERY_ADDRESS[host], port)[0].close()
        return _listen_on(host, port)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Refusal(f"Cannot listen on {host}:{port} ({cause}). Try another --port.") from error


def _listen_on(host: str, port: int) -> list[socket.socket]:
    found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    # On Windows, SO_REUSEADDR lets two servers hold one port. Elsewhere it allows a quick restart.
    sharing = getattr(socket, "SO_EXCLUSIVEADDRUSE", socket.SO_REUSEADDR)
    sockets = []
    for family, kind, protocol, _, address in dict.fromkeys(found):
        sockets.append(each := socket.socket(family, kind, protocol))
        each.setsockopt(socket.SOL_SOCKET, sharing, 1)
        if family == socket.AF_INET6:
            each.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
        each.bind(address)
        each.listen(CONNECTIONS)
    return sockets


def load_site() -> WSGIApplication:
    """Load Django before the workers fork, so that they share its memory and no visitor waits."""
    application = get_wsgi_application()
    reverse("home")  # imports every view
    release()
    gc.freeze()  # or each full collection walks all the code again, and holds up every phone
    gc.set_threshold(20_000)  # a page makes thousands of objects, and nearly all free themselves
    sys.setswitchinterval(0.001)  # each query of a save may wait this long for a busy thread
    return application


def run_waitress(application: WSGIApplication, sockets: Sequence[socket.socket]) -> None:
    """Answer until KeyboardInterrupt, and then finish the answers that are under way."""
    usual_stack = threading.stack_size(WAITING_STACK)
    server = create_server(
        hanging_up_on_polls(application), sockets=list(sockets), **waitress_options()
    )
    threading.stack_size(usual_stack)
    server.run()


def hanging_up_on_polls(application: WSGIApplication) -> WSGIApplication:
    """Close a poll's connection once it is answered, as waitress does after a 204.

    Waitress looks at every open connection several times for each request, so 700 idle phones made
    each answer five times as costly. WSGI's way to have it hang up is to give no length.
    """

    def answer(request: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        def start_without_length(status: str, headers: list[tuple[str, str]], *more: Any) -> Any:
            return start(status, [each for each in headers if each[0] != "Content-Length"], *more)

        is_poll = request["REQUEST_METHOD"] == "GET" and "seen=" in request["QUERY_STRING"]
        return application(request, start_without_length if is_poll else start)

    return answer


def waitress_options() -> dict[str, Any]:
    return {
        "threads": SERVER_THREADS,
        "connection_limit": _most_connections(),
        "backlog": CONNECTIONS,
        "asyncore_use_poll": hasattr(select, "poll"),
        "max_request_body_size": settings.LARGEST_REQUEST,
        # Django trusts none of them, but they show that a request is not from this machine.
        "clear_untrusted_proxy_headers": False,
        "url_scheme": "https" if settings.IS_HTTPS else "http",  # the proxy in front speaks it
    }


def _most_connections() -> int:
    """Raise the limit on open files, and return how many connections it allows: two files each."""
    if sys.platform == "win32" or not hasattr(select, "poll"):
        return CONNECTIONS_WITHOUT_POLL
    import resource

    wanted = 2 * CONNECTIONS + SPARE_FILES
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    soft, hard = (wanted if limit == resource.RLIM_INFINITY else limit for limit in limits)
    files = min(wanted, hard)
    if soft < files:
        resource.setrlimit(resource.RLIMIT_NOFILE, (files, limits[1]))
    return max(files - SPARE_FILES, files // 2) // 2


def address_to_share(host: str, port: int) -> str | None:
    """Return the site's address for phones, or None if they could reach none."""
    if settings.SITE_URL:
        return str(settings.SITE_URL)
    found = _address_on_this_network() if host in EVERY_ADDRESS else host.strip("[]")
    return found and (f"http://[{found}]:{port}" if ":" in found else f"http://{found}:{port}")


def _address_on_this_network() -> str | None:
    """This computer's likeliest address on a pub's or a home's wifi."""
    in_container = any(sign.exists() for sign in CONTAINER_SIGNS)
    choices = []
    for adapter in ifaddr.get_adapters():
        is_wifi = bool(WIFI.search(adapter.nice_name))
        if not is_wifi and (in_container or VPN_OR_VIRTUAL.search(adapter.nice_name)):
            continue
        for each in adapter.ips:
            if each.is_IPv4 and each.network_prefix <= NARROWEST_NETWORK:
                address = IPv4Address(each.ip)
                is_unreachable = address.is_loopback or address.is_link_local
                if not is_unreachable and (is_wifi or address not in VPN_NETWORKS):
                    choices.append((is_wifi, address in HOME_NETWORKS, address))
    return str(max(choices, key=lambda choice: choice[:2])[-1]) if choices else None
