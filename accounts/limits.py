"""How often a thing may be done. The counts have a cache of their own, which is Redis where there is one."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from django.core.cache import caches
from django.core.cache.backends.redis import RedisCache
from django.http import HttpRequest
from django.utils.module_loading import import_string

from accounts.models import digest
from rules.errors import TooFast
from rules.text import Message, msg

logger = logging.getLogger(__name__)
MINUTE, HOUR = 60, 3600


@dataclass
class Limit:
    """At most `most` times for one `who`, in the `seconds` that follow their first."""

    name: str
    most: int
    seconds: int
    sentence: Message

    def spend(self, who: object) -> None:
        """Count one more, or refuse. While Redis is down, nothing is refused."""
        counts, key = caches["limits"], self._key(who)
        try:
            counts.add(key, 0, self.seconds)
            spent = counts.incr(key)
            if spent == 1:  # Redis would keep for ever a count that ran out just as it was raised.
                counts.touch(key, self.seconds)
        except ValueError:  # It ran out just now.
            return
        except cache_errors() as error:
            logger.warning("The limit on %s is not applied: %s", self.name, error)
            return
        if spent > self.most:
            raise TooFast(self.sentence, self.seconds)

    def refund(self, who: object) -> None:
        """For limits on failures. Each try is paid for first, so that many at once cannot all slip through."""
        with suppress(ValueError, *cache_errors()):
            caches["limits"].decr(self._key(who))

    def _key(self, who: object) -> str:
        return f"{self.name}.{digest(str(who))}"


_WRONG_PASSWORDS = msg("Too many wrong passwords. Wait a quarter of an hour, then try again.")
_NEWCOMERS = msg("Too many people have come in from your network. Try again in an hour.")
_MAILS = msg("Too many e-mails have been asked for. Try again in an hour.")
_DEAD_LINKS = msg("Too many links that do not work. Wait a quarter of an hour, then try again.")

LOGINS_BY_NAME = Limit("logins-by-name", 10, 15 * MINUTE, _WRONG_PASSWORDS)
LOGINS_BY_ADDRESS = Limit("logins-by-address", 100, 15 * MINUTE, _WRONG_PASSWORDS)
SIGN_UPS = Limit("sign-ups", 100, HOUR, _NEWCOMERS)
GUESTS = Limit("guests", 200, HOUR, _NEWCOMERS)
MAILS_BY_MAILBOX = Limit("mails-by-mailbox", 5, HOUR, _MAILS)
MAILS_BY_ADDRESS = Limit("mails-by-address", 30, HOUR, _MAILS)
WRONG_CODES = Limit("wrong-codes", 100, 15 * MINUTE, _DEAD_LINKS)


def address_of(request: HttpRequest) -> str:
    """Behind a proxy that it trusts, uvicorn has put the visitor's own address here."""
    return str(request.META.get("REMOTE_ADDR", ""))


@contextmanager
def trying_a_password(username: str) -> Iterator[None]:
    """Counts a block that raises. Every page that asks for an account's password shares one count."""
    LOGINS_BY_NAME.spend(username.casefold())
    yield
    LOGINS_BY_NAME.refund(username.casefold())


@contextmanager
def trying_a_code(request: HttpRequest) -> Iterator[None]:
    """Counts a block that raises, as the search for a wrong invite or handover code does."""
    who = request.user.pk or address_of(request)
    WRONG_CODES.spend(who)
    yield
    WRONG_CODES.refund(who)


def cache_errors() -> tuple[type[Exception], ...]:
    """What a cache raises when it is out of reach. A server with no Redis is spared the memory of its client."""
    has_redis = any(isinstance(each, RedisCache) for each in caches.all())
    return (import_string("redis.RedisError"),) if has_redis else ()
