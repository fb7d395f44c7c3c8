from tests.config.access import ANYONE, SECRETARY, only

HOST = {"host"}

RULES = {
    **only(HOST, "host host-new-league host-secretary host-replace-link"),
    **only(HOST, "host-backup host-recovery-file"),
    **only(ANYONE, "claim-site"),
    **only(SECRETARY, "download-not-now"),
}
