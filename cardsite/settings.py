"""Settings. What an owner may change comes from the environment: see docs/hosting.md."""

from pathlib import Path

import django_stubs_ext
import environ
import jinja2

from cardsite.config import folders, limits, services

# Lets annotations such as `ModelAdmin[User]` be evaluated.
django_stubs_ext.monkeypatch()

env = environ.Env()

DATA_FOLDER = folders.data_folder(env.str("CARDSITE_DATA", ""))
SECRET_KEY = env.str("CARDSITE_SECRET_KEY", "") or folders.secret_key(DATA_FOLDER)
folders.place_compiled_code(DATA_FOLDER)
DEBUG = env.bool("CARDSITE_DEBUG", False)

PUBLIC_HOSTS: list[str] = [host.strip() for host in env.list("CARDSITE_HOSTS", default=[])]
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *PUBLIC_HOSTS]
# Set by `serve` when it listens on the network: the address that invitations then carry.
_ORIGIN: str = env.str("CARDSITE_NETWORK_ORIGIN", "")
NETWORK_ORIGIN = "" if _ORIGIN == "off" else _ORIGIN
FINDS_NETWORK_ORIGIN = not _ORIGIN

# Their word is taken for a visitor's address and scheme.
PROXIES: str = env.str("CARDSITE_PROXIES", "127.0.0.1,::1")
HTTPS: bool = env.bool("CARDSITE_HTTPS", False)
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if HTTPS else 0
# These ask for HSTS on subdomains and in browsers' own lists: promises for other sites.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# Multiplies every pause at an All Fours table.
PACE: float = env.float("CARDSITE_PACE", 1.0)

# Winnable Klondike deals kept ready, for each set of rules and each grade.
DEAL_POOL_SIZE: int = env.int("CARDSITE_DEAL_POOL", 12)

_RATES_ARE_LIMITED = env.bool("CARDSITE_RATE_LIMITS", True)
RATE_LIMITS = limits.RATES if _RATES_ARE_LIMITED else {}
SOCKET_LIMITS = limits.SOCKETS if _RATES_ARE_LIMITED else {}
ACCOUNT_RATE_LIMITS = limits.ACCOUNT_RATES if _RATES_ARE_LIMITED else False
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.MAX_BODY_BYTES

INSTALLED_APPS = [
    "allauth",
    "allauth.account",
    "cardsite",
    "accounts",
    "games",
    "games.klondike",
    "games.allfours",
    "games.leaderboard",
    "games.clubs",
    "games.events",
    "channels",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "cardsite.apps.UsedStaticFilesConfig",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "cardsite.server.middleware.content_security_policy",
    "cardsite.server.middleware.body_size_limit",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.languages.account_language",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "cardsite.server.middleware.BarredMiddleware",
    "cardsite.server.middleware.RefusalMiddleware",
    "accounts.admin.repeats.twice_is_once",
    "cardsite.server.costly.ChargeMiddleware",
]

ROOT_URLCONF = "cardsite.urls"
CSRF_FAILURE_VIEW = "cardsite.views.form_expired"
ASGI_APPLICATION = "cardsite.asgi.application"

DATABASES = {"default": services.database(env.str("DATABASE_URL", ""), DATA_FOLDER)}
REDIS_URL: str = env.str("REDIS_URL", "")
CHANNEL_LAYERS = {"default": services.channel_layer(REDIS_URL)}
CACHES = {
    "default": services.cache(REDIS_URL, "site", entries=100_000),
    "solver": services.cache(REDIS_URL, "solver", entries=30_000),
}
DATABASE_TIMEOUT = services.seconds(env, "CARDSITE_DATABASE_TIMEOUT", 15)
REDIS_TIMEOUT = services.seconds(env, "CARDSITE_REDIS_TIMEOUT", 5)
# The clock looks once a second, so the least is more than that.
OUTAGE_SECONDS = services.seconds(env, "CARDSITE_OUTAGE_SECONDS", 5, least=2)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [folders.ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context.preferences",
            ],
            "builtins": ["django.templatetags.i18n", "django.templatetags.static"],
        },
    },
    # For boards only.
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [folders.ASSETS / "templates"],
        "OPTIONS": {
            "environment": "games.board_templates.environment",
            "libraries": [
                "games.templatetags.cards",
                "games.allfours.display.fragments",
                "games.allfours.display.tallies",
                "games.klondike.display.board",
            ],
            "undefined": jinja2.Undefined,
            "trim_blocks": True,
            "lstrip_blocks": True,
        },
    },
]

STATIC_URL = "/static/"
STATIC_ROOT = folders.static_root(DATA_FOLDER)
STATICFILES_DIRS = [folders.ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "cardsite.server.assets.StaticStorage"},
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.backends.AuthenticationBackend"]
SESSION_ENGINE = "accounts.backends"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {"reset_password": "accounts.mail.ResetPasswordForm"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*"]
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_METHODS = {"password"}
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_EMAIL_CONFIRMATION_AUTHENTICATED_REDIRECT_URL = "account_email"
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
SENDS_MAIL = bool(env.str("EMAIL_URL", ""))
if SENDS_MAIL:
    vars().update(services.mail(env.str("EMAIL_URL")))
    EMAIL_TIMEOUT = services.seconds(env, "CARDSITE_MAIL_TIMEOUT", 10)
    _DOMAIN = next((host.lstrip(".") for host in PUBLIC_HOSTS if host != "*"), "localhost")
    DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", f"noreply@{_DOMAIN}")
    SERVER_EMAIL = DEFAULT_FROM_EMAIL
    ACCOUNT_SIGNUP_FIELDS.append("email")
    ACCOUNT_EMAIL_VERIFICATION = "optional"
# A guest's session is the only key to their games.
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60

LANGUAGE_CODE = "en"
# Each is named in itself.
LANGUAGES = [("en", "English"), ("ar", "العربية"), ("ky", "Кыргызча")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"
LANGUAGE_COOKIE_SECURE = HTTPS
LOCALE_PATHS = [Path(__file__).parent / "locale"]
FORMAT_MODULE_PATH = "cardsite.formats"
TIME_ZONE = "UTC"

METRICS_TOKEN: str = env.str("CARDSITE_METRICS_TOKEN", "").strip()
ADMINS = [("", to.strip()) for to in env.list("CARDSITE_ERROR_EMAIL", default=[]) if to.strip()]
EMAIL_SUBJECT_PREFIX = "[Cardsite] "

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # No handlers: Django's own error mail would carry hidden cards.
        "django": {"handlers": [], "level": "WARNING"},
        # A refused move is a 4xx, and no news.
        "django.request": {"level": "ERROR"},
        # In an outage this complains of every try. The site's own lines say it once.
        "psycopg.pool": {"level": "ERROR"},
    },
}
