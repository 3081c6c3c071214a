"""Django's settings for the database and the mail server, from the addresses that a host gives."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from django.core.exceptions import ImproperlyConfigured
from environ import Env

# From the scheme to the last `@` before any query.
CREDENTIALS = re.compile(r"(?<=://)(?:(?!\?\w+=).)+(?=@)")
# Mail servers begin in plain text on these, so there `smtps://` can only mean STARTTLS.
STARTTLS_PORTS = (25, 587, 2525, 2587)


def escaped(address: str) -> str:
    """People paste a password as they were given it, with its `/` or `#`. What they did escape stays as it is."""
    return CREDENTIALS.sub(lambda found: quote(found[0], safe="%:"), address, count=1)


def database(address: str, folder: Path) -> dict[str, Any]:
    scheme, _, rest = address.partition("://")
    if scheme in ("", "sqlite") and ":memory:" not in rest:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / (unquote(rest.partition("?")[0].removeprefix("/")) or "roundkeeper.sqlite3"),
            "CONN_MAX_AGE": None,
            # Writers queue for the lock as they begin, where they would otherwise fail halfway as "locked".
            "OPTIONS": {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE", "timeout": 30},
        }
    if "postg" in Env.DB_SCHEMES.get(scheme, ""):
        with suppress(ValueError):
            found = Env.db_url_config(escaped(address))
            options = found.get("OPTIONS", {}) | {"pool": {"min_size": 1, "max_size": 20}}
            return {**found, "CONN_HEALTH_CHECKS": True, "OPTIONS": options}
    raise SystemExit("DATABASE_URL must look like postgres://user:password@host/name or sqlite:////path/to/file")


def mail(address: str) -> dict[str, Any]:
    try:
        found: dict[str, Any] = Env.email_url_config(escaped(address))
    except (ValueError, ImproperlyConfigured):
        raise SystemExit("EMAIL_URL must look like smtp+tls://user:password@host:587") from None
    # django-environ reads `smtps` as STARTTLS, where mail providers mean TLS from the first byte.
    if address.startswith("smtps:") and found["EMAIL_PORT"] not in STARTTLS_PORTS:
        found |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
    return found
