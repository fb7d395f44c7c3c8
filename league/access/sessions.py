"""Django's sessions in the database. A captain's every poll reads one, so its SQL is prepared."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from league.common.prepared import Prepared, Slot

_SESSION = Prepared(Session.objects.filter(session_key=Slot("key")))


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        found = _SESSION.first(key=self.session_key or "")
        if found and found.expire_date > timezone.now():
            return self.decode(found.session_data)
        return super().load()  # which knows what to do with a key that is no good
