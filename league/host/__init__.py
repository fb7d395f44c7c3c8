"""The host's page: the leagues, the backups and the health of the whole site."""
