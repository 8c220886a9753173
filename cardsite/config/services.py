"""Settings for the database, the caches, the channel layer and mail."""

from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

Config = dict[str, Any]

_POSTGRESQL = "django.db.backends.postgresql"
_STARTTLS_PORT = 587
_MOST_SECONDS = 3600


def database(url: str, folder: Path) -> Config:
    config: Config = {"NAME": folder / "cardsite.sqlite3"}
    if url:
        _require_scheme("DATABASE_URL", url, "postgres", "postgresql", "sqlite")
        config = environ.Env.db_url_config(url)
    if config.get("ENGINE") == _POSTGRESQL:
        _require_extra("DATABASE_URL", "psycopg_pool")
        # `reconnect_timeout` is short so that tries never grow rare during a long outage.
        pool = {"min_size": 2, "max_size": 20, "timeout": 2, "reconnect_timeout": 2}
        options = {"pool": pool, "connect_timeout": 4, **config.get("OPTIONS", {})}
        return config | {
            "ENGINE": "cardsite.backends.postgresql",
            "CONN_MAX_AGE": 0,
            "OPTIONS": options,
        }
    options = {
        # A deferred transaction that turns into a write fails at once instead of waiting.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # FULL: an acknowledged move survives a power cut too. On macOS that takes `fullfsync`.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    }
    return config | {
        "ENGINE": "cardsite.backends.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": options,
    }


def cache(redis_url: str, name: str, entries: int) -> Config:
    """`entries` bounds what the process itself keeps."""
    if redis_url:
        backend, location = "cardsite.backends.shared_cache.SharedCache", redis_url
    else:
        backend, location = "django.core.cache.backends.locmem.LocMemCache", name
    options = {"MAX_ENTRIES": entries}
    return {"BACKEND": backend, "LOCATION": location, "KEY_PREFIX": name, "OPTIONS": options}


def channel_layer(redis_url: str) -> Config:
    if not redis_url:
        return {"BACKEND": "cardsite.backends.layer.InProcessLayer"}
    _require_scheme("REDIS_URL", redis_url, "redis", "rediss", "unix")
    _require_extra("REDIS_URL", "redis")
    return {"BACKEND": "cardsite.backends.shared_layer.SharedLayer", "CONFIG": {"url": redis_url}}


def mail(url: str) -> Config:
    _require_scheme("EMAIL_URL", url, *environ.Env.EMAIL_SCHEMES)
    config = dict(environ.Env.email_url_config(url))
    # django-environ takes smtps:// for STARTTLS, which is right only on that protocol's own port.
    if urlsplit(url).scheme == "smtps" and config["EMAIL_PORT"] != _STARTTLS_PORT:
        config |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
    return config


def seconds(env: environ.Env, setting: str, default: float, least: float = 0.1) -> float:
    with suppress(ValueError):
        if least <= (chosen := float(env.str(setting, "") or default)) <= _MOST_SECONDS:
            return chosen
    raise ImproperlyConfigured(f"{setting} must be from {least} to {_MOST_SECONDS} seconds.")


def _require_scheme(setting: str, url: str, *schemes: str) -> None:
    if urlsplit(url).scheme not in schemes:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{setting} must begin with {starts}.")


def _require_extra(setting: str, module: str) -> None:
    if not find_spec(module):
        raise ImproperlyConfigured(
            f"{setting} needs the `cluster` extra. In a checkout: pip install '.[cluster]'"
        )
