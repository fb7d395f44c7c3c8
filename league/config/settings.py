"""Django's settings. Those that a host can change are read by `environment`."""

from typing import Any
from urllib.parse import unquote, urlsplit

from league.config import environment

environment.refuse_misspelt_names()
SITE_URL = environment.site_url()
IS_HTTPS = SITE_URL.startswith("https:")

DATA_FOLDER = environment.data_folder()
SET_UP_LOCK = DATA_FOLDER / "set-up.lock"
DATABASES = {"default": environment.database(DATA_FOLDER)}
SECRET_KEY = environment.secret_key(DATA_FOLDER, must_be_strong=IS_HTTPS)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 2000},
    }
}

# With no public address the site is on a laptop, reached by whatever address the wifi gave it.
ALLOWED_HOSTS = [urlsplit(SITE_URL).hostname, "localhost", "127.0.0.1"] if SITE_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = IS_HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if IS_HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = True
# Joining the browsers' preload list is hard to undo, so it is for the domain's owner to choose.
SILENCED_SYSTEM_CHECKS = ["security.W021"]
SECURE_REFERRER_POLICY = "same-origin"  # some addresses are secrets
# Well above the largest photo, so that one too big gets a message beside its box.
LARGEST_REQUEST = 64 * 2**20

INSTALLED_APPS = [
    "league.config",
    "league.common",
    "league.access",
    "league.play",
    "league.scorer",
    "league.clubs",
    "league.seasons",
    "league.fixtures",
    "league.cards",
    "league.cups",
    "league.nights",
    "league.tables",
    "league.money",
    "league.about",
    "league.sheets",
    "league.transfer",
    "league.office",
    "league.demo",
    "league.host",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.forms",
    "django.contrib.sessions",
    "league.config.storage.StaticFiles",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "league.config.middleware.repeat_polls",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "league.config.middleware.content_security_policy",
    "league.config.middleware.refuse_null_characters",
    "league.config.middleware.same_database_file",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "league.demo.tonight.demo_calendar",
]
SERVE_DEMO = False  # `serve --demo` turns it on
SHARED_ADDRESS = ""  # `serve` sets it to where phones can reach the site

# Cups are built on cards, so cards reach them only through these.
AFTER_CUP_RESULT = "league.cups.draws.follow_result"
DESCRIBE_CUP_TIE = "league.cups.queries.describe_tie"
# Tables and competition nights are built on cups, so cups reach them only through these.
AFTER_NIGHT_CHANGE = "league.nights.boards.follow_cup"
POSITIONS_ON = "league.tables.standings.positions_on"

ROOT_URLCONF = "league.config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [environment.ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["template_partials.templatetags.partials"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "league.clubs.context_processors.visitor",
            ],
        },
    }
]
FORM_RENDERER = "league.common.forms.Renderer"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_FOLDER / "static"
STATICFILES_DIRS = [environment.ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "league.config.storage.StaticStorage"}}
WHITENOISE_USE_FINDERS = True

AUTH_USER_MODEL = "access.Account"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
LOGIN_URL = "sign-in-help"
LOGIN_REDIRECT_URL = "my-home"
# Not the session, or showing "Saved" would need a write to the database.
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60  # a link signs a phone in for the season
CSRF_FAILURE_VIEW = "league.access.views.stale_form"

MAIL = environment.mail_server()
EMAIL_BACKEND = "league.config.logs.EmailBackend"
SENDS_EMAIL = MAIL.hostname is not None
EMAIL_HOST = MAIL.hostname or ""
EMAIL_USE_SSL = MAIL.scheme == "smtps"
EMAIL_USE_TLS = not EMAIL_USE_SSL
EMAIL_PORT = MAIL.port or (465 if EMAIL_USE_SSL else 587)
EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = unquote(MAIL.username or ""), unquote(MAIL.password or "")
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.mail_sender(MAIL)

LANGUAGE_CODE = "en-gb"
USE_I18N = False  # or each number and address on a page asks which language it is in
TIME_ZONE = "Europe/London"
FORMAT_MODULE_PATH = "league.config.formats"

LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "safe": {"class": "league.config.logs.Formatter", "format": "%(asctime)s %(message)s"},
        "bare": {"class": "league.config.logs.Formatter"},
    },
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "safe"},
        "faults": {
            "class": "league.host.faults.FaultHandler",
            "formatter": "bare",
            "level": "ERROR",
        },
    },
    "root": {"handlers": ["console", "faults"], "level": "WARNING"},
    "loggers": {
        # Its warnings quote mistyped addresses, which may hold a secret in no known place.
        "django": {"level": "ERROR"},
        "django.security": {"level": "CRITICAL"},  # any passer-by could fill the log
        "waitress.queue": {"level": "ERROR"},
    },
}
