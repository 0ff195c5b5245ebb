from django.urls import path

from classroom.urls.prefixes import CLASS
from classroom.views import set_up, teachers

urlpatterns = [
    path("account/", teachers.account, name="account"),
    path("set-up/<slug:key>/", set_up.set_up, name="set_up"),
    path("invitations/<slug:key>/", teachers.invitation, name="invitation"),
    path(CLASS + "invitations/", teachers.invite, name="invite"),
    path(
        CLASS + "invitations/<id:invitation_id>/withdraw/",
        teachers.withdraw_invitation,
        name="withdraw_invitation",
    ),
    path(
        CLASS + "teachers/<id:teacher_id>/remove/", teachers.remove_teacher, name="remove_teacher"
    ),
    path(CLASS + "archive/", teachers.archive, name="archive"),
    path(CLASS + "unarchive/", teachers.unarchive, name="unarchive"),
]
