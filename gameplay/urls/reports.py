from django.urls import path

from classroom.urls.prefixes import ASSIGNMENT, CLASS, STUDENT
from gameplay.views.reports import exports, facts, session_reports, student_reports

GAME = STUDENT + "games/<id:game_id>/"
FILE = "report/<slug:kind>.<slug:extension>"

urlpatterns = [
    path(CLASS + FILE, exports.export, name="class_export"),
    path(CLASS + "report/practice/", session_reports.assign_practice, name="assign_practice"),
    path(ASSIGNMENT + "report/", session_reports.assignment_report, name="assignment_report"),
    path(ASSIGNMENT + FILE, exports.export, name="assignment_export"),
    path(STUDENT + "report/", student_reports.student_report, name="student_report"),
    path(STUDENT + FILE, exports.export, name="student_export"),
    path(CLASS + "facts/", facts.facts, name="class_facts"),
    path(CLASS + "for-parents/", facts.for_parents, name="class_for_parents"),
    path(STUDENT + "facts/", facts.facts, name="student_facts"),
    path(STUDENT + "for-parents/", facts.for_parents, name="student_for_parents"),
    path(GAME, student_reports.student_game, name="student_game"),
    path(GAME + "move/", student_reports.move_game, name="move_game"),
    path(GAME + "leave-out/", student_reports.leave_game_out, name="leave_game_out"),
    path(GAME + "put-back/", student_reports.put_game_back, name="put_game_back"),
    path("my-progress/", facts.my_progress, name="my_progress"),
]
