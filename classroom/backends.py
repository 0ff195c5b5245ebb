"""allauth's sign-in backend. Every poll looks up its user, so that query is prepared."""

from allauth.account.auth_backends import AuthenticationBackend

from classroom.models import User
from plumbing.prepared import Blank, Prepared

_ACTIVE_USER = Prepared(
    # A child's class says which language and signs they see.
    User.objects.filter(pk=Blank("user"), is_active=True).select_related("home_class")
)


class Backend(AuthenticationBackend):
    def get_user(self, user_id: int) -> User | None:
        return _ACTIVE_USER.first(user=user_id)
