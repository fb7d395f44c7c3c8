"""Where a request comes from."""

from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.crypto import salted_hmac

OWN_ADDRESSES = ("127.0.0.1", "::1")
OWN_NAMES = ("localhost", "127.0.0.1", "[::1]")
PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via", "cf-connecting-ip")


def is_at_server(request: HttpRequest) -> bool:
    """Whether the visitor is on the server's own machine. Behind a proxy, nobody is."""
    proxied = (
        any(header.lower().startswith(PROXY_HEADERS) for header in request.headers)
        # What nginx speaks when it is told nothing else. No browser does.
        or request.META.get("SERVER_PROTOCOL") == "HTTP/1.0"
    )
    return (
        not settings.SITE_URL
        and not proxied
        and request.META.get("REMOTE_ADDR") in OWN_ADDRESSES
        and split_domain_port(request.get_host())[0] in OWN_NAMES
    )


def source_of(request: HttpRequest) -> str:
    """A keyed hash of the visitor's address, to count against a limit. It proves nothing."""
    address = request.META.get("REMOTE_ADDR", "")
    with suppress(ValueError):
        if settings.SITE_URL and ip_address(address).is_private:
            # The host's own proxy adds the last. A visitor could have written any before it.
            address = request.headers.get("X-Forwarded-For", address).rpartition(",")[2].strip()
    return salted_hmac(__name__, address, algorithm="sha256").hexdigest()
