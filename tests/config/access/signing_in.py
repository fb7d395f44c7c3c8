from league.access.operations import new_link
from tests.config.access import ANYONE, SECRETARY, SIGNED_IN, only

RULES = {
    **only(ANYONE, "health sign-in sign-in-help password-sign-in sign-out demo-role"),
    **only(SIGNED_IN, "my-home start-league"),
    **only(SECRETARY, "office confirming set-password delete-demo"),
    **only(SECRETARY, "captain-links captain-link revoke-link restored-links"),
}


def values(name, night):
    return {
        "secret": new_link(night.home_captain).split("/")[-2],
        "role": "home",
        "role_id": night.home_captain.roles.get().pk,
    }
