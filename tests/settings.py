"""The real settings, kept away from the real data folder."""

import atexit
import os
import secrets
import shutil
import tempfile

os.environ["CHIPOUT_DATA"] = tempfile.mkdtemp(prefix="chipout-tests-")
os.environ["CHIPOUT_SECRET_KEY"] = secrets.token_hex(32)
for name in ("CHIPOUT_URL", "CHIPOUT_SMTP_URL", "CHIPOUT_MAIL_FROM"):
    os.environ.pop(name, None)
atexit.register(shutil.rmtree, os.environ["CHIPOUT_DATA"], ignore_errors=True)

from league.config.settings import *  # noqa: E402, F403
from league.config.settings import DATA_FOLDER, DATABASES, LOGGING, MIDDLEWARE  # noqa: E402

# The real one is slow by design.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Or every test client would begin by listing the static files.
WHITENOISE_AUTOREFRESH = True
# A test of restoring replaces the database's file, and the live server outlasts that test.
MIDDLEWARE.remove("league.config.middleware.same_database_file")

LOGGING["filters"] = {"variables": {"()": "tests.variables.Filter"}}
LOGGING["loggers"]["django.template"] = {"level": "DEBUG", "filters": ["variables"]}

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that the threads of a live server have connections of their own.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_FOLDER / "test.sqlite3")}
    # It need not outlive a power cut.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    # On tables this small, choosing an order for a wide join takes longer than running it.
    DATABASES["default"]["OPTIONS"]["options"] = (
        "-c join_collapse_limit=1 -c enable_mergejoin=off -c jit=off -c synchronous_commit=off"
    )
