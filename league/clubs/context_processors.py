"""Gives every template what depends on who is visiting. Each is worked out only if it is used."""

from collections.abc import Callable

from django.http import HttpRequest

from league.clubs.permissions import is_host, role_of, treasurers_role
from league.clubs.queries import may_start_from_demo
from league.common.http import public_address


def visitor(request: HttpRequest) -> dict[str, Callable[[], object]]:
    def own_page() -> str:
        """What a signed-in person's link to their own home is called."""
        if is_host(request.user):
            return "Host’s page"
        role = role_of(request.user)
        if role is None and treasurers_role(request.user):
            return "The book"
        return "My desk" if role and role.team is None else "My cards"

    return {
        "site_address": lambda: public_address(request, "/").removesuffix("/"),
        "own_page": own_page,
        "may_start_from_demo": lambda: may_start_from_demo(request),
    }
