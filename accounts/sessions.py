"""Django's sessions in the database, read with a prepared query."""

from datetime import datetime

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from accounts.prepared import Prepared


@Prepared
def lasting(keys: list[str], now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(pk__in=keys, expire_date__gt=now)


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        session = lasting.first([self.session_key], timezone.now())
        if session is None:
            self._session_key = None
        return session
