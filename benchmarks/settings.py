"""The site's own settings, with `probes` added."""

from league.config.settings import *  # noqa: F403
from league.config.settings import MIDDLEWARE

ROOT_URLCONF = "benchmarks.probes"
MIDDLEWARE = ["benchmarks.probes.query_header", *MIDDLEWARE]
