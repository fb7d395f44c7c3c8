"""Who may use each route. A module here has `RULES`, and `values` if its addresses need more."""

SECRETARY = {"secretary"}
SIGNERS = SECRETARY | {"captain"}
WRITERS = SIGNERS | {"marker"}
HOST = {"host"}
TREASURERS = SECRETARY | {"treasurer"}
SIGNED_IN = WRITERS | TREASURERS | HOST | {"another team's captain", "another league's secretary"}
ANYONE = SIGNED_IN | {"visitor"}  # it changes nothing, or has a secret in its address


def only(who, names):
    return dict.fromkeys(names.split(), who)
