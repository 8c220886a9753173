"""Settings. What an owner may change comes from the environment: see docs/hosting.md."""

import django_stubs_ext
import environ

from cardsite import folders, limits

# Lets annotations such as `ModelAdmin[User]` be evaluated.
django_stubs_ext.monkeypatch()

env = environ.Env()

DATA_FOLDER = folders.data_folder(env.str("CARDSITE_DATA", ""))
SECRET_KEY = env.str("CARDSITE_SECRET_KEY", "") or folders.secret_key(DATA_FOLDER)
DEBUG = env.bool("CARDSITE_DEBUG", False)

PUBLIC_HOSTS: list[str] = [host.strip() for host in env.list("CARDSITE_HOSTS", default=[])]
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *PUBLIC_HOSTS]
# Set by `serve` when it listens on the network: the address that invitations then carry.
NETWORK_ORIGIN = ""

# Multiplies every pause at an All Fours table.
PACE: float = env.float("CARDSITE_PACE", 1.0)

# Winnable Klondike deals kept ready, for each set of rules and each grade.
DEAL_POOL_SIZE: int = env.int("CARDSITE_DEAL_POOL", 12)

_RATES_ARE_LIMITED = env.bool("CARDSITE_RATE_LIMITS", True)
RATE_LIMITS = limits.RATES if _RATES_ARE_LIMITED else {}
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
    "channels",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "cardsite.middleware.content_security_policy",
    "cardsite.middleware.body_size_limit",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "cardsite.middleware.RefusalMiddleware",
]

ROOT_URLCONF = "cardsite.urls"
CSRF_FAILURE_VIEW = "cardsite.views.form_expired"
ASGI_APPLICATION = "cardsite.asgi.application"
CHANNEL_LAYERS = {"default": {"BACKEND": "cardsite.layer.InProcessLayer"}}
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    },
    "solver": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "solver",
        "OPTIONS": {"MAX_ENTRIES": 30_000},
    },
}

DATABASES = {
    "default": {
        **(
            env.db_url("DATABASE_URL")
            if env.str("DATABASE_URL", "")
            else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_FOLDER / "cardsite.sqlite3"}
        ),
        "CONN_MAX_AGE": None,
    }
}
if DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3":
    DATABASES["default"]["OPTIONS"] = {
        # A deferred transaction that turns into a write fails at once instead of waiting.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # FULL: an acknowledged move survives a power cut too.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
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
    }
]

STATIC_URL = "/static/"
STATIC_ROOT = DATA_FOLDER / "static"
STATIC_ROOT.mkdir(exist_ok=True)
STATICFILES_DIRS = [folders.ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "cardsite.assets.StaticStorage"},
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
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
    vars().update(env.email_url("EMAIL_URL"))
    EMAIL_TIMEOUT = 10
    DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", f"noreply@{[*PUBLIC_HOSTS, 'localhost'][0]}")
    ACCOUNT_SIGNUP_FIELDS.append("email")
    ACCOUNT_EMAIL_VERIFICATION = "optional"
# A guest's session is the only key to their games.
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60

LANGUAGE_CODE = "en"
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refused move is a 4xx, and no news.
        "django.request": {"level": "ERROR"},
    },
}
