"""Django's database sessions. Every poll starts by reading one, so that query is prepared."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from classroom.models import User
from plumbing.prepared import Blank, Prepared

_SESSION = Prepared(Session.objects.filter(session_key=Blank("key")))


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        key = self.session_key
        session = _SESSION.first(key=key) if key and key.isalnum() else None
        if session and session.expire_date > timezone.now():
            return session
        self._session_key = None
        return None


def end_sign_ins(user: User) -> None:
    """Delete the user's sessions in every browser. It reads all sessions, so use it rarely."""
    live = Session.objects.filter(expire_date__gt=timezone.now())
    theirs = [one.pk for one in live if one.get_decoded().get(SESSION_KEY) == str(user.pk)]
    Session.objects.filter(pk__in=theirs).delete()
