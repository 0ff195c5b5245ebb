from django.urls import path

from classroom.urls.prefixes import ASSIGNMENT, CLASS
from gameplay.views.checks import sitting, teaching

urlpatterns = [
    path("games/<id:game_id>/check/", sitting.sit_check, name="sit_check"),
    path("games/<id:game_id>/check/step/", sitting.check_step, name="check_step"),
    path(CLASS + "checks/new/", teaching.run_check, name="run_check"),
    path(CLASS + "checks/put-off/", teaching.put_off_check, name="put_off_check"),
    path(ASSIGNMENT + "check/", teaching.check_report, name="check_report"),
    path(ASSIGNMENT + "check/paper/", teaching.check_on_paper, name="check_on_paper"),
]
