from django.urls import path

from classroom.views.school import leavers, log, teachers

TEACHER = "school/teachers/<id:teacher_id>/"

urlpatterns = [
    path("school/teachers/", teachers.teachers, name="school_teachers"),
    path(
        "school/invitations/<id:invitation_id>/withdraw/",
        teachers.withdraw_invitation,
        name="school_withdraw_invitation",
    ),
    path(TEACHER, teachers.teacher, name="school_teacher"),
    path(TEACHER + "reset-link/", teachers.reset_link, name="school_reset_link"),
    path(TEACHER + "account/", teachers.change_account, name="school_change_account"),
    path("school/leavers/", leavers.leavers, name="school_leavers"),
    path("school/leavers/<id:class_id>/keep/", leavers.keep, name="keep_leavers"),
    path("school/log/", log.read_log, name="school_log"),
]
