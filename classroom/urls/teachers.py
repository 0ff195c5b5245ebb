from django.urls import path

from classroom.views import teachers

_class = "classes/<int:class_id>/"

urlpatterns = [
    path("account/", teachers.account, name="account"),
    path("invitations/<slug:key>/", teachers.invitation, name="invitation"),
    path(f"{_class}invitations/", teachers.invite, name="invite"),
    path(
        f"{_class}invitations/<int:invitation_id>/withdraw/",
        teachers.withdraw_invitation,
        name="withdraw_invitation",
    ),
    path(
        f"{_class}teachers/<int:teacher_id>/remove/", teachers.remove_teacher, name="remove_teacher"
    ),
    path(f"{_class}archive/", teachers.archive, name="archive"),
    path(f"{_class}unarchive/", teachers.unarchive, name="unarchive"),
]
