from tests.config.access import ANYONE, HOST, SECRETARY, only

RULES = {
    **only(HOST, "host host-new-league host-secretary host-replace-link"),
    **only(HOST, "host-backup host-recovery-file"),
    **only(ANYONE, "claim-site"),
    **only(SECRETARY, "download-not-now"),
}
