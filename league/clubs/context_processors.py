"""Gives every template what depends on who is visiting. Each is worked out only if it is used."""

from collections.abc import Callable

from django.http import HttpRequest

from league.clubs.models import Role
from league.clubs.permissions import is_host
from league.clubs.queries import may_start_from_demo
from league.common.http import public_address


def visitor(request: HttpRequest) -> dict[str, Callable[[], object]]:
    def own_page() -> str:
        """What a signed-in person's link to their own home is called."""
        if is_host(request.user):
            return "Host’s page"
        roles = Role.with_treasurers.filter(account=request.user.pk).order_by("pk")
        match roles.values_list("team", "is_treasurer").last():
            case None, is_treasurer:
                return "The book" if is_treasurer else "My desk"
        return "My cards"

    return {
        "site_address": lambda: public_address(request, "/").removesuffix("/"),
        "own_page": own_page,
        "may_start_from_demo": lambda: may_start_from_demo(request),
    }
